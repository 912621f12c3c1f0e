import pytest

import release_table
from gpu_recipes.maintain.update import generated
from gpu_recipes.recipes import catalog, pins
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util import locations, targets
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import Url

CLEAN = f"""format: 1
source: runfile
pins:
- release: 10.10
  platform: linux-64
  blobs:
  - name: my cuda.run
    url: http://localhost/cuda.run
    md5: {"0" * 31}1
    sha256: {"ab" * 32}
"""


def load(tmp_path, content):
    path = tmp_path / "pins.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return pins.load(path)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.replace("ab", "AB").replace("linux", "Linux"),
        "# caf\xe9\n\n".encode() + CLEAN.replace("\n", " # note\n\n").encode(),
    ],
    ids=["clean", "crlf", "bom", "utf-16", "utf-16-be", "upper case", "comments"],
)
def test_pins_as_people_save_them(tmp_path, saved):
    (loaded,) = load(tmp_path, saved)
    assert loaded.release == "10.10"
    assert loaded.blobs == (
        pins.Pin("my cuda.run", 0, "ab" * 32, "0" * 31 + "1", Url("http://localhost/cuda.run")),
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "upgrade gpu-recipes"),
        ("my cuda.run", "../cuda.run", "a file name with no folder"),
        ("ab" * 32, "ab" * 31, "64 hex digits"),
        ("linux-64", "linux64", "nearest are: linux-64"),
        ("md5:", "md6:", "unknown key 'md6'"),
        ("md5:", "sha256:", "repeated"),
        ("http://", "file://", "an http"),
        ("10.10", "'{{ 1 }}'", "a version"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, old, new, message):
    with pytest.raises(DataError, match=message) as raised:
        load(tmp_path, CLEAN.replace(old, new))
    assert "pins.yaml" in str(raised.value)


@pytest.mark.parametrize("name", catalog.names())
def test_shipped_pins_and_generated_files_are_as_update_writes_them(name):
    recipe = catalog.find(name)
    for path in (recipe.folder / "pins").iterdir():
        assert path.read_text() == pins.render(path.stem, pins.load(path))
    for file, text in generated(recipe, is_shipped=True).items():
        is_current = (recipe.folder / file).read_text() == text
        assert is_current, f"{file} is stale; run `gpu-recipes update {name} --offline`"


@pytest.mark.slow
@pytest.mark.parametrize("name", catalog.names())
def test_every_pinned_blob_is_used(name):
    recipe = catalog.find(name)
    for pin_set in recipe.shipped_pins:
        target = pin_set.target or targets.TARGETS[0]
        drivers = ("compat", "compat-orin") if target == targets.TEGRA else ("none",)
        plans = [Plan(recipe, pin_set, target, {"runpath": d}, pin_set.cuda) for d in drivers]
        unused = set(pin_set.blobs) - {pin for plan in plans for pin in resolve(plan).blobs}
        # `update` pins what a release lists, and the other tools can be out before nvcc is.
        if name == "cudatoolkit" and "cudatoolkit-nvcc" not in PackageGraph(plans[0]).possible:
            unused = {pin for pin in unused if recipe.rules.component_of(pin.name) != "nvcc"}
        assert not unused


def test_the_table_of_releases_in_the_docs_is_current():
    assert (locations.repository() / "docs/releases.md").read_text() == release_table.markdown()
