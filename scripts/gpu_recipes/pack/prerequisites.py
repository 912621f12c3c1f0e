"""What a recipe needs from the channel: packages to be tested with, or to be linked against."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel.packages import Record
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.lookup import AUTO
from gpu_recipes.recipes.outputs import Package, is_host_build
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import Release
from gpu_recipes.recipes.request import Request, make_request
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util import targets, versions
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.versions import name_in

log = logging.getLogger(__name__)

Records = Mapping[str, Record]


def with_prerequisites(requests: list[Request], channel: Path, test: bool = True) -> list[Request]:
    """Add each recipe that these need, to any depth, if the channel has no build of it that fits.

    A compiled recipe links against what it needs. A vendor recipe needs other recipes' packages
    only to be installed with them, and so only if it is to be tested.
    """
    planned = {request.recipe.name: request for request in requests}
    waiting = [request for request in requests if _gets_its_needs(request, test)]
    for request in waiting:
        for recipe in needs_of(request.recipe):
            asked, needed = planned.get(recipe.name), _needed(request, recipe)
            is_whole = asked and asked.variants.get(recipe.variant_key("libraries")) != "core"
            if not (is_whole or _has(channel, request, recipe)) and _uses(request, recipe):
                log.info("%s needs %s, which is built first", request.recipe.name, recipe.name)
                planned[recipe.name] = replace(needed, own=asked.own) if asked else needed
                waiting.append(needed)
    ordered = catalog.with_needs([request.recipe for request in planned.values()])
    return [planned[recipe.name] for recipe in ordered if recipe.name in planned]


def needs_of(recipe: Recipe) -> list[Recipe]:
    """The recipes that a compiled recipe links, or all that a vendor recipe's test may install."""
    every = catalog.with_needs([recipe])[:-1]
    return [r for r in every if isinstance(recipe, VendorRecipe) or r.name in recipe.settings.needs]


def links_only_ours(recipe: Recipe) -> bool:
    """Whether it is compiled against our packages alone, and never against conda-forge's."""
    return isinstance(recipe, CompiledRecipe) and not recipe.settings.links_any_channel


def linked(plan: Plan, channel: Path) -> Plan:
    """Pin each recipe that a compiled one links against to an exact build in the channel.

    That is the build which the same variants would make or, if the channel lacks it, the newest.
    """
    if not isinstance(plan.recipe, CompiledRecipe):
        return plan
    listed = channels.records(channel, plan.target.platform)
    for recipe in map(catalog.find, plan.recipe.settings.needs):
        ranks = {
            name: (versions.numbers(record["version"]), record.get("timestamp", 0))
            for name, record in _linkable(listed, recipe, plan.variants, plan.cuda).items()
        }
        if ranks:
            planned = _planned_file(recipe, plan.variants, channel)
            best = listed[max(ranks, key=lambda name: (name == planned, ranks[name]))]
            plan = against(plan, recipe, best["version"], best["build"])
    return plan


def against(plan: Plan, recipe: Recipe, version: str, build: str) -> Plan:
    """The plan, with variants that name this exact build of the recipe that it links against."""
    exact = {recipe.variant_key("version"): version, recipe.variant_key("build"): build}
    return replace(plan, variants={**plan.variants, **exact})


def main_package(release: Release) -> Package:
    return Package(release.outputs[release.main])


def _gets_its_needs(request: Request, test: bool) -> bool:
    is_tested = test and request.query.target.platform == targets.host()
    return (
        is_tested if isinstance(request.recipe, VendorRecipe) else links_only_ours(request.recipe)
    )


def _uses(request: Request, recipe: Recipe) -> bool:
    """Whether the request's packages depend on that recipe's. From CUDA 12 on, NCCL's do not."""
    is_compiled = isinstance(request.recipe, CompiledRecipe)
    if is_compiled or request.own.blobs or request.own.manifest:
        return True
    specs = (spec for p in resolve(request.plan()).packages for spec in p.relations.depends)
    names = {*map(name_in, specs)}
    is_indirect = recipe.name not in request.recipe.settings.needs
    return is_indirect or not names.isdisjoint(recipe.package_names)


def _needed(request: Request, recipe: Recipe) -> Request:
    """A request for the whole recipe, with the variants that the user gave."""
    given = {key: request.variants[key] for key in request.given}
    defaults = {**request.variants, **catalog.default_variants(recipe, given=given)}
    if (key := recipe.variant_key("libraries")) in defaults:
        given[key] = "all"
    # A site that compiles from Debian's tarballs may well reach no other source.
    source = given.get(request.recipe.variant_key("source"))
    if isinstance(recipe, CompiledRecipe) and any(pins.source == source for pins in recipe.pins):
        given.setdefault(recipe.variant_key("source"), request.query.source)
    return make_request(recipe, defaults, given)


def _has(channel: Path, request: Request, recipe: Recipe) -> bool:
    """Whether the channel has a build of the recipe that fits the request."""
    listed, cuda = channels.records(channel, request.query.target.platform), request.query.cuda
    if isinstance(request.recipe, CompiledRecipe):
        return bool(_linkable(listed, recipe, request.variants, cuda))
    version = cuda if cuda and recipe.is_toolkit else versions.NEWEST
    return bool(_builds(listed, recipe, version, cuda))


def _builds(listed: Records, recipe: Recipe, version: str, cuda: str) -> Records:
    """The builds of the recipe's main package, of this version and for this major of CUDA."""
    is_for_one = cuda and isinstance(recipe, VendorRecipe) and recipe.follows_toolkit
    word, main = f"_cuda{cuda}_" if is_for_one else "", recipe.main_name
    return {
        name: record
        for name, record in listed.items()
        if record["name"] == main
        and word in record["build"]
        and not is_host_build(record["build"])
        and versions.matches(record["version"], version)
    }


def _linkable(listed: Records, recipe: Recipe, variants: Mapping[str, str], cuda: str) -> Records:
    """The builds of `recipe` with the version and source that a compiled recipe's variants name."""
    version, source = (variants[recipe.variant_key(k)] for k in ("version", "source"))
    builds = _builds(listed, recipe, version, cuda)
    return {n: r for n, r in builds.items() if source in (AUTO, r["build"].partition("_")[0])}


def _planned_file(recipe: Recipe, variants: Mapping[str, str], channel: Path) -> str:
    """The file name that these variants give the recipe's main package. Empty if they give none."""
    try:
        defaults = catalog.default_variants(recipe, given=variants) | dict(variants)
        plan = linked(make_request(recipe, defaults, {}).plan(), channel)
        return main_package(resolve(plan)).file_name
    except UsageError:
        return ""
