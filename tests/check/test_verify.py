import json
import os
import shutil
import subprocess
import sys

import pytest

from gpu_recipes.check import linkage, loading, verify
from gpu_recipes.formats.config_yaml import FileRecord
from gpu_recipes.recipes import catalog
from gpu_recipes.util.hashing import sha256_of
from support.binaries import elf
from support.folders import read_config, write_compiled_config
from support.packages import package_of
from support.real import ROOT

LIB = "targets/x86_64-linux/lib"
CUBLAS = f"{LIB}/libcublas.so.12"


def conda_record(prefix, name, paths, build="0"):
    listed = [{"_path": path, **facts} for path, facts in paths.items()]
    record = {
        "name": name,
        "version": "1.0",
        "build": build,
        "depends": [],
        "paths_data": {"paths": listed},
    }
    (prefix / "conda-meta").mkdir(exist_ok=True)
    (prefix / f"conda-meta/{name}.json").write_text(json.dumps(record))


def test_a_whole_prefix_passes(installed, cli):
    count = len(read_config(installed)["files"])
    assert f"{count} files and links" in cli("verify", installed, "--no-run").out


def test_a_flipped_byte(installed, findings):
    data = bytearray((installed / CUBLAS).read_bytes())
    data[9] ^= 1
    (installed / CUBLAS).write_bytes(data)
    assert list(findings(installed)) == [("changed", CUBLAS)]


def test_a_lost_link_and_one_that_points_elsewhere(installed, findings):
    (installed / "lib/libcublas.so").unlink()
    (installed / "lib/libcufft.so").unlink()
    (installed / "lib/libcufft.so").symlink_to("libcurand.so")
    assert set(findings(installed)) == {
        ("missing", "lib/libcublas.so"),
        ("changed", "lib/libcufft.so"),
    }


def test_a_swapped_library_and_the_package_that_did_it(installed, findings):
    shutil.copyfile(installed / LIB / "libcurand.so.10", installed / CUBLAS)
    assert list(findings(installed)) == [("changed", CUBLAS)]
    conda_record(installed, "libcublas", {CUBLAS: {}})
    assert findings(installed)["overwritten", CUBLAS].startswith("by libcublas")


def test_a_binary_for_another_processor(installed, findings):
    (installed / CUBLAS).write_bytes(elf("libcublas.so.12", "aarch64"))
    assert "aarch64" in findings(installed)["processor", CUBLAS]


def test_a_stub_on_the_loader_path(installed, findings):
    (installed / "lib/libcuda.so.1").write_bytes(elf("libcuda.so.1"))
    assert list(findings(installed)) == [("stub", "lib/libcuda.so.1")]


@pytest.mark.parametrize(
    ("needs", "message"),
    [
        ({"libodd.so.1": ["ODD_1"]}, "needs libodd.so.1, which neither"),
        ({"libnvJitLink.so.12": ["NEW_13"]}, "needs NEW_13 from libnvJitLink.so.12"),
    ],
)
def test_an_unmet_need(with_cudart, findings, needs, message):
    prefix = with_cudart(elf("libcudart.so.12", needs=needs))
    assert message in findings(prefix)["linkage", f"{LIB}/libcudart.so.12"]


def test_a_blob_that_is_not_the_catalogs(installed, findings):
    blob, path = read_config(installed)["blobs"][0], installed / "lib/cudatoolkit_config.yaml"
    path.write_text(path.read_text().replace(blob["sha256"], "f" * 64))
    assert blob["sha256"] in findings(installed)["blob", blob["name"]]


def test_a_lost_config_yaml(installed, findings):
    conda_record(installed, "nccl", {"lib/nccl_config.yaml": {}}, "wheel_cuda12_h0_0")
    assert list(findings(installed)) == [("missing", "lib/nccl_config.yaml")]


def test_a_compiled_file_is_held_to_condas_hash_after_prefix_replacement(installed, findings, cli):
    write_compiled_config(installed, "ucx", (FileRecord("lib/ucx.pc", 1, "0" * 64),))
    (path := installed / "lib/ucx.pc").write_text(f"prefix={installed}")
    hashes = {"sha256": "0" * 64, "sha256_in_prefix": sha256_of(path)}
    config_hash = {"sha256": sha256_of(installed / "lib/ucx_config.yaml")}
    conda_record(installed, "ucx", {"lib/ucx.pc": hashes, "lib/ucx_config.yaml": config_hash})
    cli("verify", installed, "--no-run")
    path.write_text("prefix=/usr")
    assert list(findings(installed)) == [("changed", "lib/ucx.pc")]


def test_a_crash_is_a_finding(with_cudart, findings):
    prefix = with_cudart("__attribute__((constructor)) void die(void) { __builtin_trap(); }")
    assert "crashed" in findings(prefix)["probe", f"{LIB}/libcudart.so.12"]


def test_nothing_runs_unless_every_hash_passed(with_cudart, findings, tmp_path):
    source = '#include <fcntl.h>\n__attribute__((constructor)) void f(void) { creat("ran", 0600); }'
    licence = with_cudart(source) / "share/doc/cudatoolkit/EULA.txt"
    original = licence.read_bytes()
    licence.write_text("changed")
    findings(tmp_path / "prefix")
    assert not (tmp_path / "ran").exists()
    licence.write_bytes(original)
    findings(tmp_path / "prefix")  # The other miniature libraries do not load.
    assert (tmp_path / "ran").exists()


def test_a_package_file(installed, findings, cli, tmp_path):
    cli("verify", package_of(installed, tmp_path))
    package = package_of(installed, tmp_path, unlisted={"lib/extra": b""})
    assert list(findings(package)) == [("unlisted", "lib/extra")]
    package.write_bytes(package.read_bytes()[:-40])
    assert "not a whole conda package" in cli("verify", package, expect=1).err


def test_a_folder_with_nothing_of_ours_does_not_pass(cli, tmp_path):
    assert "holds no config yaml" in cli("verify", tmp_path, expect=1).err


def test_plain_verify_reads_no_setting_for_downloads(installed, cli, monkeypatch):
    monkeypatch.setenv("DEBUG_INSTALLER_PATH", "absent")
    cli("verify", installed, "--no-run")
    assert "DEBUG_INSTALLER_PATH" in cli("verify", installed, "--vendor", expect=2).err


def test_plain_verify_imports_no_staging_code(installed):
    script = (
        "import sys; from gpu_recipes.cli import main; "
        "assert not main(['verify', '--no-run', sys.argv[1]]); print(*sys.modules)"
    )
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "scripts")}
    said = subprocess.check_output([sys.executable, "-c", script, installed], env=environment)
    assert b"gpu_recipes.check.verify" in said and b"gpu_recipes.stage" not in said


def test_a_library_that_needs_verbs_says_where_they_come_from(with_cudart):
    prefix = with_cudart(elf("libcudart.so.12", needed=["libibverbs.so.1"]))

    def notes():
        subjects, said = verify.subjects_in(prefix, catalog.find), []
        loading.job_for(subjects, linkage.binaries(subjects[0]), said)
        return said

    assert notes() == ["cudart was not loaded: it needs the host's libibverbs.so.1"]
    conda_record(prefix, "rdma-core", {"lib/libibverbs.so.1": {}})
    assert notes() == [
        "cudart was not loaded: it needs rdma-core's libibverbs.so.1, "
        "and only this recipe's files are run"
    ]
