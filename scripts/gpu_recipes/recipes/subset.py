"""Building only some of a release's packages."""

from collections.abc import Collection
from dataclasses import replace

from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.packages import packages_of
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.util.versions import name_in


def is_possible(recipe: Recipe) -> bool:
    """Whether the direct packer takes it. conda-build makes all of a recipe or none."""
    return isinstance(recipe, VendorRecipe) and not recipe.names_itself


def family(plan: Plan, name: str) -> set[str]:
    """One component's packages, or all of a recipe that has no optional ones.

    conda-forge's pin each other's builds, so a channel with some of the names would break the rest.
    """
    every, own = plan.definitions, plan.definitions[name].version_from
    if not any(each.only_with for each in every.values()):
        return {*every}
    alike = [other for other, each in every.items() if own and each.version_from == own]
    groups = [{*plan.with_included([other])}.intersection(alike) for other in alike]
    found = {name}
    while more := set[str]().union(*(each for each in groups if each & found)) - found:
        found |= more
    return found


def with_relatives(plan: Plan, names: Collection[str], but: Collection[str] = ()) -> list[str]:
    """These packages, their families, and all that those depend on in the same release."""
    every = packages_of(replace(plan, only=(*plan.definitions,)))
    needed = {e.name: e.relations["depends"] for e in every if not e.is_aside}
    found, waiting = set[str](), [*names]
    for name in waiting:
        if name in needed and name not in found and name not in but:
            found.add(name)
            waiting += (*family(plan, name), *map(name_in, needed[name]))
    return [name for name in plan.definitions if name in found]


def staging(plan: Plan, names: Collection[str]) -> Plan:
    """With what else must be staged for them to come out as in a build of all.

    The core tells which copy of a file is right, and the first reader of a blob accounts for it.
    """
    found = {*names, *(name for name, each in plan.definitions.items() if not each.only_with)}
    held = {plan.rules.component_of(pin.name) for pin in plan.pins.blobs}
    components = plan.rules.components if plan.has_mixed_blobs else held
    readers = [*filter(None, map(plan.readers_of, components))]
    while True:
        first = {each[0] for each in readers if not found.isdisjoint(each)}
        if (more := {*first, *plan.with_included(found)}) <= found:
            return replace(plan, only=tuple(name for name in plan.definitions if name in found))
        found |= more
