import pytest

from support import pretend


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
