"""Stand-ins for NVIDIA's installers, made by the real tools: makeself, dpkg-deb, 7-Zip and wixl.

A tree maps paths to bytes (a file), text (a link's target) or a Path (a file to hard-link).
"""

import hashlib
import os
import re
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.binaries import dll, elf, static_library, windows_static_library
from support.real import run, system_tool
from support.wheels import EULA, NPP

MARK = "a-vendor-script-ran"
_SCRIPT = f'#!/bin/sh\ntouch "$HOME/{MARK}"\n'.encode()
SHARED = [
    "cudart",
    "nvrtc",
    "nvrtc-builtins",
    "nvToolsExt",
    "cublas",
    "cublasLt",
    "nvblas",
    "cufft",
]
SHARED += ["cufftw", "curand", "cusolver", "cusolverMg", "cusparse", "nvjpeg", "nvgraph", "nppicom"]
SHARED += ["cupti", "nvJitLink", "nvfatbin", "nvtx3interop", *(f"npp{each}" for each in NPP)]


def under(folder, tree):
    return {f"{folder}/{path}": content for path, content in tree.items()}


def library(name, version, machine="x86_64", payload=b"real"):
    """The vendor's chain of two links and a file."""
    soname = f"lib{name}.so.{version.partition('.')[0]}"
    file = f"lib{name}.so.{version}"
    return {f"lib{name}.so": soname, soname: file, file: elf(soname, machine, payload=payload)}


def linux_libraries(version, machine="x86_64"):
    """A lib folder, with a decoy of each kind for cuBLAS."""
    tree = {path: data for name in SHARED for path, data in library(name, version, machine).items()}
    return {
        "stubs/libcublas.so": elf("libcublas.so.99", machine, payload=b"stub"),
        "stubs/libcuda.so": elf("libcuda.so.1", machine, payload=b"stub"),
        f"libcublas.so.{version}.debug": elf(machine=machine, dynamic=False),
        "libcublas.so.99.1": elf(machine=machine, dynamic=False),
        "libcublas.so.99.2": elf("libcublas.so.99", "x86_64" if machine != "x86_64" else "aarch64"),
        "libOpenCL.so.1": elf("libOpenCL.so.1", machine),
        "libcudadevrt.a": static_library(machine),
        **tree,
    }


def nvvm(machine="x86_64"):
    return {
        **under("nvvm/lib64", library("nvvm", "4.0.0", machine)),
        "nvvm/libdevice/libdevice.10.bc": b"BC",
    }


def windows_libraries(release, suffix):
    tree = {
        f"bin/{name}64_{suffix}.dll": dll(payload=b"real") for name in SHARED if "nvT" not in name
    }
    tree[f"bin/nvrtc-builtins64_{release}.dll"] = tree.pop(f"bin/nvrtc-builtins64_{suffix}.dll")
    return {
        **tree,
        f"bin/cudart32_{suffix}.dll": dll(0x14C),
        "lib/Win32/cudadevrt.lib": windows_static_library(0x14C),
        "lib/x64/cudadevrt.lib": windows_static_library(),
        "nvvm/bin/nvvm64_40_0.dll": dll(),
        "nvvm/libdevice/libdevice.10.bc": b"BC",
    }


@contextmanager
def written(tree, beside):
    with tempfile.TemporaryDirectory(dir=beside.parent) as folder:
        for name, content in tree.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                path.symlink_to(content)
            elif isinstance(content, Path):
                os.link(content, path)
            else:
                path.write_bytes(content)
                path.chmod(0o755 if content.startswith(b"#!") else 0o644)
        os.chmod(folder, 0o755)
        yield Path(folder)


def runfile(path, tree, *flags, label="NVIDIA CUDA", old_header=False):
    with written({**tree, "install.sh": _SCRIPT}, path) as folder:
        run(
            system_tool("makeself"),
            "--quiet",
            "--nocrc",
            *flags,
            folder,
            path,
            label,
            "./install.sh",
        )
    if old_header:
        # Before 2.4.2, the header's length stood in its commands instead of in a variable.
        data = path.read_bytes()
        lines = re.search(rb'^skip="(\d+)"', data, re.M)
        path.write_bytes(data.replace(lines[0], b"").replace(b'-n "$skip"', b"-n " + lines[1]))
    return path


def deb(path, tree, compression="xz"):
    control = (
        "Package: x1\nVersion: 1\nArchitecture: arm64\nMaintainer: none\nDescription: stand-in\n"
    )
    with written(
        {**tree, "DEBIAN/control": control.encode(), "DEBIAN/preinst": _SCRIPT}, path
    ) as folder:
        (folder / "DEBIAN").chmod(0o755)
        run(system_tool("dpkg-deb"), f"-Z{compression}", "--build", folder, path)
    return path


def exe(path, tree, level=5):
    """A program that holds the 7z signature itself, then a solid archive with the BCJ2 filter."""
    archive = path.with_name("payload.7z")
    methods = ["-m0=BCJ2", "-m1=LZMA2", "-m2=LZMA", "-m3=LZMA", "-mb0:1", "-mb0s1:2", "-mb0s2:3"]
    with written(tree, path) as folder:
        run(
            shutil.which("7zz") or "7z",
            "a",
            "-t7z",
            f"-mx={level}",
            *methods,
            archive,
            ".",
            cwd=folder,
        )
    with path.open("wb") as file, archive.open("rb") as payload:
        file.write(dll(payload=b"7z\xbc\xaf\x27\x1c" + bytes(500_000)))
        shutil.copyfileobj(payload, file)
    archive.unlink()
    return path


def msi(path, name, content):
    source = f"""<Wix xmlns="http://schemas.microsoft.com/wix/2006/wi">
      <Product Id="*" Name="NVTX" Language="1033" Version="1.0" Manufacturer="none"
               UpgradeCode="11111111-1111-1111-1111-111111111111">
        <Package InstallerVersion="200" Compressed="yes"/>
        <Media Id="1" Cabinet="a.cab" EmbedCab="yes"/>
        <Directory Id="TARGETDIR" Name="SourceDir"><Component Id="C" Guid="*">
          <File Id="{name}_8C1F4E07" Source="{name}"/></Component></Directory>
        <Feature Id="F" Level="1"><ComponentRef Id="C"/></Feature></Product></Wix>"""
    with written({"a.wxs": source.encode(), name: content}, path) as folder:
        run(system_tool("wixl"), "-o", path, "a.wxs", cwd=folder)
    return path.read_bytes()


def vouched(*paths):
    """The flags that give these files as blobs, with an md5sum.txt beside the first."""
    listing = paths[0].with_name("md5sum.txt")
    with listing.open("w") as file:
        for path in paths:
            with path.open("rb") as blob:
                print(hashlib.file_digest(blob, "md5").hexdigest(), path.name, file=file)
    return [*(word for path in paths for word in ("--blob", path)), "--checksums", listing]


def flat_toolkit(version="10.2.89", machine="x86_64"):
    """The layout of the 10.1 and 10.2 runfiles, in which cuBLAS stands twice."""
    lib = f"targets/{machine}-linux/lib"
    toolkit = {**under(lib, linux_libraries(version, machine)), **nvvm(machine), "lib64": lib}
    toolkit |= {"EULA.txt": EULA, f"targets/{machine}-linux/include/cuda_runtime.h": b"// h"}
    return {
        **under("builds/cuda-toolkit", toolkit),
        **under("builds/cublas/lib64", library("cublas", version, machine)),
        **under(
            "builds/cuda-toolkit/nsight-compute-2019.5.0/host", library("cudart", "99.0", machine)
        ),
        "builds/NVIDIA-Linux-x86_64-440.33.01.run": b"#!/bin/sh\n# makeself, and unreadable",
    }
