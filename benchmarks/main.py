"""Ours and each baseline, side by side. docs/performance.md has the method."""

import argparse
import json
import os
import platform
import shutil
import sys
import tempfile
import traceback
from dataclasses import asdict
from functools import partial
from pathlib import Path

import pytest

import building
import environment_file
import extraction
import goals
import installing
import plain
import upkeep
from gpu_recipes.util import locations, workers
from gpu_recipes.util.documents import table
from measure import Benchmark, Row

BENCHMARKS: dict[str, Benchmark] = {
    "start-up": building.start_up,
    "wheels": extraction.wheels,
    "runfile": extraction.runfile,
    "debs": extraction.debs,
    "scaling": extraction.scaling,
    "verify": extraction.verify,
    "gate": upkeep.gate,
    "doctor": upkeep.doctor,
    "channel-size": upkeep.scaling,
    "first": installing.first_command,
    "for": environment_file.build_for,
    "components": building.components,
    "components-rattler-build": partial(building.rattler_build, building.SPLIT),
    "build": building.whole,
    "install": installing.install,
    "rattler-build": partial(building.rattler_build, building.WHOLE),
    "plain": plain.core,
    "stock": building.stock,
}
SYSTEM_TOOLS = {
    "wheels": "unzip",
    "runfile": "makeself",
    "debs": "dpkg",
    "for": "curl",
}
"""The program that a benchmark needs on PATH. Each is in the Debian package of its name."""


def describe(rows: list[Row]) -> str:
    """Each ratio is to the first row of the same work."""
    lines = [("work", "way", "wall s", "ratio", "CPU s", "memory MB", "disk MB", "size MB")]
    for row in rows:
        first = next(each for each in rows if each.work == row.work)
        seconds = (f"{value:.2f}" for value in (row.wall_s, row.wall_s / first.wall_s, row.cpu_s))
        sizes = (f"{value:,.0f}" for value in (row.memory_mb, row.disk_mb))
        lines.append((row.work, row.way, *seconds, *sizes, f"{row.size_mb:,.1f}"))
    verdicts = [("goal", "target", "measured", ""), *goals.judged(rows)]
    return f"{table(lines)}\n\n{table(verdicts)}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}; default all"
    )
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - BENCHMARKS.keys():
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    needed = {SYSTEM_TOOLS[name] for name in names if name in SYSTEM_TOOLS}
    if missing := sorted(tool for tool in needed if not shutil.which(tool)):
        sys.exit(f"error: install these first: {' '.join(missing)}")
    rows: list[Row] = []
    # On the cache's disk, which is where `build` works.
    locations.cache().mkdir(parents=True, exist_ok=True)
    failed = []
    with tempfile.TemporaryDirectory(dir=locations.cache(), prefix="benchmark-") as root:
        for name in names:
            os.mkdir(folder := Path(root, name))
            try:
                rows += BENCHMARKS[name](folder)
            # One failure must not cost the others' results. The tests' helpers raise pytest's.
            except (Exception, pytest.skip.Exception, pytest.fail.Exception):
                traceback.print_exc()
                failed.append(name)
            shutil.rmtree(folder)
    machine = {"platform": platform.platform(), "cores": workers.available_cores()}
    print(describe(rows), json.dumps({**machine, "rows": list(map(asdict, rows))}), sep="\n")
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
