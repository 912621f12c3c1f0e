"""`extract` changes only what an earlier one recorded."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from support import real, wheels
from support.folders import snapshot

LINK = "lib/libcudart.so.12"
CUBLAS = "targets/x86_64-linux/lib/libcublas.so.12"


@pytest.fixture(autouse=True)
def _published(publish):
    publish()


def put(prefix, name, data=b"mine"):
    (prefix / name).parent.mkdir(parents=True, exist_ok=True)
    (prefix / name).unlink(missing_ok=True)
    (prefix / name).write_bytes(data)


def install_with_conda(prefix, name):
    record = {"name": "theirs", "version": "12.8", "build": "h0_0", "files": [name]}
    put(prefix, "conda-meta/theirs-12.8-h0_0.json", json.dumps(record).encode())


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        (LINK, "no extraction recorded it"),
        (LINK, "it belongs to the conda package theirs 12.8 h0_0"),
        ("lib/cudatoolkit_config.yaml", "no extraction recorded it"),
        ("nvvm", "no extraction recorded it"),
    ],
    ids=["the user's", "conda's", "config yaml", "a folder's place"],
)
def test_a_file_that_is_not_ours_is_refused_until_forced(extract, cli, prefix, name, owner):
    put(prefix, name)
    if "conda" in owner:
        install_with_conda(prefix, name)
    before = snapshot(prefix)
    assert f"{prefix / name}: {owner}" in extract("--core", expect=1).err
    assert snapshot(prefix) == before
    assert f"{prefix / name}" in extract("--core", "--force").err
    cli("verify", prefix, "--no-run")


def test_an_identical_file_is_no_obstacle_and_stays_its_owners(extract, prefix):
    extract()
    data = (prefix / CUBLAS).read_bytes()
    extract("--core")
    put(prefix, CUBLAS, data)
    install_with_conda(prefix, CUBLAS)
    inode = (prefix / CUBLAS).stat().st_ino
    extract()
    extract("--core")
    assert (prefix / CUBLAS).stat().st_ino == inode


def test_a_file_that_was_changed_is_neither_replaced_nor_removed(extract, prefix):
    extract()
    put(prefix, CUBLAS)
    assert "it was changed after it was extracted" in extract(expect=1).err
    assert f"so left: {CUBLAS}" in extract("--core").err
    assert (prefix / CUBLAS).read_bytes() == b"mine"


def test_nothing_behind_a_link_out_of_the_prefix_is_replaced_or_removed(
    publish, extract, prefix, tmp_path
):
    extract()
    (other := tmp_path / "other").mkdir()
    (prefix / "targets").rename(other / "targets")
    (prefix / "targets").symlink_to(other / "targets")
    before = snapshot(other)
    extract()
    assert "behind a link, so left" in extract("--core").err
    components = wheels.contents()
    components["nvtx"]["nvidia/nvtx/lib/libnvtx3interop.so.1"] += b"newer"
    publish(components)
    assert "a link leads there, out of the prefix" in extract("--core", expect=1).err
    assert snapshot(other) == before


@pytest.mark.parametrize("name", ["conda-meta/a.json", ".gpu-recipes-unfinished-cudatoolkit.yaml"])
def test_a_record_of_owners_that_cannot_be_read(extract, prefix, name):
    put(prefix, name, b"{}")
    assert "move it away first" in extract("--core", "--force", expect=1).err


def test_a_folder_of_the_users_is_never_replaced(extract, prefix):
    put(prefix, f"{LINK}/notes")
    assert "is a folder, where a file must go" in extract("--core", "--force", expect=1).err
    assert snapshot(prefix) == {f"{LINK}/notes": b"mine"}


def test_extractions_into_one_prefix_come_one_after_the_other(extract, prefix):
    extract("--core")
    alone = snapshot(prefix)
    shutil.rmtree(prefix)
    arguments = ["extract", *wheels.CHOICE, "--prefix", prefix]
    first = subprocess.Popen(real.striking("SIGSTOP", "/prefix/targets/", 9, *arguments, "--dev"))
    assert os.WIFSTOPPED(os.waitpid(first.pid, os.WUNTRACED)[1])
    command = ["timeout", "60", sys.executable, "-m", "gpu_recipes", *arguments, "--core"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as second:
        said = next((line for line in second.stderr if "waiting" in line), "")
        first.send_signal(signal.SIGCONT)
        second.communicate()
    assert (first.wait(), second.returncode) == (0, 0)
    assert snapshot(prefix) == alone
    assert f"extracting into {prefix}" in said
