"""Programs that are installed into the cache from a conda channel."""

from pathlib import Path

import pytest

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from gpu_recipes.util.urls import Url
from support.packages import make_package, publish_files


def channel_with_tool(name):
    made = make_package(Path("made"), "tool", {"from": name.encode()}, "noarch", build=name)
    publish_files([made], Path(name))
    return Path(name).absolute().as_uri()


@pytest.fixture
def fetcher(isolated, monkeypatch):
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", channel_with_tool("configured"))
    return Fetcher.from_environment()


def test_an_environment_files_mirror_supplies_no_program(fetcher):
    for_file = fetcher.with_forge(Url(channel_with_tool("listed")))
    assert (tools.install_once(for_file, "tool", ("tool",)) / "from").read_text() == "configured"


@pytest.mark.parametrize(
    "said", ["Caused by: out of memory", "memory allocation of 4096 bytes failed", "MemoryError()"]
)
def test_the_mirror_is_not_blamed_for_a_lack_of_memory(fetcher, monkeypatch, tmp_path, said):
    (tmp_path / "rattler.py").write_text(f"raise SystemExit({said!r})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(MemoryError):
        tools.install_once(fetcher, "tool", ("tool",))
