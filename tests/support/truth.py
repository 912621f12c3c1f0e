"""What must hold of a cache and a channel at every moment."""

import bz2
import hashlib
import json
import zipfile

import zstandard

from gpu_recipes.channel import locks, requests
from gpu_recipes.util.hashing import sha256_of
from support.packages import info


def assert_cache_is_true(cache):
    for path in cache.glob("v1/blobs/*"):
        assert sha256_of(path) == path.name


def listed_in(path):
    """The entries of one index file, however it is compressed."""
    unpack = {".zst": zstandard.decompress, ".bz2": bz2.decompress}.get(path.suffix, bytes)
    document = json.loads(unpack(path.read_bytes()))
    return document["packages"] | document["packages.conda"]


def assert_channel_is_true(channel):
    """No file that a client may ask for has a false entry. Returns the names that it lists."""
    for path in channel.glob("[!.]*/[!.]*.conda"):
        assert zipfile.ZipFile(path).testzip() is None
    names = set()
    for path in channel.glob("[!.]*/*repodata.json*"):
        for name, record in listed_in(path).items():
            assert sha256_of(path.with_name(name)) == record["sha256"]
            names.add(record["name"])
    for path in channel.glob("[!.]*/run_exports.json*"):
        for name, entry in listed_in(path).items():
            assert entry["run_exports"] == (info(path.with_name(name), "run_exports") or {})
    return names


def assert_no_client_meets_a_missing_file(channel):
    """Of a published channel, at any moment."""
    assert_channel_is_true(channel)
    for lock in channel.glob("locks/[!.]*.lock"):
        assert all((channel / path).exists() for path in locks.ours_in(locks.read(lock)))


def assert_channel_is_complete(channel):
    """Each of them lists the same packages. Returns those, by their paths in the channel."""
    assert_channel_is_true(channel)
    found = set()
    for index in channel.glob("[!.]*/repodata.json"):
        for name in ("repodata.json.zst", "run_exports.json", "run_exports.json.zst"):
            assert listed_in(index.with_name(name)).keys() == listed_in(index).keys()
        found |= {f"{index.parent.name}/{name}" for name in listed_in(index)}
    return found


def assert_channel_agrees(channel, kept_locks=()):
    """The files, the index, channel.yaml and the locks tell one story. Returns the packages."""
    listed, recorded = assert_channel_is_complete(channel), requests.read(channel)
    on_disk = {f"{path.parent.name}/{path.name}" for path in channel.glob("[!.]*/*.conda")}
    assert on_disk == listed | {*map(str, recorded.unlisted)}
    assert listed == {*map(str, [*recorded.wanted_by, *recorded.unused])}
    assert not (channel / ".journal.json").exists()
    by_lock = {f"{each.name}-{each.platform}.lock": each for each in recorded.environments}
    forgotten = {*kept_locks} - by_lock.keys()
    assert {path.name for path in channel.glob("locks/*")} - forgotten == by_lock.keys()
    for name, request in by_lock.items():
        for line in (channel / "locks" / name).read_text().splitlines():
            if line.startswith(f"{channel.as_uri()}/"):
                path, _, md5 = line.removeprefix(f"{channel.as_uri()}/").partition("#")
                assert path in map(str, request.wanted)
                assert hashlib.md5((channel / path).read_bytes()).hexdigest() == md5
    return listed
