"""Writing a recipe's meta.yaml, or only its head if the user wrote the rest."""

import logging
from collections.abc import Iterable
from pathlib import Path

import jinja2

from gpu_recipes.recipes import build_config, build_table, catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.outputs import PRIME
from gpu_recipes.recipes.selectors import quoted
from gpu_recipes.util.targets import Target

log = logging.getLogger(__name__)

Values = dict[str, object]
_UNSET = "*"
_FOR_STEPS = (
    *("python >=3.11,<3.14", "cattrs >=24.1", "filelock", "packaging", "pip", "platformdirs"),
    *("psutil", "pyelftools", "python-isal", "pyyaml", "requests >=2.32.2", "tqdm", "zstandard"),
)
"""What the library needs in a build environment of plain conda-build."""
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
    values: Values = {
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
    if isinstance(recipe, CompiledRecipe) and recipe.own_meta:
        return {"meta.yaml": f"{_render('lookup.jinja', values)}\n{recipe.own_meta}"}
    home = repository.as_posix() if repository else "../.."
    if home.encode(errors="replace").decode() != home:
        log.warning(
            "warning: %s is not UTF-8, so plain `conda build` cannot read it in %s's meta.yaml. "
            "`gpu-recipes build` does not need it.",
            *(home, recipe.name),
        )
    values |= {
        "settings": recipe.settings,
        "library": f"{home}/scripts/gpu_recipes",
        "shipped": f"{home}/recipes" if repository else "",
        "for_steps": _FOR_STEPS,
    }
    if isinstance(recipe, CompiledRecipe):
        return _of_compiled(recipe, values)
    assert isinstance(recipe, VendorRecipe)
    return _of_vendor(recipe, values)


def _of_vendor(recipe: VendorRecipe, values: Values) -> dict[str, str]:
    has_aside = any(package.steps_aside for package in recipe.rules.packages.values())
    values = values | {
        "is_vendor": True,
        "rules_file": "rules.yaml",
        "stand_in_summary": recipe.rules.stand_ins.summary,
        "drivers": recipe.rules.drivers,
        "has_aside": has_aside,
        "has_probes": (recipe.folder / "probes.py").exists(),
    }
    scripts = {name: Path(__file__).with_name(name).read_text() for name in _SCRIPTS}
    meta = _render("meta.yaml.jinja", values)
    return {"meta.yaml": meta, **scripts, **_variants(recipe, has_aside)}


def _of_compiled(recipe: CompiledRecipe, values: Values) -> dict[str, str]:
    requirements = recipe.rules.requirements
    has_aside = any(package.host_build for package in recipe.rules.packages.values())
    values = values | {
        "rules_file": "outputs.yaml",
        "has_aside": has_aside,
        "requirements": requirements,
        "needs": {r.main_name: r.variant_key for r in map(catalog.find, recipe.settings.needs)},
        "variables": ["GPU_RECIPES_PLAN", "GPU_RECIPES_PYTHON", *requirements.variables],
        "whitelist": [f"*/{pattern}" for pattern in recipe.settings.host_libraries],
    }
    meta = _render("compiled_meta.yaml.jinja", values)
    return {"meta.yaml": meta, **_variants(recipe, has_aside)}


def _variants(recipe: Recipe, has_aside: bool) -> dict[str, str]:
    return {build_config.FILE: _ASIDE_VARIANTS.format(recipe.name)} if has_aside else {}


def _render(template: str, values: Values) -> str:
    """The result is Jinja too, so these templates have marks of their own."""
    environment = jinja2.Environment(
        *("<%", "%>", "<<", ">>", "<#", "#>"),
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["quoted"] = quoted
    return environment.get_template(template).render(values)
