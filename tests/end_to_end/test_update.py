"""`update` against the real registries."""

import pytest

from gpu_recipes.cli import main
from gpu_recipes.recipes import pins
from gpu_recipes.util import locations
from support import real
from support.folders import snapshot

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("recipe", "source", "release"),
    [
        ("cudatoolkit", "wheel", "12.9.2"),
        ("cudatoolkit", "debian", "11.8.0"),
        ("ucx", "debian", "1.13.1"),
        ("perftest", "debian", "25.01.0"),
    ],
)
def test_a_removed_release_comes_back_byte_for_byte(tmp_path, monkeypatch, recipe, source, release):
    checkout = real.copy_of_checkout(tmp_path / "checkout")
    monkeypatch.setattr(locations, "repository", lambda: checkout)
    before, path = snapshot(checkout / "recipes"), checkout / f"recipes/{recipe}/pins/{source}.yaml"
    path.write_text(pins.render(source, [s for s in pins.load(path) if s.release != release]))
    assert snapshot(checkout / "recipes") != before
    assert main(["update", recipe, "--source", source, "--version", release]) == 0
    assert snapshot(checkout / "recipes") == before
