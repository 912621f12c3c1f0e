import io
import os
import socket
import zipfile

import pytest

from gpu_recipes.check import rdma, system
from gpu_recipes.check.verify import subjects_in
from gpu_recipes.formats.config_yaml import FileRecord
from gpu_recipes.recipes import catalog
from gpu_recipes.stage.writer import write_config
from gpu_recipes.util import targets
from gpu_recipes.util.targets import Target
from support import pip_site, real, wheels
from support.binaries import compiled, elf
from support.folders import made_up_config, write_compiled_config

DRIVER = """
#include <string.h>
int cuInit(int flags) { return STATUS; }
int cuDriverGetVersion(int *version) { *version = VERSION; return 0; }
int cuDeviceGetCount(int *count) { *count = 2; return 0; }
int cuDeviceGet(int *device, int position) { *device = position; return 0; }
int cuDeviceGetName(char *name, int size, int device) { strcpy(name, "Stand-in"); return 0; }
int cuDeviceGetAttribute(int *value, int which, int device) {
    *value = which == 75 ? CAPABILITY / 10 : CAPABILITY % 10;
    return 0;
}
"""
OPEN = """
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
int main(int count, char **words) {
    struct link_map *library = dlopen(words[1], RTLD_NOW);
    return library ? fputs(library->l_name, stdout) < 0 : 0;
}
"""
CUDART = "libcudart.so.12"


@pytest.fixture
def doctor(publish, extract, cli, prefix, tmp_path, monkeypatch):
    """Of a CUDA 12.9 whose libraries really load."""
    components = {}
    for component, files in wheels.contents().items():
        components[component] = dict(files)
        for path in (
            files
            if component in ("cuda_runtime", "cuda_nvrtc", "nvjitlink", "nvtx", "cuda_nvcc")
            else ()
        ):
            if ".so" in (name := path.rpartition("/")[2]):
                soname = name.replace("libnvvm.so", "libnvvm.so.4")
                components[component][path] = compiled(tmp_path / "made" / soname, "").read_bytes()
    publish(components)
    extract("--core")
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    return lambda expect=0: cli("doctor", "--prefix", prefix, "--json", expect=expect)


def about(result, *topics):
    verdicts = [f for f in result.json["findings"] if f["topic"] in topics]
    assert all(f["remedy"] for f in verdicts if f["status"] != "ok")
    return "\n".join("{status}: {summary}".format(**f) for f in verdicts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "facts", "expected"),
    [
        ("a/libcuda.so.1", {}, "ok: 2 x Stand-in, compute capability 8.6"),
        (
            "a/libcuda.so.1",
            {"VERSION": 11080},
            "fault: the driver (CUDA 11.8) is too old for this toolkit (12.9)",
        ),
        (
            "a/libcuda.so.1",
            {"VERSION": 12020},
            "warning: the driver (CUDA 12.2) is too old for this toolkit's PTX",
        ),
        (
            "a/libcuda.so.1",
            {"CAPABILITY": 37},
            "fault: 2 x Stand-in, compute capability 3.7, is too old",
        ),
        ("a/libcuda.so.1", {"STATUS": 100}, "note: the driver sees no GPU"),
        ("a/libcuda.so.1", {"STATUS": 34}, "fault: PATH is a stub"),
        ("stubs/libcuda.so", {"STATUS": -1}, "fault: PATH is a stub"),
        (
            "a/libcuda.so.1",
            {"STATUS": 803},
            "fault: the driver PATH does not start: it does not match",
        ),
        (
            "a/libcuda.so.1",
            {"STATUS": "*(int*)0"},
            "fault: the driver PATH does not start: it crashed",
        ),
        ("compat/libcuda.so.1", {}, "ok: the cuda-compat PATH supports CUDA 12.9"),
        (
            "compat/libcuda.so.1",
            {"STATUS": 804},
            "fault: the cuda-compat PATH does not start: this GPU",
        ),
    ],
)
def test_the_driver(doctor, tmp_path, monkeypatch, path, facts, expected):
    macros = {"STATUS": 0, "VERSION": 12090, "CAPABILITY": 86, **facts}
    driver = compiled(
        tmp_path / path, DRIVER, "libcuda.so.1", *(f"-D{k}={v}" for k, v in macros.items())
    )
    monkeypatch.setenv("LD_LIBRARY_PATH", str(driver.parent))
    said = about(doctor(expect=int(expected.startswith("fault"))), "driver", "gpu")
    assert expected.replace("PATH", str(driver)) in said


@pytest.mark.parametrize(
    ("recipe", "release", "capability", "remedy"),
    [
        ("cudnn", "9.10.2.21", 70, None),
        ("cudnn", "9.11.0.98", 70, 'Install "cudnn<9.11".'),
        ("cudnn", "9.11.0.98", 75, None),
        ("cutensor", "2.6.0", 70, 'Install "cutensor<2.3".'),
        ("cusparselt", "0.8.1", 75, "No release of cusparselt runs on it."),
        ("nvshmem", "3.5.19", 61, "No release of nvshmem runs on it."),
        ("cudss", "0.7.1.4", 52, "No release of cudss runs on it."),
    ],
)
def test_each_library_has_its_own_oldest_gpu(
    cli, prefix, tmp_path, monkeypatch, recipe, release, capability, remedy
):
    macros = ["-DSTATUS=0", "-DVERSION=12090", f"-DCAPABILITY={capability}"]
    driver = compiled(tmp_path / "a/libcuda.so.1", DRIVER, "", *macros)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(driver.parent))
    write_config(made_up_config(recipe, release, "wheel", cuda="12"), prefix)
    findings = cli("doctor", "--prefix", prefix, "--json", expect=int(bool(remedy))).json[
        "findings"
    ]
    assert [f["remedy"] for f in findings if f["topic"] == "gpu"] == [remedy or ""]


@pytest.mark.parametrize(
    ("recipe", "release", "capability", "status", "remedy"),
    [
        ("cudatoolkit", "11.7.1", 89, "warning", 'Install "cudatoolkit>=11.8"'),
        ("cudatoolkit", "11.8.0", 90, "ok", ""),
        ("cudatoolkit", "12.6.3", 120, "warning", 'Install "cudatoolkit>=12.8"'),
        ("cudatoolkit", "12.8.0", 120, "ok", ""),
        ("cudatoolkit", "12.9.1", 110, "warning", 'Install "cudatoolkit>=13.0"'),
        ("cudatoolkit", "13.0.2", 990, "warning", "Install a later cudatoolkit"),
        ("cudatoolkit", "13.99.0", 990, "note", "Look for it in"),
        ("nccl", "2.29.3", 121, "ok", ""),
        ("nccl", "2.29.3", 110, "warning", 'Install "cudatoolkit>=13.0"'),
    ],
)
def test_a_gpu_that_is_newer_than_the_toolkit(
    cli, prefix, tmp_path, monkeypatch, recipe, release, capability, status, remedy
):
    macros = ["-DSTATUS=0", "-DVERSION=13990", f"-DCAPABILITY={capability}"]
    driver = compiled(tmp_path / "a/libcuda.so.1", DRIVER, "", *macros)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(driver.parent))
    write_config(made_up_config(recipe, release, "wheel", cuda="12"), prefix)
    findings = cli("doctor", "--prefix", prefix, "--json").json["findings"]
    (gpu,) = (f for f in findings if f["topic"] == "gpu")
    assert gpu["status"] == status and gpu["remedy"].startswith(remedy)


@pytest.mark.parametrize(("major", "expected"), [(12, ""), (99, "fault: ucx's libuct_cuda cannot")])
def test_a_gpu_module_for_another_cuda_is_named(doctor, prefix, major, expected):
    (module := prefix / "lib/ucx/libuct_cuda.so.0").parent.mkdir()
    module.write_bytes(elf(module.name, needed=["libcuda.so.1", f"libcudart.so.{major}"]))
    write_compiled_config(prefix, "ucx", (FileRecord("lib/ucx/libuct_cuda.so.0"),))
    # The stand-in has no ucx_info, which is a fault of its own.
    lines = about(doctor(expect=1), "modules").splitlines()
    assert [line.partition(" load")[0] for line in lines if "ucx" in line] == [
        *filter(None, [expected])
    ]


def test_no_driver_is_a_plain_statement_on_one_line_with_the_host(doctor, monkeypatch):
    monkeypatch.setattr("gpu_recipes.nvidia.driver._find", lambda *_: None)
    result = doctor()
    assert about(result, "driver").startswith("note: there is no NVIDIA driver")
    assert (result.out.count("\n"), result.json["host"]) == (1, socket.gethostname())


@pytest.mark.parametrize("variable", [None, "LD_LIBRARY_PATH", "LD_PRELOAD"])
def test_each_pick_is_what_the_loader_really_does(doctor, prefix, tmp_path, monkeypatch, variable):
    (prefix / "bin").mkdir()
    nvvm = prefix / "nvvm/lib64"
    programs = {
        "python": (prefix / "bin/python", f"-Wl,--disable-new-dtags,-rpath,{prefix}/lib"),
        "linked": (tmp_path / "linked", f"-Wl,--enable-new-dtags,-rpath,{prefix}/lib:{nvvm}"),
        "by_name": (tmp_path / "by_name", "-O0"),
    }
    for program, flag in programs.values():
        real.run("cc", "-xc", "-", "-o", program, flag, "-ldl", input=OPEN)
    rival = compiled(tmp_path / "rival" / CUDART, "")
    if variable:
        monkeypatch.setenv(variable, str(rival if variable == "LD_PRELOAD" else rival.parent))
    libraries = {
        library["name"]: library for library in doctor(expect=int(bool(variable))).json["libraries"]
    }
    for name, library in libraries.items():
        really = {who: real.run(p, name).stdout or None for who, (p, _) in programs.items()}
        assert library["picks"] == really
    shadowed = {who for who, route in libraries[CUDART]["shadowed_by"].items() if route == variable}
    assert shadowed == {None: set(), "LD_LIBRARY_PATH": {"linked", "by_name"}}.get(
        variable, set(programs)
    )


def test_pips_wheels_are_named(doctor, prefix):
    files = {f"nvidia/cuda_runtime/lib/{CUDART}": ""}
    for data in pip_site.wheel("nvidia-cuda-runtime-cu12", "12.8", files=files).values():
        zipfile.ZipFile(io.BytesIO(data)).extractall(prefix / pip_site.SITE_PACKAGES)
    assert f"warning: there are two copies of {CUDART}" in about(doctor(), "libraries")


def test_an_old_glibc_and_the_wrong_kind_of_arm(publish, cli, prefix, tmp_path, monkeypatch):
    files = wheels.wheels(wheels.contents("aarch64"), "aarch64")
    (tmp_path / "blobs").mkdir()
    for name, data in files.items():
        (tmp_path / "blobs" / name).write_bytes(data)
    wheels.write_pins(
        tmp_path / "pins", [wheels.pin(*f) for f in files.items()], platform="linux-aarch64"
    )
    cli(
        "extract",
        *wheels.CHOICE[:-1],
        "linux-aarch64",
        "--blob-dir",
        "blobs",
        "--prefix",
        prefix,
    )
    subjects = subjects_in(prefix, catalog.find)

    def faults(node):
        return [v.summary for v in system.check(node, subjects) if v.status == "fault"]

    old = system.System(Target.of("linux-aarch64"), "2.9")
    assert faults(old) == ["cudatoolkit needs glibc 2.17, and this node has 2.9"]
    monkeypatch.setattr(targets, "host", lambda: "linux-aarch64")
    assert not faults(system.System.detect(tmp_path))
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/nv_tegra_release").touch()
    assert faults(system.System.detect(tmp_path)) == [
        "the packages are for server Arm, and this node is Jetson"
    ]


@pytest.mark.parametrize(
    ("recipe", "release", "cuda", "built_for", "runpath", "fits"),
    [
        ("cudatoolkit", "13.0.2", "", "sbsa", (), True),
        ("cudatoolkit", "13.2.1", "", "tegra", (), True),
        ("cudatoolkit", "13.2.1", "", "tegra", ("compat",), False),
        ("cudnn", "9.14.0", "13", "sbsa", (), True),
        ("nccl", "2.28.3", "12", "sbsa", (), False),
    ],
)
def test_from_cuda_13_on_there_is_one_arm_build(
    tmp_path, recipe, release, cuda, built_for, runpath, fits
):
    arm = Target.of("linux-aarch64", built_for)
    record = made_up_config(recipe, release, "wheel", **vars(arm), cuda=cuda, runpath=runpath)
    write_config(record, tmp_path)
    node = system.System(
        Target.of(arm.platform, "tegra" if built_for == "sbsa" else "sbsa"), "2.39"
    )
    verdicts = system.check(node, subjects_in(tmp_path, catalog.find))
    assert [v.topic for v in verdicts if v.status == "fault"] == ([] if fits else ["platform"])


def test_no_card_is_a_plain_statement(tmp_path):
    first = next(rdma.check([], tmp_path))
    assert (first.status, first.summary) == ("note", "there is no RDMA device")


def test_a_host_ofed_beside_condas_verbs(doctor, prefix, tmp_path, monkeypatch):
    (tmp_path / "ofed_info").write_text("#!/bin/sh\necho 23.10-0.5.5.0")
    (tmp_path / "ofed_info").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert about(doctor(), "ofed").startswith("ok")
    # It may be conda-forge's, which has no config yaml.
    compiled(prefix / "lib/libibverbs.so.1", "")
    assert about(doctor(), "ofed").startswith("warning: the node has OFED 23.10-0.5.5.0")
