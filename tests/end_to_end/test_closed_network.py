"""Both routes into a site with no network, in a namespace that has no interface."""

import sys

import pytest

from support import real
from support.signing import Key

pytestmark = pytest.mark.slow

NEEDS = {
    "direct": ["libgcc", "libstdcxx"],
    "conda-build": ["conda-build", "python=3.12", "cattrs", "pefile", "pyelftools", "pyyaml"],
}


def inside(*command, **options):
    return real.run(*real.unshared("--net"), *command, **options)


@pytest.mark.parametrize("installer", ["conda", "micromamba"])
def test_a_moved_bundle_installs_and_verifies(core, work, installer):
    real.gpu_recipes("bundle", real.spec(core[1]), "--channel", core[0], "--to", work / "made")
    key = Key(work, f"key-{installer}")
    real.gpu_recipes("sign", "--key", key.private, "--channel", work / "made")
    bundle, env = (work / "made").rename(work / f"moved-{installer}"), work / installer
    empty = {"CONDA_PKGS_DIRS": work / f"pkgs-{installer}", "CONDA_REGISTER_ENVS": "false"}
    command = [real.tool(installer), "create", "-y", "--offline", "-p", env]
    inside(*command, "--file", "explicit.lock", cwd=bundle, env=empty)
    verify = [sys.executable, "-m", "gpu_recipes", "verify", "--signers", key.signers]
    assert "compiled a kernel" in inside(*verify, env, "--channel", bundle).stdout
    assert "signed by" in inside(*verify, bundle).stdout


@pytest.mark.parametrize("packer", NEEDS)
def test_a_build_from_fetched_blobs_and_a_bundle_of_what_it_needs(work, packer):
    (home := work / packer).mkdir()
    # conda-build takes minutes over the components of a later release.
    choice = ["cudatoolkit", "--core", *(["--version=11.8"] if packer == "conda-build" else [])]
    real.gpu_recipes("fetch", *choice, "--to", home / "blobs")
    real.gpu_recipes("bundle", *NEEDS[packer], "--to", home / "tools", cwd=home)
    env = {"GPU_RECIPES_CONDA_CHANNEL": home / "tools", "GPU_RECIPES_CACHE": home / "empty"}
    env |= {"PATH": home / "nothing"} if packer == "direct" else {}
    flags = ["--fast", "--blob-dir", "blobs", "--offline", "--packer", packer]
    command = [sys.executable, "-m", "gpu_recipes", "build", *choice, *flags]
    assert "testing" in inside(*command, cwd=home, env=env).stderr
    assert list(home.glob("channel/linux-64/cudatoolkit-core-*.conda"))
    assert (home / "empty/v1/tools/conda-build").exists() == (packer == "conda-build")
