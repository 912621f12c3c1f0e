"""Both routes into a site with no network, in a namespace that has no interface."""

import sys

import pytest

from support import real

pytestmark = pytest.mark.slow

BUILD_NEEDS = ["conda-build", "python=3.12", "pefile", "pyelftools", "pyyaml"]


def inside(*command, **options):
    return real.run(*real.unshared("--net"), *command, **options)


@pytest.mark.parametrize("installer", ["conda", "micromamba"])
def test_a_moved_bundle_installs_and_verifies(core, work, installer):
    real.gpu_recipes("bundle", real.spec(core[1]), "--channel", core[0], "--to", work / "made")
    bundle, env = (work / "made").rename(work / f"moved-{installer}"), work / installer
    empty = {"CONDA_PKGS_DIRS": work / f"pkgs-{installer}", "CONDA_REGISTER_ENVS": "false"}
    command = [real.tool(installer), "create", "-y", "--offline", "-p", env]
    inside(*command, "--file", "explicit.lock", cwd=bundle, env=empty)
    assert "compiled a kernel" in inside(sys.executable, "-m", "gpu_recipes", "verify", env).stdout


def test_a_build_from_fetched_blobs_and_a_bundle_of_tools(work):
    real.gpu_recipes("fetch", "cudatoolkit", "--core", "--to", work / "blobs")
    real.gpu_recipes("bundle", *BUILD_NEEDS, "--to", work / "tools", cwd=work)
    env = {"GPU_RECIPES_CONDA_CHANNEL": work / "tools", "GPU_RECIPES_CACHE": work / "empty"}
    flags = ["--core", "--fast", "--blob-dir", "blobs", "--offline"]
    inside(sys.executable, "-m", "gpu_recipes", "build", "cudatoolkit", *flags, cwd=work, env=env)
    assert list(work.glob("channel/linux-64/cudatoolkit-core-*.conda"))
