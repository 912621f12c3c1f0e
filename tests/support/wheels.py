"""A miniature CUDA 12.9 in wheels, laid out as NVIDIA's are."""

import hashlib
import io
import zipfile

from gpu_recipes.recipes import pins
from gpu_recipes.recipes.pins import Pin, PinSet
from gpu_recipes.util.targets import Target
from gpu_recipes.util.urls import Url
from support.binaries import elf, static_library

RELEASE = "12.9.99"
CHOICE = ("cudatoolkit", "--version", RELEASE, "--platform", "linux-64")
EULA = b"End User License Agreement\n"
NPP = ["c", "ial", "icc", "idei", "if", "ig", "im", "ist", "isu", "itc", "s"]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def libraries(folder, *sonames, machine="x86_64"):
    needs = {"libc.so.6": ["GLIBC_2.2.5", "GLIBC_2.17"]}
    return {f"nvidia/{folder}/lib/lib{n}": elf(f"lib{n}", machine, needs=needs) for n in sonames}


def contents(machine="x86_64"):
    def shared(folder, *sonames):
        return libraries(folder, *sonames, machine=machine)

    found = {
        "cuda_runtime": {
            **shared("cuda_runtime", "cudart.so.12", "OpenCL.so.1"),
            "nvidia/cuda_runtime/lib/libcudadevrt.a": static_library(machine),
            "nvidia/cuda_runtime/lib/libcudart_static.a": static_library(machine),
            "nvidia/cuda_runtime/include/cuda_runtime.h": b"/* runtime */",
            "nvidia/cuda_runtime/include/__init__.py": b"",
        },
        "cuda_nvrtc": shared(
            "cuda_nvrtc", "nvrtc.so.12", "nvrtc.alt.so.12", "nvrtc-builtins.so.12.9"
        ),
        "cuda_nvcc": {
            "nvidia/cuda_nvcc/nvvm/lib64/libnvvm.so": elf("libnvvm.so.4", machine),
            "nvidia/cuda_nvcc/nvvm/libdevice/libdevice.10.bc": b"BC\xc0\xde",
            "nvidia/cuda_nvcc/nvvm/include/nvvm.h": b"/* nvvm */",
            "nvidia/cuda_nvcc/include/crt/host_defines.h": b"/* crt */",
            "nvidia/cuda_nvcc/include/fatbinary_section.h": b"/* fatbinary */",
            "nvidia/cuda_nvcc/bin/ptxas": elf("", machine),
        },
        "nvjitlink": shared("nvjitlink", "nvJitLink.so.12"),
        "nvtx": shared("nvtx", "nvtx3interop.so.1"),
        "cublas": shared("cublas", "cublas.so.12", "cublasLt.so.12", "nvblas.so.12"),
        "cufft": shared("cufft", "cufft.so.11", "cufftw.so.11"),
        "curand": shared("curand", "curand.so.10"),
        "cusolver": shared("cusolver", "cusolver.so.11", "cusolverMg.so.11"),
        "cusparse": shared("cusparse", "cusparse.so.12"),
        "npp": shared("npp", *(f"npp{each}.so.12" for each in NPP)),
        "nvjpeg": shared("nvjpeg", "nvjpeg.so.12"),
        "cuda_cupti": shared("cuda_cupti", "cupti.so.12"),
        "cufile": shared("cufile", "cufile.so.0", "cufile_rdma.so.1"),
        "nvfatbin": shared("nvfatbin", "nvfatbin.so.12"),
        "cuda_cccl": {"nvidia/cuda_cccl/include/cuda/std/array": b"// array"},
    }
    for component in found.keys() - {"cuda_runtime", "cuda_nvcc", "cuda_cccl"}:
        header = f"nvidia/{component}/include/{component.removeprefix('cuda_')}.h"
        found[component][header] = b"/* its own */"
    return found


def wheels(components, machine="x86_64"):
    """File name to content."""
    return {
        f"nvidia_{name}_cu12-{RELEASE}-py3-none-manylinux2014_{machine}.whl": zipped(
            {**files, f"nvidia_{name}_cu12-{RELEASE}.dist-info/License.txt": EULA}
        )
        for name, files in components.items()
    }


def pin(name, data, url="", **fields):
    return Pin(name, len(data), hashlib.sha256(data).hexdigest(), url=Url(url), **fields)


def write_pins(
    folder,
    blobs,
    source="wheel",
    release=RELEASE,
    platform="linux-64",
    recipe="cudatoolkit",
    **fields,
):
    """Add one set to a folder of the user's own pins."""
    path = folder / recipe / f"{source}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    pin_set = PinSet(source, release, Target.of(platform), tuple(blobs), **fields)
    path.write_text(pins.render(source, [pin_set]))


NEEDING = "[project]\ndependencies = ['needed']\noptional-dependencies = {}\n"


def needed():
    """The one wheel that the project NEEDING depends on."""
    files = {
        "needed.py": "",
        "needed-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: needed\nVersion: 1\n",
        "needed-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        "needed-1.dist-info/RECORD": "",
    }
    return {"needed-1-py3-none-any.whl": zipped(files)}
