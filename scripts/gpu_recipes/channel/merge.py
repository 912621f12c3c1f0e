"""Gathering packages from other folders, such as CI's artifacts, into one channel."""

import filecmp
import logging
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import packages, patches, published, ranking, repodata
from gpu_recipes.channel.packages import Info, Record
from gpu_recipes.util import disk, listing
from gpu_recipes.util.errors import BlobError, Error, UsageError, first_few
from gpu_recipes.util.hashing import Hasher

log = logging.getLogger(__name__)


class _Source:
    """A folder with packages, which may be one platform of a channel."""

    def __init__(self, folder: Path) -> None:
        self.listing = repodata.read(folder)
        self.patches = patches.read(self.listing)
        self._entries = published.read(folder)

    def listed(self, file: Path) -> Record:
        """The record in its own index, with its corrections and dates. Empty if it has none."""
        record = self.listing.records.get(file.name, {})
        entry = published.entry_of(self._entries, file.name, record)
        dates = published.lacking_dates(record, entry, file) if record else {}
        return packages.without_address(record | dates)

    def copy(self, file: Path, to: Path) -> Info:
        """Copy and check a package. A hard link would be quicker, but would change with it."""
        to.parent.mkdir(exist_ok=True)
        digests, listed = Hasher().read(shutil.copyfile(file, to)).digests(), self.listed(file)
        os.utime(to, (published.modified(file) / 1000,) * 2)
        if not packages.is_as_listed(digests, listed):
            raise BlobError(str(file), "has other bytes than its own channel's index lists")
        try:
            own = packages.describe(to, digests)
        except BlobError as error:
            raise BlobError(str(file), error.problem) from error
        record = (listed or own.record) | vars(digests)
        packages.require_own_name(file, record)
        entry = published.entry_of(self._entries, file.name, record)
        dates = published.dates(record, entry, published.modified(file), published.now())
        return Info(record | dates, own.exports, entry.tested)


def merge(folders: Sequence[Path], channel: Path) -> list[Path]:
    """Returns what was added. A file name stands for one payload, so the first copy is kept."""
    try:
        return _merge(folders, channel)
    except BlobError as error:
        raise Error(f"{error}. Nothing was added. Replace that file, or move it away.") from error


def _merge(folders: Sequence[Path], channel: Path) -> list[Path]:
    source_in = cache(_Source)
    found = _packages(folders, channel, source_in)
    surveys = channels.refresh(channel)
    new, removed, times = dict[Path, Path](), list[str](), dict[Path, int]()
    for place, source in found:
        survey = surveys[place.parent.name]
        first = place if place.name in survey.records else new.get(place)
        if first:
            time = published.time_of(source_in(source.parent).listed(source))
            times[place] = max(times.get(place, 0), time)
        if first and not filecmp.cmp(first, source, shallow=False):
            log.warning("warning: %s has other bytes than %s, which is kept", source, first)
        elif not first and survey.patches.withhold(place.name):
            removed.append(place.name)
        elif not first:
            new[place] = source
    if removed:
        log.info("left out, since the channel's owner has removed them: %s", first_few(removed))
    channels.require_room(surveys, new)
    if not (new or ranking.later_times(surveys, times)) and channels.is_channel(channel):
        return []
    disk.require_space(channel, sum(path.stat().st_size for path in new.values()), "merging")
    with disk.scratch(channel, channels.INCOMING) as scratch:
        copies = {scratch / place.relative_to(channel): source for place, source in new.items()}
        described = {to: source_in(each.parent).copy(each, to) for to, each in copies.items()}
        return channels.publish(
            described, channel, lambda now: ranking.redate(now, ranking.later_times(now, times))
        )


def _packages(
    folders: Sequence[Path], channel: Path, source_in: Callable[[Path], _Source]
) -> list[tuple[Path, Path]]:
    """Each package's place in the channel, and where it is."""
    found = [path for folder in folders for path in _below(folder, source_in)]
    if not found:
        raise UsageError(f"there is no .conda package in {', '.join(map(str, folders))}")
    removed = {path for path in found if source_in(path.parent).patches.withhold(path.name)}
    if names := sorted(path.name for path in removed):
        log.info("left out, since their own channel has removed them: %s", first_few(names))
    return [(channel / _subdir(path) / path.name, path) for path in found if path not in removed]


def _below(folder: Path, source_in: Callable[[Path], _Source]) -> Iterator[Path]:
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder")
    for path in listing.files_below(folder, True, listing.visible):
        if not path.exists():
            raise BlobError(str(path), "is a link that leads nowhere, so packages may be missing")
        if path.name.endswith(".conda"):
            yield path
        elif path.name.endswith(".tar.bz2"):
            if source_in(path.parent).listed(path):
                yield path
            else:
                log.warning("warning: left out %s: no index says that it is a package", path)


def _subdir(package: Path) -> str:
    packages.require_own_name(package, record := packages.info(package).record)
    if (subdir := record.get("subdir")) not in channels.SUBDIRS:
        raise BlobError(str(package), f"is for {subdir!r}, which is not one of our platforms")
    return str(subdir)
