"""What changes for an environment when our channel is listed, and whether that is harm."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rattler import Version

from gpu_recipes.channel.packages import Record
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.solves import (
    NO_CANDIDATES,
    PRIORITIES,
    EnvironmentSolver,
    Records,
    Solution,
    Solutions,
)
from gpu_recipes.environment.stack import CUDA_VERSION, Stack, cuda_of
from gpu_recipes.nvidia import frameworks
from gpu_recipes.solve.solver import FLEXIBLE, STRICT
from gpu_recipes.solve.virtual_packages import CUDA
from gpu_recipes.util import versions
from gpu_recipes.util.versions import name_in

UNSOLVABLE, CPU_BUILD, DOWNGRADE = "unsolvable", "cpu_build", "downgrade"
DROPPED, NOT_OURS = "dropped", "not_ours"
_ORDER = (UNSOLVABLE, CPU_BUILD, DOWNGRADE, DROPPED, NOT_OURS)


@dataclass(frozen=True)
class Difference:
    kind: str
    harm: bool
    package: str
    summary: str
    before: str = ""
    """VERSION BUILD without the channel."""
    after: str = ""
    """VERSION BUILD with the channel. If there is no solution, the solver's explanation."""
    priorities: tuple[str, ...] = ()
    remedy: str = ""


@dataclass(frozen=True)
class SolutionDiff:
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


@dataclass(frozen=True)
class Assessment:
    """What `build --for` and `doctor channel` report of one environment."""

    environment: Environment
    platform: str
    cuda: str | None
    """The CUDA that the nodes' driver supports."""
    nodes: str
    """The nodes in words, such as "linux-64 with no driver"."""
    diff: SolutionDiff
    stays: Mapping[str, str]
    """Why each of these packages of the stack still comes from another channel."""

    @classmethod
    def of(
        cls, solver: EnvironmentSolver, diff: SolutionDiff, stays: Mapping[str, str]
    ) -> "Assessment":
        cuda = solver.virtual.get(CUDA)
        return cls(solver.environment, solver.platform, cuda, solver.nodes, diff, stays)


def baseline(solver: EnvironmentSolver, ours: Callable[[], Records]) -> Solutions:
    """The solutions without our packages. If the specs name some, with as few as will do."""
    alone = solver.solve_without_ours()
    if not (failure := alone[FLEXIBLE].failure):
        return alone
    if not (helped := solver.solve_with_ours_last(ours())).failure:
        return dict.fromkeys(PRIORITIES, helped)
    # The first explanation is the shorter, but it may only miss a name of ours.
    raise solver.unsolvable(helped.failure if NO_CANDIDATES in failure else failure)


def compare(solver: EnvironmentSolver, without: Solutions, channel: Records) -> SolutionDiff:
    (listed,) = solver.solve_with([channel])
    notes = [*cpu_notes(solver, without[FLEXIBLE]), *_unsettled(solver, listed[FLEXIBLE], channel)]
    if without[STRICT].failure:
        notes.append("under strict priority there is no solution even without the channel")
    return SolutionDiff(without, listed, differences(solver, without, listed), notes)


def differences(
    solver: EnvironmentSolver, without: Solutions, listed: Solutions
) -> list[Difference]:
    """What the channel changes, worst first. A priority that fails without it too is skipped."""
    found: dict[Difference, list[str]] = {}
    for priority, before in without.items():
        for each in () if before.failure else _between(solver, before, listed[priority]):
            found.setdefault(each, []).append(priority)
    merged = (replace(each, priorities=tuple(where)) for each, where in found.items())
    return sorted(merged, key=lambda e: (not e.harm, _ORDER.index(e.kind), e.package))


def harms(solver: EnvironmentSolver, without: Solutions, listed: Solutions) -> list[Difference]:
    return [each for each in differences(solver, without, listed) if each.harm]


def _between(solver: EnvironmentSolver, before: Solution, after: Solution) -> Iterator[Difference]:
    if after.failure:
        yield Difference(UNSOLVABLE, True, "", "there is no solution", after=after.failure)
        return
    stack, asked = solver.stack, {each.name for each in solver.environment.specs}
    has_cuda = any(map(stack.is_sign_of_cuda, before.records))
    for name, new in after.records.items():
        old = before.records.get(name)
        if stack.is_vendors(new) and name in stack.recipe_of and name not in after.ours:
            yield Difference(NOT_OURS, False, name, f"{name} is not ours", _id(old), _id(new))
        if not old or _id(old) == _id(new):
            continue
        if is_on_cpu := has_cuda and _lost_cuda(stack, old, new):
            summary = f"{name} {_id(old)} becomes {_id(new)}, which has no CUDA"
            yield Difference(CPU_BUILD, True, name, summary, _id(old), _id(new))
        # If only we have it, `old` is merely the newest that the catalog has.
        if Version(new["version"]) < Version(old["version"]) and name not in before.ours:
            # A channel is there to choose the stack's versions, and NVIDIA's other packages follow.
            is_harm = name in asked or not stack.includes(new)
            if is_harm or name in after.ours:
                summary = f"{name} goes down from {old['version']} to {new['version']}"
                yield Difference(DOWNGRADE, is_harm, name, summary, _id(old), _id(new))
        gone = sorted((_needed(old) & before.records.keys()) - after.records.keys())
        for lost in (before.records[each] for each in gone):
            if _is_missed(stack, lost, new, is_on_cpu):
                summary = f"{lost['name']} is dropped, since {name} no longer needs it"
                yield Difference(DROPPED, not stack.includes(new), lost["name"], summary, _id(lost))


def _is_missed(stack: Stack, lost: Record, dependent: Record, is_on_cpu: bool) -> bool:
    """Whether to report a lost dependency.

    Ours link other system libraries; CPU builds need no CUDA.
    """
    if stack.includes(dependent):
        return stack.includes(lost) and not stack.is_vendors(lost)
    return not (is_on_cpu and stack.is_vendors(lost))


def _lost_cuda(stack: Stack, old: Record, new: Record) -> bool:
    def is_on_cpu(record: Record) -> bool:
        specs = (*record.get("depends", ()), *record.get("constrains", ()))
        is_known = any(frameworks.on_cpu({record["name"]: record["build"]}))
        return is_known or not any(stack.is_sign_of_cuda(name_in(each)) for each in specs)

    return not stack.is_vendors(new) and is_on_cpu(new) and not is_on_cpu(old)


def _needed(record: Record) -> set[str]:
    return {*map(name_in, record.get("depends", ()))}


def _id(record: Record | None) -> str:
    return f"{record['version']} {record['build']}" if record else ""


def cpu_notes(solver: EnvironmentSolver, solution: Solution) -> Iterator[str]:
    builds = {name: each["build"] for name, each in solution.records.items()}
    for summary, spec in frameworks.on_cpu(builds):
        if CUDA in solver.virtual:
            yield f'even without the channel, {summary}; ask for "{spec}"'
        else:
            yield f"no driver is assumed, so {summary}; give the nodes' CUDA as --cuda"


def _unsettled(solver: EnvironmentSolver, solution: Solution, channel: Records) -> Iterator[str]:
    """Solvers break a tie between builds for two CUDA majors in different ways."""
    named = [each.name for each in solver.environment.specs if each.name in solution.records]
    if not (cuda := cuda_of(solution.records)) or CUDA_VERSION in named:
        return
    major = versions.numbers(cuda)[0]
    (found,) = solver.solve_with([channel], [f"{CUDA_VERSION} <{major}|>={major + 1}"])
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
