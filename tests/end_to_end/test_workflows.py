import json
import os
import re

import pytest
import yaml

from gpu_recipes.channel import requests
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util import locations
from support import pretend, real
from support.folders import snapshot
from support.solves import listing, plan_of
from support.truth import assert_channel_is_true
from support.workflow import Runner, with_this_python


def test_actionlint_passes():
    path = f"{real.tool('shellcheck').parent}{os.pathsep}{os.environ['PATH']}"
    files = list(real.ROOT.glob(".github/workflows/*.yml"))
    assert len(files) == 4
    real.run(real.tool("actionlint"), *files, env={"PATH": path}, cwd=real.ROOT)


@pytest.mark.slow
def test_the_commands_end_with_one_channel_that_installs(workflow, work):
    built = sorted(each.name.split("-")[1] for each in workflow.artifacts.glob("packages-*"))
    assert built == ["cudatoolkit", "rdma", "ucx"]
    assert "doctor channel" in workflow.commands[-1]
    channel = workflow.artifacts / "channel"
    core = resolve(plan_of("cudatoolkit", cudatoolkit_libraries="core"))
    compiled = {"rdma-core", "rdma-core-static", "ucx", "ucx-dev", "ucx-doc"}
    assert assert_channel_is_true(channel) == {*core.chosen, *compiled}
    asked = {each.recipe: each.variants for each in requests.read(channel).builds}
    assert asked.keys() == {"cudatoolkit", "rdma-core", "ucx"}
    assert asked["cudatoolkit"]["cudatoolkit_libraries"] == "core"
    real.create("micromamba", work / "env", channel, "ucx", "cudatoolkit-core")
    flags = ["--signers", workflow.folder / "team.signers", "--vendor", "--json"]
    report = json.loads(workflow.gpu_recipes("verify", work / "env", *flags).stdout)
    assert report["notes"][0].startswith("signed by team@example.org")
    assert any(note.endswith("checks them): rdma-core, ucx") for note in report["notes"])
    assert set(report["checked"]) == {
        "ucx",
        "rdma-core",
        "cudatoolkit-version",
        *core.with_included([core.main]),
    }


@pytest.mark.slow
def test_nothing_is_left_to_build_for_that_channel(workflow):
    flags = ["--matrix-file", workflow.checkout / "recipes/matrix.yaml"]
    flags += ["--channel", workflow.artifacts / "channel"]
    assert json.loads(workflow.gpu_recipes("list", "--matrix", *flags).stdout) == {"include": []}


@pytest.mark.slow
@pytest.mark.parametrize("named_in", ["matrix.yaml", "channel.yaml"])
def test_a_channel_that_harms_an_environment_stops_the_workflow(tmp_path, site, named_in):
    """With nothing left to build, the published channel is the one that is tried."""
    checkout = real.copy_of_checkout(tmp_path / "checkout")
    entry = "{recipe: cudatoolkit, platforms: linux-64, versions: 12.9.1}"
    (checkout / "recipes/jax.yml").write_text("channels: [nodefaults]\ndependencies: [jaxlib]")
    named = "{file: jax.yml, cuda: 12.9}" * (named_in == "matrix.yaml")
    (checkout / "recipes/matrix.yaml").write_text(
        f"format: 1\nrunner: here\nbuilds: [{entry}]\nenvironments: [{named}]"
    )
    published = listing(tmp_path / "c", plan_of("cudatoolkit", cudatoolkit_version="12.9.1"))
    if not named:
        pretend.record_environments(published, jax=["jaxlib"])
    site.files |= {f"/{name}": data for name, data in snapshot(published).items()}
    variables = {"GPU_RECIPES_CACHE": locations.cache(), **with_this_python(checkout)}
    runner = Runner(checkout, tmp_path, variables, site.url)
    with pytest.raises(AssertionError, match="Listing the channel harms this environment"):
        runner.run(".github/workflows/build.yml")


@pytest.mark.slow
def test_its_ucx_1_13_is_found_to_take_ucx_from_the_newest_open_mpi(workflow):
    flags = ["--channel", workflow.artifacts / "channel", "--json"]
    said = json.loads(real.gpu_recipes("doctor", "channel", "openmpi", *flags, expect=1).stdout)
    harms = {(each["kind"], each["package"]) for each in said["findings"] if each["harm"]}
    assert {("downgrade", "openmpi"), ("dropped", "ucx")} <= harms


@pytest.mark.parametrize(
    ("artifacts", "channels"),
    [([], []), (["a"], ["indexes"]), (["a", "b"], ["indexes/index-a", "indexes/index-b"])],
)
def test_the_gate_is_given_each_downloaded_index(tmp_path, artifacts, channels):
    """Its own steps, with a gpu-recipes that writes down its arguments."""
    (checkout := tmp_path / "checkout/scripts").mkdir(parents=True)
    (checkout / "gpu-recipes").write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > {tmp_path}/given')
    (checkout / "gpu-recipes").chmod(0o755)
    whole = yaml.safe_load((real.ROOT / ".github/workflows/build.yml").read_text())
    entry = {"include": [{"file": "a.yml", "arguments": ""}]}
    job = {**whole["jobs"]["environments"], "needs": []}
    (checkout / "gate.yml").write_text(json.dumps({"jobs": {"gate": job}}))
    runner = Runner(checkout.parent, tmp_path, {})
    runner.context["needs"]["plan"] = {"outputs": {"environments": json.dumps(entry)}}
    for name in artifacts:
        pretend.write(runner.artifacts / f"index-{name}", [])
    runner.run("scripts/gate.yml")
    given = re.findall("^--channel=(.+)", (tmp_path / "given").read_text(), re.M)
    assert given == channels
