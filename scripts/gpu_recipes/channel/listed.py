"""What a channel's index and channel.yaml say, whether the channel is a folder or a URL."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import repodata, requests, transaction
from gpu_recipes.channel.contents import Contents, adopting, of_folder
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.published import time_of
from gpu_recipes.channel.requests import Requests
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.urls import Url


def records(channel: Url | Path, subdir: str, fetcher: Fetcher) -> Mapping[str, Record] | None:
    """One platform's records by file name, or None if it has no index."""
    if isinstance(channel, Path):
        is_there = (channel / subdir / repodata.INDEX).exists()
        return channels.records(channel, subdir) if is_there else None
    body = read(channel, name := f"{subdir}/{repodata.INDEX}", fetcher)
    return None if body is None else repodata.parse(body, channel / name).records


def read(channel: Url, name: str, fetcher: Fetcher) -> bytes | None:
    """None if there is no such file."""
    client = fetcher.for_conda().client()
    try:
        return client.get(channel / name).body
    except DownloadError as error:
        # An object store says 403 of a missing file, unless the user may list the bucket.
        is_hidden = error.status == 403 and client.answers(channel / f"noarch/{repodata.INDEX}")
        if error.status == 404 or is_hidden:
            return None
        raise


def recorded(channel: Url | Path, fetcher: Fetcher) -> Requests:
    """The requests, as channel.yaml has them."""
    if isinstance(channel, Path):
        transaction.finish_interrupted(channel)
        return requests.read(channel)
    body = read(channel, requests.FILE, fetcher)
    return requests.NONE if body is None else requests.parse(body, str(channel / requests.FILE))


def held(channel: Url | Path, fetcher: Fetcher) -> Contents | None:
    """All that it lists, with no look at the packages' files. None if it is no channel."""
    if isinstance(channel, Url):
        listed = _of_subdirs(channel, channels.SUBDIRS, fetcher)
        if listed is None:
            return None
        return Contents(listed, adopting(recorded(channel, fetcher), listed, listed).only(listed))
    if not channel.exists():
        return None
    with transaction.reading(channel):
        listed = _of_subdirs(channel, channels.every_subdir(channel), fetcher)
        return None if listed is None else of_folder(channel, requests.read(channel), listed)


def for_solving(channel: Url | Path, platform: str, fetcher: Fetcher) -> dict[Path, Record] | None:
    """The platform's and noarch's records by SUBDIR/FILE, or None if it is no channel."""
    return _of_subdirs(channel, (platform, "noarch"), fetcher)


def _of_subdirs(
    channel: Url | Path, subdirs: Iterable[str], fetcher: Fetcher
) -> dict[Path, Record] | None:
    indexes = {subdir: records(channel, subdir, fetcher) for subdir in subdirs}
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
