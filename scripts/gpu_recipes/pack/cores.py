"""Sharing the cores among all the work of one command."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gpu_recipes.formats.conda_writer import Compression
from gpu_recipes.util import workers
from gpu_recipes.util.workers import Rank


class Cores:
    """Compression takes as many as a package can use, and the other work takes what is left.

    zstd leaves its threads idle at the start and the end of each package. So if the command may
    use the whole machine anyway, one more task runs than there are cores, and fills those gaps.
    Of the tasks that wait, the one with the lowest rank goes first.
    """

    def __init__(self, compression: Compression) -> None:
        self._compression, self._changed = compression, threading.Condition()
        self._free = compression.jobs + (compression.jobs >= workers.available_cores())
        self._compressing = 0
        self._packages, self._others = list[Rank](), list[Rank]()

    @contextmanager
    def one(self, rank: int) -> Iterator[None]:
        """A core for any work but compression."""
        with self._changed:
            self._wait(self._others, (rank,), lambda: True)
            self._take(1, 0)
        try:
            yield
        finally:
            self._take(-1, 0)

    @contextmanager
    def for_compressing(self, rank: Rank, wanted: int) -> Iterator[int]:
        """Some of the cores that there is memory to compress on. Yields how many.

        zstd cannot take more threads later, so this waits for most of those that are `wanted`. It
        waits for other work to give up only one, since the rest would idle meanwhile.
        """
        cores = self._compression.cores
        with self._changed:
            self._wait(self._packages, rank, lambda: cores - self._compressing > wanted // 2)
            threads = min(wanted, cores - self._compressing)
            self._take(threads, threads)
        try:
            yield threads
        finally:
            self._take(-threads, -threads)

    def _wait(self, queue: list[Rank], rank: Rank, fits: Callable[[], bool]) -> None:
        workers.wait_in_line(self._changed, queue, rank, lambda: self._free >= 1 and fits())

    def _take(self, cores: int, compressing: int) -> None:
        with self._changed:
            self._free -= cores
            self._compressing += compressing
            self._changed.notify_all()
