"""Shared, read-only and full disks, ordinary users, and unusual paths."""

import random
import subprocess
import sys

import pytest

from gpu_recipes.channel.index import records
from support import real, wheels
from support.truth import assert_cache_is_true, assert_channel_is_true
from support.users import as_ordinary_user

COMMAND = [sys.executable, "-m", "gpu_recipes"]
BUILD = ["build", *wheels.CHOICE, "--core", "--no-test"]


@pytest.mark.slow
def test_eight_processes_share_a_cache_and_a_channel_while_it_is_pruned(
    publish, site, cli, tmp_path
):
    publish()
    builds = [
        subprocess.Popen([*COMMAND, *BUILD, "--variant", f"glibc_floor=2.{20 + number % 6}"])
        for number in range(8)
    ]
    while any(build.poll() is None for build in builds):
        real.gpu_recipes("cache", "prune", "--older-than", "1")
    assert [build.returncode for build in builds] == [0] * 8
    assert "cudatoolkit-core" in assert_channel_is_true(tmp_path / "channel")
    assert len(records(tmp_path / "channel", "linux-64")) == 6 * 19
    assert_cache_is_true(tmp_path / "cache")
    downloads = [path for path in site.paths() if path.startswith("/files/")]
    assert len(downloads) == len(set(downloads)) == 6


def test_a_read_only_cache_serves_what_it_has_and_names_what_it_cannot_take(publish, cli, tmp_path):
    publish()
    cli("fetch", *wheels.CHOICE, "--core")
    real.run("chmod", "-R", "a-w", tmp_path / "cache")
    as_ordinary_user("extract", *wheels.CHOICE, "--core", "--prefix", "core")
    said = as_ordinary_user("extract", *wheels.CHOICE, "--prefix", "all", expect=1).stderr
    real.run("chmod", "-R", "u+w", tmp_path / "cache")
    assert f"{tmp_path}/cache/v1/partial may not be written" in said
    assert "GPU_RECIPES_CACHE" in said
    assert not (tmp_path / "all").exists()


@pytest.mark.slow
def test_an_ordinary_user_with_spaces_accents_and_umask_077(publish, tmp_path):
    publish()
    folder = tmp_path / "mes données"
    cache = ["--cache", folder / "ca che"]
    as_ordinary_user(*BUILD, *cache, "--channel", folder / "c", umask=0o077)
    as_ordinary_user("extract", *wheels.CHOICE, *cache, "--prefix", folder / "é", umask=0o077)
    as_ordinary_user("verify", folder / "é", "--no-run")
    assert "cudatoolkit-core" in assert_channel_is_true(folder / "c")


@pytest.mark.slow
@pytest.mark.parametrize("full", ["cache", "prefix"])
def test_a_disk_that_is_really_full(publish, tmp_path, full):
    components = wheels.contents()
    noise = random.Random(0).randbytes(1 << 20) * 3
    components["nvtx"]["nvidia/nvtx/lib/libnvtx3interop.so.1"] += noise
    publish(components)
    (tmp_path / full).mkdir()
    script = f"""
        mount -t tmpfs -o size=1m none {full}
        "$@" && exit 9
        find {full} -type f -size +1k | grep . && exit 8
        mount -o remount,size=20m {full}
        "$@"
    """
    command = [*COMMAND, "extract", *wheels.CHOICE, "--core", "--prefix", "prefix"]
    said = real.run(*real.unshared("--mount"), "sh", "-c", script, "-", *command).stderr
    assert "Free some space" in said
