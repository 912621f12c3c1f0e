"""A small conda-forge of records alone, shaped like the real one."""

from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import requests
from gpu_recipes.channel.requests import EnvironmentRequest
from gpu_recipes.solve.virtual_packages import baseline

EULA = "LicenseRef-NVIDIA-End-User-License-Agreement"
STEPPED_ASIDE_FOR = ("cuda-nvvm-impl", "cuda-nvvm-tools", "cuda-crt-dev_linux-64")


def record(name, version, build="h0_0", depends=(), **more):
    fields = {"name": name, "version": version, "build": build, "build_number": 0, "size": 1}
    return {**fields, "depends": [*depends], "md5": "0" * 32, "sha256": "0" * 64, **more}


def nvidia(name, version, *depends, cuda="12.9"):
    return record(name, version, "h0_0", [f"cuda-version {cuda}.*", *depends], license=EULA)


def write(folder, records, platform="linux-64"):
    named = {
        "{name}-{version}-{build}.conda".format(**e): e | {"subdir": platform} for e in records
    }
    channels.write_index(Path(folder, platform), named)
    channels.write_index(Path(folder, "noarch"), {})
    return folder


def record_environments(channel, **specs):
    """Write a channel.yaml by hand, for nodes with a driver for CUDA 12.9 and mends from wheels."""
    nodes = {**baseline("linux-64", "2.34"), "__cuda": "12.9"}
    fields = {"platform": "linux-64", "channels": ("conda-forge",), "nodes": nodes}
    fields["variants"] = {f"{name}_source": "wheel" for name in ("cudatoolkit", "nccl")}
    named = (EnvironmentRequest(name=name, specs=(*specs[name],), **fields) for name in specs)
    Path(channel, requests.FILE).write_text(requests.render(requests.read(channel).having(*named)))


def forge(blas="12.9.2.10"):
    """`jaxlib` 2 needs the newest cuBLAS, and `openmpi` 5 a recent UCX."""
    return [
        *(record(n, "1") for n in ("libgcc", "libstdcxx", "vc14_runtime", "rdma-core", "pip")),
        record("libnl", "3.11.0"),
        *(record("cuda-version", each, license=EULA) for each in ("11.8", "12.4", "12.9")),
        nvidia("cuda-cudart", "12.9.79"),
        nvidia("cuda-nvcc-tools", "12.9.86"),
        *(nvidia(name, "12.9.86") for name in STEPPED_ASIDE_FOR),
        nvidia("cuda-cudart-static", "12.4.127", cuda="12.4"),
        nvidia("libcurand", "10.3.10.19"),
        nvidia("libcublas", blas),
        nvidia("libcublas", "12.9.1.4"),
        nvidia("libcublas", "12.4.5.8", cuda="12.4"),
        nvidia("libcublas-dev", blas, f"libcublas {blas} h0_0"),
        nvidia("libcufile", "1.14.1.1", "rdma-core"),
        record("nccl", "2.29.3.1", depends=["cuda-version 12.*"]),
        record("jaxlib", "1", "cuda129_0", ["__cuda", "libcublas >=12.9.1.4"], build_number=2),
        record("jaxlib", "2", "cuda129_0", ["__cuda", f"libcublas >={blas}"], build_number=2),
        record("jaxlib", "2", "cpu_0"),
        record("trainer", "1", depends=["libcublas", "nccl >=2.29.3.1", "cuda-nvcc-tools"]),
        record("blas-user", "1", depends=["libcublas"]),
        record("libnvjitlink", "12.9.86", depends=["cuda-version 12.*"], license=EULA),
        record("linker-user", "1", depends=["libcublas", "libnvjitlink"]),
        record("ucx", "1.22.0", constrains=["cuda-version >=12"]),
        record("openmpi", "4"),
        record("openmpi", "5", depends=["ucx >=1.20.0,<2"]),
    ]
