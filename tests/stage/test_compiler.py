"""nvcc and its tools from each kind of blob, and what build systems find beside them."""

import json
import lzma
import re

import pytest
from conda_package_streaming.extract import extract as unpack

from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.resolve import resolve
from support import clutter, real, shells, toolkits, wheels
from support.binaries import elf, static_library
from support.demo import edit
from support.folders import read_config
from support.installers import exe, runfile, under, vouched
from support.packages import info, paths_in, tarred
from support.toolkits import OWN, PROGRAMS, TOOLS, Box, exe_tree, runfile_tree

pytestmark = pytest.mark.usefixtures("seven_zip")

T = "targets/x86_64-linux"
HOST_CONFIG = f"builds/cuda_nvcc/{T}/include/crt/host_config.h"


def redist(release):
    def archive(path, tree):
        path.write_bytes(lzma.compress(tarred(tree)))
        return path

    return {
        f"{top}.tar.xz": Box(archive, under(top, tree | {"LICENSE": wheels.EULA}))
        for name, tree in toolkits.linux_components(release, cluttered=False).items()
        for top in [f"{name}-linux-x86_64-{release}-archive"]
    }


LAYOUTS = {
    **{
        f"{release} linux-64 runfile": lambda r=release: {"a.run": Box(runfile, runfile_tree(r))}
        for release in ("9.2.148", "10.2.89", "11.2.2", "13.0.2")
    },
    **{
        f"{release} win-64 exe": lambda r=release: {"a.exe": Box(exe, exe_tree(r))}
        for release in ("10.2.89", "11.2.2", "13.0.2")
    },
    "12.4.1 linux-64 redist": lambda: redist("12.4.1"),
    "10.2.89 linux-64 repository": lambda: {"cuda-repo.deb": toolkits.repository(toolkits.debs())},
    "11.2.2 linux-64 debs": lambda: toolkits.debs("11.2.2"),
}


@pytest.fixture
def build(cli, tmp_path):
    """From a runfile of 12.4.1 with these changes; None removes a file."""

    def run(changes=None, *flags, expect=0):
        tree = runfile_tree("12.4.1", cluttered=False) | (changes or {})
        blob = runfile(tmp_path / "a.run", {p: c for p, c in tree.items() if c is not None})
        choice = ["cudatoolkit", "--version=12.4.1", "--platform=linux-64", "--compiler"]
        flags = [*vouched(blob), "--no-test", "--fast", "--json", *flags]
        result = cli("build", *choice, *flags, expect=expect)
        run.said = result.err
        return expect or {n: p["path"] for n, p in real.by_name(result.json["packages"]).items()}

    return run


def activated(prefix, *names, **variables):
    found = shells.activated("sh", prefix, variables)
    return [found.get(name) for name in names]


@pytest.mark.parametrize("layout", toolkits.slow_if_exe(LAYOUTS))
def test_each_source_gives_the_compiler_with_a_profile_that_finds_it(cli, prefix, tmp_path, layout):
    release, platform, _ = layout.split()
    blobs = [box.write(tmp_path / name) for name, box in LAYOUTS[layout]().items()]
    choice = ["cudatoolkit", "--version", release, "--platform", platform, "--compiler"]
    cli("extract", *choice, *vouched(*blobs), "--offline", "--prefix", prefix)
    root, suffix = (prefix / "Library", ".exe") if platform == "win-64" else (prefix, "")
    programs = [f"bin/{name}" for name in (*PROGRAMS, *TOOLS)]
    if int(release.partition(".")[0]) >= 11:
        programs += ["bin/cu++filt", "compute-sanitizer/compute-sanitizer"]
        assert len([*root.glob("compute-sanitizer/*")]) == 2
        (starter,) = root.glob("bin/compute-sanitizer*")
        assert clutter.MARK not in starter.read_bytes()
    for path in (root / f"{program}{suffix}" for program in (*programs, "nvvm/bin/cicc")):
        assert path.read_bytes().endswith(OWN)
        assert path.stat().st_mode & 0o111
    profiles = [*prefix.rglob("nvcc.profile")]
    assert len(profiles) == len([*prefix.rglob(f"nvcc{suffix}")])
    for path in profiles:
        text = path.read_text()
        assert clutter.MARK.decode() not in text
        top = re.search(r"TOP = \$\(_HERE_\)/(.*)", text)[1]
        folders = [path.parent / top / folder for folder in re.findall(r"\$\(TOP\)/([\w/]+)", text)]
        held = {file.name for folder in folders for file in folder.glob("*")}
        assert {f"cicc{suffix}", "libdevice.10.bc", "cuda_runtime.h"} < held
        assert {"libcudadevrt.a", "cudadevrt.lib"} & held
        assert (path.parent / "crt/link.stub").is_file()
    cli("verify", prefix, "--no-run")


def test_the_programs_are_in_no_other_package(build):
    held = {name: paths_in(path) for name, path in build().items()}
    holders = {name for name, paths in held.items() if any("/bin/" in f"/{path}" for path in paths)}
    assert holders == {f"cudatoolkit-{n}" for n in ("nvcc", "sanitizer", "cuxxfilt", "nvprune")}


def test_with_core_it_has_the_drivers_stub_or_says_that_it_lacks_it(build):
    assert f"{T}/lib/stubs/libcuda.so" in paths_in(build(None, "--core")["cudatoolkit-stubs"])
    assert "libcuda.so" not in build.said
    for flags in (["--core"], []):
        build({f"builds/cuda_cudart/{T}/lib/stubs/libcuda.so": None}, *flags)
        assert build.said.count("absent: libcuda.so") == 1


def test_a_missing_stage_is_an_error_and_a_missing_tool_is_absent(build):
    build({"builds/cuda_nvcc/nvvm/bin/cicc": None}, expect=1)
    assert re.search("error: .*cicc", build.said)
    build({"builds/cuda_cuobjdump/bin/cuobjdump": None})
    assert "absent: cuobjdump (not in the runfile source of 12.4.1" in build.said


def test_a_program_wins_over_a_script_of_its_name(build, prefix):
    script = {"builds/cuda_nvprune/bin/nvprune": b"#!/bin/sh\n"}
    program = {"builds/cuda_nvprune_impl/bin/nvprune": elf("", payload=OWN)}
    unpack(build(script | program)["cudatoolkit-nvprune"], prefix)
    assert (prefix / "bin/nvprune").read_bytes().endswith(OWN)


def test_the_bound_is_held_to_the_releases_own_header(build):
    build({HOST_CONFIG: b"#if __GNUC__ > 12\n"}, expect=1)
    assert "takes gcc_impl_linux-64 up to 12. Give it the constraint `<13.0a0`" in build.said
    build({HOST_CONFIG: b"// no bound"}, expect=1)
    assert "has no crt/host_config.h that gives the newest gcc_impl_linux-64" in build.said
    packages = build({HOST_CONFIG: b"#if __GNUC__ > 14\n"})
    assert "warning: gcc_impl_linux-64 is held below 14" in build.said
    assert "gcc_impl_linux-64 <14.0a0" in info(packages["cudatoolkit-nvcc"], "index")["constrains"]


def test_compiler_flags_are_set_under_conda_build_alone(build, prefix):
    packages = build()
    for name in ("cudatoolkit-version", "cudatoolkit-dev"):
        unpack(packages[name], prefix)
    assert activated(prefix, "CFLAGS", "LDFLAGS", CFLAGS="-O2") == ["-O2", None]
    assert activated(prefix, "CFLAGS", "LDFLAGS", CFLAGS="-O2", CONDA_BUILD=1) == [
        f"-O2 -isystem {prefix}/{T}/include",
        f" -L{prefix}/{T}/lib/stubs",
    ]


def test_cmake_is_steered_only_with_no_nvcc_and_no_toolchain_of_the_users(build, prefix):
    unpack(build()["cudatoolkit-dev"], prefix)
    names = ("CUDAToolkit_ROOT", "CMAKE_TOOLCHAIN_FILE")
    root, toolchain = activated(prefix, *names)
    assert root == f"{prefix}/lib/cuda"
    assert toolchain.removeprefix(f"{prefix}/") in paths_in(build()["cudatoolkit-dev"])
    assert activated(prefix, *names, CMAKE_TOOLCHAIN_FILE="mine") == [root, "mine"]
    assert activated(prefix, *names, CMAKE_TOOLCHAIN_FILE="") == [root, ""]
    (prefix / "bin").mkdir()
    (prefix / "bin/nvcc").touch()
    assert activated(prefix, *names) == [None, None]


@pytest.mark.parametrize(
    ("release", "root"), [("11.2.2", ""), ("12.4.1", T), ("12.4.1", "lib/cuda")]
)
def test_the_root_has_a_version_and_the_stub_a_pkg_config_file(
    cli, prefix, tmp_path, release, root
):
    blob = runfile(tmp_path / "a.run", runfile_tree(release, cluttered=False))
    choice = ["cudatoolkit", "--version", release, "--platform=linux-64", "--dev"]
    cli("extract", *choice, *vouched(blob), "--prefix", prefix)
    version = json.loads((prefix / root / "version.json").read_text())["cuda"]["version"]
    assert re.fullmatch(rf"{release[:4]}\.\d+", version)
    assert (prefix / root / "version.txt").read_text() == f"CUDA Version {version}\n"
    text = (prefix / f"lib/pkgconfig/cuda-{release[:4]}.pc").read_text()
    (folder,) = re.findall(r"-L\$\{prefix\}/(\S+) -lcuda\n", text)
    assert text.startswith("prefix=${pcfiledir}/../..\n")
    assert (prefix / folder / "libcuda.so").is_file()


def test_what_wheels_lack_is_absent_with_a_way_to_it(publish, cli, prefix):
    components = wheels.contents()
    del components["cuda_runtime"]["nvidia/cuda_runtime/lib/libcudadevrt.a"]
    files = components["cuda_nvrtc"]
    files.pop("nvidia/cuda_nvrtc/lib/libnvrtc-builtins.so.12.9")
    files |= wheels.libraries("cuda_nvrtc", "nvrtc-builtins.so.12.8")
    components["nvtx"] |= wheels.libraries("nvtx", "nvToolsExt.so.1")
    publish(components, release="12.8.99")
    choice = ["cudatoolkit", "--version=12.8.99", "--platform=linux-64", "--dev"]
    cli("extract", *choice, "--prefix", prefix)
    absent = {absence["name"]: absence["reason"] for absence in read_config(prefix)["absent"]}
    assert "-lcuda" in absent["libcuda.so"]
    assert "the packages for Linux bring conda-forge's" in absent["cudadevrt"]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("writes: {paths: ../a, text: b}", "a path of plain words inside the prefix"),
        ("writes: {paths: '@nowhere@/a', text: b}", "'nowhere', which is no place"),
        ("links: {path: a, to: '@back@/b'}", "has @back@, which has no value there"),
        ("writes: {paths: lib/libdemo.so.1, text: b}", "put 2 files at lib/libdemo.so.1"),
        ("exports: {'A B': c}", "a variable's name"),
    ],
)
def test_a_bad_addition_is_refused(demo, cli, entry, said):
    edit(demo / "rules.yaml", "kinds:", f"{entry}, kinds:")
    assert said in cli("build", "demo", "--no-test", expect=1).err


def test_each_pinned_cuda_13_of_archives_or_debs_has_the_ptx_compiler():
    toolkit = catalog.toolkit()
    pinned = [s for s in toolkit.pins if s.source in ("redist", "deb") and s.release[:2] == "13"]
    assert {"redist", "deb"} == {
        pins.source for pins in pinned if pins.target.arm_variant == "tegra"
    }
    for pins in pinned:
        read = resolve(Plan(toolkit, pins, pins.target)).outputs["cudatoolkit-ptxcompiler"].blobs
        assert [pin for pin in read if pin.name.startswith("libnvptxcompiler-")], pins.key


@pytest.mark.parametrize("is_given", [True, False])
def test_cuda_13s_ptx_compiler_is_staged_or_listed_as_absent(cli, prefix, tmp_path, is_given):
    blobs, top = redist("13.0.2"), "libnvptxcompiler-linux-x86_64-13.0.2-archive"
    files = {"include/nvPTXCompiler.h": b"// h", "lib/libnvptxcompiler_static.a": static_library()}
    paths = [box.write(tmp_path / name) for name, box in blobs.items()]
    if is_given:
        paths.append(tmp_path / f"{top}.tar.xz")
        paths[-1].write_bytes(lzma.compress(tarred(under(top, files | {"LICENSE": wheels.EULA}))))
    choice = ["cudatoolkit", "--version=13.0.2", "--platform=linux-64", "--dev", "--offline"]
    cli("extract", *choice, *vouched(*paths), "--prefix", prefix)
    absent = str(read_config(prefix, "cudatoolkit").get("absent"))
    for path in (prefix / T / name for name in files):
        assert (path.exists(), path.name in absent) == (is_given, not is_given)


@pytest.mark.slow
@pytest.mark.parametrize(("release", "folder"), [("12.4.1", ""), ("13.0.2", "cccl/")])
def test_cccl_on_windows_is_where_conda_forge_has_it_and_where_nvidia_does(
    cli, prefix, tmp_path, release, folder
):
    """nvcc's profile, CCCL's own CMake files and FindCUDAToolkit look in NVIDIA's place."""
    nested = f"{folder}cuda/std/detail/libcxx/include/chrono"
    headers = dict.fromkeys([f"{folder}thrust/version.h", nested, "nv/target"], b"// h")
    tree = exe_tree(release, cluttered=False) | under("cuda_cccl/thrust/include", headers)
    choice = ["cudatoolkit", "--version", release, "--platform=win-64", "--core", "--offline"]
    cli("extract", *choice, *vouched(exe(tmp_path / "a.exe", tree)), "--prefix", prefix)
    for home in ("Library/include/targets/x64", "Library/include"):
        assert [(prefix / home / name).read_bytes() for name in headers] == [b"// h"] * 3
