"""Changes where conda-forge cannot be reached."""

import socket

import pytest

from support import real
from support.folders import snapshot
from support.server import Site

pytestmark = pytest.mark.slow


@pytest.fixture
def unreachable(groups, monkeypatch):
    """Two environments were recorded from a conda-forge that has since gone."""
    with Site() as server:
        server.files |= {f"/conda-forge/{n}": data for n, data in snapshot(groups.forge).items()}
        monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", f"{server.url}/conda-forge")
        groups.add("blas-new"), groups.add_on_theirs("trainer")
    return server.url


@pytest.mark.parametrize("flags", [[], ["--offline"]])
def test_the_cached_index_is_used(unreachable, groups, cli, flags):
    said = groups.core("12.8", *flags).err
    assert f"solving with the cached index of {unreachable}/conda-forge" in said
    groups.remove("cudatoolkit-core", "libcublas", *flags)
    assert groups.versions("libcublas") == set() and groups.packages()
    assert (
        f"{unreachable}/conda-forge/linux-64/libcublas-12.9.2.10"
        in groups.lock("blas-new").read_text()
    )


def test_with_no_index_the_locks_are_protected(unreachable, groups, cli):
    before, flags = groups.packages(), ["--cache=empty"]
    said = groups.core("12.8", *flags, "--offline").err
    assert (
        "trainer cannot be solved" in said and "only what its lock file names is protected" in said
    )
    assert (
        "its lock file names libcublas-12.9.2.10"
        in groups.remove("libcublas", *flags, expect=1).err
    )
    groups.build("nccl", "--channel=part")
    said = cli("merge", "part", *flags, expect=1).err
    assert "its lock file has nccl 2.99.0.1, which the channel's would hide" in said
    groups.remove("cudatoolkit-core", *flags)
    assert groups.packages() == before
    cli("merge", "channel", "--channel=copy", *flags)
    assert (groups.folder / "copy/locks/trainer-linux-64.lock").exists()


def test_a_server_that_never_answers_is_given_up(groups, monkeypatch):
    groups.add("blas-new")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv(
            "GPU_RECIPES_CONDA_CHANNEL", f"http://127.0.0.1:{silent.getsockname()[1]}/conda-forge"
        )
        monkeypatch.setenv("PIP_TIMEOUT", "0.3")
        assert "blas-new cannot be solved" in groups.build("nccl").err


def test_a_cache_that_lacks_a_shard_falls_back_to_the_locks(conda, groups, monkeypatch):
    real.run(conda.with_name("python"), "-m", "conda_index", "--write-shards", groups.forge)
    with Site() as server:
        server.files |= {f"/conda-forge/{n}": data for n, data in snapshot(groups.forge).items()}
        monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", f"{server.url}/conda-forge")
        groups.add_on_theirs("blas-new")
    said = groups.build("cudatoolkit", "--offline").err
    assert "only what its lock file names is protected" in said and "shard" in said
