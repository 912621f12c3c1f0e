"""Selecting the releases to build for an environment. A solve confirms that each does no harm."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gpu_recipes.channel.packages import Records
from gpu_recipes.environment.linking import linked
from gpu_recipes.environment.release_candidates import Candidate, CandidateFinder
from gpu_recipes.environment.solution_diff import harms
from gpu_recipes.environment.solves import EnvironmentSolver, Solution, Solutions
from gpu_recipes.environment.stack import CUDA_VERSION
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.util.errors import UsageError

_MOST_TRIED = 4
"""How many of a recipe's candidates are tried in a solve, at most."""


@dataclass(frozen=True)
class Selection:
    candidates: Sequence[Candidate]
    """What to build. Each comes after the ones that it needs."""
    reasons: Mapping[str, str]
    """Why each other package of our recipes is not built."""


def select(
    solver: EnvironmentSolver,
    finder: CandidateFinder,
    without: Solutions,
    existing: Records,
    fixed: Sequence[Candidate] = (),
    time: int = 0,
) -> Selection:
    """The `fixed` candidates, which supply stand-ins, and the best for the other packages.

    `time` is the date that new packages will have.
    """
    given = {path: record for candidate in fixed for path, record in candidate.records.items()}
    selection = _select(solver, finder, without, existing, given, time)
    if solver.environment.declared.is_lock:
        selection = _completed(solver, finder, without, selection, {**existing, **given}, given)
    by_release: dict[object, Candidate] = {}
    for candidate in (*fixed, *selection.candidates):
        key = candidate.plan.recipe, candidate.plan.pins
        first = by_release.get(key, candidate)
        by_release[key] = replace(first, supplies=first.supplies | candidate.supplies)
    ordered = sorted(by_release.values(), key=lambda c: finder.recipes.index(c.plan.recipe))
    return replace(selection, candidates=linked(solver, ordered, existing))


def _select(
    solver: EnvironmentSolver,
    finder: CandidateFinder,
    without: Solutions,
    existing: Records,
    given: Records,
    time: int,
) -> Selection:
    """Take each recipe's best candidate or, if those do harm together, the best that do none."""
    taken = {record["name"] for record in given.values()}
    solution, reasons, ranked = without[FLEXIBLE], dict[str, str](), list[list[Candidate]]()
    for recipe in finder.recipes:
        made = (name for name in solution.records if solver.stack.recipe_of.get(name) == recipe)
        if names := [name for name in made if name not in taken]:
            candidates, why_not = _ranked(recipe, finder, solution, existing)
            candidates = [replace(c, supplies=c.supplies - taken) for c in candidates]
            reasons |= dict.fromkeys(names, why_not) | (candidates[0].stays if candidates else {})
            reasons |= finder.why_other_release(candidates[0], solution) if candidates else {}
            ranked.append([c for c in candidates if c.supplies][:_MOST_TRIED])

    supplied = {name for candidates in ranked for c in candidates for name in c.supplies}
    only_ours = {path: r for path, r in existing.items() if r["name"] in solution.ours - supplied}
    only_ours |= given

    def harm(candidates: Sequence[Candidate]) -> str:
        records = {path: record for c in candidates for path, record in c.records.items()}
        # As the channel will list them, so that the gate need not solve the same again.
        listed = {
            path: existing.get(path) or {**record, "timestamp": time}
            for path, record in (only_ours | records).items()
        }
        caused = harms(solver, without, solver.solve_with([listed])[0])
        return caused[0].summary if caused else ""

    best = [candidates[0] for candidates in ranked if candidates]
    if not (best and harm(best)):
        return Selection(best, reasons)
    chosen: list[Candidate] = []
    for position, candidates in enumerate(filter(None, ranked), 1):
        # Nothing solves without the packages that only we have, so keep the later recipes'.
        later = [c for c in best[position:] if c.supplies & solution.ours]
        for candidate in candidates:
            if not (because := harm([*chosen, candidate, *later])):
                reasons |= dict.fromkeys(candidate.supplies, "") | candidate.stays
                chosen.append(candidate)
                break
            why = f"with {candidate.plan}, {because}"
            reasons |= {name: why for name in candidate.supplies if not reasons[name]}
    return Selection(chosen, reasons)


def _completed(
    solver: EnvironmentSolver,
    finder: CandidateFinder,
    without: Solutions,
    selection: Selection,
    existing: Records,
    given: Records,
) -> Selection:
    """With further releases, for a lock whose components are not all of one patch release."""
    solution, chosen, reasons = without[FLEXIBLE], [*selection.candidates], {**selection.reasons}
    records = {path: r for path, r in existing.items() if r["name"] in solution.ours}
    records |= {path: r for candidate in chosen for path, r in candidate.records.items()}
    records |= given
    for recipe in dict.fromkeys(candidate.plan.recipe for candidate in selection.candidates):
        left = {n for n in solution.records if solver.stack.recipe_of.get(n) == recipe}
        left -= {record["name"] for record in records.values()}
        for candidate in _ranked(recipe, finder, solution, existing)[0] if left else ():
            if not (narrowed := replace(candidate, supplies=candidate.supplies & left)).supplies:
                continue
            (solved,) = solver.solve_with([{**records, **narrowed.records}])
            left -= narrowed.supplies
            if harms(solver, without, solved):
                why = f"that version is of {narrowed.plan}, which the other packages rule out"
                reasons |= dict.fromkeys(narrowed.supplies, why)
            else:
                chosen.append(narrowed)
                records |= narrowed.records
    return Selection(chosen, reasons)


def _ranked(
    recipe: Recipe, finder: CandidateFinder, solution: Solution, existing: Records
) -> tuple[list[Candidate], str]:
    """A recipe's candidates, best first, or else the reason why it has none."""
    if recipe not in finder.offered:
        return [], _on_request(recipe)
    try:
        return finder.candidates(recipe, solution, existing), ""
    except UsageError as error:
        return [], str(error).removesuffix(".")


def staying(
    solver: EnvironmentSolver, solution: Solution, reasons: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Each package of the stack that a solution takes from another channel, with the reason."""
    left = catalog.toolkit().left_to_others(solver.platform)
    for name, record in sorted(solution.records.items()):
        # cuda-gdb is NVIDIA's too, though it is under the GPL.
        if name in solution.ours or not (solver.stack.includes(record) or name.startswith("cuda-")):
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
    return f"it is compiled only on request, as by `build {recipe.name} --for FILE`"
