"""`verify` trusts nothing that it is checking."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
import yaml
import zstandard

from gpu_recipes.formats import conda_reader
from support import wheels
from support.folders import snapshot
from support.packages import info, make_package, package_of, paths_json, tarred

CONFIG = "lib/cudatoolkit_config.yaml"
CUBLAS = "targets/x86_64-linux/lib/libcublas.so.12"
LEAVES_A_MARK = (
    '#include <fcntl.h>\n__attribute__((constructor)) void f(void) { creat("ran", 0600); }'
)


@pytest.mark.parametrize("command", ["verify", "sbom"])
def test_a_package_with_no_index_is_refused_and_not_run(with_cudart, cli, tmp_path, command):
    package = package_of(with_cudart(LEAVES_A_MARK), tmp_path, index=None)
    said = cli(command, package, expect=1).err
    assert not (tmp_path / "ran").exists()
    assert "it has no info/index.json" in said


def test_a_package_that_looks_like_an_environment_is_not_run(with_cudart, cli, tmp_path):
    prefix = with_cudart(LEAVES_A_MARK)
    assert "run only once it is installed" in cli("verify", package_of(prefix, tmp_path)).out
    cli("verify", package_of(prefix, tmp_path, {"conda-meta/history": b""}), expect=1)
    assert not (tmp_path / "ran").exists()


def test_a_config_yaml_that_is_cut_before_its_files(installed, findings):
    text = (installed / CONFIG).read_text()
    (installed / CONFIG).write_text(text[: text.index("\nfiles:") + 1])
    assert "cut short" in findings(installed, "--no-run")["record", CONFIG]


def test_no_cut_of_a_config_yaml_hides_a_file(installed, cli):
    text = (installed / CONFIG).read_text()
    ends = [line.end() for line in re.finditer("\n", text[: text.index("\nabsent:") + 1])]
    for end in [0, *ends[:12], *ends[12:-8:97], *ends[-8:]]:
        (installed / CONFIG).write_text(text[:end])
        cli("verify", installed, "--no-run", expect=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "detail"),
    [
        (lambda files, file: file.pop("sha256"), "either a sha256 or a link's target"),
        (lambda files, file: files.append(dict(file)), "more than once"),
        (lambda files, file: file.update(blob="other.whl"), "does not list"),
        (lambda files, file: file.update(size=1), ", not 1"),
        (lambda files, file: file.update(package="cudatoolkit"), "a part of itself"),
    ],
    ids=["no sha256", "twice", "blob", "size", "own part"],
)
def test_a_record_that_is_incomplete_or_contradicts_itself(installed, findings, change, detail):
    record = yaml.safe_load((installed / CONFIG).read_text())
    change(record["files"], next(file for file in record["files"] if file["path"] == CUBLAS))
    (installed / CONFIG).write_text(yaml.safe_dump(record, sort_keys=False))
    assert detail in findings(installed, "--no-run")["record", CUBLAS]


@pytest.mark.slow
@pytest.mark.parametrize("key", ["name", "version", "subdir", "build", "build_number", "noarch"])
def test_a_package_whose_index_disagrees_with_it(installed, findings, tmp_path, key):
    index = info(package_of(installed, tmp_path), "index") | {key: "9"}
    assert ("record", "info/index.json") in findings(package_of(installed, tmp_path, index=index))


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        None,
        {"sha256": "0" * 64},
        {"sha256": None},
        {"size_in_bytes": 1},
        {"path_type": "softlink"},
        {"path_type": "directory"},
        {"prefix_placeholder": "libc", "file_mode": "text"},
    ],
    ids=json.dumps,
)
def test_a_package_whose_paths_disagree_with_it(installed, findings, tmp_path, change):
    listed = paths_json(snapshot(installed))["paths"]
    entry = listed.pop([item["_path"] for item in listed].index(CUBLAS))
    listed += [entry | change] if change else []
    faults = findings(package_of(installed, tmp_path, paths={"paths": listed}))
    assert ("record", CUBLAS) in faults


@pytest.mark.parametrize(
    "files",
    [
        {"../out": b"x"},
        {"lib": "../..", "lib/out": b"x"},
        {"lib/a": "/elsewhere"},
        {"lib/a": "é\0" * 60},
        {"a/" * 1500 + "b": b"x"},
    ],
    ids=["up", "through a link", "a link", "NUL", "deep"],
)
def test_a_member_that_has_no_place_in_a_package(cli, tmp_path, files):
    assert (
        "not a whole conda package"
        in cli("verify", make_package(tmp_path, files=files), expect=1).err
    )


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_third_part_that_an_installer_would_unpack(installed, cli, tmp_path, is_listed):
    with zipfile.ZipFile(package := package_of(installed, tmp_path), "a") as archive:
        archive.writestr("zz.tar.zst", zstandard.compress(tarred({CUBLAS: b"other"})))
        if not is_listed:
            archive.filelist.pop()
    assert "not a whole conda package" in cli("verify", package, expect=1).err


@pytest.mark.parametrize("emptied", [[], ["blobs", "cuda_libraries", "cuda_static_libraries"]])
def test_a_record_with_no_libraries_does_not_pass(installed, findings, emptied):
    record = yaml.safe_load((installed / CONFIG).read_text())
    licences = [file for file in record["files"] if file["path"].endswith("EULA.txt")]
    record |= {"files": [] if emptied else licences, **{key: [] for key in emptied}}
    (installed / CONFIG).write_text(yaml.safe_dump(record, sort_keys=False))
    assert "lists no file" in findings(installed, "--no-run")["record", CONFIG]


def test_an_environment_with_no_conda_meta_is_no_extraction(publish, cli, prefix, tmp_path):
    publish()
    for package in cli("build", *wheels.CHOICE, "--no-test", "--fast", "--json").json["packages"]:
        if "_aside_" not in package["build"]:
            folder = tmp_path / "unpacked" / package["name"]
            conda_reader.unpack(Path(package["path"]), folder)
            shutil.rmtree(folder / "info")
            shutil.copytree(folder, prefix, symlinks=True, dirs_exist_ok=True)
    report = cli("verify", prefix, "--no-run", "--json").json
    assert {"cudatoolkit", "cudatoolkit-version"} < report["checked"].keys()
