"""How much memory this process can count on: what is free, within its rlimits and cgroups."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

_LIMIT_FILES = {"": ("memory.max", "memory.high"), "memory": ("memory.limit_in_bytes",)}
"""By controller, for cgroups 2 and 1."""


def usable(root: Path = Path("/")) -> int:
    return min([psutil.virtual_memory().available, *_own_limits(), *_group_limits(root)])


def _own_limits() -> Iterator[int]:
    if sys.platform == "linux":
        for kind in (psutil.RLIMIT_AS, psutil.RLIMIT_DATA):
            if (limit := psutil.Process().rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                yield limit // 2  # These count address space, and much of that is never touched.


def _group_limits(root: Path) -> Iterator[int]:
    """Slurm limits a group above the process's own, and a container sees only the top one."""
    listing = root / "proc/self/cgroup"
    for line in listing.read_text().splitlines() if listing.exists() else ():
        _, controller, path = line.split(":", 2)
        own = PurePosixPath(path.lstrip("/"))
        for group in (own, *own.parents):
            for name in _LIMIT_FILES.get(controller, ()):
                with suppress(OSError, ValueError):  # A group with no limit has "max".
                    yield int((root / "sys/fs/cgroup" / controller / group / name).read_text())
