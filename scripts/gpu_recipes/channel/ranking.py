"""Making solvers take a given build.

Of the builds with one name, version and build number, they take the one with the latest timestamp.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from gpu_recipes.channel import published
from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.channel.published import time_of
from gpu_recipes.util.errors import first_few

log = logging.getLogger(__name__)


def winning_times(records: Records, paths: Collection[Path], now: int) -> dict[Path, int]:
    """For each package that an otherwise equal build could beat, a timestamp with which it wins."""
    times = {}
    for path, others in _other_builds(records, paths):
        equal = (other for other in others.values() if _number(other) == _number(records[path]))
        # conda's and mamba's solver compares whole seconds.
        latest = max((time_of(other) // 1000 for other in equal), default=-1)
        if time_of(records[path]) // 1000 <= latest:
            times[path] = max(now, (latest + 1) * 1000)
    return times


def later_times(records: Records, times: Mapping[Path, int]) -> dict[Path, int]:
    """Those of the timestamps that are later than the ones in the records."""
    current = {p: time_of(records[p]) or published.UNDATED for p in times if p in records}
    return {path: times[path] for path in current if times[path] > current[path]}


def report_higher_numbers(records: Records, paths: Collection[Path]) -> None:
    higher = {
        name
        for path, others in _other_builds(records, paths)
        for name, other in others.items()
        if _number(other) > _number(records[path])
    }
    if higher:
        log.info(
            "where they fit, solvers prefer higher build numbers: %s", first_few(sorted(higher))
        )


def _other_builds(
    records: Records, paths: Collection[Path]
) -> Iterator[tuple[Path, dict[str, Record]]]:
    """Each of `paths` that is listed, with its competitors' records by file name.

    Those are the builds of the same platform, name and version that are not in `paths`.
    """

    def key(path: Path) -> tuple[str, str, str]:
        return path.parts[0], records[path]["name"], records[path]["version"]

    given, builds = {*paths}, defaultdict[object, dict[str, Record]](dict)
    for path in (path for path in records if given and path not in given):
        builds[key(path)][path.name] = records[path]
    yield from ((path, builds[key(path)]) for path in paths if path in records)


def _number(record: Record) -> int:
    number = record.get("build_number")
    return number if isinstance(number, int) else 0
