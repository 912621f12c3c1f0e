"""Rendering a meta.yaml of 19e33d8 as conda-build would, to learn what its author asked for."""

import os
from collections.abc import Mapping

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from gpu_recipes.recipes import catalog, selectors
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.conditions import Case
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError

# Numbers that no recipe has of its own, so that they show where a rendered text takes each from.
FUTURE_RELEASE, FUTURE_CUDA, ANY_GLIBC = "71.82.93", "57", "2.66"


class Renderer:
    def __init__(self, recipe: Recipe, text: str) -> None:
        self._recipe, self._text = recipe, text
        self.where = str(recipe.folder / "meta.yaml")
        self.defaults = catalog.default_variants(recipe)
        self._environment = SandboxedEnvironment(undefined=jinja2.StrictUndefined)
        self._templates: dict[str, jinja2.Template] = {}

    def render(self, case: Case, chosen: Mapping[str, str] | None = None) -> str:
        recipe, platform = self._recipe, case.target.platform
        variants = self.defaults | {
            "target_platform": platform,
            "arm_variant": case.target.arm_variant or self.defaults["arm_variant"],
            catalog.toolkit_key("version"): case.cuda or FUTURE_CUDA,
            recipe.variant_key("version"): case.release,
            recipe.variant_key("source"): case.source,
            **(chosen or {}),
        }
        row = {"release": case.release, "source": case.source}
        plan = {"build": {**row, "digest": ["0"] * 3, "glibc": [ANY_GLIBC] * 3}}

        def pin_subpackage(name: str, min_pin: str = "", max_pin: str = "x") -> str:
            lowest = versions.leading(case.release, min_pin.count("x")) or case.release
            *kept, last = versions.numbers(case.release)[: max_pin.count("x")]
            return f"{name} >={lowest},<{'.'.join(map(str, [*kept, last + 1]))}.0a0"

        selected = selectors.select(self._text, platform, self.where, variants)
        try:
            if selected not in self._templates:
                self._templates[selected] = self._environment.from_string(selected)
            return self._templates[selected].render(
                variants,
                environ={**os.environ, "GPU_RECIPES_PLAN": "plan"},
                load_file_data=lambda *_, **__: plan,
                pin_subpackage=pin_subpackage,
            )
        except (jinja2.TemplateError, TypeError, ValueError) as error:
            raise DataError(self.where, f"cannot be rendered: {error}") from error
