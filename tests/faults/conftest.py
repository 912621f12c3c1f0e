import os

import pytest


@pytest.fixture
def conda_build(conda, monkeypatch):
    """Put it on PATH, since the test has an empty cache."""
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{conda.parent}")
