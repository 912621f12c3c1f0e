"""builds.json: what a meta.yaml must know of each plan, since Jinja can neither search nor hash."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.extras import has_driver
from gpu_recipes.recipes.lookup import AUTO, Query, matching
from gpu_recipes.recipes.packages import PRIME, packages_of
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.rules import on_platform
from gpu_recipes.util import versions
from gpu_recipes.util.targets import TARGETS, TEGRA

FILE = "builds.json"
Row = dict[str, Any]


def package_names(recipe: Recipe) -> list[str]:
    """The recipe's package names, in the order of a row's lists."""
    if isinstance(recipe, VendorRecipe):
        return [*recipe.rules.packages]
    assert isinstance(recipe, CompiledRecipe)
    return [*recipe.outputs.packages]


def package_to_ask_for(recipe: Recipe) -> str:
    """The package named like the recipe, or else the first."""
    return max(package_names(recipe), key=lambda name: name == recipe.name)


def key(plan: Plan) -> str:
    if isinstance(plan.recipe, CompiledRecipe):
        return "any"
    driver = [plan.compat] if plan.compat in plan.rules.drivers else []
    return "+".join([plan.target.arm_variant or plan.target.platform, *driver])


def row(plan: Plan) -> Row:
    """A plan's row.

    It covers every package, whatever the variants. One that does not exist has "".
    """
    if plan.recipe.names_itself:
        return _row_of_format_1(plan)
    found = {each.folder: each for each in packages_of(replace(plan, variants={}, only=()))}
    names = (on_platform(name, plan.target.platform) for name in package_names(plan.recipe))
    listed = [*map(found.get, names)]
    columns = {
        column: [getattr(each, column, "") for each in listed]
        for column in ("digest", "glibc", "version")
    }
    if not any(columns["glibc"]):
        del columns["glibc"]
    if {*columns["version"]} <= {"", plan.release}:
        del columns["version"]
    cuda = {"cuda": plan.pins.cuda} if plan.pins.cuda else {}
    return {"release": plan.release, "source": plan.source, **cuda, **columns}


def handed_over(plan: Plan) -> Row:
    """The one-row table that the wrapper gives conda-build. A hand-written head reads `build`."""
    own = row(plan)
    return {key(plan): [own], "build": own}


def render(recipe: Recipe) -> str:
    """One row for each plan, best first, so that the first to match is the one to take."""
    if recipe.names_itself:
        return _render_format_1(recipe)
    rows: dict[str, dict[str, None]] = {}
    for plan in _plans(recipe):
        rows.setdefault(key(plan), {})[json.dumps(row(plan), separators=(",", ":"))] = None
    groups = (f'"{name}": [\n' + ",\n".join(listed) + "]" for name, listed in rows.items())
    return "{\n" + ",\n".join(groups) + "\n}\n"


def _plans(recipe: Recipe) -> Iterator[Plan]:
    pins = recipe.shipped_pins
    drivers = recipe.rules.drivers if isinstance(recipe, VendorRecipe) else []
    for target, cuda in product(TARGETS, sorted({each.cuda for each in pins})):
        for runpath in [(), *((each,) for each in drivers if target == TEGRA)]:
            found = matching(pins, Query(target, cuda=cuda))
            for pin_set in sorted(found, key=lambda each: not has_driver(recipe, each, runpath)):
                yield Plan(recipe, pin_set, target, cuda=cuda, runpath=runpath)


def _row_of_format_1(plan: Plan) -> Row:
    """Three digests, to which the recipe's own Jinja adds only the run path."""
    kept = {
        k: plan.variants.get(k, v) for k, v in {"runpath": "none", "glibc_floor": "auto"}.items()
    }
    packages = packages_of(replace(plan, variants=kept, only=()))
    packages = [*packages, packages[-1], packages[-1]][:3]
    added = int.from_bytes(kept["runpath"].encode())
    digests = [(int(each.build.split("_")[-2][1:], 16) - added) % PRIME for each in packages]
    return {
        "release": plan.release,
        "source": plan.source,
        "digest": [f"{each:08x}" for each in digests],
        "glibc": [each.glibc for each in packages],
    }


def _render_format_1(recipe: Recipe) -> str:
    """Keyed by "TARGET SOURCE VERSION [CUDA]", with each short form of the middle two."""
    table: dict[str, Row] = {}
    for plan in _plans(recipe):
        target = "+".join([plan.target.arm_variant or plan.target.platform, *plan.runpath])
        short = [versions.leading(plan.release, count) for count in (3, 2, 1)]
        entry = row(plan)
        for source, version in product(
            (plan.source, AUTO), (plan.release, *short, versions.NEWEST)
        ):
            table.setdefault(f"{target} {source} {version} {plan.cuda}".strip(), entry)
    return "{\n" + ",\n".join(f'"{k}": {json.dumps(table[k])}' for k in sorted(table)) + "\n}\n"
