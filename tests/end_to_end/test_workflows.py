import json
import os
import sys

import pytest

from gpu_recipes import locations
from support import real
from support.folders import snapshot
from support.solves import listing, plan_of
from support.truth import assert_channel_is_true
from support.workflow import Runner


def test_actionlint_passes():
    path = f"{real.tool('shellcheck').parent}{os.pathsep}{os.environ['PATH']}"
    files = list(real.ROOT.glob(".github/workflows/*.yml"))
    assert len(files) == 4
    real.run(real.tool("actionlint"), *files, env={"PATH": path}, cwd=real.ROOT)


@pytest.mark.slow
def test_the_commands_end_with_one_channel_that_installs(workflow, work):
    built = [each.split()[2] for each in workflow.commands if "gpu-recipes build" in each]
    assert built == ["rdma-core", "cudatoolkit", "ucx"]
    assert "doctor channel" in workflow.commands[-1]
    channel = workflow.artifacts / "channel"
    core = plan_of("cudatoolkit", cudatoolkit_libraries="core")
    compiled = {"rdma-core", "rdma-core-static", "ucx", "ucx-dev", "ucx-doc"}
    assert assert_channel_is_true(channel) == {*core.staged, *compiled}
    real.create("micromamba", work / "env", channel, "ucx", "cudatoolkit-core")
    checked = json.loads(workflow.gpu_recipes("verify", work / "env", "--json").stdout)["checked"]
    assert set(checked) == {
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
def test_a_channel_that_harms_a_named_environment_stops_the_workflow(tmp_path, site):
    """With nothing left to build, the published channel is the one that is tried."""
    checkout = real.copy_of_checkout(tmp_path / "checkout")
    entry = "{recipe: cudatoolkit, platforms: linux-64, versions: 12.9.1}"
    (checkout / "recipes/jax.yml").write_text("channels: [nodefaults]\ndependencies: [jaxlib]")
    (checkout / "recipes/matrix.yaml").write_text(
        f"format: 1\nrunner: here\nbuilds: [{entry}]\nenvironments: [{{file: jax.yml, cuda: 12.9}}]"
    )
    published = listing(tmp_path / "c", plan_of("cudatoolkit", cudatoolkit_version="12.9.1"))
    site.files |= {f"/{name}": data for name, data in snapshot(published).items()}
    variables = {"GPU_RECIPES_CACHE": locations.cache()}
    (checkout / "scripts/gpu-recipes").write_text(
        f'#!/bin/sh\n{sys.executable} -m gpu_recipes "$@"'
    )
    runner = Runner(checkout, tmp_path, variables | {"PYTHONPATH": checkout / "scripts"}, site.url)
    with pytest.raises(AssertionError, match="Listing the channel harms this environment"):
        runner.run(".github/workflows/build.yml")


@pytest.mark.slow
def test_its_ucx_1_13_is_found_to_take_ucx_from_the_newest_open_mpi(workflow):
    flags = ["--channel", workflow.artifacts / "channel", "--json"]
    said = json.loads(real.gpu_recipes("doctor", "channel", "openmpi", *flags, expect=1).stdout)
    harms = {(each["kind"], each["package"]) for each in said["findings"] if each["harm"]}
    assert {("downgrade", "openmpi"), ("dropped", "ucx")} <= harms
