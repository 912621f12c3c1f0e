"""A kill while conda-build runs a recipe's script."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from support.chain import compiled_recipes
from support.demo import edit

pytestmark = pytest.mark.slow


def paths_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def is_running(process):
    """A killed orphan is a zombie until the system's first process collects it."""
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def still_running(processes, seconds):
    end = time.monotonic() + seconds
    while (running := [*filter(is_running, processes)]) and time.monotonic() < end:
        time.sleep(0.05)
    return running


@pytest.mark.parametrize("kill", [os.killpg, os.kill], ids=["its group", "it alone"])
def test_a_build_killed_inside_conda_build_leaves_nothing(
    conda_build, home, quick_build, cli, site, tmp_path, monkeypatch, kill
):
    compiled_recipes(tmp_path / "mine", site, endless=[])
    script = "touch $PREFIX/endless.txt"
    edit(tmp_path / "mine/endless/meta.yaml", script, f"{script}; echo Asleep; sleep 600")
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setenv("CONDA_PKGS_DIRS", str(tmp_path / "pkgs"))
    cache = tmp_path / "cache/v1"

    command = [sys.executable, "-m", "gpu_recipes", "build", "endless", "--verbose"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        assert b"Asleep\n" in process.stderr
        children = psutil.Process(process.pid).children(recursive=True)
        assert any("--croot" in child.cmdline() for child in children)
        kill(process.pid, signal.SIGKILL)
    survivors = still_running(children, 10)
    for child in survivors:
        child.kill()
    assert survivors == []
    assert not (tmp_path / "channel").exists()
    assert paths_in(temporary) == paths_in(home) == set()
    assert [*cache.glob("work/*/root/endless*")]

    # The next build removes the work folder, with conda-build's own, and finds no lock held.
    assert "waiting" not in cli(*quick_build).err
    assert paths_in(cache / "work") == set()
    # The log and the lease stay until the cache is pruned.
    cli("cache", "prune", "--older-than", "0")
    assert paths_in(cache / "logs") == set()
    assert not [*cache.glob("leases/*.txt"), *cache.glob("leases/*.lock")]
