"""Which build of what it needs each compiled candidate is linked against."""

from collections.abc import Iterator, Sequence
from itertools import product

from rattler import Version

from gpu_recipes.channel.packages import Records
from gpu_recipes.environment.release_candidates import Candidate
from gpu_recipes.environment.solves import EnvironmentSolver, Solution
from gpu_recipes.pack.prerequisites import main_package, needs_of
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe
from gpu_recipes.recipes.outputs import ordinary_build
from gpu_recipes.solve.solver import FLEXIBLE

Build = tuple[str, str]
"""A version and a build string, which is * for another channel's package."""


def linked(
    solver: EnvironmentSolver, candidates: Sequence[Candidate], existing: Records
) -> list[Candidate]:
    """Each links what the environment will get, unless the channel has a build that serves."""
    records = {path: record for c in candidates for path, record in c.records.items()}
    done = list[Candidate]()
    for candidate in candidates:
        recipe = candidate.plan.recipe
        if isinstance(recipe, CompiledRecipe) and (needs := needs_of(recipe)):
            solution = solver.solve_with([{**existing, **records}])[0][FLEXIBLE]
            builds = {needed: _given(needed, candidate, done, solution) for needed in needs}
            choices = [
                [(needed, *build) for build in (given, *_earlier(needed, given, existing))]
                for needed, given in builds.items()
                if given
            ]
            every = [candidate.against(*choice) for choice in product(*choices)]
            candidate = next((c for c in every if c.records.keys() <= existing.keys()), every[0])
        done.append(candidate)
    return done


def _given(
    needed: Recipe, candidate: Candidate, chosen: Sequence[Candidate], solution: Solution
) -> Build | None:
    """The build that the environment will get. None if it gets none, or the user named one."""
    if main := next((main_package(c.release) for c in chosen if c.plan.recipe == needed), None):
        return main.version, main.build
    is_named = needed.variant_key("version") in candidate.request.given
    if is_named or not (record := solution.records.get(needed.main_name)):
        return None
    is_ours = needed.main_name in solution.ours
    return record["version"], ordinary_build(record["build"]) if is_ours else "*"


def _earlier(needed: Recipe, given: Build, existing: Records) -> Iterator[Build]:
    """What the channel's packages may be linked against, and still run with the `given` build."""
    name, floor = needed.main_name, f"{needed.main_name} >="
    builds = {(r["version"], r["build"]) for r in existing.values() if r["name"] == name}
    specs = (spec for record in existing.values() for spec in record.get("depends", ()))
    builds |= {(s.removeprefix(floor).partition(",")[0], "*") for s in specs if s.startswith(floor)}
    return (build for build in sorted(builds) if Version(build[0]) <= Version(given[0]))
