"""Adding to a channel whose index is another program's, and holds its owner's corrections."""

import bz2
import json

import pytest
import zstandard

from gpu_recipes.util.hashing import Hasher
from support.folders import snapshot
from support.packages import info, make_package
from support.truth import assert_channel_is_complete, listed_in

PAGE = "<address>Updated: 2026-01-01 00:00:00 +0000 - Files: 1</address>"
STALE = [
    "channeldata.json",
    "index.html",
    "linux-64/current_repodata.json",
    "linux-64/repodata.jlap",
    "linux-64/repodata_from_packages.json.zst",
    "linux-64/repodata_shards.msgpack.zst",
]


def change_index(folder, **keys):
    path = folder / "repodata.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


@pytest.fixture
def channel(isolated, tmp_path):
    """`kept` has a corrected record, and `bad` is on disk but removed. `parts` has `new`."""
    channel = tmp_path / "channel"
    kept, _ = make_package(channel, "kept"), make_package(channel, "bad")
    record = info(kept, "index") | vars(Hasher().read(kept).digests()) | {"depends": ["zlib <2"]}
    for subdir, listed in (("linux-64", {kept.name: record}), ("noarch", {})):
        (channel / subdir).mkdir(exist_ok=True)
        index = {"info": {"subdir": subdir, "note": 1}, "packages": {}, "packages.conda": listed}
        index |= {"removed": ["bad-1-0.conda"], "repodata_version": 1, "signatures": {"a": {}}}
        data = json.dumps(index).encode()
        (channel / subdir / "repodata.json").write_bytes(data)
        (channel / subdir / "repodata.json.zst").write_bytes(zstandard.compress(data))
        (channel / subdir / "repodata.json.bz2").write_bytes(bz2.compress(data))
    for name in STALE:
        (channel / name).write_text(PAGE)
    make_package(tmp_path / "parts", "new")
    return channel


def test_removals_and_corrections_hold_and_nothing_stale_is_served(channel, cli, tmp_path):
    before = json.loads((channel / "linux-64/repodata.json").read_text())
    hand_made = {"linux-64/index.html": b"<h1>Ours</h1>", "linux-64/repodata.json.bak": b"kept"}
    for name, data in hand_made.items():
        (channel / name).write_bytes(data)
    make_package(tmp_path / "parts", "bad")
    said = cli("merge", "parts").err
    after = json.loads((channel / "linux-64/repodata.json").read_text())
    del after["packages.conda"]["new-1-0.conda"]
    assert after == before
    assert "owner has removed them: bad-1-0.conda" in said
    assert all(name in said for name in STALE)
    assert [name for name in STALE if (channel / name).exists()] == ["index.html"]
    assert "new-1-0.conda" in (channel / "index.html").read_text()
    assert hand_made.items() <= snapshot(channel).items()
    assert "new-1-0.conda" in listed_in(channel / "linux-64/repodata.json.bz2")
    (channel / "linux-64/repodata.json.bak").unlink()
    assert len(assert_channel_is_complete(channel)) == 2


def test_an_index_that_is_true_keeps_its_bytes_and_its_derived_files(channel, cli):
    before = {name: data for name, data in snapshot(channel).items() if not name.endswith("n.zst")}
    cli("index")
    assert before.items() <= snapshot(channel).items()


def test_build_does_not_bring_back_what_was_removed(quick_build, cli, tmp_path):
    cli(*quick_build)
    folder = tmp_path / "channel/linux-64"
    kept, removed = listed_in(folder / "repodata.json").items()
    change_index(folder, **{"packages.conda": dict([kept]), "removed": [removed[0]]})
    for _ in ("with its file", "without"):
        before = snapshot(folder)
        assert "owner has removed" in cli(*quick_build, expect=1).err
        assert snapshot(folder) == before
        (folder / removed[0]).unlink(missing_ok=True)


def test_merge_leaves_what_its_source_has_removed(channel, cli, tmp_path):
    assert "own channel has removed them" in cli("merge", channel, "--channel", "second").err
    assert assert_channel_is_complete(tmp_path / "second") == {"linux-64/kept-1-0.conda"}


def test_patch_instructions_apply_to_what_arrives(channel, cli, tmp_path):
    patches = {
        "packages": {"new-1-0.tar.bz2": {"depends": ["a"], "timestamp": None}},
        "packages.conda": {"new-1-0.conda": {"license": "MIT"}},
        "revoke": ["revoked-1-0.conda"],
        "remove": ["unwanted-1-0.tar.bz2"],
        "patch_instructions_version": 1,
    }
    (channel / "linux-64/patch_instructions.json").write_text(json.dumps(patches))
    make_package(tmp_path / "parts", "revoked"), make_package(tmp_path / "parts", "unwanted")
    cli("merge", "parts")
    listed = {
        record["name"]: record for record in listed_in(channel / "linux-64/repodata.json").values()
    }
    assert listed.keys() == {"kept", "new", "revoked"}
    assert [listed["new"].get(k) for k in ("depends", "license", "timestamp")] == [
        ["a"],
        "MIT",
        None,
    ]
    assert listed["revoked"]["depends"] == ["package_has_been_revoked"]


@pytest.mark.parametrize("text", ["{", '{"packages.conda": {"new-1-0.conda": {"depends": "a"}}}'])
def test_patch_instructions_that_make_no_sense_stop_all(channel, cli, text):
    (channel / "linux-64/patch_instructions.json").write_text(text)
    assert "patch_instructions.json: " in cli("merge", "parts", expect=1).err
    assert [*listed_in(channel / "linux-64/repodata.json")] == ["kept-1-0.conda"]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"info": {"base_url": "https://files.example/c"}, "repodata_version": 2}, "a base_url"),
        ({"v3": {"conda": {"a-1-0": {}}}}, "a later format"),
        (None, "only shards"),
    ],
    ids=["base_url", "v3", "shards"],
)
@pytest.mark.parametrize("command", ["merge parts", "build demo", "index", "remove kept"])
def test_what_cannot_be_kept_true_is_refused_untouched(
    channel, demo, cli, site, command, keys, reason
):
    (channel / "linux-64/kept-1-0.conda").unlink()
    if keys:
        change_index(channel / "linux-64", **keys)
    else:
        (channel / "linux-64/repodata.json").unlink()
    before = snapshot(channel) | {".lock": b""}
    assert reason in cli(*command.split(), expect=1).err
    assert (snapshot(channel), site.requests) == (before, [])
