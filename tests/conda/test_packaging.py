import hashlib
import random

import pytest
from conda_package_streaming.extract import extract

from gpu_recipes.conda import channel as channels
from gpu_recipes.conda.repack import Compression, repack
from gpu_recipes.errors import Error
from support.folders import snapshot
from support.packages import make_package
from support.truth import assert_channel_is_true

FILES = {"lib/b": random.Random(0).randbytes(1 << 20) * 70, "lib/a": b"a", "lib/" + "c" * 120: "a"}


def test_repacking_keeps_the_files_and_is_reproducible(tmp_path):
    results = []
    for jobs, files in ((1, FILES), (3, dict(reversed(FILES.items())))):
        source = make_package(tmp_path / "in", files=files, mtime=jobs)
        results.append(tmp_path / str(jobs) / source.name)
        repack(source, results[-1], Compression(fast=True, jobs=jobs, epoch=1234))
    assert results[0].read_bytes() == results[1].read_bytes()
    extract(results[0], tmp_path / "out")
    found = snapshot(tmp_path / "out")
    assert b'"timestamp": 1234000' in found.pop("info/index.json")
    assert found == FILES


def test_the_index_follows_a_replaced_package_and_keeps_the_others(tmp_path):
    channel = tmp_path / "channel"
    channels.publish([make_package(tmp_path, "other"), make_package(tmp_path)], channel)
    channels.publish([make_package(tmp_path, files={"a": b"new"})], channel)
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
