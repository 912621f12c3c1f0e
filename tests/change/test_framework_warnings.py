"""A bare build into a channel that records no environment tries the frameworks."""

import shlex
import socket

import pytest

from gpu_recipes.change import build
from support.groups import FLAGS

pytestmark = pytest.mark.slow


@pytest.fixture
def frameworks(groups, monkeypatch):
    groups.file("blas-new"), groups.file("jit-128"), groups.file("not-on-this-platform")
    monkeypatch.setenv("GPU_RECIPES_FRAMEWORKS", str(groups.folder))
    monkeypatch.setattr(build, "_TIMEOUT", 120)


def test_a_release_that_hides_what_one_needs_is_told_with_the_cure(
    micromamba, frameworks, groups, cli
):
    said = groups.build("cudatoolkit", "--version=12.9.1").err
    first, second, _, command = said[said.index("warning: for a user of") :].splitlines()
    assert "blas-new 1 cuda_1 becomes 1 cpu_0" in first and "jit-128" in second
    assert groups.solved(micromamba, "blas-new")["blas-new"][1] == "cpu_0"
    cli(*shlex.split(command)[1:], *FLAGS)
    for name in ("blas-new", "jit-128"):
        assert groups.solved(micromamba, name)[name][1] == "cuda_1"


def test_a_release_that_serves_them_all_gets_no_word(frameworks, groups):
    groups.file("jit-128", "pip")
    assert groups.build("cudatoolkit").err.count("\n") <= 1


def test_a_solve_that_never_ends_does_not_hold_up_the_build(frameworks, groups, monkeypatch):
    monkeypatch.setattr(build, "_TIMEOUT", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv(
            "GPU_RECIPES_CONDA_CHANNEL", f"http://127.0.0.1:{silent.getsockname()[1]}/conda-forge"
        )
        assert "not tried with this channel" in groups.build("nccl").err
    assert len(groups.packages()) == 1
    assert not [*groups.folder.glob("cache/v1/work/*")]
