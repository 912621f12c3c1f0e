"""The packages that pip takes for NVIDIA's wheels."""

import json
import os
import shutil
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from uv import find_uv_bin

from gpu_recipes.formats import conda_reader
from support import pip_site, real, wheels
from support.folders import packages_in, snapshot
from support.pip_site import CUBLAS, NVRTC, RELEASE, SITE_PACKAGES

NAMES = ("libcublas", "cuda-nvrtc", CUBLAS, NVRTC, "nvidia-cuda-nvcc-cu12")


@pytest.fixture
def build(cli, site, tmp_path):
    pip_site.serve(site, tmp_path / "pins")

    def run(*flags, expect=0):
        return cli("build", *wheels.CHOICE, "--no-test", "--json", *flags, expect=expect)

    return run


@pytest.fixture
def packages(build):
    return real.by_name(build("--variant=pip_python=3.12").json["packages"])


@pytest.fixture
def installed(packages, prefix, tmp_path):
    (prefix / "conda-meta").mkdir(parents=True)
    for name in NAMES:
        (folder := tmp_path / name).mkdir()
        conda_reader.unpack(Path(packages[name]["path"]), folder)
        record = json.loads((folder / "info/index.json").read_text())
        record["paths_data"] = json.loads((folder / "info/paths.json").read_text())
        record["url"] = Path(packages[name]["path"]).as_uri()
        (prefix / f"conda-meta/{name}.json").write_text(json.dumps(record))
        shutil.rmtree(folder / "info")
        shutil.copytree(folder, prefix, symlinks=True, dirs_exist_ok=True)
    return prefix


def test_each_member_of_the_wheel_is_there_and_the_libraries_are_links(installed):
    site = installed / SITE_PACKAGES
    for name in NAMES[2:]:
        ((file, data),) = (f for f in pip_site.toolkit().items() if name.replace("-", "_") in f[0])
        Path(file).write_bytes(data)
        with zipfile.ZipFile(file) as wheel:
            members = [
                m for m in wheel.namelist() if m != "nvidia/__init__.py" and "RECORD" not in m
            ]
            assert all((site / member).read_bytes() == wheel.read(member) for member in members)
        (found,) = metadata.distributions(name=name, path=[str(site)])
        assert found.version == RELEASE and {*members} < {*map(str, found.files)}
    links = {path.name: path.resolve().parent for path in site.rglob("*") if path.is_symlink()}
    assert {*links.values()} == {installed / "targets/x86_64-linux/lib"}
    assert {"libcublas.so.12", "libnvrtc.so.12"} <= links.keys()
    assert "libnvrtc.alt.so.12" not in links and not (site / "nvidia/__init__.py").exists()


def test_they_change_no_other_package_and_differ_by_python(build, packages):
    build("--channel=plain")
    build("--variant=pip_python=3.14t")
    plain, both = (packages_in(Path(channel, "linux-64")) for channel in ("plain", "channel"))
    assert plain.items() < both.items() and not [n for n in plain if str(n).startswith("nvidia-")]
    index = json.loads(Path("channel/linux-64/repodata.json").read_text())["packages.conda"]
    usual, threaded = sorted((r for r in index.values() if r["name"] == CUBLAS), key=str)
    assert "python 3.12.*" in usual["depends"] and usual["purls"] == [f"pkg:pypi/{CUBLAS}"]
    assert threaded["constrains"] == ["python_abi 3.14.* *_cp314t"]
    assert real.spec(packages["libcublas"]).replace("=", " ") in usual["depends"]


@pytest.mark.parametrize("tool", ["pip", "uv"])
def test_uninstalling_one_leaves_our_files(installed, tool):
    ours, site = snapshot(installed / "targets"), installed / SITE_PACKAGES
    if tool == "uv":
        real.run(
            find_uv_bin(), "pip", "uninstall", "--python", sys.executable, "--target", site, CUBLAS
        )
    else:
        real.run(sys.executable, "-m", "venv", "--without-pip", "venv")
        (own,) = Path("venv").glob("lib/*/site-packages")
        own.rmdir()
        own.symlink_to(site)
        os.replace("venv/bin", installed / "bin")
        os.replace("venv/pyvenv.cfg", installed / "pyvenv.cfg")
        if own.parent.name != site.parent.name:
            (installed / "lib" / own.parent.name).symlink_to(site.parent.name)
        real.run(
            sys.executable,
            "-m",
            "pip",
            "--python",
            installed / "bin/python",
            "uninstall",
            "-y",
            CUBLAS,
        )
    assert not [*site.glob("nvidia/cublas/lib/*"), *site.glob("nvidia_cublas*")]
    assert snapshot(installed / "targets") == ours


def test_verify_and_the_sbom_know_them(installed, packages, cli):
    assert cli("verify", packages[NVRTC]["path"], "--json").json["ok"]
    assert cli("verify", installed, "--no-run", "--json").json["checked"][CUBLAS] > 5
    (ours,) = (c for c in cli("sbom", installed).json["components"] if c["name"] == CUBLAS)
    properties = {each["name"]: each["value"] for each in ours["properties"]}
    assert properties["gpu-recipes:stands_in_for"].startswith(f"nvidia_cublas_cu12-{RELEASE}-")
    (installed / "targets/x86_64-linux/lib/libnvblas.so.12").unlink()
    (installed / SITE_PACKAGES / "nvidia/cuda_nvcc/bin/ptxas").write_text("")
    found = cli("verify", installed, "--json", expect=1).json["findings"]
    assert {(CUBLAS, "missing"), (NAMES[-1], "changed")} <= {
        (f["package"], f["kind"]) for f in found
    }


@pytest.mark.parametrize(
    ("requires", "needed_by", "remedy"),
    [
        (f"{CUBLAS}>=12", "", f"-m pip uninstall -y {CUBLAS} && conda install -p"),
        (f"{CUBLAS}==12.9.100", "", "conda remove -p"),
        (f"{CUBLAS}==12.9.100", "cupy", "Both are needed"),
    ],
)
def test_doctor_names_two_copies_and_what_leaves_one(installed, cli, requires, needed_by, remedy):
    def found():
        verdicts = cli("doctor", "--prefix", installed, "--json", expect=(0, 1)).json["findings"]
        return [verdict for verdict in verdicts if "two copies" in verdict["summary"]]

    assert not found()
    site = installed / SITE_PACKAGES
    for path in (*site.glob("nvidia_cublas*"), site / "nvidia/cublas"):
        shutil.rmtree(path)
    (installed / f"conda-meta/{CUBLAS}.json").unlink()
    (installed / f"lib/{CUBLAS}_config.yaml").unlink()
    files = pip_site.wheel(CUBLAS, "12.9.100", files=wheels.contents()["cublas"])
    for name, data in (files | pip_site.wheel("torch", "2", requires)).items():
        Path(name).write_bytes(data)
        shutil.unpack_archive(name, site, "zip")
    if needed_by:
        record = {"name": needed_by, "version": "1", "build": "0", "depends": ["libcublas"]}
        (installed / "conda-meta/user.json").write_text(json.dumps(record))
    (verdict,) = found()
    assert f"{CUBLAS} 12.9.100 and libcublas" in verdict["summary"] and remedy in verdict["remedy"]
    if "conda install" in remedy:
        assert (
            verdict["remedy"].endswith(f"{CUBLAS}={RELEASE}") and "build" not in verdict["remedy"]
        )
        next(Path("channel").glob(f"*/{CUBLAS}-*")).unlink()
        assert f"'%s\\n' {CUBLAS}=={RELEASE} > " in found()[0]["remedy"]
        (installed / "conda-meta/pixi").write_text("{}")
        assert found()[0]["remedy"].endswith("--for pixi.toml")


def test_where_there_can_be_none(build, cli):
    assert "such as 3.12" in build("--variant=pip_python=312", expect=2).err
    words = ["cudatoolkit", "--variant=pip_python=3.12"]
    assert "goes with `build`" in cli("extract", *words, "--prefix=p", expect=2).err
    planned = cli("build", *words, "--platform=win-64", "--dry-run", "--json").json["packages"]
    assert planned and not [each for each in planned if each["name"].startswith("nvidia-")]
