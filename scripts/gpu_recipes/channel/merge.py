"""Gathering packages from other folders, such as CI's artifacts, into one channel."""

import filecmp
import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from gpu_recipes import disk
from gpu_recipes.channel import index as channels
from gpu_recipes.channel import packages, patches, repodata
from gpu_recipes.channel.repodata import Listing
from gpu_recipes.errors import BlobError, Error, UsageError, first_few
from gpu_recipes.hashing import Hasher

log = logging.getLogger(__name__)


def merge(folders: Sequence[Path], channel: Path) -> list[Path]:
    """Returns what was added. A file name stands for one payload, so the first copy is kept."""
    try:
        return _merge(folders, channel)
    except BlobError as error:
        raise Error(f"{error}. Nothing was added. Replace that file, or move it away.") from error


def _merge(folders: Sequence[Path], channel: Path) -> list[Path]:
    listing_of = cache(repodata.read)
    found = _sources(folders, channel, listing_of)
    surveys = channels.refresh(channel)
    new, removed = dict[Path, Path](), list[str]()
    for place, source in found:
        survey = surveys[place.parent.name]
        first = place if place.name in survey.records else new.get(place)
        if first and not filecmp.cmp(first, source, shallow=False):
            log.warning("warning: %s has other bytes than %s, which is kept", source, first)
        elif not first and survey.patches.withhold(place.name):
            removed.append(place.name)
        elif not first:
            new[place] = source
    if removed:
        log.info("left out, since the channel's owner has removed them: %s", first_few(removed))
    channels.require_room(surveys, new)
    if not new and channels.is_channel(channel):
        return []
    disk.require_space(channel, sum(path.stat().st_size for path in new.values()), "merging")
    with disk.scratch(channel, ".incoming-") as scratch:
        copies = {scratch / place.relative_to(channel): source for place, source in new.items()}
        described = {to: _copy(each, to, listing_of(each.parent)) for to, each in copies.items()}
        return channels.publish(described, channel)


def _copy(source: Path, copy: Path, listing: Listing) -> packages.Info:
    """Copy and check a package. A hard link would be quicker, but would change with the source."""
    copy.parent.mkdir(exist_ok=True)
    digests = Hasher().read(shutil.copyfile(source, copy)).digests()
    if not packages.is_as_listed(digests, listing.records.get(source.name, {})):
        raise BlobError(str(source), "has other bytes than its own channel's index lists")
    try:
        return packages.describe(copy, digests)
    except BlobError as error:
        raise BlobError(str(source), error.problem) from error


def _sources(
    folders: Sequence[Path], channel: Path, listing_of: Callable[[Path], Listing]
) -> list[tuple[Path, Path]]:
    """Each package's place in the channel, and where it is."""
    found = [path for folder in folders for path in _below(folder, "*.conda")]
    if older := [path.name for folder in folders for path in _below(folder, "*.tar.bz2")]:
        log.warning("warning: only .conda files are merged, and not %s", first_few(older))
    if not found:
        raise UsageError(f"there is no .conda package in {', '.join(map(str, folders))}")
    patches_of = cache(lambda folder: patches.of(listing_of(folder)))
    removed = [path for path in found if patches_of(path.parent).withhold(path.name)]
    if names := [path.name for path in removed]:
        log.info("left out, since their own channel has removed them: %s", first_few(names))
    return [(channel / _subdir(path) / path.name, path) for path in found if path not in removed]


def _below(folder: Path, pattern: str) -> Iterator[Path]:
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder")
    for path in sorted(folder.rglob(pattern)):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not (is_hidden or path.is_dir()):
            yield path


def _subdir(package: Path) -> str:
    packages.require_own_name(package, record := packages.info(package).record)
    if (subdir := record.get("subdir")) not in channels.SUBDIRS:
        raise BlobError(str(package), f"is for {subdir!r}, which is not one of our platforms")
    return str(subdir)
