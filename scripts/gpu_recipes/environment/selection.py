"""Choosing the releases that serve an environment. The solver has the last word on each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gpu_recipes.environment.release_candidates import Candidate, CandidateFinder
from gpu_recipes.environment.solution_diff import harms
from gpu_recipes.environment.solves import EnvironmentSolver, Records, Solution, Solutions
from gpu_recipes.environment.stack import CUDA_VERSION
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.util.errors import UsageError

_MOST_TRIED = 4


@dataclass(frozen=True)
class Selection:
    candidates: Sequence[Candidate]
    """What to build, each after what it needs."""
    reasons: Mapping[str, str]
    """Why each other package of our recipes is not built."""


def select(
    solver: EnvironmentSolver, finder: CandidateFinder, without: Solutions, have: Records
) -> Selection:
    solution, reasons, ranked = without[FLEXIBLE], dict[str, str](), list[list[Candidate]]()
    for recipe in finder.recipes:
        if names := [
            name for name in solution.records if solver.stack.recipe_of.get(name) == recipe
        ]:
            candidates, why_not = _ranked(recipe, finder, solution, have)
            reasons |= dict.fromkeys(names, why_not) | (candidates[0].stays if candidates else {})
            ranked.append([each for each in candidates if each.supplies][:_MOST_TRIED])

    offered = {name for candidates in ranked for each in candidates for name in each.supplies}
    own = {path: e for path, e in have.items() if e["name"] in solution.ours - offered}

    def harm(candidates: Sequence[Candidate]) -> str:
        listed = {path: record for each in candidates for path, record in each.listed.items()}
        found = harms(solver, without, solver.solve_with([own | listed])[0])
        return found[0].summary if found else ""

    best = [candidates[0] for candidates in ranked if candidates]
    if not (best and harm(best)):
        return Selection(best, reasons)
    chosen: list[Candidate] = []
    for position, candidates in enumerate(filter(None, ranked), 1):
        # Without what only we have, nothing would solve.
        later = [each for each in best[position:] if each.supplies & solution.ours]
        for candidate in candidates:
            if not (because := harm([*chosen, candidate, *later])):
                reasons |= dict.fromkeys(candidate.supplies, "") | candidate.stays
                chosen.append(candidate)
                break
            reasons |= {
                n: f"with {candidate.plan}, {because}" for n in candidate.supplies if not reasons[n]
            }
    return Selection(chosen, reasons)


def _ranked(
    recipe: Recipe, finder: CandidateFinder, solution: Solution, have: Records
) -> tuple[list[Candidate], str]:
    """A recipe's offers, best first, or else the reason why it has none."""
    if not isinstance(recipe, VendorRecipe):
        return [], _on_request(recipe)
    try:
        return finder.candidates(recipe, solution, have), ""
    except UsageError as error:
        return [], str(error).removesuffix(".")


def staying(
    solver: EnvironmentSolver, solution: Solution, reasons: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Each package of the stack that a solution takes from elsewhere, and why."""
    left = catalog.toolkit().left_to_others(solver.platform)
    for name, record in sorted(solution.records.items()):
        if name in solution.ours or not solver.stack.includes(record):
            continue
        if name in solver.stack.recipe_of:
            maker = solver.stack.recipe_of[name]
            usual = (
                "the solver prefers it" if isinstance(maker, VendorRecipe) else _on_request(maker)
            )
            yield name, reasons.get(name) or usual
        elif name == CUDA_VERSION:
            yield name, "it holds no files, and one of ours would hide its other versions"
        elif name in left:
            yield name, "we never take the names of the compiler or the driver's stub"
        else:
            yield name, "no recipe makes a package of that name"


def _on_request(recipe: Recipe) -> str:
    return f"only `gpu-recipes build {recipe.name}` builds it"
