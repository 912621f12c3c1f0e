"""Timing one command, with the peak memory of all its processes and the disk that it takes."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from support.real import ROOT, run

OURS = (sys.executable, ROOT / "scripts/gpu-recipes")
RELEASE = ("cudatoolkit", "--version", "11.8.0")
_SECONDS_BETWEEN_SAMPLES = 0.2


@dataclass(frozen=True)
class Row:
    work: str
    way: str
    wall_s: float
    cpu_s: float
    memory_mb: float
    disk_mb: float
    size_mb: float

    @property
    def s_per_mb(self) -> float:
        return self.wall_s / self.size_mb


Benchmark = Callable[[Path], Iterator[Row]]


def checkout_of(commit: str, folder: Path) -> Path:
    run("git", "clone", ROOT, folder / commit)
    run("git", "checkout", commit, cwd=folder / commit)
    return folder / commit


def measure(
    work: str,
    ways: Mapping[str, Sequence[object]],
    folder: Path,
    output: Path | None = None,
    repeat: int = 1,
    env: Mapping[str, object] | None = None,
    before: Callable[[], object] = lambda: None,
) -> list[Row]:
    """Each way's run with the median wall time. The ways take turns, so a slow spell hits all.

    Before each run, `output` is emptied and `before` is called. After it, `output` is measured.
    """
    environment = {**os.environ, **{name: str(value) for name, value in (env or {}).items()}}
    rows: dict[str, list[Row]] = {way: [] for way in ways}
    for way, command in [*ways.items()] * repeat:
        if output:
            shutil.rmtree(output, ignore_errors=True)
        before()
        os.sync()
        figures = _once(list(map(str, command)), folder, environment)
        rows[way].append(Row(work, way, *figures, _megabytes(output) if output else 0))
        print(rows[way][-1], file=sys.stderr)
    return [sorted(own, key=lambda row: row.wall_s)[repeat // 2] for own in rows.values()]


def _once(
    command: list[str], folder: Path, environment: dict[str, str]
) -> tuple[float, float, float, float]:
    used, memory, disk, done = shutil.disk_usage(folder).used, [0], [0], threading.Event()

    def sample() -> None:
        while not done.wait(_SECONDS_BETWEEN_SAMPLES):
            disk.append(shutil.disk_usage(folder).used - used)
            with suppress(psutil.Error):
                memory.append(sum(p.memory_info().rss for p in psutil.Process().children(True)))

    with tempfile.TemporaryFile() as log:
        threading.Thread(target=sample, daemon=True).start()
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, status
        done.set()
        if status:
            log.seek(0)
            raise AssertionError(
                f"{command} failed:\n{log.read().decode(errors='replace')[-3000:]}"
            )
    # The samples know the sum, and the kernel the exact peak of the largest process. But that
    # figure starts from this process's own, so it tells nothing unless it is higher.
    if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
        memory.append(usage.ru_maxrss * 1024)
    return (
        wall,
        usage.ru_utime + usage.ru_stime,
        max(memory) / 1e6,
        max(disk) / 1e6,
    )


def _megabytes(folder: Path) -> float:
    """Of the packages in it, if it is a channel."""
    pattern = "*/*.conda" if (folder / "noarch").exists() else "**/*"
    files = (path for path in folder.glob(pattern) if not path.is_dir())
    return sum(path.lstat().st_size for path in files) / 1e6
