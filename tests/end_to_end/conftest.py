import os
import shutil
import sys
from pathlib import Path

import pytest

from gpu_recipes import locations
from support import real
from support.workflow import Runner

SHARING = {"test_closed_network": "test_core", "test_rdma": "test_workflows"}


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
    """The README's first command: its channel and its package."""
    channel = tmp_path_factory.mktemp("core") / "channel"
    return channel, real.build(channel, "cudatoolkit", "--core")["cudatoolkit-core"]


MATRIX = """
format: 1
runner: here
install_on: {linux-64: there}
builds:
  - {recipe: ucx, platforms: linux-64, variants: {ucx_source: debian}}
  - {recipe: rdma-core, platforms: linux-64, variants: {rdma_core_source: debian}}
  - {recipe: cudatoolkit, platforms: linux-64, variants: {cudatoolkit_libraries: core}}
"""


@pytest.fixture(scope="session")
def workflow(tmp_path_factory):
    """The build workflow, run for a small matrix in a copy of the checkout."""
    folder = tmp_path_factory.mktemp("workflow")
    checkout = real.copy_of_checkout(folder / "checkout")
    (checkout / "recipes/matrix.yaml").write_text(MATRIX)
    programs = [Path(sys.executable).parent, real.tool("micromamba").parent, os.environ["PATH"]]
    variables = {
        "GPU_RECIPES_CACHE": locations.cache(),
        "PATH": os.pathsep.join(map(str, programs)),
        "MAMBA_ROOT_PREFIX": folder / "mamba",
        "PYTHONPATH": None,
    }
    runner = Runner(checkout, folder, variables)
    runner.run(".github/workflows/build.yml")
    return runner
