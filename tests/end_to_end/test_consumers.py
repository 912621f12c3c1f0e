"""A full CUDA 12 toolkit, as other people's software meets it."""

import json
import os
import re
import shutil
from collections import Counter

import pytest

from gpu_recipes.formats import conda_meta
from support import forge, headers, real
from support.binaries import loading_the_decoy
from support.packages import contents, info, paths_in
from support.sbom import valid_components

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
DOWNSTREAM = """
package: {name: downstream, version: '1'}
source: {path: SOURCE}
build:
  script: >-
    $CC $CFLAGS test_cudart.c $LDFLAGS -lcudart -o $PREFIX/downstream
requirements:
  build:
    - {{ compiler('c') }}
    - {{ stdlib('c') }}
  host:
    - cudatoolkit-dev 12.9.1
"""


@pytest.fixture(scope="module")
def packages(libraries, work):
    (work / "channel").symlink_to(libraries.channel)
    return libraries.packages


@pytest.fixture(scope="module")
def env(packages, work):
    specs = [real.spec(packages["cudatoolkit"]), "cudnn", "python=3.12", "numba", "pip", "cupy"]
    real.create(
        "conda", work / "env", work / "channel", *specs, env={"CONDA_OVERRIDE_CUDA": "12.9"}
    )
    return work / "env"


def test_each_library_is_called_and_nothing_is_left_out(libraries):
    for said in (
        "cudnnGetVersion gave 91002",
        "ncclGetVersion gave 22903",
        "cudssGetProperty gave 0.7.1",
        "cutensorGetVersion gave 20600",
        "cusparseLtGetProperty gave 0.8.1",
        "nvshmemx_vendor_get_version_info gave 3.5.19",
    ):
        assert said in libraries.log
    assert re.findall(r"^(?:left out|absent): (\S+)", libraries.log, re.M) == []


def test_no_library_loads_from_the_working_directory(env, tmp_path):
    assert loading_the_decoy(tmp_path, env) == []


def test_each_librarys_headers_compile_with_its_own_flags(packages, tmp_path):
    assert headers.compile_each(packages, tmp_path) == [*headers.MAIN]


def test_cupy_runs_on_our_libraries_and_its_headers_compile(env):
    activated = f'for f in {env}/etc/conda/activate.d/*cu[dp]*.sh; do . "$f"; done; exec "$@"'
    command = [
        "bash",
        "-c",
        activated,
        "-",
        env / "bin/python",
        real.ROOT / "tests/end_to_end/on_cupy.py",
    ]
    said = json.loads(real.run(*command, env={"CONDA_PREFIX": env, "CUDA_PATH": None}).stdout)
    assert said["cuda_path"] == f"{env}/lib/cuda"
    assert said["compiled"]
    records = conda_meta.installed_in(env)
    owners = {f"{env}/{path}": each for each in records.values() for path in each.paths}
    loaded = {path.rpartition("/lib")[2].partition(".")[0]: path for path in said["mapped"]}
    assert {"cublas", "cufft", "curand", "cusolver", "cusparse", "nvrtc"} <= loaded.keys()
    assert all(owners[path].build.startswith("wheel_") for path in loaded.values())
    paths = Counter(path for each in records.values() for path in each.paths)
    assert [path for path, count in paths.items() if count > 1] == []
    real.gpu_recipes("verify", env, "--no-run")
    assert (
        valid_components(real.gpu_recipes("sbom", env).stdout)["libcublas"]["version"] == "12.9.1.4"
    )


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


@pytest.mark.parametrize("name", ["cudss", "nccl"])
def test_plain_conda_build_gives_the_same_packages(libraries, packages, work, tmp_path, name):
    # cuDSS's tests would install cuBLAS four times, and both run the same step.
    flags = ["-c", (work / "channel").as_uri(), *(["--no-test"] if name == "cudss" else [])]
    private = {"CONDA_PKGS_DIRS": work / "pkgs-conda"}
    variants = {f"{each}_version": libraries.versions[each] for each in ("cudatoolkit", name)}
    said = real.plain_build(f"recipes/{name}", tmp_path, variants, *flags, env=private).stdout
    assert ("ncclGetVersion gave" in said) == (name == "nccl")
    plain = {path.name: path for path in tmp_path.glob("plain/*/*.conda")}
    direct = [each["path"] for each in packages.values() if each["recipe"] == name]
    assert len(plain) == len(direct)
    for path in direct:
        same = plain[path.rpartition("/")[2]]
        assert contents(same, tmp_path / "a") == contents(path, tmp_path / "a")


def test_a_recipe_that_links_cudart_passes_the_link_check(packages, work, tmp_path):
    (tmp_path / "recipe").mkdir()
    source = str(real.ROOT / "recipes/cudatoolkit")
    (tmp_path / "recipe/meta.yaml").write_text(DOWNSTREAM.replace("SOURCE", source))
    flags = ["-c", (work / "channel").as_uri(), "--error-overlinking", "--no-test"]
    private = {"CONDA_PKGS_DIRS": work / "pkgs-conda"}
    real.plain_build(tmp_path / "recipe", tmp_path, {}, *flags, env=private)
    (package,) = tmp_path.glob("plain/*/*.conda")
    assert {"cudatoolkit >=12.9.1,<13.0a0", "cuda-cudart"} < {*info(package, "index")["depends"]}


def test_conda_install_swaps_in_the_builds_that_step_aside(packages, work):
    prefix, driver = work / "two-steps", {"CONDA_OVERRIDE_CUDA": "12.9"}
    real.create("conda", prefix, work / "channel", real.spec(packages["cudatoolkit-core"]))
    options = {"flags": ["--dry-run", "--json"], "env": driver, "verb": "install"}
    said = real.create("conda", prefix, work / "channel", "pytorch=2.10", **options)
    linked = {e["name"]: e["build_string"] for e in json.loads(said.stdout)["actions"]["LINK"]}
    assert linked["pytorch"].startswith("cuda129")
    assert "_aside_" in linked["cudatoolkit-nvvm"]
    assert linked["libcublas"] == packages["libcublas"]["build"]


def test_12_9_has_conda_forges_paths_and_dependencies(packages):
    assert forge.compare(packages, "12.9") >= 40


def test_13_2_has_conda_forges_paths_and_dependencies(tmp_path):
    packages = real.build(tmp_path, "cudatoolkit", "--version", "13.2.0", "--fast", "--no-test")
    assert forge.compare(packages, "13.2") >= 30


def test_no_path_is_shared_with_a_conda_forge_package_that_we_allow(packages):
    ours = {name: paths_in(each["path"]) for name, each in packages.items()}
    refused = {
        name: info(each["path"], "index").get("constrains", []) for name, each in packages.items()
    }
    theirs = {n: url for n, url in forge.newest_for("12.9").items() if n not in ours}
    assert len(theirs) > 20
    shared = {
        (name, other): common
        for other, paths in forge.each_of(paths_in, theirs).items()
        for name in ours
        if (common := paths & ours[name]) and f"{other} <0a0" not in refused[name]
    }
    # conda-forge's own two share it. Excluding cuda-gdb would shut out its cuda-toolkit.
    assert shared == {
        ("cuda-cupti-dev", "cuda-gdb"): {"targets/x86_64-linux/include/cuda_stdint.h"}
    }


def test_the_next_patch_release_packs_only_what_changed(packages, work, tmp_path):
    channel = shutil.copytree(work / "channel", tmp_path / "channel", copy_function=os.link)
    later = real.build(channel, "cudatoolkit", "--version", "12.9.2", "--fast", "--no-test")
    new = {name for name, each in later.items() if not each["reused"]}
    assert new == {
        "libcublas",
        "libcublas-dev",
        "cudatoolkit-core",
        "cudatoolkit",
        "cudatoolkit-dev",
    }
