"""Miniature toolkits in each of NVIDIA's layouts, with the real file names and the real clutter."""

from dataclasses import dataclass

import pytest

from support import clutter, installers
from support.binaries import dll, elf, static_library, windows_static_library
from support.installers import library, under
from support.wheels import EULA, NPP

OWN = b"real"
_LIBRARIES = {
    "cuda_cudart": ["cudart"],
    "cuda_nvrtc": ["nvrtc", "nvrtc-builtins"],
    "libcublas": ["cublas", "cublasLt", "nvblas"],
    "libcufft": ["cufft", "cufftw"],
    "libcurand": ["curand"],
    "libcusolver": ["cusolver", "cusolverMg"],
    "libcusparse": ["cusparse"],
    "libnpp": [f"npp{each}" for each in NPP],
    "libnvjpeg": ["nvjpeg"],
}
# The version in each component's file names, in the order above, and then CUPTI's.
_VERSIONS = {
    "10.2.89": "10.2.89 10.2.89 10.2.2.89 10.1.2.89 10.1.2.89 10.3.0.89 10.3.1.89 10.2.1.89 "
    "10.3.1.89 10.2.75",
    "11.2.2": "11.2.152 11.2.152 11.4.1.1043 10.4.1.152 10.2.3.152 11.1.0.152 11.4.1.1152 "
    "11.3.2.152 11.4.0.152 2020.3.1",
    "12.4.1": "12.4.127 12.4.127 12.4.5.8 11.2.1.3 10.3.5.147 11.6.1.9 12.3.1.170 12.2.5.30 "
    "12.3.1.117 2024.1.1",
    "13.0.2": "13.0.96 13.0.88 13.1.0.3 12.0.0.61 10.4.0.35 12.0.4.66 12.6.3.3 13.0.1.2 "
    "13.0.1.86 2025.3.1",
}


@dataclass(frozen=True)
class Box:
    """A blob, or a container inside one."""

    make: object
    tree: dict

    def write(self, path):
        inner = {
            name: content.write(path.with_name(f"{path.name}.inner")).read_bytes()
            for name, content in self.tree.items()
            if isinstance(content, Box)
        }
        path.unlink(missing_ok=True)
        return self.make(path, {**self.tree, **inner})


def _era(release):
    return tuple(map(int, release.split(".")[:2]))


def _shared(release):
    """Each library's component, name, file version and SONAME number."""
    era, short = _era(release), ".".join(release.split(".")[:2])
    *versions, cupti = _VERSIONS.get(release, " ".join([release] * 10)).split()
    found = [
        (component, name, version)
        for (component, names), version in zip(_LIBRARIES.items(), versions, strict=True)
        for name in names
    ]
    found += [("cuda_cupti", "cupti", cupti)]
    found += [("cuda_nvcc", "nvvm", "4.0.0" if era >= (11, 2) else "3.3.0")]
    found += [("cuda_nvtx", "nvToolsExt" if era < (12, 9) else "nvtx3interop", "1.0.0")]
    if era < (11, 0):
        found += [("libnvgraph", "nvgraph", release), ("libnpp", "nppicom", versions[7])]
    if era >= (12, 4):
        found += [(f"lib{name.lower()}", name, versions[1]) for name in ("nvJitLink", "nvfatbin")]
    numbers = {"nvrtc-builtins": short, "cupti": short if era < (12, 0) else str(era[0])}
    if era < (12, 0):
        numbers |= {"nvrtc": short, "cudart": short if era < (11, 0) else "11.0"}
    for component, name, version in found:
        whole = era < (10, 1) and version == release
        yield component, name, version, numbers.get(name, short if whole else version.split(".")[0])


PROGRAMS = ["nvcc", "ptxas", "nvlink", "fatbinary", "cudafe++", "bin2c"]
TOOLS = ["cuobjdump", "nvdisasm", "nvprune"]
NEWEST_GCC = {10: 8, 11: 10, 12: 13, 13: 15}


def compiler_components(release, include, program, suffix=""):
    newest = NEWEST_GCC.get(_era(release)[0], 7)
    helper = "sanitizer-collection.dll" if suffix else "libsanitizer-collection.so"
    since_11 = {
        "cuda_cuxxfilt": {f"bin/cu++filt{suffix}": program},
        "cuda_sanitizer_api": {
            f"bin/compute-sanitizer{suffix and '.bat'}": clutter.MARK,
            f"compute-sanitizer/compute-sanitizer{suffix}": program,
            f"compute-sanitizer/{helper}": program,
            f"compute-sanitizer/x86/{helper}": clutter.MARK,
        },
    }
    return (since_11 if _era(release) >= (11, 0) else {}) | {
        "cuda_nvcc": {
            **{f"bin/{name}{suffix}": program for name in PROGRAMS},
            f"nvvm/bin/cicc{suffix}": program,
            "bin/crt/link.stub": b"// stub",
            "bin/nvcc.profile": clutter.MARK,
            f"{include}/crt/host_config.h": f"#if __GNUC__ > {newest}\n".encode(),
        },
        **{f"cuda_{name}": {f"bin/{name}{suffix}": program} for name in TOOLS},
    }


def linux_components(release, machine="x86_64", arch=None, cluttered=True):
    """Each component's files, below the root of the toolkit."""
    targets = f"targets/{arch or machine}-linux"
    flat = _era(release) < (10, 1)
    lib, include = ("lib64", "include") if flat else (f"{targets}/lib", f"{targets}/include")
    found = {
        "cuda_cudart": {
            f"{lib}/libcudadevrt.a": static_library(machine),
            f"{lib}/stubs/libcuda.so": elf("libcuda.so.1", machine, payload=b"stub"),
            f"{include}/cuda_runtime.h": b"// h",
        },
        "libcublas": {
            f"{lib}/stubs/libcublas.so": elf("libcublas.so.99", machine, payload=b"stub")
        },
        "cuda_nvcc": {"nvvm/libdevice/libdevice.10.bc": b"BC", "nvvm/include/nvvm.h": b"// h"},
        "cuda_cupti": {
            "extras/CUPTI/include/cuda_stdint.h": b"// h",
            "extras/CUPTI/lib64/libnvperf_host.so": elf("libnvperf_host.so", machine, payload=OWN),
        },
        "cuda_thrust": {f"{include}/thrust/version.h": b"// h"},
        "cuda_documentation": {"EULA.txt": EULA},
    }
    for component, name, version, number in _shared(release):
        folder = {"nvvm": "nvvm/lib64", "cupti": "extras/CUPTI/lib64"}.get(name, lib)
        files = library(name, version, machine, OWN, number)
        found.setdefault(component, {}).update(under(folder, files))
    for component, tree in compiler_components(
        release, include, elf("", machine, payload=OWN)
    ).items():
        found.setdefault(component, {}).update(tree)
    if cluttered:
        found["libcublas"] |= clutter.beside_the_libraries(lib, machine)
        for component, tree in clutter.linux_tools(release, machine).items():
            found.setdefault(component, {}).update(tree)
    return found


def _merged(trees):
    return {path: content for tree in trees for path, content in tree.items()}


def runfile_tree(release="10.2.89", machine="x86_64", arch=None, cluttered=True, nested=False):
    components = linux_components(release, machine, arch, cluttered)
    driver = {"builds/NVIDIA-Linux-x86_64-440.33.01.run": clutter.UNREADABLE_RUNFILE}
    if nested or _era(release) < (10, 1):
        inner = Box(installers.runfile, _merged(components.values()))
        samples = {f"run_files/cuda-samples.{release}-1-linux.run": clutter.UNREADABLE_RUNFILE}
        return {f"run_files/cuda-linux.{release}-1.run": inner, **samples}
    if _era(release) >= (11, 0):
        return driver | _merged(under(f"builds/{name}", t) for name, t in components.items())
    # In 10.1 and 10.2, cuBLAS stands twice.
    lib = f"targets/{machine}-linux/lib"
    cublas = {p.replace(lib, "lib64"): c for p, c in components["libcublas"].items()}
    toolkit = under("builds/cuda-toolkit", {**_merged(components.values()), "lib64": lib})
    return driver | toolkit | under("builds/cublas", cublas)


def exe_tree(release, cluttered=True):
    era = _era(release)
    programs = "bin/x64" if era >= (13, 0) else "bin"

    def root(component):
        part = component.removeprefix("cuda_").removeprefix("lib")
        return part if era < (11, 0) else f"{component}/{part}"

    tree = {
        "EULA.txt" if era < (11, 0) else "cuda_documentation/Doc/EULA.txt": EULA,
        f"{root('cuda_nvcc')}/nvvm/libdevice/libdevice.10.bc": b"BC",
        f"{root('cuda_nvcc')}/nvvm/include/nvvm.h": b"// h",
        f"{root('cuda_cupti')}/extras/CUPTI/lib64/nvperf_host.dll": dll(payload=OWN),
        f"{root('cuda_nvrtc')}_dev/lib/x64/nvrtc.lib": windows_static_library(),
    }
    cudart = root("cuda_nvcc" if era < (11, 0) else "cuda_cudart")
    tree[f"{cudart}/include/cuda_runtime.h"] = b"// h"
    tree[f"{cudart}/lib/x64/cudadevrt.lib"] = windows_static_library()
    for component, name, version, number in _shared(release):
        number, folder = number.replace(".", ""), programs
        if name == "nvvm":
            number, folder = f"{version[0]}{version[2]}_0", f"nvvm/{programs}"
        elif name == "cupti":
            number, folder = number if era < (11, 0) else version, "extras/CUPTI/lib64"
        elif name in ("nvrtc", "nvJitLink", "nvfatbin"):
            number = f"{number}0_0" if era >= (12, 0) else f"{number}_0"
        bits = "" if name in ("nvJitLink", "nvfatbin") else "64"
        if component != "cuda_nvtx":
            tree[f"{root(component)}/{folder}/{name}{bits}_{number}.dll"] = dll(payload=OWN)
    for component, files in compiler_components(
        release, "include", dll(payload=OWN), ".exe"
    ).items():
        tree |= under(root(component), files)
    if era < (12, 0):
        folder = "CUDAVisualStudioIntegration" if era < (11, 0) else "nsight_nvtx/nsight_nvtx"
        tree[f"{folder}/{NVTX_INSTALLER}"] = NVTX_MSI
    if cluttered:
        tree[f"{cudart}/lib/Win32/cudadevrt.lib"] = windows_static_library(0x14C) + clutter.MARK
        tree |= clutter.windows_products(release)
    return tree


NVTX_INSTALLER = "NVIDIA NVTX Installer.x86_64.Release.v1.21018621.Win64.msi"
NVTX_MSI = Box(installers.msi, {"nvToolsExt64_1.dll": dll(payload=b"from the msi")})


def debs(release="10.2.89", machine="x86_64", cluttered=True):
    """By file name. As in NVIDIA's, the bare links are in other debs than their targets."""
    short = "-".join(release.split(".")[:2])
    renamed = {"cuda_documentation": "cuda-license"} if _era(release) < (11, 0) else {}
    found = {}
    for component, tree in linux_components(release, machine, cluttered=cluttered).items():
        name = renamed.get(component, component.replace("_", "-"))
        if _era(release) < (11, 0):
            name = name.replace("lib", "cuda-")
        names = [f"{name}-{short}", f"{name}-dev-{short}"]
        root = f"usr/local/cuda-{short.replace('-', '.')}"
        if component.startswith("nsight"):
            names, root = [f"{name}-2019.5.0"] * 2, "opt/nvidia"
        elif component == "libcublas" and (10, 1) <= _era(release) < (11, 0):
            names, root = ["libcublas10", "libcublas-dev"], "usr"
            lib = f"targets/{machine}-linux/lib"
            tree = {p.replace(lib, f"lib/{machine}-linux-gnu"): c for p, c in tree.items()}
        elif component in ("cuda_nvcc", "cuda_nvtx", "cuda_cupti", "cuda_documentation"):
            names[1] = names[0]
        for path, content in tree.items():
            development = path.endswith((".so", ".a", ".h"))
            found.setdefault(names[development], {})[f"{root}/{path}"] = content
    architecture = "amd64" if machine == "x86_64" else "arm64"
    return {
        f"{name}_{release}-1_{architecture}.deb": Box(installers.deb, tree)
        for name, tree in found.items()
    }


def repository(inner, machine="x86_64", cluttered=True):
    others = clutter.other_debs(machine) if cluttered else {}
    inner = inner | {f"{name}_1_all.deb": Box(installers.deb, t) for name, t in others.items()}
    folder = "var/cuda-repo-10-2-local-10.2.89-440.33.01"
    return Box(installers.deb, under(folder, {**inner, "7fa2af80.pub": b"key"}))


def slow_if_exe(layouts):
    """Writing and reading an exe takes longest, so the quick tests leave those out."""
    return [pytest.param(each, marks=[pytest.mark.slow] * ("exe" in each)) for each in layouts]
