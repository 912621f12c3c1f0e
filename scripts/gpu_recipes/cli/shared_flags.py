"""Turning the flags that build, extract and fetch share into requests."""

import logging
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.request import OwnInputs, Request, make_request
from gpu_recipes.util.errors import UsageError

log = logging.getLogger(__name__)


def requests(arguments: Namespace) -> list[Request]:
    """A request for each recipe. A recipe comes after those that it needs."""
    chosen = {name: catalog.find(name) for name in arguments.recipes}
    if len(chosen) > 1:
        if arguments.version:
            key = next(iter(chosen.values())).variant_key("version")
            raise UsageError(f"with several recipes, give each version as in --variant {key}=V")
        if arguments.blob or arguments.manifest or arguments.installer or arguments.prefer:
            raise UsageError("--blob, --manifest, --installer and --prefer go with a single recipe")
    for recipe in chosen.values():
        if not recipe.is_shipped:
            log.info("%s is the recipe in %s", recipe.name, recipe.folder)
    ordered = [r for r in catalog.with_needs([*chosen.values()]) if r.name in chosen]
    given = variants(arguments, ordered)
    defaults = catalog.default_variants(*ordered, given=given)
    if arguments.prefer and isinstance(ordered[0], CompiledRecipe):
        raise UsageError(f"{ordered[0].name} is compiled from source, so --prefer has no use")
    prefer = tuple(sorted({member.strip().replace("\\", "/") for member in arguments.prefer}))
    own = OwnInputs(tuple(arguments.blob), arguments.checksums, arguments.manifest, prefer)
    return [
        replace(make_request(r, defaults, given, arguments.installer), own=own) for r in ordered
    ]


def variants(arguments: Namespace, chosen: list[Recipe]) -> dict[str, str]:
    """The variant keys that the flags set. A key that is given two values is an error."""
    flags = {
        "target_platform": arguments.platform,
        "arm_variant": arguments.arm_variant,
        "cudatoolkit_libraries": "core" if arguments.core else None,
        "cudatoolkit_tools": "compiler" if arguments.compiler else None,
        "runpath": ":".join(dict.fromkeys(arguments.runpath or ())) or None,
    }
    for recipe in chosen:
        flags[recipe.variant_key("version")] = arguments.version
        flags[recipe.variant_key("source")] = arguments.source
    given = {key: value for key, value in flags.items() if value is not None}
    for pair in arguments.variant:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise UsageError(f"--variant takes KEY=VALUE, not {pair!r}")
        if given.setdefault(key, value) != value:
            raise UsageError(f"{key} is given twice, as {given[key]} and as {value}")
    return given


def fetcher(arguments: Namespace) -> Fetcher:
    return Fetcher.from_environment(arguments.cache, arguments.blob_dir, arguments.offline)


def summary(plan: Plan) -> dict[str, object]:
    """The keys that every JSON result about a plan starts with."""
    return {
        "recipe": plan.recipe.name,
        "release": plan.release,
        "platform": plan.target.platform,
        "arm_variant": plan.target.arm_variant or None,
        "source": plan.source,
    }


def package(plan: Plan, path: Path, is_reused: bool) -> dict[str, object]:
    """One package in the JSON of `build`. In a dry run, a new one has no size."""
    return {
        **summary(plan),
        **dict(zip(("name", "version", "build"), path.stem.rsplit("-", 2), strict=True)),
        "path": path,
        "size": path.stat().st_size if path.exists() else None,
        "reused": is_reused,
    }
