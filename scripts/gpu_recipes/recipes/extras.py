"""Packages that are built on request, such as a compiler, and the sources that have them."""

from collections.abc import Mapping, Sequence

from gpu_recipes.recipes import runpaths
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.conditions import holding
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.pins import SOURCES, PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.rules import on_platform
from gpu_recipes.util import versions
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.targets import Target


def asked_for(recipe: Recipe, variants: Mapping[str, str]) -> list[str]:
    """The extras that the variants ask for, by their names in the rules."""
    if not isinstance(recipe, VendorRecipe):
        return []
    packages = recipe.rules.packages
    return [n for n in recipe.rules.extras if packages[n].only_with.items() <= variants.items()]


def having(
    recipe: Recipe, variants: Mapping[str, str], target: Target, is_standalone: bool = False
) -> list[PinSet]:
    """The target's pins, less those that lack an extra or a driver that the variants ask for."""
    runpath = runpaths.entries_in(variants)
    served = (p for p in recipe.pins if p.serves(target) and has_driver(recipe, p, runpath))
    if not asked_for(recipe, variants):
        return [*served]
    graphs = (PackageGraph(Plan(recipe, pins, target)) for pins in served)
    return [graph.plan.pins for graph in graphs if not lacking(graph, variants, is_standalone)]


def lacking(
    graph: PackageGraph, variants: Mapping[str, str], is_standalone: bool = False
) -> list[str]:
    """The extras that the variants ask for, and that cannot be had.

    A package can step aside for another channel's, but a standalone folder needs the files.
    """

    def can_be_had(name: str) -> bool:
        return name in graph.possible and not (is_standalone and graph.steps_aside_always(name))

    asked, platform = asked_for(graph.plan.recipe, variants), graph.plan.target.platform
    return [name for name in asked if not can_be_had(on_platform(name, platform))]


def has_driver(recipe: Recipe, pins: PinSet, runpath: Sequence[str]) -> bool:
    """Whether the pins have the driver that the run path asks for, if the recipe packages one."""
    if not isinstance(recipe, VendorRecipe):
        return True
    asked = {*runpath}.intersection(recipe.rules.drivers)
    return not asked or not asked.isdisjoint(drivers_in(recipe, pins))


def drivers_in(recipe: VendorRecipe, pins: PinSet) -> list[str]:
    held = {recipe.rules.component_of(pin.name) for pin in pins.blobs}
    return [driver for driver in recipe.rules.drivers if driver in held]


def require(graph: PackageGraph, is_standalone: bool) -> None:
    """Refuse a plan whose blobs lack an extra that was asked for, and say where to get it."""
    plan = graph.plan
    for name in lacking(graph, plan.variants, is_standalone):
        extra, series = graph.rules.extras[name], versions.leading(plan.release, 2)
        others = having(plan.recipe, plan.variants, plan.target, is_standalone)
        advice = [_where_to_get(others, plan.release, series)]
        advice += (r.text.replace("{series}", series) for r in holding(extra.remedies, graph.case))
        raise UsageError(" ".join([f"{plan} has no {extra.what}.", *filter(None, advice)]))


def _where_to_get(others: Sequence[PinSet], release: str, series: str) -> str:
    """Advice that names this release's sources with the extra, or the nearest release with it."""
    near = [pins.release for pins in others if versions.matches(pins.release, series)]
    best = release if release in near else versions.newest(near)
    sources = [s for s in SOURCES if any((p.release, p.source) == (best, s) for p in others)]
    if not best:
        nearest = versions.nearest(release, (pins.release for pins in others))
        return f"The nearest releases with one are: {', '.join(nearest)}." if nearest else ""
    version = "" if best == release else f"--version {best} and "
    listed = " or ".join(filter(None, [", ".join(sources[:-1]), sources[-1]]))
    return f"It comes with {version}--source {listed}."
