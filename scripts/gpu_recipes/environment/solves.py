"""Solving one environment with and without some packages of ours. Only their records are needed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel.packages import Record, without_address
from gpu_recipes.environment.environment_file import Environment, Spec
from gpu_recipes.environment.stack import Stack
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import solver
from gpu_recipes.solve.solver import FLEXIBLE, STRICT, Answer, Problem
from gpu_recipes.solve.virtual_packages import CUDA
from gpu_recipes.util import disk
from gpu_recipes.util.errors import Error
from gpu_recipes.util.urls import NO_URL, Url

PRIORITIES = (STRICT, FLEXIBLE)
NO_CANDIDATES = "No candidates"
"""How the solver says that a spec matches nothing."""
Records = Mapping[Path, Record]
"""A channel's records, by SUBDIR/FILE."""
_REMEDY = "Check the channels, and conda's mirror, proxy and certificate settings."


@dataclass(frozen=True)
class Solution:
    records: Mapping[str, Record] = field(default_factory=dict)
    """By name."""
    ours: frozenset[str] = frozenset()
    failure: str = ""


Solutions = Mapping[str, Solution]
"""By priority."""


class EnvironmentSolver:
    def __init__(
        self,
        environment: Environment,
        platform: str,
        virtual: Mapping[str, str],
        fetcher: Fetcher,
        work: Path,
    ) -> None:
        self.environment, self.platform, self.virtual = environment, platform, virtual
        self.stack = Stack.on(platform)
        self._fetcher, self._folders = fetcher, (work / str(number) for number in count())

    @property
    def nodes(self) -> str:
        driver = f"a driver for CUDA {self.virtual[CUDA]}" if CUDA in self.virtual else "no driver"
        return f"{self.platform} with {driver}"

    def solve_without_ours(self) -> Solutions:
        return self.solve_with([{}])[0]

    def solve_with(
        self, listings: Sequence[Records], constraints: Sequence[str] = ()
    ) -> list[Solutions]:
        """Solve once for each listing, with that as the first channel."""
        places = [self._written(each) for each in listings]
        problems = [
            replace(
                self._problem([*place, *self.environment.channels], place, each),
                constraints=constraints,
            )
            for place in places
            for each in PRIORITIES
        ]
        answers = iter(solver.attempt(self._fetcher, problems, _REMEDY))
        return [{p: self._solution(next(answers), place) for p in PRIORITIES} for place in places]

    def solve_with_ours_last(self, listed: Records) -> Solution:
        """Solve with our channel last, for an environment that names what only we have."""
        place = self._written(listed)
        problem = self._problem([*self.environment.channels, *place], place, FLEXIBLE)
        return self._solution(solver.attempt(self._fetcher, [problem], _REMEDY)[0], place)

    def unsolvable(self, failure: str) -> Error:
        what = self.environment.file or " ".join(each.shown for each in self.environment.specs)
        hint = (
            "" if CUDA in self.virtual else "\nIf the nodes have a driver, give its CUDA as --cuda."
        )
        return Error(f"{what} has no solution on {self.nodes}:\n{failure}{hint}")

    def _problem(self, sources: Sequence[Url], place: Sequence[Url], priority: str) -> Problem:
        # rattler lets CHANNEL::NAME get round strict priority. conda and mamba do not.
        specs = [e.spec if priority == STRICT else e.for_solver for e in self._specs(place)]
        return Problem(
            specs, sources, self.platform, self.virtual, priority=priority, like_conda=True
        )

    def _specs(self, place: Sequence[Url]) -> list[Spec]:
        ours = next(iter(place), NO_URL)
        return [replace(e, channel=ours) if e.is_ours else e for e in self.environment.specs]

    def _solution(self, answer: Answer, place: Sequence[Url]) -> Solution:
        if failure := answer.failure:
            for url in place:
                failure = failure.replace(str(url), "our channel")
            return Solution(failure=failure)
        records = {each["name"]: each for each in answer.records}
        ours = {name for name, each in records.items() if any(_is_from(each, u) for u in place)}
        for wish in (each for each in self.environment.specs if each.name in records):
            if wish.is_ours and wish.name not in ours:
                return Solution(failure=f"{NO_CANDIDATES} for {wish.shown} are in our channel")
            if wish.channel and not (wish.is_ours or _is_from(records[wish.name], wish.channel)):
                return Solution(failure=f"{wish.shown} is hidden by an earlier channel")
        return Solution(records, frozenset(ours))

    def _written(self, listed: Records) -> list[Url]:
        if not listed:
            return []
        folder = next(self._folders)
        records = {path: without_address(each) for path, each in listed.items()}
        channels.write_channel(folder, self.platform, records)
        return [Url.of(folder)]


def _is_from(record: Record, channel: Url) -> bool:
    origin = Url(record["url"])
    if channel.is_local:
        return origin.is_local and origin.local_path.parent.parent == channel.local_path
    return str(origin).startswith(f"{str(channel).rstrip('/')}/")


@contextmanager
def solver_for(
    environment: Environment, platform: str, virtual: Mapping[str, str], fetcher: Fetcher
) -> Iterator[EnvironmentSolver]:
    with disk.scratch(fetcher.cache.work, "solve-") as work:
        yield EnvironmentSolver(environment, platform, virtual, fetcher, work)
