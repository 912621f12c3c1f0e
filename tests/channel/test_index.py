import hashlib

import pytest

from gpu_recipes.channel import index as channels
from gpu_recipes.errors import Error
from support.folders import snapshot
from support.packages import make_package
from support.truth import assert_channel_is_true


def test_a_published_file_is_never_replaced(tmp_path):
    channel = tmp_path / "channel"
    _, first = channels.publish([make_package(tmp_path, "other"), make_package(tmp_path)], channel)
    before = first.read_bytes()
    assert channels.publish([make_package(tmp_path, files={"a": b"new"})], channel) == []
    assert first.read_bytes() == before
    first.unlink()
    assert channels.publish([make_package(tmp_path, files={"a": b"new"})], channel) == [first]
    listed = channels.records(channel, "linux-64")
    assert set(listed) == {"other-1-0.conda", "demo-1-0.conda"}
    for name, record in listed.items():
        assert (
            record["sha256"]
            == hashlib.sha256((channel / "linux-64" / name).read_bytes()).hexdigest()
        )
    assert (channel / "noarch/repodata.json").exists()


def test_a_failed_publication_leaves_the_channel_as_it_was(tmp_path):
    channel = tmp_path / "channel"
    channels.publish([make_package(tmp_path)], channel)
    (channel / "linux-64/by-hand-1-0.conda").write_bytes(b"not a package")
    before = snapshot(channel)
    packages = [make_package(tmp_path, "second"), make_package(tmp_path, files={"a": b"new"})]
    with pytest.raises(Error, match=r"by-hand-1-0\.conda: is not a whole conda package"):
        channels.publish(packages, channel)
    assert snapshot(channel) == before


def test_files_added_or_removed_by_hand_and_another_indexers_are_followed(tmp_path):
    channel = tmp_path / "channel"
    channels.publish([make_package(tmp_path, "gone")], channel)
    (channel / "linux-64/gone-1-0.conda").unlink()
    make_package(channel, "added")
    (channel / "linux-64/repodata.json.zst").write_bytes(b"stale")
    channels.publish([make_package(tmp_path)], channel)
    assert assert_channel_is_true(channel) == {"added", "demo"}


def test_merge_files_packages_by_their_own_platform_and_keeps_the_first(cli, tmp_path):
    first = make_package(tmp_path / "parts/a").read_bytes()
    make_package(tmp_path / "parts/b", files={"a": b"again"})
    make_package(tmp_path, "win", subdir="win-64").rename(tmp_path / "parts/win-1-0.conda")
    assert len(cli("merge", "parts", "--json").json["added"]) == 2
    assert assert_channel_is_true(tmp_path / "channel") == {"demo", "win"}
    assert (tmp_path / "channel/linux-64/demo-1-0.conda").read_bytes() == first
    assert (tmp_path / "channel/win-64/win-1-0.conda").exists()
    assert cli("merge", "parts").out == "nothing new\n"
    (tmp_path / "parts/cut-1-0.conda").write_bytes(first[:-30])
    assert "not a whole conda package" in cli("merge", "parts", expect=1).err
