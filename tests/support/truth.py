"""What must hold of a cache and a channel at every moment."""

import zipfile

from gpu_recipes.channel.index import parse_index
from gpu_recipes.hashing import sha256_of


def assert_cache_is_true(cache):
    for path in cache.glob("v1/blobs/*"):
        assert sha256_of(path) == path.name


def assert_channel_is_true(channel):
    """Returns the names that it lists."""
    for path in channel.glob("[!.]*/*.conda"):
        assert zipfile.ZipFile(path).testzip() is None
    names = set()
    for path in channel.glob("[!.]*/repodata.json*"):
        for name, record in parse_index(path.read_bytes()).items():
            assert sha256_of(path.with_name(name)) == record["sha256"]
            names.add(record["name"])
    return names
