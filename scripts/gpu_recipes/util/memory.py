"""How much memory this process can count on: what is free, within its rlimits and cgroups."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

import psutil

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _LARGE_BLOCK = -1, -3, 5 << 20
_LIMIT_FILES = {"": ("memory.max", "memory.high"), "memory": ("memory.limit_in_bytes",)}
"""The files with a cgroup's limits, by controller: "" in cgroups 2, "memory" in cgroups 1."""


def usable(root: Path = Path("/")) -> int:
    """The bytes of memory that this process may still take. `root` holds /proc and /sys."""
    return min([psutil.virtual_memory().available, *_rlimits(), *_cgroup_limits(root)])


@cache
def return_large_blocks() -> None:
    """Have glibc give large blocks back once freed. It would keep 64 MB for each thread."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BLOCK)


def _rlimits() -> Iterator[int]:
    if sys.platform == "linux":
        for kind in (psutil.RLIMIT_AS, psutil.RLIMIT_DATA):
            if (limit := psutil.Process().rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                yield limit // 2  # These count address space, and much of that is never touched.


def _cgroup_limits(root: Path) -> Iterator[int]:
    """The memory limits of this process's cgroup and of each cgroup above it.

    Slurm sets its limit on a parent of the process's cgroup, and a container sees only the top one.
    """
    membership = root / "proc/self/cgroup"
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controller, path = line.split(":", 2)
        innermost = PurePosixPath(path.lstrip("/"))
        for group in (innermost, *innermost.parents):
            for name in _LIMIT_FILES.get(controller, ()):
                with suppress(OSError, ValueError):  # A group with no limit has "max".
                    yield int((root / "sys/fs/cgroup" / controller / group / name).read_text())
