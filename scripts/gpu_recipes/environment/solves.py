"""Solving one environment with and without some packages of ours. Only their records are needed."""

import hashlib
import json
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel.packages import Record, Records, without_address
from gpu_recipes.environment.environment_file import Environment, Spec
from gpu_recipes.environment.stack import Stack
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.solve.solver import FLEXIBLE, STRICT, Answer, Problem, Session
from gpu_recipes.solve.virtual_packages import CUDA, describe
from gpu_recipes.util import disk
from gpu_recipes.util.errors import DownloadError, Error
from gpu_recipes.util.urls import NO_URL, Url
from gpu_recipes.util.versions import name_in

PRIORITIES = (STRICT, FLEXIBLE)
NO_CANDIDATES = "No candidates"
"""How the solver says that a spec matches nothing."""
_REMEDY = "Check the channels, and conda's mirror, proxy and certificate settings."


class NoIndexError(DownloadError):
    """One of an environment's channels cannot be read."""

    def __init__(self, message: str, environment: Environment) -> None:
        super().__init__(message)
        self.environment = environment


@dataclass(frozen=True)
class Solution:
    records: Mapping[str, Record] = field(default_factory=dict)
    """By name."""
    ours: frozenset[str] = frozenset()
    """The names of the packages that come from our channel."""
    failure: str = ""
    """The solver's explanation, if there is no solution."""


Solutions = Mapping[str, Solution]
"""One solution for each channel priority, strict and flexible."""


class Solvers:
    """What the solves of one command share: the solver's process, and the trial channels."""

    def __init__(self, fetcher: Fetcher, work: Path) -> None:
        self.fetcher, self._work, self._lock = fetcher, work, threading.Lock()
        self._sessions = {offline: Session(fetcher, offline) for offline in (False, True)}
        self._stacks = cache(Stack.on)

    def of(
        self,
        environment: Environment,
        platform: str,
        virtual: Mapping[str, str],
        offline: bool = False,
    ) -> "EnvironmentSolver":
        """With `offline`, only the indexes in the cache are read."""
        session = self._sessions[offline or self.fetcher.offline]
        return EnvironmentSolver(
            environment, platform, virtual, self._stacks(platform), session, self
        )

    def stop(self) -> None:
        """Free the solver's memory for a build. What has been solved stays known."""
        for session in self._sessions.values():
            session.close()

    def trial_channel(self, platform: str, records: Records) -> list[Url]:
        """Index the records in a scratch folder. Returns its URL, or none if there is no record."""
        subdirs = (platform, "noarch")
        plain = {p: without_address(r) for p, r in records.items() if p.parent.name in subdirs}
        if not plain:
            return []
        content = json.dumps([platform, {str(path): plain[path] for path in plain}], sort_keys=True)
        folder = self._work / hashlib.sha256(content.encode()).hexdigest()[:16]
        with self._lock:
            if not folder.exists():
                channels.write_channel(folder, platform, plain)
        return [Url.of(folder)]


@contextmanager
def solving(fetcher: Fetcher, folder: Path | None = None) -> Iterator[Solvers]:
    """The trial channels go below that folder, or else into the cache."""
    with disk.scratch(folder or fetcher.cache.work, "solve-") as work:
        solvers = Solvers(fetcher, work)
        try:
            yield solvers
        finally:
            solvers.stop()


@dataclass(frozen=True)
class EnvironmentSolver:
    """Solves one environment for one kind of node, with any records as our channel."""

    environment: Environment
    platform: str
    virtual: Mapping[str, str]
    stack: Stack
    _session: Session
    _solvers: Solvers

    @property
    def nodes(self) -> str:
        """The nodes in words, for messages."""
        return describe(self.platform, self.virtual)

    def of(self, environment: Environment) -> "EnvironmentSolver":
        """For another environment on the same nodes."""
        return replace(self, environment=environment)

    def solve_without_ours(self) -> Solutions:
        return self.solve_with([{}])[0]

    def solve_with(
        self,
        record_sets: Sequence[Records],
        constraints: Sequence[str] = (),
        priorities: Sequence[str] = PRIORITIES,
    ) -> list[Solutions]:
        """Solve once for each set of records, with that set as the first channel."""
        places = [self._solvers.trial_channel(self.platform, records) for records in record_sets]
        others = self.environment.channels
        problems = [
            replace(self._problem([*place, *others], place, priority), constraints=constraints)
            for place in places
            for priority in priorities
        ]
        answers = iter(self._answers(problems))
        return [{p: self._solution(next(answers), place) for p in priorities} for place in places]

    def solve_with_ours_last(
        self, records: Records, constraint_sets: Sequence[Sequence[str]] = ((),)
    ) -> list[Solution]:
        """Solve with our channel last, for specs that name a package that only we have."""
        place = self._solvers.trial_channel(self.platform, records)
        problem = self._problem([*self.environment.channels, *place], place, FLEXIBLE)
        problems = [replace(problem, constraints=listed) for listed in constraint_sets]
        return [self._solution(answer, place) for answer in self._answers(problems)]

    def solve_leaving_out(self, names: Collection[str]) -> Solution:
        """Solve without our channel, and without the specs for these names."""
        specs = [spec.for_solver for spec in self.environment.specs if spec.name not in names]
        problem = replace(self._problem(self.environment.channels, (), FLEXIBLE), specs=specs)
        answer = self._answers([problem])[0] if specs else None
        return Solution({record["name"]: record for record in answer.records} if answer else {})

    def essential(self, solution: Solution) -> set[str]:
        """The names that are asked for, or that a package which is not ours needs at any depth.

        The others are there only because one of ours brings them, and nothing would miss them.
        """
        asked, records = {spec.name for spec in self.environment.specs}, solution.records
        waiting = [
            name
            for name in records
            if name not in solution.ours and (name in asked or name not in self.stack.recipe_of)
        ]
        for name in waiting:
            waiting += {*map(name_in, records.get(name, {}).get("depends", ()))}.difference(waiting)
        return asked.union(waiting)

    def unsolvable(self, failure: str, ours: Records) -> Error:
        """The solver stops at the first spec that matches nothing, so all are looked up."""
        environment, place = self.environment, self._solvers.trial_channel(self.platform, ours)
        problem = self._problem([*environment.channels, *place], place, FLEXIBLE)
        (found,) = self._answers([replace(problem, only_looks_up=True)])
        names = {record["name"] for record in (*found.records, *environment.pinned)}
        lines = [f"{environment.title} has no solution on {self.nodes}:", failure]
        if missing := [spec for spec in environment.specs if spec.name not in names]:
            lines.append(f"No channel has: {', '.join(spec.shown for spec in missing)}")
            makers = dict.fromkeys(self.stack.recipe_of.get(spec.name) for spec in missing)
            lines += (_how_to_compile(r) for r in makers if isinstance(r, CompiledRecipe))
        elif CUDA not in self.virtual and environment.declared.virtual is not None:
            lines.append("If the nodes have a driver, give its CUDA under system-requirements.")
        elif CUDA not in self.virtual:
            lines.append("If the nodes have a driver, give its CUDA as --cuda.")
        return Error("\n".join([*lines, *(f"note: {note}" for note in environment.notes)]))

    def _answers(self, problems: Sequence[Problem]) -> list[Answer]:
        try:
            return self._session.solve_each(problems, _REMEDY)
        except DownloadError as error:
            raise NoIndexError(str(error), self.environment) from error

    def _problem(self, sources: Sequence[Url], place: Sequence[Url], priority: str) -> Problem:
        # rattler lets CHANNEL::NAME get round strict priority. conda and mamba do not.
        specs = [s.spec if priority == STRICT else s.for_solver for s in self._specs(place)]
        problem = Problem(specs, sources, self.platform, self.virtual, priority=priority)
        may_hide = priority == STRICT and len(sources) > 1
        names = [spec.name for spec in self.environment.specs if may_hide]
        return replace(problem, like_conda=True, names=names, pinned=self.environment.pinned)

    def _specs(self, place: Sequence[Url]) -> list[Spec]:
        url = next(iter(place), NO_URL)
        return [replace(s, channel=url) if s.is_ours else s for s in self.environment.specs]

    def _solution(self, answer: Answer, place: Sequence[Url]) -> Solution:
        if failure := answer.failure:
            for url in place:
                failure = failure.replace(str(url), "our channel")
            return Solution(failure=failure)
        records = {record["name"]: record for record in answer.records}
        ours = {name for name, record in records.items() if any(is_from(record, u) for u in place)}
        for spec in (s for s in self.environment.specs if s.name in records):
            if spec.is_ours and spec.name not in ours:
                return Solution(failure=f"{NO_CANDIDATES} for {spec.shown} are in our channel")
            if spec.channel and not (spec.is_ours or is_from(records[spec.name], spec.channel)):
                return Solution(failure=f"{spec.shown} is hidden by an earlier channel")
        return Solution(records, frozenset(ours))


def _how_to_compile(recipe: CompiledRecipe) -> str:
    others = (f"{key}={v}" for key, values in recipe.settings.variants.items() for v in values[1:])
    variants = " or ".join(others)
    hint = f"`gpu-recipes build {recipe.name} --for FILE` compiles {recipe.name}."
    return hint + f" A build string may need --variant {variants}." * bool(variants)


def is_from(record: Record, channel: Url) -> bool:
    origin = Url(record["url"])
    if channel.is_local:
        return origin.is_local and origin.local_path.parent.parent == channel.local_path
    return str(origin).startswith(f"{str(channel).rstrip('/')}/")
