"""What a recipe needs from the channel: packages to be tested with, or to be linked against."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes import targets, versions
from gpu_recipes.catalog import recipes
from gpu_recipes.catalog.recipes import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.channel import index as channels
from gpu_recipes.errors import UsageError
from gpu_recipes.plan.lookup import AUTO
from gpu_recipes.plan.model import Plan
from gpu_recipes.plan.packages import Package, main_name, packages_of
from gpu_recipes.plan.request import Request, make_request
from gpu_recipes.plan.table import package_names, package_to_ask_for
from gpu_recipes.specs import name_in

log = logging.getLogger(__name__)


def with_prerequisites(requests: list[Request], channel: Path) -> list[Request]:
    """Add each vendor recipe that a test needs, if the channel has no build of it that fits."""
    planned = {request.recipe.name: request for request in requests}
    native = [each for each in requests if each.query.target.platform == targets.host()]
    for request in (each for each in native if isinstance(each.recipe, VendorRecipe)):
        for recipe in recipes.with_needs([request.recipe])[:-1]:
            asked, needed = planned.get(recipe.name), _needed(request, recipe)
            is_whole = asked and asked.variants.get(recipe.variant_key("libraries")) != "core"
            is_there = is_whole or _has(channel, needed, request.query.cuda)
            if not is_there and _uses(request, recipe):
                log.info(
                    "%s is tested with %s, which is built first", request.recipe.name, recipe.name
                )
                planned[recipe.name] = replace(needed, own=asked.own) if asked else needed
    ordered = recipes.with_needs([each.recipe for each in planned.values()])
    return [planned[each.name] for each in ordered if each.name in planned]


def _uses(request: Request, recipe: Recipe) -> bool:
    """Whether the request's packages depend on that recipe's. From CUDA 12 on, NCCL's do not."""
    if request.recipe.names_itself or request.own.blobs or request.own.manifest:
        return True
    specs = (spec for each in packages_of(request.plan()) for spec in each.relations["depends"])
    names = {*map(name_in, specs)}
    is_indirect = recipe.name not in request.recipe.settings.needs
    return is_indirect or not names.isdisjoint(package_names(recipe))


def _needed(request: Request, recipe: Recipe) -> Request:
    """A request for the whole recipe, with the variants that the user gave."""
    given = {key: request.variants[key] for key in request.given}
    defaults = {**request.variants, **recipes.default_variants(recipe, given=given)}
    if (key := recipe.variant_key("libraries")) in defaults:
        given[key] = "all"
    return make_request(recipe, defaults, given)


def _has(channel: Path, needed: Request, cuda: str) -> bool:
    """Whether the channel has the recipe's main package, for this major release of CUDA."""
    recipe = needed.recipe
    word = f"_cuda{cuda}_" if cuda and recipe.follows_toolkit else ""
    version = cuda if cuda and recipe == recipes.toolkit() else versions.NEWEST
    return any(
        record["name"] == package_to_ask_for(recipe)
        and word in record["build"]
        and versions.matches(record["version"], version)
        for record in channels.records(channel, needed.query.target.platform).values()
    )


def linked(plan: Plan, channel: Path) -> Plan:
    """Pin what a compiled recipe links to the builds of its variants, or else to the newest."""
    if not isinstance(plan.recipe, CompiledRecipe):
        return plan
    listed = channels.records(channel, plan.target.platform)
    for recipe in map(recipes.find, plan.recipe.settings.needs):
        version, source = (plan.variants[recipe.variant_key(k)] for k in ("version", "source"))
        found = {
            name: (versions.numbers(record["version"]), record.get("timestamp", 0))
            for name, record in listed.items()
            if record["name"] == recipe.name
            and versions.matches(record["version"], version)
            and source in (AUTO, record["build"].partition("_")[0])
        }
        if found:
            planned = _planned_file(recipe, plan.variants)
            best = listed[max(found, key=lambda name: (name == planned, found[name]))]
            plan = against(plan, recipe, best["version"], best["build"])
    return plan


def against(plan: Plan, recipe: Recipe, version: str, build: str) -> Plan:
    exact = {recipe.variant_key("version"): version, recipe.variant_key("build"): build}
    return replace(plan, variants={**plan.variants, **exact})


def main_package(plan: Plan, packages: Sequence[Package]) -> Package:
    named = {each.folder: each for each in packages}
    return named[main_name(plan, named)]


def _planned_file(recipe: Recipe, variants: Mapping[str, str]) -> str:
    try:
        defaults = recipes.default_variants(recipe) | dict(variants)
        plan = make_request(recipe, defaults, {}).plan()
        return main_package(plan, packages_of(plan)).file_name
    except UsageError:
        return ""
