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
        """The file's record in this folder's index, with its patches and dates, or else {}."""
        record = self.listing.records.get(file.name, {})
        entry = published.entry_of(self._entries, file.name, record)
        dates = published.lacking_dates(record, entry, file) if record else {}
        return packages.without_address(record | dates)

    def copy(self, file: Path, destination: Path) -> Info:
        """Copy and check a package. A hard link is quicker, but would change with the source."""
        destination.parent.mkdir(exist_ok=True)
        digests = Hasher().read(shutil.copyfile(file, destination)).digests()
        listed = self.listed(file)
        os.utime(destination, (published.modified(file) / 1000,) * 2)
        if not packages.is_as_listed(digests, listed):
            raise BlobError(str(file), "has other bytes than its own channel's index lists")
        try:
            described = packages.describe(destination, digests)
        except BlobError as error:
            raise BlobError(str(file), error.problem) from error
        record = (listed or described.record) | vars(digests)
        packages.require_own_name(file, record)
        entry = published.entry_of(self._entries, file.name, record)
        dates = published.dates(record, entry, published.modified(file), published.now())
        return Info(record | dates, described.exports, entry.tested)


def merge(folders: Sequence[Path], channel: Path) -> list[Path]:
    """Copy the folders' packages into the channel, and return those that were added.

    A file name always means the same bytes, so of several copies the first is kept.
    """
    try:
        return _merge(folders, channel)
    except BlobError as error:
        raise Error(f"{error}. Nothing was added. Replace that file, or move it away.") from error


def _merge(folders: Sequence[Path], channel: Path) -> list[Path]:
    source_in = cache(_Source)
    candidates = _packages(folders, channel, source_in)
    surveys = channels.refresh(channel)
    new, removed, times = dict[Path, Path](), list[str](), dict[Path, int]()
    for destination, source in candidates:
        survey = surveys[destination.parent.name]
        first = destination if destination.name in survey.records else new.get(destination)
        if first:
            time = published.time_of(source_in(source.parent).listed(source))
            times[destination] = max(times.get(destination, 0), time)
        if first and not filecmp.cmp(first, source, shallow=False):
            log.warning("warning: %s has other bytes than %s, which is kept", source, first)
        elif not first and survey.patches.removes(destination.name):
            removed.append(destination.name)
        elif not first:
            new[destination] = source
    if removed:
        log.info("left out, since the channel's owner has removed them: %s", first_few(removed))
    channels.require_addable(surveys, new)
    if not (new or ranking.later_times(surveys, times)) and channels.is_channel(channel):
        return []
    disk.require_space(channel, sum(path.stat().st_size for path in new.values()), "merging")

    def redate(current: channels.Surveys) -> None:
        ranking.redate(current, ranking.later_times(current, times))

    with disk.scratch(channel, channels.INCOMING) as scratch:
        copies = {
            scratch / destination.relative_to(channel): source
            for destination, source in new.items()
        }
        described = {
            copy: source_in(source.parent).copy(source, copy) for copy, source in copies.items()
        }
        return channels.publish(described, channel, redate)


def _packages(
    folders: Sequence[Path], channel: Path, source_in: Callable[[Path], _Source]
) -> list[tuple[Path, Path]]:
    """For each package in the folders, its path in the channel and its present path."""
    paths = [path for folder in folders for path in _packages_below(folder, source_in)]
    if not paths:
        raise UsageError(f"there is no .conda package in {', '.join(map(str, folders))}")
    removed = {path for path in paths if source_in(path.parent).patches.removes(path.name)}
    if names := sorted(path.name for path in removed):
        log.info("left out, since their own channel has removed them: %s", first_few(names))
    return [(channel / _subdir(path) / path.name, path) for path in paths if path not in removed]


def _packages_below(folder: Path, source_in: Callable[[Path], _Source]) -> Iterator[Path]:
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
