"""Which build solvers take. Of those with one name, version and build number, it is the latest."""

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
    """For each of the files that an equal build could beat, a time with which it wins."""
    times = {}
    for path, own, others in _other_builds(surveys, files):
        equal = (each for each in others.values() if _number(each) == _number(own))
        # conda's and mamba's solver compares whole seconds.
        latest = max((time_of(each) // 1000 for each in equal), default=-1)
        if time_of(own) // 1000 <= latest:
            times[path] = max(published.now(), (latest + 1) * 1000)
    return times


def later_times(surveys: Surveys, times: Mapping[Path, int]) -> dict[Path, int]:
    """Those of the times that are later than the listed ones."""
    listed = {path: surveys[path.parent.name].records.get(path.name) for path in times}
    current = {path: time_of(own) or published.UNDATED for path, own in listed.items() if own}
    return {path: times[path] for path in current if times[path] > current[path]}


def redate(surveys: Surveys, times: Mapping[Path, int]) -> None:
    """Their indexed_timestamp stays, so a client's cut-off admits the same packages as before."""
    for path, time in times.items():
        records = surveys[path.parent.name].records
        records[path.name] = {**records[path.name], "timestamp": time}
        # The file's own time is what `index` goes by if every record of it is deleted.
        with suppress(OSError):
            os.utime(path)
    if again := [p.name for p in times if p.name in surveys[p.parent.name].stored.records]:
        log.info("dated anew, so that solvers take them over equal builds: %s", first_few(again))


def report_higher_numbers(surveys: Surveys, files: Sequence[Path]) -> None:
    higher = {
        name
        for _, own, others in _other_builds(surveys, files)
        for name, other in others.items()
        if _number(other) > _number(own)
    }
    if higher:
        log.info(
            "where they fit, solvers prefer higher build numbers: %s", first_few(sorted(higher))
        )


def _other_builds(
    surveys: Surveys, files: Sequence[Path]
) -> Iterator[tuple[Path, Record, dict[str, Record]]]:
    """Each listed file with its record, and the builds of its version that are not among them."""
    for subdir, survey in surveys.items():
        own = [path for path in files if path.parent.name == subdir and path.name in survey.records]
        names, builds = {path.name for path in own}, defaultdict[object, dict[str, Record]](dict)
        for name, record in survey.records.items():
            if name not in names:
                builds[record["name"], record["version"]][name] = record
        for path in own:
            record = survey.records[path.name]
            yield path, record, builds[record["name"], record["version"]]


def _number(record: Record) -> int:
    number = record.get("build_number")
    return number if isinstance(number, int) else 0
