"""Packages for other platforms, built here and run under emulation."""

import json
import re
import sys
import tomllib
from pathlib import Path

import pytest
from conda_package_streaming.extract import extract

from gpu_recipes.formats import config_yaml, elf_stub
from support import real
from support.foreign import foreign_env, qemu, wine
from support.installers import exe, runfile, vouched
from support.probing import probe
from support.toolkits import runfile_tree

pytestmark = pytest.mark.slow
CORE = ("cudatoolkit", "--core", "--version", "12.9.1")
BY_NAME = """
import ctypes, sys
nvrtc, program = ctypes.CDLL(sys.argv[1]), ctypes.c_void_p()
nvrtc.nvrtcCreateProgram(ctypes.byref(program), b"__global__ void k() {}", b"k.cu", 0, None, None)
assert nvrtc.nvrtcCompileProgram(program, 0, None) == 0
if sys.platform == "win32":
    path = ctypes.create_unicode_buffer(1000)
    ctypes.windll.kernel32.GetModuleFileNameW(ctypes.c_void_p(nvrtc._handle), path, len(path))
    print(path.value)
else:
    print(next(line.split()[-1] for line in open("/proc/self/maps") if "libnvrtc.so" in line))
"""


def build_core(work, *flags):
    return real.build(work / "channel", *flags, "--fast")["cudatoolkit-core"]


@pytest.fixture(scope="module")
def windows(work):
    package = build_core(work, *CORE, "--platform", "win-64")
    return foreign_env(work / "win", "win-64", work / "channel", real.spec(package), "python=3.12")


def test_a_windows_package_from_wheels_compiles_under_wine(windows):
    python, variables = wine(windows)
    assert "NVRTC 12.9 compiled a kernel" in probe(windows, *python, env=variables)


def after_each(prefix, folder, *scripts):
    """What cmd has in CUDA_HOME and CUDA_PATH after it calls each script."""
    show = "@echo [%CUDA_HOME%][%CUDA_PATH%]\r\n"
    (folder / "run.bat").write_text("".join(f'@call "Z:{path}"\r\n{show}' for path in scripts))
    (program, _), variables = wine(prefix)
    variables |= {"CONDA_PREFIX": r"C:\my env (1)", "CUDA_HOME": r"C:\mine", "CUDA_PATH": None}
    said = real.run(program, "cmd", "/c", "run.bat", cwd=folder, env=variables, input="").stdout
    return re.findall(r"\[(.*)\]\[(.*)\]", said)


def test_cmd_activates_and_restores(windows, tmp_path):
    scripts = [windows / f"etc/conda/{de}activate.d/zz-cudatoolkit-core.bat" for de in ("", "de")]
    root = r"C:\my env (1)\Library"
    assert after_each(windows, tmp_path, *scripts) == [(root, root), (r"C:\mine", "")]
    prefix = tmp_path / "my cuda"
    real.gpu_recipes("extract", *CORE, "--platform", "win-64", "--prefix", prefix)
    scripts = [prefix / f"Library/share/cudatoolkit/{de}activate.bat" for de in ("", "de")]
    root = f"Z:{prefix}/Library".replace("/", "\\")
    assert after_each(windows, tmp_path, *scripts) == [(root, root), (r"C:\mine", "")]


def test_a_windows_package_from_an_installer_compiles_under_wine(windows, work, seven_zip):
    library = windows / "Library"
    listed = config_yaml.load(library / "bin/cudatoolkit-core_config.yaml").files
    ours = (windows / each.path for each in listed if each.blob)
    tree = {f"cuda_all/all/{path.relative_to(library).as_posix()}": path for path in ours}
    blob = exe(work / "cuda_windows.exe", tree, level=1)
    package = build_core(work, *CORE, "--platform", "win-64", *vouched(blob))
    assert package["build"].startswith("exe_")
    prefix = foreign_env(
        work / "exe", "win-64", work / "channel", real.spec(package), "python=3.12"
    )
    python, variables = wine(prefix)
    assert "NVRTC 12.9 compiled a kernel" in probe(prefix, *python, env=variables)


def test_extract_runs_on_windows(windows, work):
    wanted = tomllib.loads((real.ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    target = ["--platform", "win_amd64", "--python-version", "3.12", "--only-binary", ":all:"]
    real.run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-compile",
        "--target",
        work / "site",
        *target,
        *wanted,
        "colorama",
    )
    real.gpu_recipes("fetch", *CORE, "--platform", "win-64", "--to", work / "blobs")
    real.gpu_recipes("extract", *CORE, "--platform", "win-64", "--prefix", work / "on-linux")
    python, variables = wine(windows)
    variables["PYTHONPATH"] = f"Z:{real.ROOT}/scripts;Z:{work}/site"
    flags = ["--prefix", "on-windows", "--blob-dir", "blobs", "--offline", "--cache", "cache"]
    real.run(
        *python, "-m", "gpu_recipes", "extract", *CORE, *flags, cwd=work, env=variables, input=""
    )
    real.run("diff", "-rq", work / "on-windows", work / "on-linux")
    for command, expected in (("verify", "compiled a kernel"), ("doctor --prefix", "no NVIDIA")):
        arguments = ["-m", "gpu_recipes", *command.split(), "on-windows"]
        assert expected in real.run(*python, *arguments, cwd=work, env=variables, input="").stdout


def test_cuda_13_loads_by_name_under_wine_from_its_one_copy(work):
    package = build_core(work, *CORE[:-1], "13.2.0", "--platform", "win-64")
    prefix = foreign_env(
        work / "w13", "win-64", work / "channel", real.spec(package), "python=3.12"
    )
    python, variables = wine(prefix)
    said = real.run(*python, "-c", BY_NAME, "nvrtc64_130_0.dll", env=variables, input="").stdout
    assert said.strip().lower().endswith(r"\w13\library\bin\nvrtc64_130_0.dll")
    assert "NVRTC 13.2 compiled a kernel" in probe(prefix, *python, env=variables)
    assert [*prefix.rglob("nvrtc64_130_0.dll")] == [prefix / "Library/bin/nvrtc64_130_0.dll"]


@pytest.mark.parametrize("release", ["12.9.1", "13.2.0"])
def test_an_arm_package_compiles_under_qemu(work, release):
    package = build_core(work, *CORE[:-1], release, "--platform", "linux-aarch64")
    specs = [real.spec(package), "python=3.12", "sysroot_linux-aarch64=2.28"]
    prefix = foreign_env(work / release, "linux-aarch64", work / "channel", *specs)
    assert f"NVRTC {release[:4]} compiled a kernel" in probe(prefix, *qemu(prefix))
    said = real.run(*qemu(prefix), "-c", BY_NAME, f"libnvrtc.so.{release[:2]}").stdout
    assert said.startswith(f"{prefix}/targets/sbsa-linux/lib/")
    (stub := prefix / "stub.so").write_bytes(elf_stub.write("aarch64", "a.so.1", ["a", "b"], 34))
    real.run(*qemu(prefix), "-c", f"import ctypes; exit(ctypes.CDLL('{stub}').a())", expect=34)


@pytest.mark.parametrize(
    ("machine", "flags"),
    [
        ("ppc64le", ["--platform", "linux-ppc64le"]),
        ("aarch64", ["--platform", "linux-aarch64", "--arm-variant", "tegra"]),
    ],
)
def test_power_and_jetson_packages_say_what_they_are_for(work, machine, flags):
    blob = runfile(work / f"{machine}.run", runfile_tree(machine=machine))
    packages = real.build(
        work / "channel", "cudatoolkit", "--version", "10.2.89", *flags, *vouched(blob)
    )
    assert len(packages) == 3
    extract(Path(packages["cudatoolkit-core"]["path"]), work / machine)
    index = json.loads((work / machine / "info/index.json").read_text())
    assert index["subdir"] == f"linux-{machine}"
    assert "__cuda >=10.2" in index["constrains"]
    jetson = machine == "aarch64"
    assert (
        ("arm-variant * tegra" in index["constrains"])
        == bool(index.get("track_features"))
        == jetson
    )
