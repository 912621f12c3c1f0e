"""Writing a vendor recipe's meta.yaml from its rules, and the head of a compiled recipe's."""

import json
import logging
from pathlib import Path

import jinja2

from gpu_recipes.recipes import build_table, catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.facts import GENERATED_HEAD
from gpu_recipes.recipes.meta_outputs import asking, output, quoted
from gpu_recipes.recipes.packages import ASIDE, PRIME, build_string_of
from gpu_recipes.util import versions

log = logging.getLogger(__name__)

_ASIDE_KEY = "steps_aside"


def files(recipe: Recipe, repository: Path | None = None) -> dict[str, str]:
    """By name: the meta.yaml, and the variants of a recipe whose packages step aside."""
    head = f"# Written by `gpu-recipes update {recipe.name}`. Each of these builds is needed.\n"
    variants = {"conda_build_config.yaml": f"{head}{_ASIDE_KEY}:\n  - 'no'\n  - 'yes'\n"}
    return {
        "meta.yaml": render(recipe, repository),
        **(variants if _stepping_aside(recipe) else {}),
    }


def render(recipe: Recipe, repository: Path | None = None) -> str:
    """`repository` is where the library and the shipped recipes are, if not two folders up."""
    home = repository.as_posix() if repository else "../.."
    if home.encode(errors="replace").decode() != home:
        log.warning(
            "warning: %s is not UTF-8, so plain `conda build` cannot read it in %s's meta.yaml. "
            "`gpu-recipes build` does not need it.",
            *(home, recipe.name),
        )
    covers = build_string_of(recipe).covers
    values = {
        "name": recipe.name,
        "key": recipe.variant_key,
        "settings": recipe.settings,
        "names": build_table.package_names(recipe),
        "follows": recipe.follows_toolkit,
        "toolkit_key": catalog.toolkit_key,
        "toolkit_table": f"{home}/recipes/{catalog.toolkit().name}/{build_table.FILE}",
        "library": f"{home}/scripts/gpu_recipes",
        "shipped": f"{home}/recipes" if repository else "",
        "salt": "[" + ", ".join(f'{key} | default("*")' for key in covers) + "]",
        "prime": PRIME,
    }
    if isinstance(recipe, VendorRecipe):
        return _template("meta.yaml.jinja").render(values | _of_vendor(recipe))
    assert isinstance(recipe, CompiledRecipe)
    head = _template("head.jinja").render(values | _of_compiled(recipe))
    return f"{head}\n{GENERATED_HEAD.sub('', recipe.meta)}"


def _template(name: str) -> jinja2.Template:
    """The output is Jinja too, so these templates have marks of their own."""
    environment = jinja2.Environment(
        *("<%", "%>", "<<", ">>", "<#", "#>"),
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = quoted
    environment.filters["block"] = lambda each, macro: macro(each)
    return environment.get_template(name)


def _of_compiled(recipe: CompiledRecipe) -> dict[str, object]:
    own = build_string_of(recipe)
    words = [
        f"{json.dumps(own.words[key])}.get({key}, {key})" if key in own.words else key
        for key in recipe.settings.variants
    ]
    label = ' ~ "_" ~ '.join(["plan.source", *words])
    added = (f"{json.dumps(numbers)}.get({key}, 0)" for key, numbers in own.numbers.items())
    return {
        "label": f'({label}).replace("{{cuda}}", cuda)' if recipe.follows_toolkit else label,
        "number": " + ".join(added) or "0",
    }


def _of_vendor(recipe: VendorRecipe) -> dict[str, object]:
    rules, cuda = recipe.rules, ' ~ "_cuda" ~ cuda' if recipe.follows_toolkit else ""
    later = recipe.settings.licence_since.items()
    arm = '("_" ~ arm_variant if target_platform == "linux-aarch64" else "")'
    return {
        "vendor": True,
        "label": f"plan.source{cuda} ~ {arm}",
        "number": rules.build_number,
        "drivers": rules.drivers,
        "extras": [(name, asking(rules.packages[name])) for name in rules.extras],
        "licence_name": rules.licence_name,
        "own_versions": any(each.has_own_version for each in rules.packages.values()),
        "later_licences": sorted((([*versions.numbers(k)], v) for k, v in later), reverse=True),
        "aside": ASIDE,
        "aside_key": _ASIDE_KEY,
        "outputs": [output(recipe, name, is_aside=False) for name in rules.packages],
        "outputs_aside": [output(recipe, name, is_aside=True) for name in _stepping_aside(recipe)],
    }


def _stepping_aside(recipe: Recipe) -> list[str]:
    packages = recipe.rules.packages if isinstance(recipe, VendorRecipe) else {}
    return [name for name, each in packages.items() if each.steps_aside]
