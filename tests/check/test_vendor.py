"""`verify --vendor` of what is sound, however it was made. test_forgeries.py has the rest."""

import shutil

import pytest

from gpu_recipes.recipes import pins
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util.targets import Target
from support import real, wheels
from support.binaries import compiled, elf
from support.demo import demo_recipe, demo_wheel, library
from support.folders import read_config
from support.installers import vouched
from support.packages import install, package_of
from support.patchable import recompiled
from support.signing import forge
from support.toolkits import debs

LIB = "targets/x86_64-linux/lib"
CUDART = f"{LIB}/libcudart.so.12"


@pytest.mark.parametrize("flags", [["--core"], [], ["--dev"]], ids=str)
def test_an_extracted_folder_needs_only_its_own_downloads(
    publish, extract, prefix, cli, findings, flags
):
    publish()
    extract(*flags)
    said = cli("verify", prefix, "--vendor", "--no-run", "--offline").out
    config = read_config(prefix)
    count = sum("blob" in file for file in config["files"])
    assert f"{count} files from {len(config['blobs'])} pinned downloads" in said
    forge(prefix, CUDART, elf("libcudart.so.12", payload=b"forged"))
    assert findings(prefix, "--vendor")["vendor", CUDART].startswith(
        "it is not nvidia/cuda_runtime/lib/libcudart.so.12 of nvidia_cuda_runtime_cu12-"
    )


def test_only_the_recorded_run_paths_pass(
    patchelf, publish, extract, prefix, cli, findings, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(patchelf.parent), prepend=":")
    publish({name: recompiled(tmp_path, files) for name, files in wheels.contents().items()})
    extract("--core", "--runpath", "/opt/driver")
    assert "so pass: /opt/driver" in cli("verify", prefix, "--vendor", "--no-run").out
    copy = shutil.copy(prefix / CUDART, tmp_path / "copy")
    real.run(patchelf, "--set-rpath", "/tmp/forged", copy)
    forge(prefix, CUDART, copy.read_bytes())
    assert "with its run path changed" in findings(prefix, "--vendor")["vendor", CUDART]


@pytest.mark.parametrize("flags", [[], ["--runpath", "vendor"]], ids=str)
def test_a_library_with_an_empty_run_path_entry(publish, extract, prefix, cli, tmp_path, flags):
    components = wheels.contents()
    built = compiled(tmp_path / "libcudart.so.12", "int a;", "", "-Wl,-rpath,$ORIGIN:")
    components["cuda_runtime"]["nvidia/cuda_runtime/lib/libcudart.so.12"] = built.read_bytes()
    publish(components)
    extract("--core", *flags)
    assert ((prefix / CUDART).read_bytes() == built.read_bytes()) == bool(flags)
    cli("verify", prefix, "--vendor", "--no-run")


def test_a_copy_that_was_preferred(demo, site, cli, prefix):
    other = "demo/extras/old/libdemo.so.1"
    demo_recipe(demo, site, {other: library("demo", 1100)})
    cli("extract", "demo", "--prefix", prefix, "--prefer", other)
    assert f"as with --prefer: {other}" in cli("verify", prefix, "--vendor", "--no-run").err


def test_a_package_file_and_a_channel_with_both_builds_and_stand_ins(publish, cli, tmp_path):
    publish()
    cli("build", *wheels.CHOICE, "--core", "--no-test", "--variant=pip_python=3.12")
    report = cli("verify", "channel", "--vendor", "--json").json
    files = [*tmp_path.glob("channel/*/*.conda")]
    assert len(report["checked"]) == len(files)
    assert any("_py312_" in name for name in report["checked"])
    cli("verify", next(file for file in files if "_aside_" in file.name), "--vendor")


def test_a_forged_package_file(demo, cli, findings, prefix, tmp_path):
    built = cli("build", "demo", "--no-test", "--json").json["packages"]
    install([built[0]["path"]], prefix)
    forge(prefix, "lib/libdemo.so.1", library("demo", 1204))
    shutil.rmtree(prefix / "conda-meta")
    cli("verify", forged := package_of(prefix, tmp_path / "forged"))
    assert [*findings(forged, "--vendor")] == [("vendor", "lib/libdemo.so.1")]


def test_files_that_the_catalog_does_not_pin_cannot_pass(demo, cli, findings, prefix, tmp_path):
    ((name, data),) = demo_wheel("demo", {"demo/include/more.h": b""}).items()
    (tmp_path / name).write_bytes(data)
    cli("extract", "demo", "--prefix", prefix, "--version=1.2.3", *vouched(tmp_path / name))
    cli("verify", prefix)
    assert (
        "pins none of its downloads"
        in findings(prefix, "--vendor")["vendor", "lib/demo_config.yaml"]
    )


def test_the_downloads_come_from_a_folder_and_are_checked(demo, cli, prefix, tmp_path):
    cli("extract", "demo", "--prefix", prefix)
    cli("fetch", "demo", "--to", "blobs")
    flags = ["verify", prefix, "--vendor", "--offline", "--cache=empty"]
    assert "--blob-dir" in cli(*flags, expect=1).err
    cli(*flags, "--blob-dir=blobs")
    next(tmp_path.glob("blobs/*.whl")).write_bytes(b"other")
    assert "is not the expected file" in cli(*flags, "--blob-dir=blobs", expect=1).err


def test_a_lone_package_whose_conda_record_is_gone(demo, cli, prefix):
    built = cli("build", "demo", "--no-test", "--json").json["packages"]
    shutil.rmtree(install([built[0]["path"]], prefix) / "conda-meta")
    cli("verify", prefix, "--vendor")


def test_a_channel_of_your_own_blobs_downloads_nothing(isolated, cli, site, findings, tmp_path):
    files = wheels.wheels(wheels.contents())
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    own = vouched(*(tmp_path / name for name in files))
    cli("build", "cudatoolkit", "--version=12.9.2", "--core", "--no-test", *own)
    found = findings("channel", "--vendor", "--offline")
    assert "pins none" in found["vendor", "lib/cudatoolkit-version_config.yaml"]


@pytest.mark.parametrize("release", ["10.2.89", "12.6.11"])
def test_jetsons_debs(isolated, cli, findings, prefix, tmp_path, release):
    blobs = tmp_path / "blobs"
    blobs.mkdir()
    made = [box.make(blobs / name, box.tree) for name, box in debs(release, "aarch64").items()]
    pinned = (wheels.pin(p.name, p.read_bytes(), f"https://example.org/{p.name}") for p in made)
    pin_set = PinSet("deb", release, Target.of("linux-aarch64", "tegra"), (*pinned,))
    (tmp_path / "pins/cudatoolkit").mkdir()
    (tmp_path / "pins/cudatoolkit/deb.yaml").write_text(pins.render("deb", [pin_set]))
    local = ["--blob-dir", blobs, "--offline"]
    choice = ["cudatoolkit", "--platform=linux-aarch64", "--arm-variant=tegra", "--source=deb"]
    choice += ["--version", release, *local]
    cli("build", *choice, "--no-test")
    cli("extract", *choice, "--prefix", prefix)
    for path in ("channel", prefix):
        cli("verify", path, "--vendor", *local)
    cublas = next(f["path"] for f in read_config(prefix)["files"] if f.get("library") == "cublas")
    forge(prefix, cublas, (prefix / cublas).read_bytes() + b"forged")
    assert [*findings(prefix, "--vendor", *local)] == [("vendor", cublas)]
