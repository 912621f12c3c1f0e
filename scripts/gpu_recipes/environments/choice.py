"""Choosing the releases that serve an environment. The solver has the last word on each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gpu_recipes.catalog import recipes
from gpu_recipes.catalog.recipes import Recipe, VendorRecipe
from gpu_recipes.catalog.rules import on_platform
from gpu_recipes.download.solver import FLEXIBLE
from gpu_recipes.environments.differences import harms
from gpu_recipes.environments.offers import Catalog, Offer
from gpu_recipes.environments.stack import CUDA_VERSION
from gpu_recipes.environments.trials import Listed, Solution, Solutions, Trials
from gpu_recipes.errors import UsageError
from gpu_recipes.plan import subset

_MOST_TRIED = 4


@dataclass(frozen=True)
class Choice:
    offers: Sequence[Offer]
    """Each after those that it needs."""
    reasons: Mapping[str, str]
    """Why each other package of our recipes is not built."""

    @property
    def listed(self) -> Listed:
        return {path: record for each in self.offers for path, record in each.listed.items()}


def choose(trials: Trials, catalog: Catalog, without: Solutions, have: Listed) -> Choice:
    solution, chosen, reasons = without[FLEXIBLE], list[Offer](), dict[str, str]()
    for recipe in catalog.recipes:
        if not (names := names_of(recipe, trials, solution)):
            continue
        offers, why_not = offers_of(recipe, catalog, solution, have)
        reasons |= dict.fromkeys(names, why_not) | (offers[0].stays if offers else {})
        so_far = Choice(chosen, {}).listed
        for offer in [each for each in offers if each.takes][:_MOST_TRIED]:
            harm = _harm(trials, without, {**so_far, **offer.listed}, catalog, solution, recipe)
            if not harm:
                reasons = {n: e for n, e in reasons.items() if n not in offer.takes} | offer.stays
                chosen.append(offer)
                break
            because = f"with {offer.plan}, {harm}"
            reasons |= {name: because for name in offer.takes if not reasons[name]}
    return Choice(chosen, reasons)


def _harm(
    trials: Trials,
    without: Solutions,
    listed: Listed,
    catalog: Catalog,
    solution: Solution,
    recipe: Recipe,
) -> str:
    # What only we have, and a later recipe makes, must be there for anything to solve.
    later = catalog.recipes[catalog.recipes.index(recipe) + 1 :]
    waiting = [
        each for each in later if solution.ours.intersection(names_of(each, trials, solution))
    ]
    for each in waiting:
        listed = {**listed, **catalog.offers(each, solution, {})[0].listed}
    found = harms(trials, without, trials.each_with([listed])[0])
    return found[0].summary if found else ""


def names_of(recipe: Recipe, trials: Trials, solution: Solution) -> list[str]:
    return [name for name in solution.records if trials.stack.makers.get(name) == recipe]


def offers_of(
    recipe: Recipe, catalog: Catalog, solution: Solution, have: Listed
) -> tuple[list[Offer], str]:
    """Or why there are none."""
    if not subset.is_possible(recipe):
        return [], f"it is built only on request, by `gpu-recipes build {recipe.name}`"
    try:
        return catalog.offers(recipe, solution, have), ""
    except UsageError as error:
        return [], str(error).removesuffix(".")


def staying(
    trials: Trials, solution: Solution, reasons: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Each package of the stack that a solution takes from elsewhere, and why."""
    rules = recipes.toolkit().rules
    aside = (each.steps_aside.owners for each in rules.packages.values() if each.steps_aside)
    compiler = {on_platform(name, trials.platform) for owners in aside for name in owners}
    for name, record in sorted(solution.records.items()):
        if name in solution.ours or not trials.stack.holds(record):
            continue
        if name in trials.stack.makers:
            is_vendors = isinstance(trials.stack.makers[name], VendorRecipe)
            usual = "the solver prefers it" if is_vendors else "it is built only on request"
            yield name, reasons.get(name) or usual
        elif name == CUDA_VERSION:
            yield name, "it holds no files, and one of ours would hide its other versions"
        elif name in compiler:
            yield name, "it belongs to the compiler, whose names we leave to conda-forge"
        else:
            yield name, "no recipe makes a package of that name"
