import json
import os
import pickle
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from gpu_recipes.recipes import pins
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util import locations
from support import real, wheels
from support.server import Site
from support.signing import Key
from support.ucx_release import RELEASE, release_tarball
from support.workflow import Runner


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Calls `make(folder)` in the first worker that asks, and gives its result to each."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def run(make):
        folder = shared / make.__name__
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                folder.mkdir()
                (folder / "made").write_bytes(pickle.dumps(make(folder)))
        assert (folder / "made").exists(), f"{make.__name__} failed in another worker"
        return pickle.loads((folder / "made").read_bytes())

    return run


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """One folder for a module, removed at once, since what these tests make runs to gigabytes."""
    folder = tmp_path_factory.mktemp("work")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def tmp_path(tmp_path):
    """Emptied after each test. The folder stays, or pytest would give its name to another."""
    yield tmp_path
    shutil.rmtree(tmp_path)
    tmp_path.mkdir()


@pytest.fixture(scope="session")
def programs():
    """Found before a test swaps the cache for an empty one."""
    return {name: real.tool(name) for name in ("conda", "micromamba", "pixi")}


@pytest.fixture(scope="session")
def core(once):
    """The default release's core: its channel and its metapackage."""
    return once(build_core)


def build_core(folder):
    channel = folder / "channel"
    return channel, real.build(channel, "cudatoolkit", "--core")["cudatoolkit-core"]


@pytest.fixture(scope="session")
def debian_toolkit(once):
    """All of 12.4.1 with its compiler, from Debian: the channel and its packages."""
    return once(build_debian_toolkit)


def build_debian_toolkit(folder):
    channel, choice = folder / "channel", ["--version", "12.4.1", "--source", "debian"]
    return channel, real.build(channel, "cudatoolkit", *choice, "--compiler", "--fast", "--no-test")


@pytest.fixture(scope="session")
def wheel_toolkit(once):
    """All of a CUDA 13 with its compiler, from wheels: the channel and its packages."""
    return once(build_wheel_toolkit)


def build_wheel_toolkit(folder):
    choice = ["cudatoolkit", "--version", "13.4.3", "--compiler", "--fast"]
    return folder / "channel", real.build(folder / "channel", *choice)


# The versions that conda-forge has too.
VERSIONS = {
    "cudatoolkit": "12.9.1",
    "cudnn": "9.10.2.21",
    "nccl": "2.29.3",
    "cudss": "0.7.1.4",
    "cutensor": "2.6.0",
    "cusparselt": "0.8.1",
    "nvshmem": "3.5.19",
}


@pytest.fixture(scope="session")
def libraries(once):
    """CUDA 12.9 from wheels, with every library and the packages that take conda-forge's nvcc."""
    return once(build_libraries)


def build_libraries(folder):
    flags = [f"--variant={name}_version={version}" for name, version in VERSIONS.items()]
    flags += ["--channel", folder / "channel", "--compiler", "--fast", "--json"]
    result = real.gpu_recipes("build", *VERSIONS, *flags)
    packages = real.by_name(json.loads(result.stdout)["packages"])
    return SimpleNamespace(
        channel=folder / "channel", packages=packages, versions=VERSIONS, log=result.stderr
    )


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
def workflow(once):
    """The build workflow, run for a small matrix in a copy of the checkout."""
    return once(run_workflow)


def run_workflow(folder):
    """UCX comes as it does from its project: a pinned release tarball, from a server."""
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
    # As a secret is pasted: with Windows' line ends, and none after the last line.
    key = Key(folder).private.read_text().strip().replace("\n", "\r\n")
    runner = Runner(checkout, folder, variables, key=key)
    tarball = release_tarball(folder / "release")
    with Site() as site:
        site.files[f"/{tarball.name}"] = data = tarball.read_bytes()
        pin = wheels.pin(tarball.name, data, url=f"{site.url}/{tarball.name}")
        pinned = pins.render("upstream", [PinSet("upstream", RELEASE, None, (pin,))])
        (checkout / "recipes/ucx/pins/upstream.yaml").write_text(pinned)
        runner.run(".github/workflows/build.yml")
    return runner
