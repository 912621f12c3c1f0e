"""`build --for`: build the packages that some environment files need, and no others."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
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
from gpu_recipes.environment import environment_file, recorded, served
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.fixes import Fixer
from gpu_recipes.environment.kinds.declared import Choice
from gpu_recipes.environment.preparation import Prepared, prepare
from gpu_recipes.environment.release_candidates import CandidateFinder
from gpu_recipes.environment.selection import Selection, select, staying
from gpu_recipes.environment.solution_diff import Assessment, compare, cpu_notes
from gpu_recipes.environment.solves import Solutions
from gpu_recipes.environment.stand_ins import PipPlan
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack.flow import Built, PlannedBuild
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.solve import virtual_packages
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.solve.virtual_packages import Nodes
from gpu_recipes.util.errors import Error, UsageError, first_few
from gpu_recipes.util.urls import Url
from gpu_recipes.util.versions import name_in

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildForRequest:
    files: Sequence[Path]
    name: str
    """Empty for the file's stem."""
    choice: Choice
    nodes: Nodes
    variants: Mapping[str, str]
    compiled: Sequence[str]
    """The compiled recipes that are to serve the environments too."""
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
    install: str | None = None
    """The command for the file's own tool. None if the channel supplies nothing."""
    written: Sequence[Path] = ()
    """Our versions of the file, which that command takes."""


@dataclass(frozen=True)
class _Planned:
    """One environment, with the builds that were selected for it."""

    request: EnvironmentRequest
    trial: SolverTrial
    selection: Selection
    builds: Sequence[PlannedBuild]
    nodes: Nodes
    pip: PipPlan


def build_for(request: BuildForRequest, changer: Changer) -> tuple[list[EnvironmentBuild], Outcome]:
    """Solve each environment, select releases, and add them all to the channel in one change."""
    channel, platform = changer.channel, request.nodes.platform
    held = listed.held(channel, changer.fetcher) or Contents()
    plans = list[_Planned]()
    for environment in _environments(request, channel):
        # What the earlier files need counts as built, so that a later one shares it if it can.
        existing = _proposal(plans, changer.time, held).contents.on(platform)
        earlier = held.requests.environment((environment.name, platform))
        asked = _with_compiled_of(earlier, request) if earlier else request
        plans.append(planned := _plan(environment, asked, existing, changer))
        changer.trials.planned(planned.request, planned.trial)
    for planned in plans:
        _warn_of_replacing(held.requests.environment(planned.request.key), planned.request)
    propose = partial(_proposal, plans, changer.time)
    if request.is_dry:
        changer.report(outcome := changer.tried(held, propose(held)))
    else:
        # The report's solves are done now, since the solver stops while the packages are built.
        records = propose(held).contents.on(platform)
        for trial in (planned.trial for planned in plans):
            compare(trial.solver, trial.without, records)
        outcome = changer.apply(propose)
        ranking.report_higher_numbers(outcome.after.records, outcome.proposal.winners)
        for build in outcome.proposal.suppliers:
            assert isinstance(build, PlannedBuild)
            build.report_reused(outcome.before)
    # A package that several files share counts as new for the first.
    growing = (_proposal(plans[:n], changer.time, outcome.before) for n in range(len(plans)))
    pairs = zip(plans, growing, strict=True)
    results = [_result(p, request, before.contents, outcome, channel) for p, before in pairs]
    by_file = groupby(
        zip(plans, results, strict=True), lambda pair: pair[1].assessment.environment.file
    )
    return [r for _, group in by_file for r in _with_commands([*group], request, changer)], outcome


def _environments(request: BuildForRequest, channel: Path) -> list[Environment]:
    ours = [Url.of(channel)]
    environments = environment_file.load_all(request.files, (), ours, request.choice, request.name)
    if request.nodes.named and any(e.declared.virtual is not None for e in environments):
        log.info("pixi solves for the nodes that its manifest describes, whatever the flags say")
    names = [environment.name.lower() for environment in environments]
    for name in (name for name in names if names.count(name) > 1):
        raise UsageError(f"two files would both be recorded as {name}; rename one")
    return environments


def _with_compiled_of(earlier: EnvironmentRequest, request: BuildForRequest) -> BuildForRequest:
    """An environment that was served a compiled recipe keeps it, whether or not it is named."""
    built = dict.fromkeys(build.recipe for build in earlier.builds)
    recipes = (r for r in map(catalog.find_or_absent, built) if isinstance(r, CompiledRecipe))
    if more := [recipe.name for recipe in recipes if recipe.name not in request.compiled]:
        log.info("%s was served %s before, and so is again", earlier.name, ", ".join(more))
    return replace(request, compiled=[*request.compiled, *more])


def _warn_of_replacing(earlier: EnvironmentRequest | None, request: EnvironmentRequest) -> None:
    def asked(recorded: EnvironmentRequest) -> list[str]:
        return [*recorded.specs, *(name_in(line) for line in recorded.pip if line[0].isalnum())]

    if earlier and (dropped := [spec for spec in asked(earlier) if spec not in asked(request)]):
        log.warning(
            "warning: this replaces the environment %s, which asked for %s. If that is another "
            "group's, record it again, and give each its own --name",
            *(earlier.name, first_few(dropped)),
        )


def _plan(
    environment: Environment, request: BuildForRequest, existing: Records, changer: Changer
) -> _Planned:
    solvers, fetcher = changer.trials.solvers, changer.fetcher.with_forge(environment.forge)
    nodes = environment.nodes(request.nodes)
    log.info("solving %s for %s", environment.title, nodes)
    for private in recorded.without_login(environment):
        log.warning(
            "warning: the login for %s is not recorded. Unless conda's `channels` or .netrc have "
            "it, later changes can protect only what the lock file of %s names",
            *(private, environment.name),
        )
    prepared = prepare(
        environment, nodes, solvers, request.variants, existing, True, compiled=request.compiled
    )
    solver, pip = prepared.solver, prepared.pip
    without, selection = _select_within_reach(prepared, existing, fetcher, changer.time)
    if environment.declared.is_lock:
        ours = {path: r for c in selection.candidates for path, r in c.records.items()}
        solver = prepared.with_locked_builds({**ours, **existing}, without[FLEXIBLE].ours)
        without = baseline(solver, lambda: {**existing, **ours})
    used = {solver.stack.recipe_of.get(name) for name in without[FLEXIBLE].records}
    for name in (name for name in request.compiled if catalog.find(name) not in used):
        log.warning(
            "warning: %s has no use for %s, which is not built for it", environment.title, name
        )
    schedule, checksums = changer.schedule, request.checksums
    builds = [planned_build(c, checksums, schedule, fetcher) for c in selection.candidates]
    parts = tuple(
        Build(
            recipe=b.inputs.plan.recipe.name, release=b.inputs.plan.release, packages=(*b.packages,)
        )
        for b in builds
    )
    wanted = recorded.request(solver.environment, nodes, changer.channel, pip, request.variants)
    trial = SolverTrial(solver, without)
    return _Planned(replace(wanted, builds=parts), trial, selection, builds, nodes, pip)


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
    prepared: Prepared, existing: Records, fetcher: Fetcher, time: int
) -> tuple[Solutions, Selection]:
    """Select releases, passing over a source that cannot be downloaded if another will serve."""
    solver, finder, pip = prepared.solver, prepared.finder, prepared.pip

    def choose() -> tuple[Solutions, Selection]:
        without = baseline(solver, lambda: {**prepared.buildable(), **existing, **pip.records})
        if virtual_packages.CUDA not in solver.virtual:
            for note in cpu_notes(solver, without[FLEXIBLE]):
                raise UsageError(note)
        return without, select(solver, finder, without, existing, pip.candidates, time)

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
    fixer = Fixer(solver, diff, selection, records, folder, planned.nodes, arm_variant, flags)
    stays = dict(staying(solver, diff.solution, selection.reasons))
    assessment = Assessment.of(solver, fixer.with_remedies(), stays, after.requests.copies)
    lock = channel / locks.path_of(planned.request) if after.locks[planned.request.key] else None
    builds = [build.summary(before) for build in planned.builds]
    return EnvironmentBuild(builds, planned.pip.added_to(assessment), lock)


def _with_commands(
    of_one_file: Sequence[tuple[_Planned, EnvironmentBuild]],
    request: BuildForRequest,
    changer: Changer,
) -> list[EnvironmentBuild]:
    """Write our version of the file, if its tool needs one, and add each install command."""
    channel = changer.channel
    records = listed.for_solving(channel, request.nodes.platform, changer.fetcher) or {}
    supplied = {
        planned.request.key: served.served(
            result.assessment.environment,
            result.assessment.diff.solution,
            planned.pip,
            planned.request.platform,
            channel,
            records,
            channel / locks.path_of(planned.request),
        )
        for planned, result in of_one_file
        if result.assessment.diff.solution.ours
    }
    environment = of_one_file[0][1].assessment.environment
    assert environment.file
    needs_texts = supplied and not request.is_dry
    texts = served.rewritten(environment, [*supplied.values()]) if needs_texts else {}
    is_written = served.write(texts, environment.file)
    return [
        replace(
            result,
            install=served.command(environment, one, planned.nodes, is_written),
            written=[*texts] * is_written,
        )
        if (one := supplied.get(planned.request.key))
        else result
        for planned, result in of_one_file
    ]
