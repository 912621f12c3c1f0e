"""Gathering packages and requests from other folders, such as CI's artifacts, into one channel."""

import filecmp
import logging
import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import count
from logging import INFO, WARNING
from pathlib import Path

from gpu_recipes.channel import (
    contents,
    locks,
    packages,
    patches,
    published,
    receipt,
    repodata,
    requests,
    transaction,
)
from gpu_recipes.channel import index as channels
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.incoming import Incoming
from gpu_recipes.channel.packages import Info, Record
from gpu_recipes.channel.proposal import Proposal
from gpu_recipes.channel.publish import history
from gpu_recipes.channel.published import time_of
from gpu_recipes.channel.requests import EnvironmentRequest, Key, Requests
from gpu_recipes.util import disk, listing
from gpu_recipes.util.errors import BlobError, Error, UsageError, first_few
from gpu_recipes.util.hashing import digests_of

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

    def planned(self, file: Path, record: Record) -> Record:
        """The record that the file will have, given the one inside it."""
        record = self.listed(file) or record
        entry = published.entry_of(self._entries, file.name, record)
        return record | published.dates(record, entry, published.modified(file), published.now())

    def copy(self, file: Path, destination: Path) -> Info:
        """Copy and check a package. A hard link is quicker, but would change with the source."""
        digests = digests_of(shutil.copyfile(file, destination))
        listed = self.listed(file)
        os.utime(destination, (published.modified(file) / 1000,) * 2)
        if not packages.is_as_listed(digests, listed):
            raise BlobError(str(file), "has other bytes than its own channel's index lists")
        try:
            described = packages.describe(destination, digests)
        except BlobError as error:
            raise BlobError(str(file), error.problem) from error
        record = self.planned(file, described.record) | vars(digests)
        packages.require_own_name(file, record)
        entry = published.entry_of(self._entries, file.name, record)
        return Info(record, described.exports, entry.tested)


class Merge:
    """The packages and requests below some folders.

    A file name always means the same bytes, so of several copies the first is kept.
    """

    def __init__(self, folders: Sequence[Path], channel: Path) -> None:
        self._channel, self._source_in = channel, cache(_Source)
        self._files = defaultdict[Path, list[Path]](list)
        """By SUBDIR/FILE: each copy that was found."""
        self._say = cache(log.log)
        self.records: dict[Path, Record] = {}
        for folder in filter(channels.is_channel, folders):
            transaction.finish_interrupted(folder)
        with _adding_nothing():
            files = [
                file for folder in folders for file in _packages_below(folder, self._source_in)
            ]
            roots = dict.fromkeys([*folders, *(file.parent.parent for file in files)])
            self._requests = {r: requests.read(r) for r in roots if _has_platforms(r)}
            if not (files or any(listed.environments for listed in self._requests.values())):
                raise UsageError(f"there is no .conda package in {', '.join(map(str, folders))}")
            for file in self._still_listed(files):
                record = _own_record(file)
                self._files[path := Path(record["subdir"], file.name)].append(file)
                self.records.setdefault(path, self._source_in(file.parent).planned(file, record))

    @property
    def roots(self) -> list[Path]:
        """The folders that are laid out as channels."""
        return [*self._requests]

    def _still_listed(self, files: Sequence[Path]) -> list[Path]:
        removed = {root / path for root in self._requests for path in self._requests[root].unlisted}
        removed |= {root / path for root in self._requests for path in receipt.retired(root)}
        removed |= {
            file for file in files if self._source_in(file.parent).patches.removes(file.name)
        }
        if names := sorted(file.name for file in files if file in removed):
            log.info("left out, since their own channel has removed them: %s", first_few(names))
        return [file for file in files if file not in removed]

    def propose(self, held: Contents) -> Proposal:
        removed = {
            path
            for path in self.records.keys() - held.records.keys()
            if held.patches[path.parts[0]].removes(path.name)
        }
        if names := first_few(sorted(path.name for path in removed)):
            self._say(INFO, "left out, since the channel's owner has removed them: %s", names)
        taken = {path: record for path, record in self.records.items() if path not in removed}
        on_disk = held.files
        for path in taken:
            self._warn_of_other_bytes(path, path in on_disk)
        after = held.with_packages(taken, 0).redated({path: self._time(path) for path in taken})
        found, renewed = set[Path](), dict[Key, set[Path]]()
        for root, theirs in self._requests.items():
            there = {path for path in taken if root / path in self._files[path]}
            found |= there.intersection([*theirs.wanted_by, *theirs.unused])
            after, keys = self._with_requests(after, theirs.only(there), root)
            renewed |= dict.fromkeys(keys, there)
        adopted = contents.adopting(requests.NONE, after.records, [*sorted(taken.keys() - found)])
        merged = after.requests.having_builds(adopted.builds).only(after.records)
        after = replace(after, requests=merged)
        return Proposal(after, [self], renewed=renewed, merged_with=renewed)

    def _time(self, path: Path) -> int:
        """The latest date that any of the folders lists it with."""
        return max(time_of(self._source_in(file.parent).listed(file)) for file in self._files[path])

    def _warn_of_other_bytes(self, path: Path, is_held: bool) -> None:
        first, *others = [self._channel / path] * is_held + self._files[path]
        for other in (other for other in others if not filecmp.cmp(first, other, shallow=False)):
            self._say(WARNING, "warning: %s has other bytes than %s, which is kept", other, first)

    def _with_requests(
        self, held: Contents, theirs: Requests, root: Path
    ) -> tuple[Contents, list[Key]]:
        """Add a channel's requests. Also returns the environments that are new, or have a new lock.

        A new lock replaces the request, as building it again here would.
        """
        merged, new_locks = held.requests.having_builds(theirs.builds), {}
        had = _had_of(root, self._channel)
        for given in theirs.environments:
            request = given.moved(root, self._channel)
            lock = locks.read(root / locks.path_of(given)) or locks.read(root / locks.OF_BUNDLE)
            # The side that changed it since the last publish or merge wins.
            if had is not None and (ours := merged.environment(request.key)):
                is_other = ours.definition != request.definition
                is_old = history.environment_key(given) in had
                if is_old and (is_other or history.lock_key(lock) in had):
                    continue
                if is_other and history.environment_key(ours) in had:
                    self._say(INFO, "the published %s has changed, and replaces yours", ours.name)
                elif is_other:
                    # Both changed it. Clients know the published one by name, so ours is renamed.
                    moved = self._with_free_name(ours, merged.having(request), "yours")
                    merged, new_locks[moved.key] = merged.having(moved), held.locks[ours.key]
                merged = merged.without(ours) if is_other else merged
            request = self._with_free_name(request, merged, "this one")
            ours = merged.environment(request.key)
            if ours and (not lock or locks.are_alike(lock, held.locks.get(ours.key, ()))):
                request = ours.also_wanting(sorted({*request.wanted} - {*ours.wanted}))
            else:
                mends = dict.fromkeys([*(ours.mends if ours else ()), *request.mends])
                request, new_locks[request.key] = replace(request, mends=(*mends,)), lock
            merged = merged.having(request)
        merged = replace(merged, copies={**theirs.copies, **merged.copies})
        return replace(held, requests=merged, locks={**held.locks, **new_locks}), [*new_locks]

    def _with_free_name(
        self, request: EnvironmentRequest, held: Requests, called: str
    ) -> EnvironmentRequest:
        """Two groups may have used one name, and neither's environment may be lost."""
        renamed, numbers = request, count(2)
        while (ours := held.environment(renamed.key)) and ours.definition != request.definition:
            renamed = replace(request, name=f"{request.name[:90]}-{next(numbers)}")
        if renamed.name != request.name and not ours:
            self._say(
                WARNING,
                f"warning: there is another environment called {request.name}, so {called} "
                f"is recorded as {renamed.name}. `remove --for` forgets either",
            )
        return renamed

    def supply(self, held: Contents, wanted: Collection[Path], incoming: Incoming) -> None:
        files = {
            path: self._files[path][0] for path in wanted if path not in held.requests.unlisted
        }
        size = sum(file.stat().st_size for file in files.values())
        disk.require_space(self._channel, size, "merging")
        with _adding_nothing():
            for path in wanted:
                if file := files.get(path):
                    info = self._source_in(file.parent).copy(file, place := incoming.place(path))
                    dated = info.record | {"timestamp": max(time_of(info.record), self._time(path))}
                    incoming.add(path, place, replace(info, record=dated))
                else:
                    incoming.list_again(path, self.records[path])


@contextmanager
def _adding_nothing() -> Iterator[None]:
    try:
        yield
    except BlobError as error:
        raise Error(f"{error}. Nothing was added. Replace that file, or move it away.") from error


def _had_of(root: Path, channel: Path) -> Collection[str] | None:
    """The keys that `root` had at the last publish or merge. None if it is no published channel."""
    return {*history.read(channel, found.id).had} if (found := receipt.read(root)) else None


def _has_platforms(folder: Path) -> bool:
    return any((folder / subdir).is_dir() for subdir in channels.SUBDIRS)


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


def _own_record(package: Path) -> Record:
    packages.require_own_name(package, record := packages.info(package).record)
    if (subdir := record.get("subdir")) not in channels.SUBDIRS:
        raise BlobError(str(package), f"is for {subdir!r}, which is not one of our platforms")
    return record
