"""A full CUDA 12 toolkit, as other people's software meets it."""

import asyncio
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import rattler
from conda_package_streaming.url import stream_conda_info

from gpu_recipes.download.solver import conda_channel
from gpu_recipes.verify.subject import conda_records
from support import real
from support.packages import contents

pytestmark = pytest.mark.slow

FIND = """
import sys
from cuda.pathfinder import SUPPORTED_NVIDIA_LIBNAMES, load_nvidia_dynamic_lib
for name in set(sys.argv[1:]) & set(SUPPORTED_NVIDIA_LIBNAMES):
    print(load_nvidia_dynamic_lib(name).abs_path)
"""
COMPILE = """
import math
from numba import cuda, float32
def kernel(x):
    x[cuda.grid(1)] = math.sin(x[0])
print(cuda.compile_ptx(kernel, (float32[:],), cc=(7, 5))[0])
print(open("/proc/self/maps").read())
"""


@pytest.fixture(scope="module")
def packages(work):
    return real.build(
        work / "channel",
        "cudatoolkit",
        "cudnn",
        "nccl",
        "--fast",
        "--variant",
        "cudatoolkit_version=12.9.1",
    )


@pytest.fixture(scope="module")
def env(packages, work):
    specs = [*map(real.spec, packages.values()), "python=3.12", "numba", "pip"]
    real.create("conda", work / "env", work / "channel", *specs)
    return work / "env"


def test_cuda_pathfinder_finds_every_library_in_our_prefix(env):
    real.run(env / "bin/python", "-m", "pip", "install", "--no-deps", "cuda-pathfinder")
    names = [
        "cudart",
        "nvrtc",
        "nvvm",
        "nvJitLink",
        "cublas",
        "cublasLt",
        "cufft",
        "cufftw",
        "curand",
    ]
    names += [
        "cusolver",
        "cusolverMg",
        "cusparse",
        "nppc",
        "npps",
        "nvjpeg",
        "cupti",
        "cufile",
        "nvfatbin",
    ]
    found = real.run(
        env / "bin/python", "-c", FIND, *names, env={"CONDA_PREFIX": env}
    ).stdout.split()
    assert len(found) == len(names)
    assert all(path.startswith(f"{env}/") for path in found)


def test_numba_compiles_a_kernel_to_ptx(env):
    output = real.run(env / "bin/python", "-c", COMPILE, env={"CONDA_PREFIX": env}).stdout
    assert ".entry" in output
    assert set(re.findall(r"\S+libnvvm\S+", output)) == {f"{env}/nvvm/lib64/libnvvm.so.4"}


@pytest.mark.parametrize("name", ["cudnn", "nccl"])
def test_plain_conda_build_gives_the_same_package(packages, work, tmp_path, name):
    # Each test installs the whole toolkit, and both run the same step.
    flags = ["-c", (work / "channel").as_uri()] if name == "nccl" else ["--no-test"]
    private = {"CONDA_PKGS_DIRS": work / "pkgs-conda"}
    variants = {"cudatoolkit_version": "12.9.1"}
    said = real.plain_build(f"recipes/{name}", tmp_path, variants, *flags, env=private).stdout
    assert ("ncclGetVersion gave" in said) == (name == "nccl")
    (plain,) = tmp_path.glob("plain/*/*.conda")
    assert contents(plain, tmp_path / "a") == contents(packages[name]["path"], tmp_path / "a")
    shutil.rmtree(tmp_path)


def test_what_may_and_may_not_be_installed_beside_ours(packages, work):
    def solves(*specs):
        return real.solves(work, work / "channel", *specs)

    full, core = (real.spec(packages[name]) for name in ("cudatoolkit", "cudatoolkit-core"))
    assert solves(full, "cupy-core")
    assert solves("libcublas=12.9")
    assert not solves(full, "libcublas")
    assert not solves(core, "conda-forge::cudatoolkit")


def test_no_path_is_shared_with_a_conda_forge_package_that_we_allow(env, packages):
    records = conda_records(env)
    ours = {path for name in packages for path in records[name].paths}
    excluded = {
        spec.split()[0]
        for path in (env / "conda-meta").glob("*.json")
        for spec in json.loads(path.read_text()).get("constrains", [])
        if spec.endswith("<0a0")
    }
    listing = asyncio.run(newest_for_cuda_12_9())
    allowed = [url for name, url in listing.items() if name not in {*excluded, *packages}]
    assert len(allowed) > 20

    def shared(url):
        for tar, member in stream_conda_info(url):
            if member.name == "info/paths.json":
                return ours.intersection(
                    e["_path"] for e in json.load(tar.extractfile(member))["paths"]
                )
        raise AssertionError(f"{url} has no paths.json")

    with ThreadPoolExecutor(4) as pool:
        assert not {
            url: paths
            for url, paths in zip(allowed, pool.map(shared, allowed), strict=True)
            if paths
        }


async def newest_for_cuda_12_9():
    """The address of one build of each of conda-forge's CUDA packages that goes with 12.9."""
    gateway, where = rattler.Gateway(), ([conda_channel()], ["linux-64", "noarch"])
    family = re.compile("cuda-|libcu[bdfs]|libcurand|libnpp|libnv[fjp]|cccl|nvtx|thrust$|cub$")
    names = [n.normalized for n in await gateway.names(*where) if family.match(n.normalized)]
    found = [r for each in await gateway.query(*where, names, recursive=False) for r in each]

    def goes_with_12_9(record):
        ranges = [d.split()[1] for d in record.depends if d.startswith("cuda-version ")]
        return all(rattler.VersionSpec(each).matches(rattler.Version("12.9")) for each in ranges)

    ordered = sorted(filter(goes_with_12_9, found), key=lambda record: record.version)
    return {record.name.normalized: record.url for record in ordered}
