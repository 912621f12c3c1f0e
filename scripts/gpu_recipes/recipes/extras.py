"""Packages that are built on request, such as a compiler, and the sources that have them."""

import logging
from collections.abc import Mapping, Sequence

from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.conditions import holding
from gpu_recipes.recipes.pins import SOURCES, PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.rules import on_platform
from gpu_recipes.util import versions
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.targets import Target

log = logging.getLogger(__name__)


def asked_for(recipe: Recipe, variants: Mapping[str, str]) -> list[str]:
    """The extras that the variants ask for, by their names in the rules."""
    if not isinstance(recipe, VendorRecipe):
        return []
    packages = recipe.rules.packages
    return [n for n in recipe.rules.extras if packages[n].only_with.items() <= variants.items()]


def extras_of(plan: Plan) -> list[str]:
    names = asked_for(plan.recipe, plan.variants)
    return [on_platform(name, plan.target.platform) for name in names]


def having(recipe: Recipe, variants: Mapping[str, str], target: Target) -> list[PinSet]:
    """The target's pins, less those that lack something that is asked for."""
    asked = asked_for(recipe, variants)
    runpath = variants.get("runpath", "").split(":")
    served = (e for e in recipe.pins if e.serves(target) and has_driver(recipe, e, runpath))
    return [e for e in served if all(_has(Plan(recipe, e, target), name) for name in asked)]


def has_driver(recipe: Recipe, pins: PinSet, runpath: Sequence[str]) -> bool:
    """Whether the pins have the driver that the run path asks for, if the recipe packages one."""
    if not isinstance(recipe, VendorRecipe):
        return True
    asked = {*runpath}.intersection(recipe.rules.drivers)
    return not asked or not asked.isdisjoint(drivers_in(recipe, pins))


def drivers_in(recipe: VendorRecipe, pins: PinSet) -> list[str]:
    held = {recipe.rules.component_of(pin.name) for pin in pins.blobs}
    return [each for each in recipe.rules.drivers if each in held]


def require(plan: Plan) -> None:
    recipe, target = plan.recipe, plan.target
    for name in asked_for(recipe, plan.variants):
        if _has(plan, name):
            continue
        extra, series = plan.rules.extras[name], versions.leading(plan.release, 2)
        ways = [_way(having(recipe, plan.variants, target), plan.release, series)]
        ways += (e.text.replace("{series}", series) for e in holding(extra.remedies, plan.case))
        raise UsageError(" ".join([f"{plan} has no {extra.what}.", *filter(None, ways)]))


def warn_of_growth(plan: Plan) -> None:
    """Warn if an extra needs the packages that another variant left out, as --core does."""
    for name in plan.staged if isinstance(plan.recipe, VendorRecipe) else ():
        whole = plan.definitions[name].or_else
        if plan.definitions[name].includes == (whole,) and not plan.is_asked(whole):
            log.warning("warning: %s of %s needs %s, which is added", name, plan.release, whole)


def _has(plan: Plan, name: str) -> bool:
    return on_platform(name, plan.target.platform) in plan.possible


def _way(others: Sequence[PinSet], release: str, series: str) -> str:
    """Advice that names this release's sources with the extra, or the nearest release with it."""
    near = [each.release for each in others if versions.matches(each.release, series)]
    best = release if release in near else versions.newest(near)
    sources = [s for s in SOURCES if any((e.release, e.source) == (best, s) for e in others)]
    if not best:
        nearest = versions.nearest(release, (each.release for each in others))
        return f"The nearest releases with one are: {', '.join(nearest)}." if nearest else ""
    version = "" if best == release else f"--version {best} and "
    listed = " or ".join(filter(None, [", ".join(sources[:-1]), sources[-1]]))
    return f"It comes with {version}--source {listed}."
