"""Choosing the releases that serve an environment. The solver has the last word on each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gpu_recipes.environment.release_candidates import Catalog, Offer
from gpu_recipes.environment.solution_diff import harms
from gpu_recipes.environment.solves import Listed, Solution, Solutions, Trials
from gpu_recipes.environment.stack import CUDA_VERSION
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.util.errors import UsageError

_MOST_TRIED = 4


@dataclass(frozen=True)
class Picks:
    offers: Sequence[Offer]
    """What to build, each after what it needs."""
    reasons: Mapping[str, str]
    """Why each other package of our recipes is not built."""


def pick(trials: Trials, catalog: Catalog, without: Solutions, have: Listed) -> Picks:
    solution, reasons, ranked = without[FLEXIBLE], dict[str, str](), list[list[Offer]]()
    for recipe in catalog.recipes:
        if names := [name for name in solution.records if trials.stack.makers.get(name) == recipe]:
            offers, why_not = _ranked(recipe, catalog, solution, have)
            reasons |= dict.fromkeys(names, why_not) | (offers[0].stays if offers else {})
            ranked.append([each for each in offers if each.takes][:_MOST_TRIED])

    offered = {name for offers in ranked for each in offers for name in each.takes}
    own = {path: e for path, e in have.items() if e["name"] in solution.ours - offered}

    def harm(offers: Sequence[Offer]) -> str:
        listed = {path: record for each in offers for path, record in each.listed.items()}
        found = harms(trials, without, trials.each_with([own | listed])[0])
        return found[0].summary if found else ""

    best = [offers[0] for offers in ranked if offers]
    if not (best and harm(best)):
        return Picks(best, reasons)
    chosen: list[Offer] = []
    for position, offers in enumerate(filter(None, ranked), 1):
        # Without what only we have, nothing would solve.
        later = [each for each in best[position:] if each.takes & solution.ours]
        for offer in offers:
            if not (because := harm([*chosen, offer, *later])):
                reasons |= dict.fromkeys(offer.takes, "") | offer.stays
                chosen.append(offer)
                break
            reasons |= {n: f"with {offer.plan}, {because}" for n in offer.takes if not reasons[n]}
    return Picks(chosen, reasons)


def _ranked(
    recipe: Recipe, catalog: Catalog, solution: Solution, have: Listed
) -> tuple[list[Offer], str]:
    """A recipe's offers, best first, or else the reason why it has none."""
    if not isinstance(recipe, VendorRecipe):
        return [], _on_request(recipe)
    try:
        return catalog.offers(recipe, solution, have), ""
    except UsageError as error:
        return [], str(error).removesuffix(".")


def staying(
    trials: Trials, solution: Solution, reasons: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Each package of the stack that a solution takes from elsewhere, and why."""
    left = catalog.toolkit().left_to_others(trials.platform)
    for name, record in sorted(solution.records.items()):
        if name in solution.ours or not trials.stack.holds(record):
            continue
        if name in trials.stack.makers:
            maker = trials.stack.makers[name]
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
