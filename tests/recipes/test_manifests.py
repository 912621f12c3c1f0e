"""Manifests as people save them."""

import json

import pytest

from gpu_recipes.recipes import catalog, manifests
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.targets import TEGRA
from support.parsers import L4T, REDIST, manifest

CLEAN = {"l4t": L4T, "redistrib": json.dumps(REDIST, indent=2)}


@pytest.mark.parametrize("kind", CLEAN)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("a" * 64, "A" * 64).encode(),
        lambda text: f"\n# from the vendor\n\n{text}\n\n".encode(),
    ],
    ids=["crlf", "bom", "powershell", "upper case", "comments"],
)
def test_it_gives_the_same_pins(kind, save):
    assert manifest(save(CLEAN[kind])) == manifest(CLEAN[kind].encode())


@pytest.mark.parametrize("layout", [{"indent": "\t"}, {"separators": ",:"}], ids=["tabs", "dense"])
def test_json_in_any_layout(layout):
    more = {"note": "é / #: \t", "empty": None, "flag": True}
    text = json.dumps({**REDIST, **more}, **layout).replace("/", "\\/")
    assert manifest(text.encode()) == manifest(CLEAN["redistrib"].encode())


def test_an_all_digit_hash_and_an_unquoted_release_stay_as_typed():
    assert manifest(L4T.replace("1" * 32, "0" * 32).encode())[0].blobs[0].md5 == "0" * 32
    assert manifest(CLEAN["redistrib"].replace('"11.8.0"', "11.10").encode())[0].release == "11.10"


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("l4t", "1" * 32, "1.11111e+31", "32 hex digits"),
        ("l4t", "name: ", "name: ../", "not a plain file name"),
        ("redistrib", '"size": "1"', '"sha256": "0", "size": "1"', "repeated"),
        ("redistrib", '_path": "', '_path": "//[', "relative_path: must be"),
        ("redistrib", '_path": "', '_path": "file:///', "relative_path: must be"),
    ],
)
def test_what_is_ambiguous_is_refused(kind, old, new, message):
    with pytest.raises(DataError, match=message):
        manifest(CLEAN[kind].replace(old, new).encode())


def test_the_order_of_keys_does_not_count():
    backwards = dict(reversed(REDIST.items()))
    assert manifest(json.dumps(backwards).encode()) == manifest(json.dumps(REDIST).encode())


def archive(name, platform, version):
    return {"relative_path": f"{name}-{platform}-{version}-archive.tar.xz", "sha256": "a" * 64}


def for_jetson(recipe, document):
    found = manifests.parse(catalog.find(recipe), json.dumps(document).encode(), "manifest")
    return {s.cuda: [pin.name for pin in s.blobs] for s in found if s.target == TEGRA}


@pytest.mark.parametrize(("release", "is_shared"), [("12.9.1", False), ("13.0.2", True)])
def test_from_cuda_13_on_jetson_takes_the_servers_archives(release, is_shared):
    names = ["cuda_cudart", "cuda_nvcc", "cuda_nvrtc", "cuda_nvtx", "libnvjitlink"]
    document = {name: {"linux-sbsa": archive(name, "linux-sbsa", release)} for name in names}
    expected = {"": [f"{name}-linux-sbsa-{release}-archive.tar.xz" for name in names]}
    found = for_jetson("cudatoolkit", {**document, "release_label": release})
    assert found == (expected if is_shared else {})


@pytest.mark.parametrize(
    ("platforms", "taken"),
    [
        (["linux-sbsa"], {"13": "linux-sbsa"}),
        (["linux-sbsa", "linux-aarch64"], {"12": "linux-aarch64", "13": "linux-aarch64"}),
    ],
)
def test_a_library_goes_by_its_cuda_major_and_jetsons_own_archive_wins(platforms, taken):
    listed = {
        platform: {f"cuda{n}": archive("cudnn", platform, f"9.14.0.64_cuda{n}") for n in (12, 13)}
        for platform in platforms
    }
    assert for_jetson("cudnn", {"cudnn": {"version": "9.14.0.64", **listed}}) == {
        cuda: [f"cudnn-{platform}-9.14.0.64_cuda{cuda}-archive.tar.xz"]
        for cuda, platform in taken.items()
    }
