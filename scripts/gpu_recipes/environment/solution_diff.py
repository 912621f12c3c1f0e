"""What changes for an environment when our channel is listed, and whether that is harm."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rattler import Version

from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.solves import (
    EnvironmentSolver,
    Solution,
    Solutions,
)
from gpu_recipes.environment.stack import CUDA_VERSION, Stack, cuda_of, specs_of
from gpu_recipes.nvidia import frameworks
from gpu_recipes.recipes.outputs import asks_for_host_build, is_host_build
from gpu_recipes.solve.solver import FLEXIBLE, STRICT
from gpu_recipes.solve.virtual_packages import CUDA
from gpu_recipes.util import versions
from gpu_recipes.util.versions import name_in

UNSOLVABLE, CPU_BUILD, DOWNGRADE = "unsolvable", "cpu_build", "downgrade"
NO_TRANSPORT, DROPPED, NOT_OURS = "no_transport", "dropped", "not_ours"
_ASKS_FOR_CPU = re.compile(r"-cpu\b|[= *]cpu|^cpuonly")
"""As in pytorch-cpu and pytorch=*=cpu*."""
_ORDER = (UNSOLVABLE, CPU_BUILD, NO_TRANSPORT, DOWNGRADE, DROPPED, NOT_OURS)


@dataclass(frozen=True)
class Difference:
    """One change that listing the channel makes. The fields are the keys of a JSON finding."""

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

    def is_among(self, others: Sequence["Difference"]) -> bool:
        """Whether one of the others is of the same kind, and about the same package."""
        return any((self.kind, self.package) == (other.kind, other.package) for other in others)


@dataclass(frozen=True)
class SolutionDiff:
    """An environment's solutions without our channel and with it, and how they differ."""

    without: Solutions
    with_channel: Solutions
    differences: Sequence[Difference]
    notes: Sequence[str]

    @property
    def harms(self) -> list[Difference]:
        return [difference for difference in self.differences if difference.harm]

    @property
    def solution(self) -> Solution:
        """The solution with the channel, under strict priority unless that has none."""
        return self.with_channel[FLEXIBLE if self.with_channel[STRICT].failure else STRICT]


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
    copies: Mapping[str, str]
    """The packages that it takes from our channel and that are not ours, each with its origin."""
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """The version of each wheel that pip takes our package for."""
    pips: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The NVIDIA wheels that stay pip's, each with its version and the reason."""

    @classmethod
    def of(
        cls,
        solver: EnvironmentSolver,
        diff: SolutionDiff,
        stays: Mapping[str, str],
        copies: Mapping[Path, str],
    ) -> "Assessment":
        cuda = solver.virtual.get(CUDA)
        ours = {name: diff.solution.records[name] for name in sorted(diff.solution.ours)}
        paths = {name: Path(record["subdir"], record["fn"]) for name, record in ours.items()}
        taken = {name: copies[path] for name, path in paths.items() if path in copies}
        return cls(solver.environment, solver.platform, cuda, solver.nodes, diff, stays, taken)


def compare(solver: EnvironmentSolver, without: Solutions, channel: Records) -> SolutionDiff:
    (with_channel,) = solver.solve_with([channel])
    notes = [*cpu_notes(solver, without[FLEXIBLE])]
    notes += _cuda_tie(solver, with_channel[FLEXIBLE], channel)
    notes += _host_notes(solver, with_channel)
    if without[STRICT].failure:
        notes.append("under strict priority there is no solution even without the channel")
    return SolutionDiff(without, with_channel, differences(solver, without, with_channel), notes)


def differences(
    solver: EnvironmentSolver, without: Solutions, with_channel: Solutions
) -> list[Difference]:
    """What the channel changes, worst first.

    A priority under which there is no solution even without the channel is skipped.
    """
    priorities: dict[Difference, list[str]] = {}
    for priority, before in without.items():
        after = with_channel[priority]
        for difference in () if before.failure else _between(solver, before, after):
            priorities.setdefault(difference, []).append(priority)
    merged = (replace(d, priorities=tuple(where)) for d, where in priorities.items())
    return sorted(merged, key=lambda d: (not d.harm, _ORDER.index(d.kind), d.package))


def harms(
    solver: EnvironmentSolver, without: Solutions, with_channel: Solutions
) -> list[Difference]:
    return [d for d in differences(solver, without, with_channel) if d.harm]


def _between(solver: EnvironmentSolver, before: Solution, after: Solution) -> Iterator[Difference]:
    if after.failure:
        yield Difference(UNSOLVABLE, True, "", "there is no solution", after=after.failure)
        return
    stack, asked = solver.stack, {spec.name for spec in solver.environment.specs}
    essential = solver.essential(before)
    has_cuda = any(map(stack.is_sign_of_cuda, before.records))
    for name, new in after.records.items():
        old = before.records.get(name)
        if stack.is_vendors(new) and name in stack.recipe_of and name not in after.ours:
            yield Difference(NOT_OURS, False, name, f"{name} is not ours", _label(old), _label(new))
        if not old or _label(old) == _label(new):
            continue
        if is_on_cpu := has_cuda and _lost_cuda(stack, old, new):
            summary = f"{name} {_label(old)} becomes {_label(new)}, which has no CUDA"
            yield Difference(CPU_BUILD, True, name, summary, _label(old), _label(new))
        if why := _lost_transport(solver, old, new, before, after):
            summary = f"{name} {_label(old)} becomes {_label(new)}, which {why}"
            yield Difference(NO_TRANSPORT, True, name, summary, _label(old), _label(new))
        # For a package that only we have, `old` is just the catalog's newest, so it is no loss.
        if Version(new["version"]) < Version(old["version"]) and name not in before.ours:
            # Our channel is meant to choose the stack's versions, and NVIDIA's other packages
            # follow them. So a downgrade is harm only outside the stack, or if the specs name it.
            is_harm = name in asked or not stack.includes(new)
            if is_harm or name in after.ours:
                summary = f"{name} goes down from {old['version']} to {new['version']}"
                yield Difference(DOWNGRADE, is_harm, name, summary, _label(old), _label(new))
        needed = _needed(old) & before.records.keys() & essential
        gone = sorted(needed - after.records.keys() - before.ours)
        for lost in (before.records[other] for other in gone):
            if _is_missed(stack, lost, new, is_on_cpu):
                summary = f"{lost['name']} is dropped, since {name} no longer needs it"
                is_harm = not stack.includes(new) or stack.is_vendors(lost)
                is_harm |= bool(stack.transports_among([lost["name"]]))
                yield Difference(DROPPED, is_harm, lost["name"], summary, _label(lost))


def _lost_transport(
    solver: EnvironmentSolver, old: Record, new: Record, before: Solution, after: Solution
) -> str:
    """How a changed package cuts jobs off from a transport that stays installed, if it does."""
    stack, name = solver.stack, new["name"]
    if is_host_build(new["build"]) and name in after.ours and not is_host_build(old["build"]):
        specs = [spec.spec for spec in solver.environment.specs if spec.name == name]
        is_asked = any(map(asks_for_host_build, specs))
        is_asked |= any(name in _left_to_host(record) for record in after.records.values())
        return "" if is_asked else "is empty, and was not asked for"
    if stack.includes(new):
        return ""
    # Open MPI 4 only constrains UCX, and uses it if it is there.
    used, still_used = (
        stack.transports_among({*map(name_in, specs_of(record))} & solution.records.keys())
        for record, solution in ((old, before), (new, after))
    )
    lost = (used - still_used) & stack.transports_among(after.records)
    return f"is not built for {' or '.join(sorted(lost))}" if lost else ""


def _left_to_host(record: Record) -> set[str]:
    """The packages of which it allows only the empty build, as UCX's host variant does."""
    return {name_in(spec) for spec in record.get("constrains", ()) if asks_for_host_build(spec)}


def _host_notes(solver: EnvironmentSolver, solutions: Solutions) -> list[str]:
    """A note for each package that needs the nodes' own libraries, unless the specs ask."""
    if any(asks_for_host_build(spec.spec) for spec in solver.environment.specs):
        return []
    notes = (
        f"{name} {_label(solution.records[name])} works only on nodes that have their own {other}"
        for solution in solutions.values()
        for name in sorted(solution.ours)
        for other in sorted(_left_to_host(solution.records[name]))
    )
    return [*dict.fromkeys(notes)]


def _is_missed(stack: Stack, lost: Record, dependent: Record, is_on_cpu: bool) -> bool:
    """Whether to report that `lost` left the environment when `dependent` changed.

    A package of the stack may link other system libraries when we build it, so only its loss of
    something that our recipes make counts, such as rdma-core or the static runtime. A package that
    has become a CPU build is reported as that, so the vendor's libraries that go with it are not
    reported again.
    """
    if stack.includes(dependent):
        return lost["name"] in stack.recipe_of and lost["name"] not in _left_to_host(dependent)
    return not (is_on_cpu and stack.is_vendors(lost))


def _lost_cuda(stack: Stack, old: Record, new: Record) -> bool:
    def is_on_cpu(record: Record) -> bool:
        specs = specs_of(record)
        is_known = any(frameworks.on_cpu({record["name"]: record["build"]}))
        return is_known or not any(stack.is_sign_of_cuda(name_in(spec)) for spec in specs)

    return not stack.is_vendors(new) and is_on_cpu(new) and not is_on_cpu(old)


def _needed(record: Record) -> set[str]:
    return {*map(name_in, record.get("depends", ()))}


def _label(record: Record | None) -> str:
    return f"{record['version']} {record['build']}" if record else ""


def cpu_notes(solver: EnvironmentSolver, solution: Solution) -> Iterator[str]:
    """A message for each framework that is a CPU build in a solution without our channel."""
    builds = {name: record["build"] for name, record in solution.records.items()}
    is_chosen = solver.environment.has_own_nodes and CUDA not in solver.virtual
    is_chosen |= any(_ASKS_FOR_CPU.search(spec.spec) for spec in solver.environment.specs)
    for summary, spec in () if is_chosen else frameworks.on_cpu(builds):
        if CUDA in solver.virtual:
            yield f'even without the channel, {summary}; ask for "{spec}"'
        else:
            yield f"no driver is assumed, so {summary}; give the nodes' CUDA as --cuda"


def _cuda_tie(solver: EnvironmentSolver, solution: Solution, channel: Records) -> Iterator[str]:
    """A note if the specs fit two CUDA majors equally well: solvers differ in which they take."""
    named = [spec.name for spec in solver.environment.specs if spec.name in solution.records]
    if not (cuda := cuda_of(solution.records)) or CUDA_VERSION in named:
        return
    major = versions.numbers(cuda)[0]
    (other_major,) = solver.solve_with(
        [channel], [f"{CUDA_VERSION} <{major}|>={major + 1}"], [FLEXIBLE]
    )
    ties = (
        [[solved.records[name].get(key) for key in ("version", "build_number")] for name in named]
        for solved in (solution, other_major[FLEXIBLE])
    )
    other = cuda_of(other_major[FLEXIBLE].records)
    if other and other != cuda and next(ties) == next(ties):
        yield (
            f"the specs fit CUDA {other} as well as {cuda}, and conda may take either; "
            f"add {CUDA_VERSION}={cuda} to them"
        )
