import os
import subprocess
import sys

import pytest

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes import catalog
from support import real, wheels

HOLD = """
import sys
from pathlib import Path
from gpu_recipes.net.cache import Cache
cache = Cache(Path("cache").absolute())
print(cache.entry("blobs", sys.argv[1]), flush=True)
input()
"""


@pytest.fixture
def blobs(publish, tmp_path):
    publish()
    real.gpu_recipes("fetch", *wheels.CHOICE)
    return sorted((tmp_path / "cache/v1/blobs").iterdir())


def test_the_size_is_that_of_the_files(blobs, cli):
    result = cli("cache", "--json").json
    assert result["size"] == result["parts"]["blobs"] == sum(path.stat().st_size for path in blobs)


def test_pruning_goes_by_last_use(blobs, cli):
    for path in blobs:
        os.utime(path, (0, 0))
    real.gpu_recipes("fetch", *wheels.CHOICE, "--core")
    assert cli("cache", "prune", "--json").json["removed"] == len(blobs) - 6
    cli("fetch", *wheels.CHOICE, "--core", "--offline")


def test_what_a_running_build_has_fetched_or_is_fetching_stays(blobs, tmp_path):
    first, second, *_ = catalog.find("cudatoolkit").pins[-1].blobs
    fetcher = Fetcher.from_environment()
    path, _ = fetcher.fetch_all([first])[first]
    with fetcher.cache.partial(second) as partial:
        partial.write_bytes(b"half")
        real.gpu_recipes("cache", "prune", "--all")
        assert partial.exists()
    assert list(path.parent.iterdir()) == [path]


def test_a_killed_process_holds_nothing(blobs, cli):
    command = [sys.executable, "-c", HOLD, blobs[0].name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert cli("cache", "prune", "--all", "--json").json["in_use"] == 1
        holder.kill()
    assert cli("cache", "prune", "--all", "--json").json["size"] == 0


def test_programs_go_only_with_all(isolated, cli, tmp_path):
    (tool := tmp_path / "cache/v1/tools/rdma-core-static").mkdir(parents=True)
    cli("cache", "prune", "--older-than", "0")
    assert tool.exists()
    cli("cache", "prune", "--all")
    assert not tool.exists()


@pytest.mark.parametrize("label", ["build-", "solve-", "prune-"])
def test_prune_removes_the_scratch_folder_of_a_killed_process(cli, tmp_path, label):
    (folder := tmp_path / "cache/v1/work" / f"{label}0123456789ab").mkdir(parents=True)
    cli("cache", "prune")
    assert not [*folder.parent.iterdir()]
