"""What a channel holds, or would hold after a change: its records, requests and lock files."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from gpu_recipes.channel import locks, ranking, requests
from gpu_recipes.channel.locks import Lock
from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.channel.patches import Patches
from gpu_recipes.channel.published import time_of
from gpu_recipes.channel.requests import Key, Request, Requests
from gpu_recipes.recipes.outputs import is_host_build

LONE_HOST_BUILD = "{} is empty. With no ordinary build beside it, solvers take it unasked"


@dataclass(frozen=True)
class Contents:
    records: Records = field(default_factory=dict)
    requests: Requests = requests.NONE
    locks: Mapping[Key, Lock] = field(default_factory=dict)
    patches: Mapping[str, Patches] = field(default_factory=dict)
    damaged: Collection[Path] = ()
    """The listed packages whose files have other bytes."""
    untested: Collection[Path] = ()

    @property
    def files(self) -> set[Path]:
        """The packages on the disk, listed or not."""
        return {*self.records, *self.requests.unlisted}

    @property
    def lone_host_builds(self) -> set[Path]:
        """The empty builds that solvers would take unasked, for want of an ordinary one."""
        kinds = {path: (path.parent, r["name"], r["version"]) for path, r in self.records.items()}
        empty = {path for path, r in self.records.items() if is_host_build(r["build"])}
        filled = {kind for path, kind in kinds.items() if path not in empty}
        return {path for path in empty if kinds[path] not in filled}

    def on(self, platform: str) -> dict[Path, Record]:
        """The records that a solver on that platform reads."""
        return {p: r for p, r in self.records.items() if p.parts[0] in (platform, "noarch")}

    def having(self, *added: Request) -> "Contents":
        return replace(self, requests=self.requests.having(*added))

    def with_packages(self, planned: Records, time: int) -> "Contents":
        """With those of the packages that it lacks. One that has no date gets that `time`."""
        new = {
            path: self.patches.get(path.parts[0], Patches()).applied(
                path.name, {**record, "timestamp": time_of(record) or time}
            )
            for path, record in planned.items()
            if path not in self.records
        }
        return replace(self, records={**self.records, **new})

    def with_winners(self, paths: Collection[Path], time: int) -> "Contents":
        """With these packages dated so that solvers take them over equal builds."""
        return self.redated(ranking.winning_times(self.records, paths, time))

    def redated(self, times: Mapping[Path, int]) -> "Contents":
        later = ranking.later_times(self.records, times)
        dated = {path: {**self.records[path], "timestamp": time} for path, time in later.items()}
        return replace(self, records={**self.records, **dated})

    def without(self, paths: Collection[Path]) -> "Contents":
        records = {path: record for path, record in self.records.items() if path not in paths}
        return replace(self, records=records, requests=self.requests.only(records))


def adopting(recorded: Requests, records: Records, paths: Collection[Path]) -> Requests:
    """The requests, with one for each build among these packages that they do not know."""
    known = {*recorded.wanted_by, *recorded.unused, *recorded.unlisted}
    if unknown := [path for path in paths if path not in known]:
        from gpu_recipes.channel.adoption import builds_of  # It needs rattler and every recipe.

        recorded = recorded.having_builds(builds_of(unknown, records))
    return recorded


def of_folder(channel: Path, recorded: Requests, records: Records) -> Contents:
    by_key = {r.key: locks.read(channel / locks.path_of(r)) for r in recorded.environments}
    return Contents(records, adopting(recorded, records, records).only(records), by_key)
