"""No traceback, no silent wait, and no setting that is ignored."""

import os
import subprocess
import sys

import pytest
from filelock import FileLock

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from support import real, wheels
from support.truth import assert_channel_is_true

COMMAND = [sys.executable, "-m", "gpu_recipes"]


def assert_is_a_message(said):
    assert said.startswith(("error: ", "usage: "))
    assert "Traceback" not in said


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
def test_standard_output_that_is_closed_or_full(isolated, redirection):
    said = real.run("sh", "-c", f'"$@" {redirection}', "-", *COMMAND, "cache", expect=1).stderr
    assert_is_a_message(said)
    assert "standard output" in said


def test_the_home_of_no_user(cli):
    assert "~nouser" in cli("cache", "--cache=~nouser/c", expect=2).err


def test_a_bracket_in_a_password(publish, extract, site, monkeypatch):
    publish()
    site.login = "Basic YW5uOmFbYg=="
    monkeypatch.setenv("PIP_INDEX_URL", site.url.replace("//", "//ann:a[b@") + "/simple")
    extract("--core")


@pytest.mark.slow
def test_folders_with_latin_1_names(publish, tmp_path):
    publish()
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    choice = [*wheels.CHOICE, "--core", "--cache", folder / "cache"]
    for command in (
        ["fetch", *choice, "--to", folder / "blobs"],
        ["extract", *choice, "--prefix", folder / "prefix"],
        ["verify", folder / "prefix", "--no-run"],
        ["sbom", folder / "prefix"],
        ["build", *choice, "--no-test", "--channel", folder / "channel"],
        ["merge", folder / "channel", "--channel", folder / "second", "--json"],
        ["remove", "cudatoolkit-core", "--channel", folder / "second", "--dry-run"],
    ):
        real.gpu_recipes(*command, env={"PYTHONIOENCODING": "utf-8:strict"})
    assert "cudatoolkit-core" in assert_channel_is_true(folder / "second")


@pytest.mark.parametrize("name", ["nowhere", "file"])
def test_own_pins_that_name_no_folder(cli, tmp_path, monkeypatch, name):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GPU_RECIPES_PINS", name)
    assert "GPU_RECIPES_PINS" in cli("list", "cudatoolkit", expect=2).err


@pytest.mark.parametrize(
    ("lock", "command"),
    [
        ("channel/.lock", ["build", *wheels.CHOICE, "--core", "--no-test"]),
        ("cache/v1/leases/guard", ["fetch", *wheels.CHOICE, "--core"]),
    ],
    ids=["channel", "cache"],
)
def test_a_wait_says_what_it_is_for(publish, tmp_path, lock, command):
    publish()
    (tmp_path / lock).parent.mkdir(parents=True)
    assert_waits_aloud(tmp_path / lock, command)


def test_an_offline_build_says_that_it_waits_for_another(stand_in, cli, tmp_path, monkeypatch):
    cli("fetch", "rdma-core")
    private = tools.private_prefix(Fetcher.from_environment(), "conda-build")
    (private / "conda-meta").mkdir(parents=True)
    (private / "conda-meta/gpu-recipes").write_text(str(private))
    (tmp_path / "bin").rename(private / "bin")
    monkeypatch.setenv("PATH", os.defpath)
    (tmp_path / "cache/v1/conda").mkdir()
    command = ["build", "rdma-core", "--no-test", "--offline"]
    assert_waits_aloud(tmp_path / "cache/v1/conda/0.lock", command)


def assert_waits_aloud(lock, command):
    with FileLock(lock):
        limited = ["timeout", "60", *COMMAND, *command]
        process = subprocess.Popen(limited, stderr=subprocess.PIPE, text=True)
        said = next((line for line in process.stderr if "waiting for" in line), "")
        assert lock.name in said
    process.communicate()
    assert process.returncode == 0
