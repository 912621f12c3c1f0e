"""Sharing the cores out among packages, so that they are busy with one large or many small."""

import math
import shutil
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.formats import conda_writer
from gpu_recipes.formats.conda_writer import Compression
from gpu_recipes.util import workers


@dataclass(frozen=True)
class StagedPackage:
    """A package's folder, which is removed once it is packed."""

    folder: Path
    destination: Path
    size: int


def threads_for(size: int, total: int, cores: int) -> int:
    """A package's share of the cores, by its size, but no more than one for each zstd job."""
    return max(1, min(round(cores * size / (total or 1)), math.ceil(size / conda_writer.JOB_SIZE)))


class Compressors:
    def __init__(self, compression: Compression, pool: Executor) -> None:
        self._compression, self._pool = compression, pool
        self._waiting, self._started = deque[tuple[StagedPackage, int]](), list[Future[None]]()
        self._free, self._turn = threading.Semaphore(compression.cores), threading.Lock()

    def start(self, packages: Sequence[StagedPackage]) -> None:
        """The largest go first, so that the small ones fill the gaps at the end."""
        total = sum(package.size for package in packages)
        for package in sorted(packages, key=lambda package: -package.size):
            threads = threads_for(package.size, total, self._compression.cores)
            self._waiting.append((package, threads))
            self._started.append(self._pool.submit(self._write_next))

    def finish(self) -> None:
        workers.results(self._started)

    def _write_next(self) -> None:
        with self._turn:
            package, threads = self._waiting.popleft()
            for _ in range(threads):
                self._free.acquire()
        try:
            conda_writer.write(package.folder, package.destination, self._compression, threads)
            shutil.rmtree(package.folder)
        finally:
            self._free.release(threads)


@contextmanager
def compressors(compression: Compression) -> Iterator[Compressors]:
    """Leaving the block stops whatever has not been finished."""
    with workers.pool(compression.cores) as pool:
        yield Compressors(compression, pool)
