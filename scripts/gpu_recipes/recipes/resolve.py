"""From a plan to its outputs. It downloads nothing, and nothing after it reads a rule."""

from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import Release
from gpu_recipes.recipes.resolve_vendor import resolve_vendor


def resolve(plan: Plan) -> Release:
    if isinstance(plan.recipe, CompiledRecipe):
        # Only a compiled recipe's build environment has Jinja, which reads its meta.yaml.
        from gpu_recipes.recipes.resolve_compiled import resolve_compiled

        return resolve_compiled(plan)
    return resolve_vendor(plan)
