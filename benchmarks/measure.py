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
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from support.real import ROOT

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
    size_mb: float = 0


Benchmark = Callable[[Path], Iterator[Row]]


def measure(
    work: str,
    way: str,
    command: Sequence[object],
    folder: Path,
    output: Path | None = None,
    repeat: int = 1,
    env: Mapping[str, object] | None = None,
) -> Row:
    """The run with the median wall time. `output` is emptied before each run, and sized after."""
    print(f"{work}: {way}", file=sys.stderr)
    environment = {**os.environ, **{name: str(value) for name, value in (env or {}).items()}}
    rows = []
    for _ in range(repeat):
        if output:
            shutil.rmtree(output, ignore_errors=True)
        os.sync()
        rows.append(Row(work, way, *_once(list(map(str, command)), folder, environment)))
    median = sorted(rows, key=lambda row: row.wall_s)[repeat // 2]
    return replace(median, size_mb=megabytes(output) if output else 0)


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


def megabytes(folder: Path, pattern: str = "*") -> float:
    return sum(p.lstat().st_size for p in folder.rglob(pattern) if not p.is_dir()) / 1e6
