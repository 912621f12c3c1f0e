"""`build --for`: build the packages that some environment files need, and no others."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.channel.listed import for_solving, joined
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.published import now
from gpu_recipes.environment import environment_file
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.fixes import Fixer
from gpu_recipes.environment.release_candidates import Candidate, CandidateFinder, records_of
from gpu_recipes.environment.selection import Selection, select, staying
from gpu_recipes.environment.solution_diff import Assessment, compare, cpu_notes, harms
from gpu_recipes.environment.solves import EnvironmentSolver, Records, Solutions, solving
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import Inputs, inputs_for
from gpu_recipes.pack.flow import build
from gpu_recipes.pack.task import Options
from gpu_recipes.recipes.outputs import Package
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.request import OwnInputs
from gpu_recipes.solve import virtual_packages
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.solve.virtual_packages import Nodes
from gpu_recipes.util.errors import Error, UsageError
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildForRequest:
    files: Sequence[Path]
    nodes: Nodes
    variants: Mapping[str, str]
    checksums: Url | Path | None
    is_dry: bool
    typed_channel: str
    """The channel's folder as the user typed it, for the commands that are suggested."""
    typed_flags: Sequence[str]
    """The flags that limit what is built, such as --source=wheel, for those commands too."""


@dataclass(frozen=True)
class RecipeBuild:
    """What one recipe builds for an environment, as things stood before the build."""

    inputs: Inputs
    packages: Mapping[Path, Package]
    new: frozenset[Path]
    blobs: Mapping[Pin, bool]
    """Each blob that it reads, and whether that is at hand or must be downloaded."""


@dataclass(frozen=True)
class EnvironmentBuild:
    builds: Sequence[RecipeBuild]
    assessment: Assessment


@dataclass(frozen=True)
class _Planned:
    """One environment, with the builds that were selected for it."""

    solver: EnvironmentSolver
    fetcher: Fetcher
    without: Solutions
    selection: Selection
    builds: Sequence[RecipeBuild]

    @property
    def records(self) -> dict[Path, Record]:
        """The records that the builds will add, dated later than any equal build in the channel."""
        records = records_of(p for recipe in self.builds for p in recipe.packages.values())
        return {path: {**record, "timestamp": now() + 1000} for path, record in records.items()}


def build_for(
    request: BuildForRequest, options: Options, fetcher: Fetcher
) -> list[EnvironmentBuild]:
    """Solve each environment, select releases, build, and solve each again with all the builds."""
    channel, platform = options.channel, request.nodes.platform
    environments = environment_file.load_all(request.files, (), [Url.of(channel)], platform)
    existing = dict(for_solving(channel, platform, fetcher) or {})
    records, plans = existing, list[_Planned]()
    with solving(fetcher) as solvers:
        for environment in environments:
            its_fetcher = fetcher.with_forge(environment.forge)
            solver = solvers.of(environment, platform, request.nodes.virtual)
            plans.append(_plan(solver, request, records, channel, its_fetcher))
            records = joined(records, plans[-1].records)
        if not request.is_dry:
            for planned in plans:
                _require_no_clash(planned, joined(existing, planned.records), records)
            for planned in plans:
                for recipe in planned.builds:
                    names = {package.name for package in recipe.packages.values()}
                    build(recipe.inputs, options, planned.fetcher, names)
            records = dict(for_solving(channel, platform, fetcher) or {})
        return [EnvironmentBuild(p.builds, _assess(p, request, records)) for p in plans]


def _plan(
    solver: EnvironmentSolver,
    request: BuildForRequest,
    existing: Records,
    channel: Path,
    fetcher: Fetcher,
) -> _Planned:
    finder = CandidateFinder(solver, request.variants)
    log.info("solving %s for %s", solver.environment.file, solver.nodes)
    without, selection = _select_within_reach(solver, finder, existing, fetcher)
    builds = [_recipe_build(c, request.checksums, channel, fetcher) for c in selection.candidates]
    return _Planned(solver, fetcher, without, selection, builds)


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


def _recipe_build(
    candidate: Candidate, checksums: Url | Path | None, channel: Path, fetcher: Fetcher
) -> RecipeBuild:
    whole = inputs_for(replace(candidate.request, own=OwnInputs(checksums=checksums)), fetcher)
    assert isinstance(whole.release, VendorRelease)
    release = whole.release.enough_for(candidate.names)
    packages = {channel / p.path: p for p in release.packages if p.name in candidate.names}
    new = frozenset(path for path in packages if not path.exists())
    blobs = {pin: fetcher.has(pin) for pin in release.blobs} if new else {}
    return RecipeBuild(replace(whole, release=release), packages, new, blobs)


def _require_no_clash(planned: _Planned, alone: Records, together: Records) -> None:
    """Refuse to build what the other environments need, if that would harm this one."""
    if alone.keys() == together.keys():
        return
    solver = planned.solver
    before, after = (
        harms(solver, planned.without, solved) for solved in solver.solve_with([alone, together])
    )
    for harm in after:
        if not harm.is_among(before):
            raise Error(
                f"the packages for the other files would harm {solver.environment.file}: "
                f"{harm.summary}. Nothing was built. --dry-run shows the findings; or give it a "
                "--channel of its own."
            )


def _assess(planned: _Planned, request: BuildForRequest, records: Records) -> Assessment:
    solver, selection = planned.solver, planned.selection
    log.info("solving %s again, with the channel first", solver.environment.file)
    diff = compare(solver, planned.without, records)
    folder, flags = request.typed_channel, request.typed_flags
    arm_variant = request.variants.get("arm_variant", "")
    fixer = Fixer(solver, diff, selection, records, folder, request.nodes, arm_variant, flags)
    stays = dict(staying(solver, diff.solution, selection.reasons))
    return Assessment.of(solver, fixer.with_remedies(), stays)
