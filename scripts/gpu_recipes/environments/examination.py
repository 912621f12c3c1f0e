"""What listing a channel would do to an environment."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from gpu_recipes import versions
from gpu_recipes.catalog import frameworks
from gpu_recipes.download.solver import FLEXIBLE, STRICT
from gpu_recipes.environments.differences import Difference, differences
from gpu_recipes.environments.nodes import CUDA
from gpu_recipes.environments.stack import CUDA_VERSION, cuda_of
from gpu_recipes.environments.trials import (
    NO_CANDIDATES,
    PRIORITIES,
    Listed,
    Solution,
    Solutions,
    Trials,
)


@dataclass(frozen=True)
class Examination:
    without: Solutions
    listed: Solutions
    differences: Sequence[Difference]
    notes: Sequence[str]

    @property
    def harms(self) -> list[Difference]:
        return [each for each in self.differences if each.harm]

    @property
    def solution(self) -> Solution:
        """The solution with the channel, under strict priority unless that has none."""
        return self.listed[FLEXIBLE if self.listed[STRICT].failure else STRICT]


def baseline(trials: Trials, ours: Callable[[], Listed]) -> Solutions:
    """The solutions without our packages. If the specs name some, with as few as will do."""
    alone = trials.alone()
    if not (failure := alone[FLEXIBLE].failure):
        return alone
    if not (helped := trials.as_last_resort(ours())).failure:
        return dict.fromkeys(PRIORITIES, helped)
    # The first explanation is the shorter, but it may only miss a name of ours.
    raise trials.unsolvable(helped.failure if NO_CANDIDATES in failure else failure)


def examine(trials: Trials, without: Solutions, channel: Listed) -> Examination:
    (listed,) = trials.each_with([channel])
    notes = [*cpu_notes(trials, without[FLEXIBLE]), *_unsettled(trials, listed[FLEXIBLE], channel)]
    if without[STRICT].failure:
        notes.append("under strict priority there is no solution even without the channel")
    return Examination(without, listed, differences(trials, without, listed), notes)


def cpu_notes(trials: Trials, solution: Solution) -> Iterator[str]:
    builds = {name: each["build"] for name, each in solution.records.items()}
    for summary, spec in frameworks.on_cpu(builds):
        if CUDA in trials.virtual:
            yield f'even without the channel, {summary}; ask for "{spec}"'
        else:
            yield f"no driver is assumed, so {summary}; give the nodes' CUDA as --cuda"


def _unsettled(trials: Trials, solution: Solution, channel: Listed) -> Iterator[str]:
    """Solvers break a tie between builds for two CUDA majors in different ways."""
    named = [each.name for each in trials.wishes.specs if each.name in solution.records]
    if not (cuda := cuda_of(solution.records)) or CUDA_VERSION in named:
        return
    major = versions.numbers(cuda)[0]
    (found,) = trials.each_with([channel], [f"{CUDA_VERSION} <{major}|>={major + 1}"])
    ties = (
        [[each.records[name].get(key) for key in ("version", "build_number")] for name in named]
        for each in (solution, found[FLEXIBLE])
    )
    other = cuda_of(found[FLEXIBLE].records)
    if other and other != cuda and next(ties) == next(ties):
        yield (
            f"the specs fit CUDA {other} as well as {cuda}, and conda may take either; "
            f"add {CUDA_VERSION}={cuda} to them"
        )
