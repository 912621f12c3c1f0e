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

_UNSET = "*"
_SCRIPTS = ("take_staged.sh", "take_staged.bat")
_ASIDE_VARIANTS = """# Written by `gpu-recipes update {}`. Each of these builds is needed.
steps_aside:
  - 'no'
  - 'yes'
"""


def files(
    recipe: Recipe, targets: Iterable[Target], repository: Path | None = None
) -> dict[str, str]:
    """By name: the meta.yaml, its scripts, and the variants if a package steps aside.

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
            f'{key} | default("{build_config.COMMON.get(key, _UNSET)}")' for key in recipe.covers
        ],
        # For the refusal: each choice's name, and the variable of the head that holds it.
        "asked": {recipe.variant_key("source"): "source"}
        | {key: key for key in recipe.settings.variants}
        | ({catalog.toolkit_key("version"): "cuda"} if recipe.follows_toolkit else {}),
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
        "stand_in_summary": recipe.rules.stand_ins.summary,
        "drivers": recipe.rules.drivers,
        "library": f"{home}/scripts/gpu_recipes",
        "shipped": f"{home}/recipes" if repository else "",
        "has_aside": has_aside,
        "has_probes": (recipe.folder / "probes.py").exists(),
    }
    variants = {build_config.FILE: _ASIDE_VARIANTS.format(recipe.name)} if has_aside else {}
    scripts = {name: Path(__file__).with_name(name).read_text() for name in _SCRIPTS}
    return {"meta.yaml": _render("meta.yaml.jinja", values), **scripts, **variants}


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
    special, quoted = (
        r"[{}#\[\]\x7f-\xa0\u2028\u2029\ud800-\udfff]",
        json.dumps(text, ensure_ascii=False),
    )
    return re.sub(special, lambda match: f"\\u{ord(match[0]):04x}", quoted)
