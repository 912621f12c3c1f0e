"""Real groups that share one channel, against the real conda-forge. Nothing of NVIDIA's is fetched.

GROUP_ORDERS=N tries more of the orders in which the groups can come.
"""

import json
import os
import shutil
from itertools import permutations
from random import Random

import pytest

from gpu_recipes.change import build
from gpu_recipes.cli import main
from support import tiny
from support.solves import OURS, solved
from support.truth import assert_channel_agrees

pytestmark = pytest.mark.slow

GROUPS = {
    "torch-new": ["pytorch=2.10"],
    "torch-old": ["pytorch=2.5.1", "cuda-version=12.6"],
    "jax": ["jaxlib"],
    "cupy": ["cupy", "cuda-version=11.8"],
    "toolkit": ["cuda-toolkit=12.9"],
}
ORDERS = Random(0).sample([*permutations(GROUPS)], int(os.environ.get("GROUP_ORDERS", 2)))
FLAGS = ["--no-test", "--source=wheel"]


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    tiny.builds(monkeypatch)
    tiny.copies(monkeypatch, tmp_path / "copies")
    monkeypatch.chdir(tmp_path)

    def command(*words):
        status, (out, err) = main([*words, "--json"]), capfd.readouterr()
        assert status == 0, err + out
        return json.loads(out), err

    for name, specs in GROUPS.items():
        (tmp_path / f"{name}.yml").write_text(
            f"channels: [conda-forge, nodefaults]\ndependencies: {specs}"
        )
    return command


def add(run, *names):
    return run("build", *(f"--for={name}.yml" for name in names), "--cuda=12.9", *FLAGS)[0]


def assert_as_with_conda_forge_alone(work, channel, name, installers):
    """Its framework is the same build, and that runs on libraries of ours."""
    specs = GROUPS[name]
    framework = specs[0].partition("=")[0]
    for installer in installers:
        if (installer, name) not in ALONE:
            ALONE[installer, name] = solved(installer, work, None, specs)
        shared = solved(installer, work, channel, specs)
        assert shared[framework] == ALONE[installer, name][framework], (installer, name)
        assert OURS.match(shared.get("libcublas", shared.get("cudatoolkit"))[1]), (installer, name)


ALONE = {}


def test_five_groups_in_any_order(run, work, tmp_path):
    """Each distinct set of packages is judged once: the first by all three installers."""
    judged = []
    for number, order in enumerate(ORDERS):
        shutil.rmtree(tmp_path / "channel", ignore_errors=True)
        for name in order:
            assert not add(run, name)["harmed"], (order, name)
        if (packages := assert_channel_agrees(tmp_path / "channel")) not in judged:
            channel = shutil.copytree(tmp_path / "channel", tmp_path / f"channel-{number}")
            for name in GROUPS:
                installers = ["micromamba"] if judged else ["conda", "micromamba", "pixi"]
                assert_as_with_conda_forge_alone(work, channel, name, installers)
            judged.append(packages)


def test_a_build_for_one_group_keeps_anothers_environment(run, work, tmp_path):
    add(run, "torch-old", "toolkit")
    run("build", "cudatoolkit", "cusparselt", *FLAGS)
    for name in ("torch-old", "toolkit"):
        assert_as_with_conda_forge_alone(work, tmp_path / "channel", name, ["micromamba"])


@pytest.mark.parametrize(
    ("words", "harmed"),
    [
        (["--core", "--version=12.9"], []),
        (["cudnn", "nccl", "cudss"], []),
        (["--version=12.9.1"], ["jax"]),
    ],
)
def test_the_readmes_build_and_the_default_harm_no_framework(run, monkeypatch, words, harmed):
    monkeypatch.delenv("GPU_RECIPES_FRAMEWORKS")
    monkeypatch.setattr(build, "_TIMEOUT", 300)
    _, said = run("build", "cudatoolkit", *words, *FLAGS)
    assert "not tried" not in said
    assert [part.split()[0] for part in said.split("for a user of ")[1:]] == harmed
