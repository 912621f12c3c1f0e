"""`build --for`: build the packages that some environment files need, and no others."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gpu_recipes.change.candidate_build import planned_build
from gpu_recipes.change.changer import Changer
from gpu_recipes.change.outcome import Outcome
from gpu_recipes.change.trial import SolverTrial
from gpu_recipes.channel import listed, locks, ranking
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.packages import Records
from gpu_recipes.channel.proposal import Proposal
from gpu_recipes.channel.requests import Build, EnvironmentRequest
from gpu_recipes.environment import environment_file, recorded
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.fixes import Fixer
from gpu_recipes.environment.release_candidates import CandidateFinder
from gpu_recipes.environment.selection import Selection, select, staying
from gpu_recipes.environment.solution_diff import Assessment, compare, cpu_notes
from gpu_recipes.environment.solves import EnvironmentSolver, Solutions
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack.flow import Built, PlannedBuild
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.solve import virtual_packages
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.solve.virtual_packages import Nodes
from gpu_recipes.util.errors import Error, UsageError, first_few
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildForRequest:
    files: Sequence[Path]
    name: str
    """Empty for the file's stem."""
    nodes: Nodes
    variants: Mapping[str, str]
    checksums: Url | Path | None
    is_dry: bool
    typed_channel: str
    """The channel's folder as the user typed it, for the commands that are suggested."""
    typed_flags: Sequence[str]
    """The flags that limit what is built, such as --source=wheel, for those commands too."""


@dataclass(frozen=True)
class EnvironmentBuild:
    builds: Sequence[Built]
    assessment: Assessment
    lock: Path | None


@dataclass(frozen=True)
class _Planned:
    """One environment, with the builds that were selected for it."""

    request: EnvironmentRequest
    trial: SolverTrial
    selection: Selection
    builds: Sequence[PlannedBuild]


def build_for(request: BuildForRequest, changer: Changer) -> tuple[list[EnvironmentBuild], Outcome]:
    """Solve each environment, select releases, and add them all to the channel in one change."""
    channel, platform = changer.channel, request.nodes.platform
    held = listed.held(channel, changer.fetcher) or Contents()
    plans = list[_Planned]()
    for environment in _environments(request, channel):
        # What the earlier files need counts as built, so that a later one shares it if it can.
        existing = _proposal(plans, changer.time, held).contents.on(platform)
        plans.append(planned := _plan(environment, request, existing, changer))
        changer.trials.planned(planned.request, planned.trial)
    for planned in plans:
        _warn_of_replacing(held.requests.environment(planned.request.key), planned.request)
    propose = partial(_proposal, plans, changer.time)
    if request.is_dry:
        changer.report(outcome := changer.tried(held, propose(held)))
    else:
        outcome = changer.apply(propose)
        ranking.report_higher_numbers(outcome.after.records, outcome.proposal.winners)
        for build in outcome.proposal.suppliers:
            assert isinstance(build, PlannedBuild)
            build.report_reused(outcome.before)
    # A package that several files share counts as new for the first.
    earlier = (_proposal(plans[:n], changer.time, outcome.before) for n in range(len(plans)))
    pairs = zip(plans, earlier, strict=True)
    return [_result(p, request, before.contents, outcome, channel) for p, before in pairs], outcome


def _environments(request: BuildForRequest, channel: Path) -> list[Environment]:
    ours, platform = [Url.of(channel)], request.nodes.platform
    environments = environment_file.load_all(request.files, (), ours, platform)
    if request.name and len(environments) > 1:
        raise UsageError("--name goes with one file; without it, each is named after its file")
    names = [environment.name.lower() for environment in environments]
    for name in (name for name in names if names.count(name) > 1):
        raise UsageError(f"two files would both be recorded as {name}; rename one")
    return [replace(e, name=request.name or e.name) for e in environments]


def _warn_of_replacing(earlier: EnvironmentRequest | None, request: EnvironmentRequest) -> None:
    if earlier and (dropped := [spec for spec in earlier.specs if spec not in request.specs]):
        log.warning(
            "warning: this replaces the environment %s, which asked for %s. If that is another "
            "group's, record it again, and give each its own --name",
            *(earlier.name, first_few(dropped)),
        )


def _plan(
    environment: Environment, request: BuildForRequest, existing: Records, changer: Changer
) -> _Planned:
    nodes, fetcher = request.nodes, changer.fetcher.with_forge(environment.forge)
    solver = changer.trials.solvers.of(environment, nodes.platform, nodes.virtual)
    finder = CandidateFinder(solver, request.variants)
    log.info("solving %s for %s", environment.file, solver.nodes)
    for private in recorded.without_login(environment):
        log.warning(
            "warning: the login for %s is not recorded. Unless conda's `channels` or .netrc have "
            "it, later changes can protect only what the lock file of %s names",
            *(private, environment.name),
        )
    without, selection = _select_within_reach(solver, finder, existing, fetcher)
    options, checksums = changer.options, request.checksums
    builds = [planned_build(c, checksums, options, fetcher) for c in selection.candidates]
    parts = tuple(
        Build(
            recipe=b.inputs.plan.recipe.name, release=b.inputs.plan.release, packages=(*b.packages,)
        )
        for b in builds
    )
    wanted = replace(
        recorded.request(environment, nodes, changer.channel, request.variants), builds=parts
    )
    return _Planned(wanted, SolverTrial(solver, without), selection, builds)


def _proposal(plans: Sequence[_Planned], time: int, held: Contents) -> Proposal:
    builds = [build for planned in plans for build in planned.builds]
    records = {path: record for build in builds for path, record in build.records.items()}
    after = held.with_packages(records, time).with_winners(records, time)
    for request in (planned.request for planned in plans):
        earlier = held.requests.environment(request.key)
        is_same = earlier and earlier.definition == request.definition
        after = after.having(replace(request, mends=earlier.mends if earlier and is_same else ()))
    renewed = {planned.request.key for planned in plans}
    other_locks = {key: lock for key, lock in after.locks.items() if key not in renewed}
    return Proposal(replace(after, locks=other_locks), builds, [*records], renewed)


def _select_within_reach(
    solver: EnvironmentSolver, finder: CandidateFinder, existing: Records, fetcher: Fetcher
) -> tuple[Solutions, Selection]:
    """Select releases, passing over a source that cannot be downloaded if another will serve."""

    def choose() -> tuple[Solutions, Selection]:
        without = baseline(solver, lambda: {**finder.everything(), **existing})
        if virtual_packages.CUDA not in solver.virtual:
            for note in cpu_notes(solver, without[FLEXIBLE]):
                raise UsageError(note)
        return without, select(solver, finder, without, existing)

    # If no source serves, the first choice stands, and its download says what is wrong.
    without, selection = first = choose()
    while plan := _out_of_reach(selection, finder, existing, fetcher):
        log.warning("warning: %s cannot be downloaded here, so other sources are tried", plan)
        finder.avoided.add((plan.recipe, plan.source))
        try:
            without, selection = choose()
        except Error:
            return first
        if all(candidate.plan.recipe != plan.recipe for candidate in selection.candidates):
            return first
    return without, selection


def _out_of_reach(
    selection: Selection, finder: CandidateFinder, existing: Records, fetcher: Fetcher
) -> Plan | None:
    """A plan that we chose, and whose files cannot be had. Many sites reach only pip's mirror."""
    for candidate in selection.candidates:
        plan = candidate.plan
        if plan.source == "wheel" or finder.is_source_given(plan.recipe):
            continue
        is_needed = not candidate.records.keys() <= existing.keys()
        if is_needed and not fetcher.can_get(candidate.release.enough_for(candidate.names).blobs):
            return plan
    return None


def _result(
    planned: _Planned, request: BuildForRequest, before: Contents, outcome: Outcome, channel: Path
) -> EnvironmentBuild:
    solver, selection, after = planned.trial.solver, planned.selection, outcome.after
    records = after.on(solver.platform)
    diff = compare(solver, planned.trial.without, records)
    folder, flags = request.typed_channel, request.typed_flags
    arm_variant = request.variants.get("arm_variant", "")
    fixer = Fixer(solver, diff, selection, records, folder, request.nodes, arm_variant, flags)
    stays = dict(staying(solver, diff.solution, selection.reasons))
    assessment = Assessment.of(solver, fixer.with_remedies(), stays, after.requests.copies)
    lock = channel / locks.path_of(planned.request) if after.locks[planned.request.key] else None
    return EnvironmentBuild([b.summary(before) for b in planned.builds], assessment, lock)
