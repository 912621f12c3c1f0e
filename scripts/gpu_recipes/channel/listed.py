"""The records in a channel's index, whether the channel is a folder or a URL."""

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
    indexes = {subdir: records(channel, subdir, fetcher) for subdir in (platform, "noarch")}
    if all(index is None for index in indexes.values()):
        return None
    return {
        Path(subdir, name): record
        for subdir, index in indexes.items()
        for name, record in (index or {}).items()
    }


def joined(*channels: Mapping[Path, Record]) -> dict[Path, Record]:
    """Several channels' records, joined as `merge` would join them.

    A file that is in several keeps the first one's record, with the latest of their timestamps.
    """
    merged: dict[Path, Record] = {}
    for path, record in (item for channel in channels for item in channel.items()):
        if time_of(record) > time_of(merged.setdefault(path, record)):
            merged[path] = {**merged[path], "timestamp": time_of(record)}
    return merged
