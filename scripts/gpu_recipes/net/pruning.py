"""The size of the cache, and pruning it beside running builds."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import Timeout

from gpu_recipes.net.cache import Cache
from gpu_recipes.util import disk, listing

log = logging.getLogger(__name__)

_PRUNED_BY_AGE = ("blobs", "partial", "lists", "logs", "builds")
_PROGRAMS = ("tools", "conda")
"""Never pruned by age, since programs that were linked through `doctor verbs` refer to them."""


@dataclass(frozen=True)
class Pruned:
    freed: int
    removed: int
    in_use: int


def sizes(cache: Cache) -> dict[str, int]:
    seen: set[int] = set()
    return {
        name: sum(_size(folder, seen) for folder in listing.entries(cache.root, f"{name}*"))
        for name in (*_PRUNED_BY_AGE, *_PROGRAMS, "work")
    }


def prune(cache: Cache, days: float, everything: bool) -> Pruned:
    """Remove the entries that were last used `days` ago or more, or `everything` not in use.

    Builds wait while the leases are frozen, so entries are only renamed then, and deleted after.
    """
    if not cache.root.is_dir():
        return Pruned(0, 0, 0)
    before, removed, in_use = sum(sizes(cache).values()), 0, 0
    cache.sweep()
    with disk.scratch(cache.work, "prune-") as trash, cache.leases.frozen() as used:
        for entry in _candidates(cache, time.time() - days * 86400, everything):
            if entry in used or not _move_if_free(cache, entry, trash / str(removed)):
                in_use += 1
            else:
                removed += 1
    return Pruned(max(0, before - sum(sizes(cache).values())), removed, in_use)


def _candidates(cache: Cache, cutoff: float, everything: bool) -> Iterator[Path]:
    for name in (*_PRUNED_BY_AGE, *(map(cache.user_folder, _PROGRAMS) if everything else ())):
        for entry in listing.entries(cache.root / name):
            with suppress(FileNotFoundError):
                kept = entry.suffix in (".lock", ".tmp")
                if not kept and (everything or entry.stat().st_mtime <= cutoff):
                    yield entry


def _move_if_free(cache: Cache, entry: Path, destination: Path) -> bool:
    if entry.parent != cache.partials:
        os.replace(entry, destination)
        return True
    with suppress(Timeout, FileNotFoundError), disk.lock_file(cache.lock_of(entry), timeout=0):
        os.replace(entry, destination)
        return True
    return False


def _size(folder: Path, seen: set[int]) -> int:
    """The folder's bytes. `seen` has the inodes counted so far, since conda makes hard links."""
    total = 0
    for parent, _, names in os.walk(folder, onerror=_report_uncounted):
        for name in names:
            with suppress(FileNotFoundError):
                status = os.lstat(os.path.join(parent, name))
                total += 0 if status.st_ino in seen else status.st_size
                seen.add(status.st_ino)
    return total


def _report_uncounted(error: OSError) -> None:
    if isinstance(error, PermissionError):
        log.info("not counted, since it may not be read: %s", error.filename)
