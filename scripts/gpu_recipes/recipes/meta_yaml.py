"""Writing a vendor recipe's meta.yaml, and the head of a compiled recipe's."""

import json
import logging
import re
from collections.abc import Iterable
from pathlib import Path

import jinja2

from gpu_recipes.recipes import build_config, build_table, catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.outputs import PRIME
from gpu_recipes.util.targets import Target

log = logging.getLogger(__name__)

_ASIDE_VARIANTS = """# Written by `gpu-recipes update {}`. Each of these builds is needed.
steps_aside:
  - 'no'
  - 'yes'
"""


def files(
    recipe: Recipe, targets: Iterable[Target], repository: Path | None = None
) -> dict[str, str]:
    """By name: the meta.yaml, and the variants of a recipe whose packages step aside.

    `repository` is where the library and the shipped recipes are, if not two folders up.
    """
    values = {
        "name": recipe.name,
        "key": recipe.variant_key,
        "toolkit_key": catalog.toolkit_key,
        "own_variants": recipe.settings.variants,
        "targets": [*map(build_table.name_of, targets)],
        "follows_toolkit": recipe.follows_toolkit,
        "covers": [
            key if key in build_config.COMMON else f'{key} | default("*")' for key in recipe.covers
        ],
        "prime": PRIME,
    }
    if isinstance(recipe, CompiledRecipe):
        return {"meta.yaml": f"{_render('lookup.jinja', values)}\n{recipe.meta}"}
    assert isinstance(recipe, VendorRecipe)
    home = repository.as_posix() if repository else "../.."
    if home.encode(errors="replace").decode() != home:
        log.warning(
            "warning: %s is not UTF-8, so plain `conda build` cannot read it in %s's meta.yaml. "
            "`gpu-recipes build` does not need it.",
            *(home, recipe.name),
        )
    has_aside = any(package.steps_aside for package in recipe.rules.packages.values())
    values |= {
        "is_vendor": True,
        "settings": recipe.settings,
        "drivers": recipe.rules.drivers,
        "library": f"{home}/scripts/gpu_recipes",
        "shipped": f"{home}/recipes" if repository else "",
        "has_aside": has_aside,
        "has_probes": (recipe.folder / "probes.py").exists(),
    }
    variants = {build_config.FILE: _ASIDE_VARIANTS.format(recipe.name)} if has_aside else {}
    return {"meta.yaml": _render("meta.yaml.jinja", values), **variants}


def _render(template: str, values: dict[str, object]) -> str:
    """The result is Jinja too, so these templates have marks of their own."""
    environment = jinja2.Environment(
        *("<%", "%>", "<<", ">>", "<#", "#>"),
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["quoted"] = _quoted
    return environment.get_template(template).render(values)


def _quoted(text: str) -> str:
    """Quoted, so that neither YAML, Jinja nor conda-build's selectors read anything into it."""
    return re.sub(r"[{}#\[\]]", lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text))
