"""Compiled recipes that need others, to any depth: in `build`, the matrix and the workflow."""

import json
import os
from pathlib import Path

import pytest
import yaml
from conda_package_streaming.extract import extract

from support import real
from support.chain import compiled_recipes
from support.demo import edit
from support.workflow import Runner, with_this_python

NEEDS = {"base": [], "side": [], "low": ["base"], "high": ["low"], "top": ["high", "side"]}


@pytest.fixture(autouse=True)
def _chain(stand_in, site, tmp_path, monkeypatch):
    compiled_recipes(tmp_path / "mine", site, ("1.0", "2.0"), **NEEDS)
    monkeypatch.setenv("GPU_RECIPES_PATH", str(tmp_path / "mine"))
    edit(tmp_path / "bin/conda-build", "\n", '\n[ "$1" != --test ] || exit 0\n')


def matrix(path, *entries):
    builds = [{"platforms": "linux-64", **each} for each in entries]
    path.write_text(json.dumps({"format": 1, "runner": "here", "builds": builds}))
    return path


def linked_to(package, folder):
    """The file names that conda-build was told to link."""
    extract(package, folder := folder / Path(package).stem)
    given = {key: v for key, (v,) in yaml.safe_load((folder / "variants").read_text()).items()}
    needed = (name for name in NEEDS if f"{name}_build" in given)
    return {f"{n}-{given[f'{n}_version']}-{given[f'{n}_build']}.conda" for n in needed}


@pytest.mark.slow
def test_build_adds_each_level_that_the_channel_lacks(cli, tmp_path):
    def built(*arguments):
        return {e["name"]: e["path"] for e in cli("build", *arguments, "--json").json["packages"]}

    found = built("top", "--no-test")
    assert {name: linked_to(path, tmp_path) for name, path in found.items()} == {
        name: {os.path.basename(found[each]) for each in needed} for name, needed in NEEDS.items()
    }
    assert [*built("top")] == ["top"]
    assert [*built("high", "--variant", "low_version=1.0")] == ["low", "high"]


def test_ucx_alone_leaves_rdma_core_to_conda_forge(cli):
    listed = cli("build", "ucx", "--json").json["packages"]
    assert {each["recipe"] for each in listed} == {"ucx"}


def test_a_job_takes_the_first_stages_packages_and_builds_the_levels_between(cli, tmp_path):
    entries = [{"recipe": name} for name in reversed(NEEDS) if name != "high"]
    entries += [{"recipe": "low", "versions": "1.0"}]
    entries += [{"recipe": "high", "variants": {"low_version": "1.0"}}]
    flags = ["list", "top", "--matrix", "--matrix-file", matrix(tmp_path / "m.yaml", *entries)]
    (top,) = cli(*flags, "--stage", "second").json["include"]
    assert sorted(top["needs"].strip("{}").split(",")) == ["base-2.0-linux-64", "side-2.0-linux-64"]
    assert top["builds"].splitlines() == [
        "low --version 1.0 --platform linux-64",
        "high --version 2.0 --platform linux-64 --variant=low_version=1.0",
        top["arguments"],
    ]


def test_a_job_takes_the_variant_that_it_names(cli, site, tmp_path):
    compiled_recipes(tmp_path / "mine", site, mpi=["ucx"])
    entries = [{"recipe": "ucx", "variants": {"ucx_gpu": ["none", "cuda", "rocm"]}}]
    entries += [{"recipe": "mpi", "variants": {"ucx_gpu": "cuda"}}]
    flags = ["--matrix", "--matrix-file", matrix(tmp_path / "m.yaml", *entries)]
    (job,) = cli("list", "mpi", *flags).json["include"]
    assert job["builds"].splitlines()[0].endswith("ucx_gpu=cuda")


def test_a_matrix_that_lacks_a_level_is_refused(cli, tmp_path):
    path = matrix(tmp_path / "m.yaml", {"recipe": "base"}, {"recipe": "high"})
    said = cli("list", "--matrix", "--matrix-file", path, expect=1).err
    assert "high-2.0-linux-64 needs low, and no entry" in said


@pytest.mark.slow
def test_the_workflow_ends_with_every_level_under_its_planned_name(cli, tmp_path):
    checkout = real.copy_of_checkout(tmp_path / "checkout")
    path = matrix(checkout / "recipes/matrix.yaml", *({"recipe": name} for name in NEEDS))
    runner = Runner(checkout, tmp_path, with_this_python(checkout))
    runner.run(".github/workflows/build.yml")
    listed = cli("list", "--matrix", "--matrix-file", path).json["include"]
    planned = {job["recipe"]: job["packages"][0] for job in listed}
    gathered = runner.artifacts.glob("channel/linux-64/*.conda")
    assert {file.name: linked_to(file, tmp_path) for file in gathered} == {
        planned[name]: {planned[each] for each in needed} for name, needed in NEEDS.items()
    }
    assert {*listed[-1]["installs"].strip("{}").split(",")} == {job["name"] for job in listed}
