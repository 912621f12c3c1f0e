import pytest

from gpu_recipes.channel.publish import flow
from support.packages import make_package, publish_files


@pytest.fixture
def www(isolated, tmp_path):
    return tmp_path / "www"


@pytest.fixture
def add(tmp_path):
    def run(*names, channel="channel", **fields):
        files = [make_package(tmp_path / "made", name, **fields) for name in names]
        publish_files(files, tmp_path / channel)

    return run


@pytest.fixture
def push(cli, www):
    def run(*flags, expect=0, to=www):
        result = cli("publish", to, "--json", *flags, expect=expect)
        return result.err if expect else result.json

    return run


@pytest.fixture
def hours_later(monkeypatch):
    start = flow.now()
    return lambda hours: monkeypatch.setattr(flow, "now", lambda: start + hours * 3_600_000)
