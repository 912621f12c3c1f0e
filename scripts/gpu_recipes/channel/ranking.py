"""Making solvers take a given build.

Of the builds with one name, version and build number, they take the one with the latest timestamp.
"""

import logging
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from gpu_recipes.channel import published
from gpu_recipes.channel.index import Surveys
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.published import time_of
from gpu_recipes.util.errors import first_few

log = logging.getLogger(__name__)


def winning_times(surveys: Surveys, files: Sequence[Path]) -> dict[Path, int]:
    """For each file that an otherwise equal build could beat, a timestamp with which it wins."""
    times = {}
    for path, record, others in _other_builds(surveys, files):
        equal = (other for other in others.values() if _number(other) == _number(record))
        # conda's and mamba's solver compares whole seconds.
        latest = max((time_of(other) // 1000 for other in equal), default=-1)
        if time_of(record) // 1000 <= latest:
            times[path] = max(published.now(), (latest + 1) * 1000)
    return times


def later_times(surveys: Surveys, times: Mapping[Path, int]) -> dict[Path, int]:
    """Those of the timestamps that are later than the ones in the index."""
    listed = {path: surveys[path.parent.name].records.get(path.name) for path in times}
    current = {
        path: time_of(record) or published.UNDATED for path, record in listed.items() if record
    }
    return {path: times[path] for path in current if times[path] > current[path]}


def redate(surveys: Surveys, times: Mapping[Path, int]) -> None:
    """Give the files' records these timestamps.

    Their indexed_timestamp stays, so a client's cut-off date admits the same packages as before.
    """
    for path, time in times.items():
        records = surveys[path.parent.name].records
        records[path.name] = {**records[path.name], "timestamp": time}
        # If both the index and published.json are deleted, `index` goes by the file's mtime.
        with suppress(OSError):
            os.utime(path)
    names = [path.name for path in times if path.name in surveys[path.parent.name].stored.records]
    if names:
        log.info("dated anew, so that solvers take them over equal builds: %s", first_few(names))


def report_higher_numbers(surveys: Surveys, files: Sequence[Path]) -> None:
    higher = {
        name
        for _, record, others in _other_builds(surveys, files)
        for name, other in others.items()
        if _number(other) > _number(record)
    }
    if higher:
        log.info(
            "where they fit, solvers prefer higher build numbers: %s", first_few(sorted(higher))
        )


def _other_builds(
    surveys: Surveys, files: Sequence[Path]
) -> Iterator[tuple[Path, Record, dict[str, Record]]]:
    """Each of `files` that is listed, with its record and its competitors' records by file name.

    Those are the builds of the same name and version that are not in `files`.
    """
    for subdir, survey in surveys.items():
        listed = [
            path for path in files if path.parent.name == subdir and path.name in survey.records
        ]
        names, builds = {path.name for path in listed}, defaultdict[object, dict[str, Record]](dict)
        for name, record in survey.records.items():
            if name not in names:
                builds[record["name"], record["version"]][name] = record
        for path in listed:
            record = survey.records[path.name]
            yield path, record, builds[record["name"], record["version"]]


def _number(record: Record) -> int:
    number = record.get("build_number")
    return number if isinstance(number, int) else 0
