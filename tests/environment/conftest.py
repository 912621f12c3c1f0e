import os
from pathlib import Path

import pytest

from support import pip_site, pretend


@pytest.fixture
def forge(home, tmp_path, monkeypatch):
    """Put records in conda-forge's place."""
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", str(tmp_path / "conda-forge"))

    def fill(records=None, platform="linux-64"):
        return pretend.write(tmp_path / "conda-forge", records or pretend.forge(), platform)

    fill()
    return fill


@pytest.fixture
def environment(isolated, tmp_path):
    def write(*specs, channels="conda-forge"):
        listed = "".join(f"  - {each}\n" for each in specs)
        (tmp_path / "e.yml").write_text(f"name: e\nchannels: [{channels}]\ndependencies:\n{listed}")
        return "e.yml"

    return write


@pytest.fixture
def index(forge, site, tmp_path, monkeypatch):
    """A small conda-forge that has Python, beside pip's index. It takes further wheels."""
    forge(pip_site.FORGE)
    for name in [name for name in os.environ if name.startswith("UV_")]:
        monkeypatch.delenv(name)

    def serve(more=None):
        pip_site.serve(site, tmp_path / "pins", more)

    serve()
    return serve


@pytest.fixture
def serve(cli, index):
    """Runs `build --for` on a file with that text. Returns its JSON, or else its error."""

    def run(name, text, *flags, expect=0):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text.encode())
        words = ["--for", name, *pip_site.NODES, "--no-test", "--source=wheel", *flags]
        result = cli("build", *words, "--json", expect=expect)
        assert Path(name).read_bytes() == text.encode()
        return result.json if result.out else result.err

    return run
