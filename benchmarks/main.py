"""Ours and each baseline, side by side. docs/performance.md has the method."""

import argparse
import json
import os
import platform
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import building
import extraction
from gpu_recipes import locations, workers
from gpu_recipes.documents import table
from measure import Benchmark, Row

BENCHMARKS: dict[str, Benchmark] = {
    "start-up": building.start_up,
    "wheels": extraction.wheels,
    "runfile": extraction.runfile,
    "debs": extraction.debs,
    "scaling": extraction.scaling,
    "verify": extraction.verify,
    "build": building.ours,
    "install": building.install,
    "rattler-build": building.rattler_build,
    "stock": building.stock,
}


def describe(rows: list[Row]) -> str:
    """Each ratio is to the first row of the same work."""
    lines = [("work", "way", "wall s", "ratio", "CPU s", "memory MB", "disk MB", "size MB")]
    for row in rows:
        first = next(each for each in rows if each.work == row.work)
        seconds = (f"{value:.2f}" for value in (row.wall_s, row.wall_s / first.wall_s, row.cpu_s))
        sizes = (f"{value:,.0f}" for value in (row.memory_mb, row.disk_mb))
        lines.append((row.work, row.way, *seconds, *sizes, f"{row.size_mb:,.1f}"))
    return table(lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}; default all"
    )
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - BENCHMARKS.keys():
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    rows: list[Row] = []
    # On the cache's disk, which is where `build` works.
    locations.cache().mkdir(parents=True, exist_ok=True)
    failed = []
    with tempfile.TemporaryDirectory(dir=locations.cache(), prefix="benchmark-") as root:
        for name in names:
            os.mkdir(folder := Path(root, name))
            try:
                for row in BENCHMARKS[name](folder):
                    print(row, file=sys.stderr)
                    rows.append(row)
            except AssertionError as error:  # One failure must not cost the others' results.
                print(error, file=sys.stderr)
                failed.append(name)
            shutil.rmtree(folder)
    machine = {"platform": platform.platform(), "cores": workers.available_cores()}
    print(describe(rows), json.dumps({**machine, "rows": list(map(asdict, rows))}), sep="\n")
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
