"""What a channel lists, be it a folder or behind a URL."""

from collections.abc import Mapping
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import repodata
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.published import time_of
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.urls import Url


def records(channel: Url | Path, subdir: str, fetcher: Fetcher) -> Mapping[str, Record] | None:
    """One platform's records by file name, or None if it has no index."""
    if isinstance(channel, Path):
        is_there = (channel / subdir / repodata.INDEX).exists()
        return channels.records(channel, subdir) if is_there else None
    url = channel / f"{subdir}/{repodata.INDEX}"
    try:
        return repodata.parse(fetcher.for_conda().client().get(url).body, url).records
    except DownloadError as error:
        if error.status == 404:
            return None
        raise


def for_solving(channel: Url | Path, platform: str, fetcher: Fetcher) -> dict[Path, Record] | None:
    """The platform's and noarch's records by SUBDIR/FILE, or None if it is no channel."""
    found = {subdir: records(channel, subdir, fetcher) for subdir in (platform, "noarch")}
    if all(each is None for each in found.values()):
        return None
    return {Path(s, name): e for s, listed in found.items() for name, e in (listed or {}).items()}


def joined(*channels: Mapping[Path, Record]) -> dict[Path, Record]:
    """As `merge` would join them: a file keeps its first record, and takes its latest time."""
    found: dict[Path, Record] = {}
    for path, record in (item for channel in channels for item in channel.items()):
        if time_of(record) > time_of(found.setdefault(path, record)):
            found[path] = {**found[path], "timestamp": time_of(record)}
    return found
