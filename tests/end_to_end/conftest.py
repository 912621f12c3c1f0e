import shutil

import pytest

from support import real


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
