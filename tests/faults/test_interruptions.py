"""Kills, Ctrl-C and a full disk, at seeded points of each phase."""

import random
import shutil
import subprocess
import sys
import threading

import pytest

from gpu_recipes.channel.index import records
from support import real, wheels
from support.folders import snapshot
from support.strikes import faults, strikes
from support.truth import assert_cache_is_true, assert_channel_is_complete, assert_channel_is_true

EXTRACT = ["extract", *wheels.CHOICE, "--core", "--prefix", "prefix"]


@faults
@pytest.mark.slow
def test_a_download(how, publish, cli, tmp_path):
    publish()
    cache = tmp_path / "cache"
    for _ in strikes(how, "/(partial|hashes)/", EXTRACT, lambda: shutil.rmtree(cache, True)):
        assert_cache_is_true(cache)
        cli(*EXTRACT)
        cli("verify", "prefix", "--no-run")


@faults
@pytest.mark.slow
def test_staging_over_an_earlier_extraction(how, publish, cli, extract, prefix):
    publish()
    extract("--core")
    after = snapshot(prefix)
    extract()
    before = snapshot(prefix)
    for _ in strikes(how, "/prefix/", EXTRACT, extract):
        if how != "SIGKILL":
            assert snapshot(prefix) in (before, after)
        cli(*EXTRACT)
        assert snapshot(prefix) == after


@faults
@pytest.mark.parametrize("phase", ["/v1/work/", "/channel/"], ids=["packaging", "indexing"])
def test_adding_a_package(how, phase, quick_build, cli, tmp_path):
    def reset():
        shutil.rmtree(tmp_path / "channel")
        shutil.copytree(tmp_path / "earlier", tmp_path / "channel")

    cli(*quick_build, "--variant", "glibc_floor=2.30")
    shutil.copytree(tmp_path / "channel", tmp_path / "earlier")
    for _ in strikes(how, phase, quick_build, reset):
        assert assert_channel_is_true(tmp_path / "channel") == {"demo", "demo-dev"}
        cli(*quick_build)
        assert_channel_is_true(tmp_path / "channel")
        assert len(records(tmp_path / "channel", "linux-64")) == 4
        assert not [*tmp_path.glob("channel/.incoming*/*"), *tmp_path.glob("cache/v1/work/*/*")]


@pytest.mark.slow
@pytest.mark.parametrize("moves", [1, 20])
def test_a_kill_after_the_config_yaml_has_left(moves, publish, cli, extract, prefix):
    publish()
    extract("--core")
    after = snapshot(prefix)
    extract("--dev")
    pattern = "/prefix/lib/cudatoolkit_config.yaml=>/prefix/"
    assert real.struck("SIGKILL", pattern, moves, *EXTRACT).returncode == -9
    cli("verify", prefix, "--no-run", expect=1)
    cli(*EXTRACT)
    assert snapshot(prefix) == after


@faults
def test_removing_a_package(how, quick_build, cli, tmp_path):
    cli(*quick_build, "--variant", "glibc_floor=2.30")
    before = assert_channel_is_complete(tmp_path / "channel")
    cli(*quick_build)
    others = assert_channel_is_complete(tmp_path / "channel") - before
    for _ in strikes(how, "/channel/", ["remove", *others], lambda: cli(*quick_build)):
        assert assert_channel_is_true(tmp_path / "channel") == {"demo", "demo-dev"}
        cli("index")
        assert before <= assert_channel_is_complete(tmp_path / "channel")


def test_a_kill_in_the_middle_of_a_body_is_resumed(isolated, site, cli, tmp_path):
    data, sent, killed = random.Random(0).randbytes(4 << 20), threading.Event(), threading.Event()
    wheels.write_pins(
        tmp_path / "pins", [wheels.pin("cuda_1.run", data, url=f"{site.url}/a")], "runfile"
    )
    site.files["/a"] = data
    site.faults["/a"].append(lambda h: (h.serve(data, cut=3 << 20), sent.set(), killed.wait(60)))
    with subprocess.Popen(
        [sys.executable, "-m", "gpu_recipes", "fetch", *wheels.CHOICE]
    ) as process:
        assert sent.wait(60)
        while not any(path.stat().st_size for path in tmp_path.glob("cache/v1/partial/*")):
            assert process.poll() is None
        process.kill()
    killed.set()
    assert not list(tmp_path.glob("cache/v1/blobs/*"))
    cli("fetch", *wheels.CHOICE)
    assert "Range" in site.requests[-1][1]
