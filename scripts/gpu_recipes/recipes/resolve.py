"""From a plan to its outputs. It downloads nothing, and nothing after it reads a rule."""

from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import Release
from gpu_recipes.recipes.resolve_compiled import resolve_compiled
from gpu_recipes.recipes.resolve_vendor import resolve_vendor


def resolve(plan: Plan) -> Release:
    is_compiled = isinstance(plan.recipe, CompiledRecipe)
    return resolve_compiled(plan) if is_compiled else resolve_vendor(plan)
