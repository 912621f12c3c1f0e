"""A real build from NVIDIA's wheels, installed and used."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from conda_package_streaming.extract import extract

from gpu_recipes.formats.binaries import identify
from gpu_recipes.recipes import pins
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util.targets import Target
from support import real, wheels
from support.folders import snapshot
from support.installers import deb, exe, runfile, vouched
from support.packages import contents
from support.patchable import patchable, recompiled
from support.probing import probe
from support.toolkits import Box, exe_tree, runfile_tree

RECIPE = "recipes/cudatoolkit"
COMPILE = """
import ctypes, sys
nvrtc, program = ctypes.CDLL(sys.argv[1] + "/lib/libnvrtc.so"), ctypes.c_void_p()
nvrtc.nvrtcCreateProgram(ctypes.byref(program), b"__global__ void k() {}", b"k.cu", 0, None, None)
if nvrtc.nvrtcCompileProgram(program, 0, None):
    log = ctypes.create_string_buffer(100_000)
    nvrtc.nvrtcGetProgramLog(program, log)
    sys.exit(log.value.decode())
"""


def unpacked(package, folder):
    extract(package, folder)
    files = snapshot(folder)
    return json.loads(files["info/index.json"]), files


def test_core_installs_and_compiles_a_kernel(core, work):
    channel, package = core
    real.create("micromamba", work / "env", channel, real.spec(package))
    output = probe(work / "env", sys.executable)
    assert "compiled a kernel" in output
    assert "against libdevice" in output
    assert "all from the prefix" in output


def test_the_package_carries_the_eula_and_constrains_the_driver(core, work):
    index, files = unpacked(core[1]["path"], work / "unpacked")
    eula = files["share/doc/cudatoolkit-core/EULA.txt"]
    assert b"End User License Agreement" in eula
    assert (work / "unpacked/info/licenses/EULA.txt").read_bytes() == eula
    assert "__cuda >=12" in index["constrains"]
    assert "__glibc >=2.17" in index["depends"]
    assert not [spec for spec in index["depends"] if spec.startswith(("__cuda", "cuda-version"))]


def test_building_again_reuses_the_package(core):
    assert real.build(core[0], "cudatoolkit", "--core")["cudatoolkit-core"]["reused"]


@pytest.mark.slow
def test_nvrtc_of_11_8_needs_a_run_path_to_compile_outside_condas_python(work):
    # Debian has the installer's NVRTC. The wheel's is another build, with a run path of its own.
    release = ["cudatoolkit", "--core", "--version", "11.8", "--source", "debian"]
    real.gpu_recipes("extract", *release, "--prefix", work / "plain-11.8")
    failed = real.run(sys.executable, "-c", COMPILE, work / "plain-11.8", expect=None)
    assert "libnvrtc-builtins" in failed.stderr

    flags = ["--runpath", "origin", "--runpath", "/opt/driver", "--fast"]
    package = real.build(work / "channel", *release, *flags)["cudatoolkit-core"]
    real.create("micromamba", work / "origin", work / "channel", real.spec(package))
    real.run(sys.executable, "-c", COMPILE, work / "origin")
    assert identify(work / "origin/lib/libnvrtc.so").runpath == ("$ORIGIN", "/opt/driver")


@pytest.mark.slow
def test_plain_conda_build_gives_the_same_package_through_the_users_index(work, site):
    choice = ["cudatoolkit", "--core", "--compiler"]
    real.build(work / "direct", *choice, "--fast", "--no-test")
    blobs = json.loads(real.gpu_recipes("fetch", *choice, "--json").stdout)["blobs"]
    site.publish({blob["name"]: Path(blob["path"]).read_bytes() for blob in blobs})
    site.login = "Basic YW5uOnMzY3JldA=="
    index = site.url.replace("//", "//ann:s3cret@") + "/simple"
    environment = {"PIP_INDEX_URL": index, "GPU_RECIPES_CACHE": work / "cache"}
    variants = {"cudatoolkit_tools": "compiler", "cudatoolkit_libraries": "core"}
    result = real.plain_build(RECIPE, work, variants, env=environment)
    assert sum(path.startswith("/files/") for path in site.paths()) == len(blobs)
    assert "compiled a kernel" in result.stdout
    assert "\n12.9 12090\n" in result.stdout
    plain, direct = (sorted(work.glob(f"{way}/linux-64/*.conda")) for way in ("plain", "direct"))
    assert [each.name for each in plain] == [each.name for each in direct]
    for package, other in zip(plain, direct, strict=True):
        assert contents(package, work / "a") == contents(other, work / "a")
        extract(package, work / package.stem)
        assert "s3cret" not in repr(snapshot(work / package.stem / "info"))
    assert "s3cret" not in result.stdout + result.stderr


@pytest.mark.slow
def test_plain_conda_build_gives_the_same_jetson_packages_with_their_driver(work, site, tmp_path):
    checkout = real.copy_of_checkout(tmp_path / "checkout")
    toolkit = recompiled(tmp_path, runfile_tree(machine="aarch64", cluttered=False), "aarch64")
    driver = {"compat/libcuda.so.1": patchable(tmp_path, "libcuda.so.1", "aarch64")}
    blobs = []
    for name, tree in {"cuda-cudart-10-2.deb": toolkit, "cuda-compat-10-2.deb": driver}.items():
        site.files[f"/{name}"] = data = deb(tmp_path / name, tree).read_bytes()
        blobs.append(wheels.pin(name, data, url=f"{site.url}/{name}"))
    pinned = PinSet("deb", "10.2.89", Target.of("linux-aarch64", "tegra"), tuple(blobs))
    (checkout / "recipes/cudatoolkit/pins/deb.yaml").write_text(pins.render("deb", [pinned]))
    copy = {"PYTHONPATH": checkout / "scripts"}
    real.gpu_recipes("update", "cudatoolkit", "--offline", env=copy)

    variants = {"target_platform": "linux-aarch64", "arm_variant": "tegra", "runpath": "compat"}
    variants |= {"cudatoolkit_version": "10.2.89"}
    real.plain_build(RECIPE, work, variants, "--no-test", cwd=checkout)
    plain = list(work.glob("plain/linux-aarch64/*.conda"))
    unpacked(next(each for each in plain if "-core-" in each.name), tmp_path / "files")
    assert (tmp_path / "files/lib/compat/libcuda.so.1").is_file()
    flags = [f"--variant={key}={value}" for key, value in variants.items()]
    real.gpu_recipes("build", "cudatoolkit", *flags, "--channel", tmp_path / "c", env=copy)
    assert len(plain) == 3
    for package in plain:
        direct = tmp_path / "c/linux-aarch64" / package.name
        assert contents(package, tmp_path / "a") == contents(direct, tmp_path / "a")


@pytest.mark.slow
def test_both_packers_give_the_same_compiler(tmp_path):
    blob = runfile(tmp_path / "a.run", runfile_tree("11.2.2", cluttered=False))
    choice = ["cudatoolkit", "--version", "11.2.2", "--compiler", "--no-test", *vouched(blob)]
    direct, other = (
        real.build(tmp_path / packer, *choice, "--packer", packer)
        for packer in ("direct", "conda-build")
    )
    assert direct.keys() == other.keys() > {"cudatoolkit-nvcc", "cudatoolkit-nvcc_linux-64"}
    for name, package in direct.items():
        expected = contents(other[name]["path"], tmp_path / "a")
        assert contents(package["path"], tmp_path / "a") == expected


@pytest.mark.slow
def test_both_packers_give_the_same_windows_packages_and_warnings(tmp_path, seven_zip):
    blob = Box(exe, exe_tree("11.2.2")).write(tmp_path / "a.exe")
    command = [
        "build",
        "cudatoolkit",
        "--version",
        "11.2.2",
        "--platform",
        "win-64",
        *vouched(blob),
    ]
    found = []
    for packer in ("direct", "conda-build"):
        result = real.gpu_recipes(*command, "--packer", packer, "--channel", tmp_path / packer)
        said = [line for line in result.stderr.splitlines() if line.startswith(("absent", "left"))]
        files = (tmp_path / packer).glob("*/*.conda")
        found.append((said, {each.name: contents(each, tmp_path / "a") for each in files}))
        assert (len(found[-1][1]), len(said) > 1) == (3, True)
    assert found[0] == found[1]
    tree = {name: data for name, data in exe_tree("11.2.2").items() if "cufftw" not in name}
    blob = Box(exe, tree).write(tmp_path / "b.exe")
    command[-4:] = vouched(blob)
    said = real.gpu_recipes(*command, "--packer", "conda-build", cwd=tmp_path, expect=1).stderr
    assert "error: not found: cufftw\n  searched: b.exe" in said


@pytest.mark.slow
def test_plain_conda_build_knows_the_major_of_the_newest_toolkit():
    variants = "{cudatoolkit_version: newest, cudatoolkit_source: debian}"
    command = [real.tool("conda"), "render", "recipes/nccl", "--output", "--variants", variants]
    command += ["--override-channels", "-c", "conda-forge"]
    assert "-wheel_cuda12_h" in real.run(*command, cwd=real.ROOT).stdout


@pytest.mark.slow
def test_plain_conda_build_refuses_a_version_that_is_not_in_the_catalog(work):
    result = real.plain_build(RECIPE, work, {"cudatoolkit_version": "12.7"}, expect=None)
    assert result.returncode != 0
    said = result.stdout + result.stderr
    assert "cudatoolkit 12.7 is not in the catalog for linux-64" in said
    assert re.search(r"nearest versions with those are: 12\.6\.\d, 12\.6\.\d, 12\.8\.0, ", said)
    assert not list(work.glob("plain/*/*12.7*"))


@pytest.mark.slow
def test_an_installed_copy_builds_outside_the_checkout(core, work):
    source = real.copy_of_checkout(work / "source")
    real.run(sys.executable, "-m", "venv", work / "venv")
    real.run(work / "venv/bin/pip", "install", source)
    shutil.rmtree(source)
    command = [
        work / "venv/bin/gpu-recipes",
        "build",
        "cudatoolkit",
        "--core",
        "--fast",
        "--no-test",
    ]
    real.run(*command, cwd=work)
    assert (work / "channel/linux-64" / Path(core[1]["path"]).name).exists()
