"""The files of a channel that clients read: what `sign` covers, and `publish` copies."""

import bz2
import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import chain
from pathlib import Path

import zstandard

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import locks, patches, published, receipt, repodata, requests
from gpu_recipes.channel.bundle import CHECKSUMS, REQUIREMENTS, WHEELS
from gpu_recipes.channel.packages import Records, is_as_listed
from gpu_recipes.channel.repodata import BUNDLE, INDEX, Listing
from gpu_recipes.channel.requests import Requests
from gpu_recipes.check.signed_list import Signed, SignedList
from gpu_recipes.check.subject import Finding
from gpu_recipes.formats import config_yaml
from gpu_recipes.formats.conda_reader import SUFFIXES
from gpu_recipes.recipes.pins import FILE_NAME
from gpu_recipes.util import listing, workers
from gpu_recipes.util.errors import DataError, Error, first_lines, printable
from gpu_recipes.util.hashing import Digests, digests_of, sha256_of

_LOCKS = f"{locks.FOLDER}/[!.]*.lock"
_OF_OWNER = ("notices.json", _LOCKS)
_OF_CHANNEL = (requests.FILE, *_OF_OWNER)
_OF_BUNDLE = (BUNDLE, locks.OF_BUNDLE, CHECKSUMS, REQUIREMENTS, f"{WHEELS}/[!.]*")
_REMEDY = "`gpu-recipes index` makes the index agree with the files"


@dataclass(frozen=True)
class Served:
    channel: Path
    listings: Mapping[str, Listing]
    requests: Requests

    @cached_property
    def records(self) -> Records:
        return {Path(s, n): r for s in self.listings for n, r in self.listings[s].records.items()}

    @cached_property
    def on_disk(self) -> set[Path]:
        files = (file for index in self.listings.values() for file in listing.entries(index.folder))
        return {file.relative_to(self.channel) for file in files if file.name.endswith(SUFFIXES)}

    @cached_property
    def packages(self) -> list[Path]:
        """The listed ones, and those that are kept for old lock files."""
        return sorted(self.on_disk.intersection([*self.records, *self.requests.unlisted]))

    @cached_property
    def others(self) -> list[str]:
        """All but the packages, the page and the signature."""
        files = [file for like in (*_OF_CHANNEL, *_OF_BUNDLE) for file in self.channel.glob(like)]
        for folder in (index.folder for index in self.listings.values()):
            files += (*repodata.derived_lists(folder), folder / published.FILE)
            files.append(folder / patches.FILE)
        return sorted(f.relative_to(self.channel).as_posix() for f in files if f.is_file())

    @cached_property
    def hashes(self) -> dict[str, str]:
        """The sha256 of each of the `others`. A lock is hashed without the channel's address."""
        return {
            name: hashlib.sha256(locks.moved(file.read_bytes(), ".")).hexdigest()
            if file.parent.name == locks.FOLDER
            else sha256_of(file)
            for name in self.others
            for file in [self.channel / name]
        }

    def digests(self, paths: list[Path], jobs: int) -> dict[Path, Digests]:
        found = workers.run_all(lambda p: digests_of(self.channel / p), paths, jobs)
        return dict(zip(paths, found, strict=True))

    def disagreements(self, digests: Mapping[Path, Digests]) -> Iterator[Finding]:
        """Where the files, the index and the locks contradict each other."""
        for path in sorted(self.records.keys() - self.on_disk):
            yield _finding("missing", path, "the index lists it, and the file is gone")
        for path in (p for p in digests if not is_as_listed(digests[p], self.records.get(p, {}))):
            yield _finding("changed", path, "it has other bytes than the index lists")
        for path in sorted(self.on_disk - {*self.packages} - {*receipt.retired(self.channel)}):
            if not patches.read(self.listings[path.parts[0]]).removes(path.name):
                yield _finding("unlisted", path, "the index does not list this file")
        for subdir in self.listings:
            for name in _other_than_the_index(self.channel / subdir):
                yield _finding("record", Path(subdir, name), f"it is not a copy of {INDEX}")
        yield from self._of_locks(digests)

    def _of_locks(self, digests: Mapping[Path, Digests]) -> Iterator[Finding]:
        names = (name for name in self.others if name.endswith(".lock"))
        for name, lock in ((name, locks.read(self.channel / name)) for name in names):
            if not lock:
                yield _finding("record", Path(name), "it is no explicit list of packages")
            for package in (package for package in lock if not package.channel):
                path, known = package.path, digests.get(package.path)
                if path not in self.on_disk:
                    yield _finding("missing", Path(name), f"it names {path.name}, which is gone")
                elif known and package.digest not in ("", known.md5, known.sha256):
                    yield _finding("record", Path(name), f"it has another hash for {path.name}")

    def require_agreement(self, digests: Mapping[Path, Digests], doing: str) -> None:
        if lines := [f"  {f.path}: {f.detail}" for f in self.disagreements(digests)]:
            head = f"{self.channel} disagrees with itself, so nothing was {doing}:"
            raise Error("\n".join([head, *first_lines(lines, 10), _REMEDY]))

    def is_stale(self, signed: Signed) -> bool:
        """Whether anything changed since it was signed. Packages are covered by the index."""
        return bool(self.changes_since(signed.listed, {}))

    def changes_since(self, signed: SignedList, digests: Mapping[Path, Digests]) -> dict[str, str]:
        """Each path that is `new`, `changed` or `gone`. Of the packages, only `digests` count."""
        packages = {path.as_posix(): digests.get(path) for path in self.packages}
        then = {**signed.files, **{n: package.sha256 for n, package in signed.packages.items()}}
        now = self.hashes | {n: d.sha256 if d else then.get(n, "") for n, d in packages.items()}
        changes = {name: "changed" for name in then.keys() & now.keys() if then[name] != now[name]}
        changes |= dict.fromkeys(now.keys() - then.keys(), "new")
        # `publish` leaves out what only another indexer writes. Clients then read repodata.json.
        gone = (name for name in then.keys() - now.keys() if not repodata.is_foreign(name))
        return dict(sorted((changes | dict.fromkeys(gone, "gone")).items()))


def is_owners(name: str) -> bool:
    """Whether a path is that of a lock, the patches or the notices, which no index gives back."""
    return name.partition("/")[2] == patches.FILE or any(fnmatchcase(name, p) for p in _OF_OWNER)


def is_published(name: str) -> bool:
    """Whether `publish` copies a file of this path. Packages, the page and the signature aside."""
    is_own_list = repodata.is_list(name) and not repodata.is_foreign(name)
    is_made = name == requests.FILE or name.partition("/")[2] == published.FILE
    return is_own_list or is_made or is_owners(name)


def is_served(path: Path) -> bool:
    """Whether it is a channel or a bundle, and not a prefix."""
    folders = (folder for like in ("noarch", "[!.]*-*") for folder in path.glob(like))
    lists = (file for f in folders if os.access(f, os.X_OK) for file in repodata.derived_lists(f))
    if not any(chain(lists, path.glob(_LOCKS))):
        return False
    if (path / "conda-meta").exists() or config_yaml.paths_in(path):
        # Checked as either, the other part would pass unseen.
        raise Error(f"{path} holds both a channel and installed packages; move one of them out")
    return True


def read(folder: Path) -> Served:
    listings = {subdir: repodata.read(folder / subdir) for subdir in channels.every_subdir(folder)}
    for index in listings.values():
        for name in (name for name in index.records if not FILE_NAME.fullmatch(name)):
            raise DataError(index.folder / INDEX, f"lists {printable(name)}, which is no file name")
    return Served(folder, listings, requests.read(folder))


def _finding(kind: str, path: Path, detail: str) -> Finding:
    return Finding("", kind, printable(path.as_posix()), detail)


def _other_than_the_index(folder: Path) -> Iterator[str]:
    """The compressed copies that say something else. Clients prefer them to repodata.json."""
    for suffix, opener in ((".zst", zstandard.open), (".bz2", bz2.open)):
        if (copy := folder / f"{INDEX}{suffix}").exists():
            try:
                index = (folder / INDEX).read_bytes()
                with opener(copy, "rb") as file:
                    # Another indexer may have spaced the two differently.
                    data = file.read(2 * len(index) + 4096)
                is_same = data == index or json.loads(data) == json.loads(index)
            except (OSError, EOFError, ValueError, RecursionError, zstandard.ZstdError):
                is_same = False
            yield from () if is_same else [copy.name]
