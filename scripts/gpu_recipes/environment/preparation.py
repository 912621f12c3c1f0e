"""From what a file declares to an environment that conda can solve with our channel."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from rattler import Version

from gpu_recipes.channel.packages import Records
from gpu_recipes.environment import wheel_offers
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.environment_file import Environment, Spec
from gpu_recipes.environment.kinds.declared import PipPart
from gpu_recipes.environment.release_candidates import CandidateFinder
from gpu_recipes.environment.solves import EnvironmentSolver, NoIndexError, Solutions, Solvers
from gpu_recipes.environment.stack import Stack
from gpu_recipes.environment.stand_ins import PipPlan, StandInChooser
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.pins import SOURCES
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.solve.virtual_packages import CUDA, GLIBC, Nodes
from gpu_recipes.util.errors import DownloadError, Error

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Prepared:
    solver: EnvironmentSolver
    """Its specs include the stand-ins, and leave the builds of NVIDIA's packages open."""
    finder: CandidateFinder
    nodes: Nodes
    pip: PipPlan
    locked: Sequence[Spec]
    """A lock file's specs, each with its build."""
    needs_catalog: bool
    """Whether the conda part names packages that only we have, or may."""

    def buildable(self) -> Records:
        """What a solve may need of all that can be built. The stand-ins come with their own."""
        return self.finder.everything() if self.needs_catalog else {}

    def with_locked_builds(self, ours: Records, only_ours: Collection[str]) -> EnvironmentSolver:
        """What our packages do not replace keeps the build that the lock file has."""
        records = (r for r in ours.values() if r["build"].partition("_")[0] in SOURCES)
        replaced = {(record["name"], Version(record["version"])) for record in records}
        kept = {
            spec.name: spec
            for spec in self.locked
            if spec.version and spec.name not in only_ours
            if (spec.name, Version(spec.version)) not in replaced
        }
        specs = [kept.get(spec.name, spec) for spec in self.solver.environment.specs]
        return self.solver.of(replace(self.solver.environment, specs=specs))


def prepare(
    environment: Environment,
    nodes: Nodes,
    solvers: Solvers,
    variants: Mapping[str, str],
    existing: Records,
    can_build: bool,
    needs_pip: bool = False,
    compiled: Collection[str] = (),
) -> Prepared:
    """Unless `needs_pip`, a file that has a conda part is served even if pip's index is down.

    `compiled` names the compiled recipes that may be built for it.
    """
    nodes = environment.nodes(nodes)
    solver = solvers.of(environment, nodes.platform, nodes.virtual)
    solver = solver.of(_as_pip_pins(environment, solver.stack))
    if environment.declared.is_lock:
        solver = _unlocked(solver, existing, compiled)
    finder, pip, needs_catalog = CandidateFinder(solver, variants, compiled), PipPlan(), True

    @cache
    def ours() -> Records:
        return {**finder.everything(), **existing}

    if solver.environment.declared.pip:
        without = baseline(solver, ours)
        needs_catalog = bool(without[FLEXIBLE].ours)
        chooser = StandInChooser(solver, without, ours, finder, None if can_build else existing)
        try:
            pip = _planned(chooser, without, solvers)
        except DownloadError as error:
            if needs_pip or environment.declared.is_pips or isinstance(error, NoIndexError):
                raise
            log.warning("warning: %s", error)
            pip = PipPlan(notes=["pip's part is left to pip, since it cannot be resolved here"])
    extended = solver.environment.with_specs(pip.specs)
    solver = solver.of(replace(extended, notes=[*extended.notes, *pip.notes]))
    locked = environment.specs if environment.declared.is_lock else ()
    return Prepared(solver, finder.of(solver), nodes, pip, locked, needs_catalog)


def variants_of(channel: Records) -> dict[str, str]:
    """For a command that has no flags for them, the variants that a channel's packages show."""
    is_tegra = any("_tegra_" in record["build"] for record in channel.values())
    return {"arm_variant": "tegra"} if is_tegra else {}


def _planned(chooser: StandInChooser, without: Solutions, solvers: Solvers) -> PipPlan:
    environment = chooser.solver.environment
    if "python" not in without[FLEXIBLE].records:
        raise Error(f"{environment.title} has packages for pip, and no python")
    log.info("resolving pip's part of %s", environment.title)
    try:
        return chooser.plan(solvers.fetcher)
    except DownloadError:
        raise
    except Error as error:
        notes = "".join(f"\nnote: {note}" for note in environment.notes)
        raise Error(f"{environment.title}: {error}{notes}") from error


def _as_pip_pins(environment: Environment, stack: Stack) -> Environment:
    """A file that we wrote, or an export, names stand-ins. Each is a request for that wheel."""
    declared = environment.declared
    projects = wheel_offers.by_project(stack) if environment.file or declared.pip else {}
    named = [spec for spec in environment.specs if spec.name in projects and spec.version]
    if not named or declared.pip.locked or declared.locked:
        return environment
    pins = PipPart(requirements=tuple(f"{spec.name}=={spec.version}" for spec in named))
    specs = [spec for spec in environment.specs if spec not in named]
    return replace(environment, specs=specs, declared=replace(declared, pip=declared.pip + pins))


def _unlocked(
    solver: EnvironmentSolver, existing: Records, compiled: Collection[str]
) -> EnvironmentSolver:
    """A lock file's environment, in which any build of a package that we make will do.

    An index may have lost a locked package since, or have patched what it depends on. Then the
    lock's own records are solved with, since its tool still installs them.
    """
    environment, recipe_of = solver.environment, solver.stack.recipe_of
    # A compiled package of ours stays as it is locked, since its build string has its variant.
    ours = {s.name for s in environment.specs if s.spec.rpartition("=")[2].startswith(SOURCES)}
    made = {
        name
        for name, recipe in recipe_of.items()
        if isinstance(recipe, VendorRecipe) or (recipe.name in compiled and name not in ours)
    }
    loosened = solver.of(environment.with_any_build_of(made))
    if not environment.declared.locked:
        return loosened
    try:
        failure = loosened.solve_without_ours()[FLEXIBLE].failure
        # If the nodes cannot run it, its own records would only hide that.
        if not failure or CUDA in failure or GLIBC in failure:
            return loosened
        if not loosened.solve_with_ours_last(existing)[0].failure:
            return loosened
        channels, why = environment.channels, "it no longer solves with its channels' indexes"
    except NoIndexError:
        channels, why = [environment.forge], "the index of one of its channels cannot be read"
    notes = [*environment.notes, f"its own records are trusted, since {why}"]
    return solver.of(replace(loosened.environment, channels=channels, notes=notes, is_pinned=True))
