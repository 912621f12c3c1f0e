"""Trying one recorded environment with the records that a channel would have."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rattler import Version

from gpu_recipes.channel.locks import Lock, Locked
from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.channel.requests import stem
from gpu_recipes.environment.solution_diff import DOWNGRADE, UNSOLVABLE, Difference, harms
from gpu_recipes.environment.solves import EnvironmentSolver, Solution, Solutions
from gpu_recipes.solve.solver import FLEXIBLE, STRICT
from gpu_recipes.util.urls import Url

LOCKED = "locked"


@dataclass(frozen=True)
class SolverTrial:
    solver: EnvironmentSolver
    without: Solutions
    """Its solutions without the channel."""

    def harms(self, records: Records) -> list[Difference]:
        return harms(self.solver, self.without, self.solver.solve_with([records])[0])

    def unharmed(self, records: Records) -> Solution:
        """The solution with the channel if there is one with no harm, and else the one without."""
        (solved,) = self.solver.solve_with([records])
        harmed = {priority for harm in self.harms(records) for priority in harm.priorities}
        fine = (p for p in (STRICT, FLEXIBLE) if p not in harmed and not solved[p].failure)
        return next((solved[priority] for priority in fine), self.without[FLEXIBLE])

    def versions(self, records: Records) -> Mapping[str, str]:
        """The version that it should have of each package."""
        return {name: record["version"] for name, record in self.unharmed(records).records.items()}

    def lock(self, records: Records) -> Lock:
        """Empty if it cannot do without a package that the channel lacks."""
        solution = self.unharmed(records)

        def channel_of(record: Record) -> str:
            url = Url(record["url"].rsplit("/", 2)[0])
            return "" if record["name"] in solution.ours else self.solver.environment.shareable(url)

        lock = tuple(Locked.of(record, channel_of(record)) for record in solution.records.values())
        return lock if all(package.channel or package.path in records for package in lock) else ()


@dataclass(frozen=True)
class LockTrial:
    """With no index to solve from, the lock file is all that is known of an environment."""

    locked: Lock

    def harms(self, records: Records) -> list[Difference]:
        listed, caused = defaultdict[str, set[str]](set), []
        for record in records.values():
            listed[record["name"]].add(record["version"])
        for package in self.locked:
            name, version = _name_and_version(package.path)
            if not package.channel and package.path not in records:
                summary = f"its lock file names {package.path.name}"
            elif name in listed and version not in listed[name]:
                summary = f"its lock file has {name} {version}, which the channel's would hide"
            else:
                continue
            caused.append(Difference(LOCKED, True, name, summary, priorities=(STRICT,)))
        return caused

    def versions(self, records: Records) -> Mapping[str, str]:
        return dict(_name_and_version(package.path) for package in self.locked)

    def lock(self, records: Records) -> Lock:
        return self.locked


Trial = SolverTrial | LockTrial


def _name_and_version(path: Path) -> tuple[str, str]:
    name, version, _ = stem(path).rsplit("-", 2)
    return name, version


def new_harms(trial: Trial, before: Records, after: Records) -> list[Difference]:
    """The harm that a change adds. Nothing is worse than having had no solution."""
    caused = trial.harms(after)
    earlier = trial.harms(before) if caused else []

    def is_old(harm: Difference, priority: str) -> bool:
        alike = (old for old in earlier if old.kind == UNSOLVABLE or _is_no_worse(harm, old))
        return any(priority in old.priorities for old in alike)

    return [harm for harm in caused if not all(is_old(harm, p) for p in harm.priorities)]


def _is_no_worse(harm: Difference, old: Difference) -> bool:
    if not harm.is_among([old]):
        return False
    return harm.kind != DOWNGRADE or Version(harm.after.split()[0]) >= Version(old.after.split()[0])
