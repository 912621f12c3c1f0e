"""How the files of CUDA 12 and 13 are shared out among the components' packages."""

import os
import re
from collections import Counter

import pytest
from conda_package_streaming.extract import extract as unpack

from support import real, wheels
from support.binaries import elf, static_library
from support.demo import edit
from support.folders import packages_in, read_config
from support.installers import exe, runfile, vouched
from support.packages import paths_in
from support.toolkits import Box, exe_tree, runfile_tree

T = "targets/x86_64-linux"
OF_EXTRACT = ("share/doc", "share/modulefiles", *(f"share/cudatoolkit/{s}act" for s in ("", "de")))


@pytest.fixture
def build(cli):
    def run(*flags):
        listed = cli("build", *flags, "--no-test", "--fast", "--json").json["packages"]
        return {name: package["path"] for name, package in real.by_name(listed).items()}

    return run


def owners(packages):
    held = [(path, name) for name, file in packages.items() for path in paths_in(file)]
    assert max(Counter(path for path, _ in held).values()) == 1
    return dict(held)


def test_cudart_is_in_the_six_packages_that_conda_forge_has(publish, build):
    publish()
    found = owners(build(*wheels.CHOICE))
    expected = {
        f"{T}/lib/libcudart.so.12": "cuda-cudart_linux-64",
        "lib/libcudart.so.12": "cuda-cudart",
        f"{T}/lib/libcudart.so": "cuda-cudart-dev_linux-64",
        "lib/libcudart.so": "cuda-cudart-dev",
        f"{T}/lib/libcudadevrt.a": "cuda-cudart-static_linux-64",
        "lib/libcudadevrt.a": "cuda-cudart-static",
        "lib/pkgconfig/nvjitlink-12.9.pc": "libnvjitlink-dev",
    }
    assert {path: found[path] for path in expected} == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "flags"),
    [("cudatoolkit-core", ["--core"]), ("cudatoolkit", []), ("cudatoolkit-dev", ["--dev"])],
)
def test_the_metapackages_list_all_that_extract_gives(publish, build, extract, prefix, name, flags):
    publish()
    packages, listed = build(*wheels.CHOICE), {}
    chain = ["cudatoolkit-core", "cudatoolkit", "cudatoolkit-dev"]
    for link in chain[: chain.index(name) + 1]:
        unpack(packages[link], prefix.with_name(link))
        config = read_config(prefix.with_name(link), link)
        listed |= {file["path"]: {"package": link, **file} for file in config["files"]}
        assert not [file for file in config["files"] if "library" in file and "package" not in file]
    extract(*flags)
    whole, found = read_config(prefix), owners(packages)
    for file in (f for f in whole["files"] if not f["path"].startswith(OF_EXTRACT)):
        assert listed[file["path"]] == {**file, "package": found[file["path"]]}
    for key in ("release", "version", "cuda_libraries", "cuda_static_libraries", "blobs"):
        assert config[key] == whole[key]


@pytest.mark.slow
def test_two_patch_releases_give_one_content_under_a_shared_name(publish, cli, tmp_path):
    for release in ("12.9.98", "12.9.99"):
        publish(release=release)
        choice = ["cudatoolkit", "--version", release, "--platform", "linux-64"]
        cli("build", *choice, "--no-test", "--channel", release)
    first, second = (packages_in(tmp_path / v / "linux-64") for v in ("12.9.98", "12.9.99"))
    changed = {name.partition("-12.9")[0] for name in second if first.get(name) != second[name]}
    assert changed == {"cudatoolkit-core", "cudatoolkit", "cudatoolkit-dev"}


def test_an_installers_files_are_told_apart_by_name(build, tmp_path):
    tree = runfile_tree("12.4.1", cluttered=False)
    expected = {
        "include/cuda_fp16.hpp": "cuda-cudart-dev_linux-64",
        "include/cuda/std/array.h": "cuda-cccl_linux-64",
        "include/cudalibxt.h": "libcufft-dev",
        "include/cudaProfiler.h": "cuda-profiler-api",
        "include/crt/mma.h": "cudatoolkit-crt",
        "include/nvPTXCompiler.h": "cudatoolkit-ptxcompiler",
        "include/nv_decode.h": "cudatoolkit-dev",
        "lib/libculibos.a": "cuda-cudart-static_linux-64",
        "lib/libcublas_static.a": "cudatoolkit-dev",
        "lib/stubs/libnvidia-ml.so": "cuda-nvml-dev",
    }
    contents = {".a": static_library(), ".so": elf("libnvidia-ml.so.1")}
    for path in expected:
        tree[f"builds/cuda_cudart/{T}/{path}"] = contents.get(os.path.splitext(path)[1], b"// h")
    expected |= {"lib/stubs/libcuda.so": "cudatoolkit-stubs", "lib/libcublas.so": "libcublas"}
    expected |= {
        "lib/stubs/libcublas.so": "libcublas-dev",
        "include/cuda_stdint.h": "cuda-cupti-dev",
    }
    blob = runfile(tmp_path / "a.run", tree)
    found = owners(build("cudatoolkit", "--version=12.4.1", "--platform=linux-64", *vouched(blob)))
    assert {path: found[f"{T}/{path}"] for path in expected} == expected


def test_a_dev_package_with_none_of_its_files_says_so(publish, extract):
    components = wheels.contents()
    del components["cufft"]["nvidia/cufft/include/cufft.h"]
    publish(components)
    assert "absent: the headers of libcufft-dev" in extract("--dev").err


def test_windows_dlls_of_13_are_on_condas_path_and_nowhere_else(seven_zip, build, tmp_path):
    blob = Box(exe, exe_tree("13.0.2")).write(tmp_path / "a.exe")
    found = owners(build("cudatoolkit", "--version=13.0.2", "--platform=win-64", *vouched(blob)))
    expected = {
        "bin/cudart64_13.dll": "cuda-cudart",
        "bin/cublas64_13.dll": "libcublas",
        "bin/nvperf_host.dll": "cuda-cupti-dev",
        "lib/x64/nvrtc.lib": "cuda-nvrtc-dev",
        "lib/x64/cudadevrt.lib": "cuda-cudart-dev_win-64",
    }
    assert {path: found[f"Library/{path}"] for path in expected} == expected
    assert not [path for path in found if path.startswith("Library/bin/x64")]


def test_a_variables_name_stays_as_it_is(demo, build, prefix):
    edit(demo / "rules.yaml", "kinds:", "variables: {SAVED_FOLDER_NAME: shared}, kinds:")
    unpack(build("demo")["demo"], prefix)
    script = f". {prefix}/etc/conda/activate.d/zz-demo.sh; printenv SAVED_FOLDER_NAME"
    assert real.run("sh", "-c", script, env={"CONDA_PREFIX": "/a"}).stdout == "/a/lib\n"


def test_build_says_one_line_for_a_recipe_and_one_command(publish, cli, tmp_path):
    publish()
    cli("build", *wheels.CHOICE, "--no-test", "--core")
    summary, _, command = cli("build", *wheels.CHOICE, "--no-test").out.splitlines()
    assert re.search(rf"45 packages \(26 new\), \d+ kB, in {tmp_path}/channel/linux-64$", summary)
    assert command.split()[-1].startswith(f"cudatoolkit={wheels.RELEASE}=wheel_h")
