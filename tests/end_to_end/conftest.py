import os
import shutil
import sys
from pathlib import Path

import pytest

from gpu_recipes.recipes import pins
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util import locations
from support import real, wheels
from support.server import Site
from support.ucx_release import RELEASE, release_tarball
from support.workflow import Runner

SHARING = {
    "test_closed_network": "test_core",
    "test_rdma": "test_workflows",
    "test_compiler": "test_workflows",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a slow fixture go to one worker."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.xdist_group(SHARING.get(item.path.stem, item.path.stem)))


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """One folder for a module, removed at once, since what these tests make runs to gigabytes."""
    folder = tmp_path_factory.mktemp("work")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def core(tmp_path_factory):
    """The default release's core: its channel and its metapackage."""
    channel = tmp_path_factory.mktemp("core") / "channel"
    return channel, real.build(channel, "cudatoolkit", "--core")["cudatoolkit-core"]


MATRIX = """
format: 1
runner: here
install_on: {linux-64: there}
builds:
  - {recipe: ucx, platforms: linux-64, versions: 1.13.1, variants: {ucx_source: upstream}}
  - {recipe: rdma-core, platforms: linux-64, variants: {rdma_core_source: debian}}
  - {recipe: cudatoolkit, platforms: linux-64, variants: {cudatoolkit_libraries: core}}
environments:
  - {file: "it's $mine.yml", cuda: '13.2'}
"""


@pytest.fixture(scope="session")
def workflow(tmp_path_factory):
    """The build workflow, run for a small matrix in a copy of the checkout.

    UCX comes as it does from its project: a pinned release tarball, from a server.
    """
    folder = tmp_path_factory.mktemp("workflow")
    checkout = real.copy_of_checkout(folder / "checkout")
    (checkout / "recipes/matrix.yaml").write_text(MATRIX)
    (checkout / "recipes/it's $mine.yml").write_text(
        "dependencies: [cudatoolkit-core]\nchannels: [nodefaults]"
    )
    programs = [Path(sys.executable).parent, real.tool("micromamba").parent, os.environ["PATH"]]
    variables = {
        "GPU_RECIPES_CACHE": locations.cache(),
        "PATH": os.pathsep.join(map(str, programs)),
        "MAMBA_ROOT_PREFIX": folder / "mamba",
        "PYTHONPATH": None,
    }
    runner, tarball = Runner(checkout, folder, variables), release_tarball(folder / "release")
    with Site() as site:
        site.files[f"/{tarball.name}"] = data = tarball.read_bytes()
        pin = wheels.pin(tarball.name, data, url=f"{site.url}/{tarball.name}")
        pinned = pins.render("upstream", [PinSet("upstream", RELEASE, None, (pin,))])
        (checkout / "recipes/ucx/pins/upstream.yaml").write_text(pinned)
        runner.run(".github/workflows/build.yml")
    return runner
