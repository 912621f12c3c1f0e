"""What each of a recipe's releases could supply to a solved environment, best first."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rattler import Version

from gpu_recipes.channel import needs
from gpu_recipes.channel.packages import Record
from gpu_recipes.environment.solves import EnvironmentSolver, Records, Solution
from gpu_recipes.environment.stack import CUDA_VERSION, cuda_of
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.lookup import best, matching
from gpu_recipes.recipes.outputs import Package
from gpu_recipes.recipes.pins import SOURCES
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.request import Request, make_request
from gpu_recipes.recipes.resolve_vendor import resolve_vendor
from gpu_recipes.util import versions
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.versions import name_in

_WEIGHED_DOWN = {"track_features": "later_source"}


@dataclass(frozen=True)
class Candidate:
    request: Request
    """For exactly this release and source."""
    plan: Plan
    release: VendorRelease
    supplies: frozenset[str]
    """The environment's packages that it supplies."""
    conflicts: Mapping[str, str]
    """The packages that it has but cannot supply, each with the reason."""
    lacks: frozenset[str]

    @cached_property
    def names(self) -> list[str]:
        return self.release.with_relatives(self.supplies, but=self.conflicts)

    @cached_property
    def listed(self) -> Records:
        packages = self.release.only(self.names).packages
        return records_of(each for each in packages if each.name in self.names)

    @property
    def stays(self) -> dict[str, str]:
        lacking = dict.fromkeys(sorted(self.lacks), f"{self.plan} has no such package")
        return lacking | dict(self.conflicts)


def records_of(packages: Iterable[Package]) -> dict[Path, Record]:
    return {each.path: each.record for each in packages}


class CandidateFinder:
    """The releases that the user's flags allow. A recipe's default version plays no part."""

    def __init__(self, solver: EnvironmentSolver, given: Mapping[str, str]) -> None:
        self._solver, self._given = solver, {**given, "target_platform": solver.platform}
        self.recipes = [*dict.fromkeys(solver.stack.recipe_of.values())]
        self._defaults = catalog.default_variants(*self.recipes, given=self._given)
        self._defaults |= {each.variant_key("version"): versions.NEWEST for each in self.recipes}
        make_request(catalog.toolkit(), self._defaults, self._given)  # It checks them.

    def everything(self) -> Records:
        """The records of all that can be built. A release's later sources are weighed down."""
        majors = {each.cuda for recipe in self.recipes for each in recipe.pins}
        found, seen = dict[Path, Record](), set[object]()
        for recipe in (r for r in self.recipes if isinstance(r, VendorRecipe)):
            for major in sorted(majors - {""}) if recipe.follows_toolkit else [""]:
                for _, plan in self._plans(recipe, major):
                    weight = _WEIGHED_DOWN if (recipe, major, plan.release) in seen else {}
                    seen.add((recipe, major, plan.release))
                    release = resolve_vendor(plan)
                    made = records_of(release.only(release.outputs).packages)
                    found = {path: {**each, **weight} for path, each in made.items()} | found
        return found

    def candidates(self, recipe: Recipe, solution: Solution, have: Records) -> list[Candidate]:
        """A recipe's offers, best first.

        It is a usage error if the flags allow no fitting release.
        """
        wanted = {n: e for n, e in solution.records.items() if self._maker(n) == recipe}
        major = versions.leading(cuda_of(solution.records), 1) or _major_of(wanted.values())
        plans = [*self._plans(recipe, major)]
        if not plans:
            self._explain(recipe, major)
        requirements = Requirements(self._solver, solution)
        found = [_candidate(request, plan, wanted, requirements) for request, plan in plans]
        return sorted(found, key=lambda each: _rank(each, solution, have))

    def _maker(self, name: str) -> Recipe | None:
        return self._solver.stack.recipe_of.get(name)

    def _for_major(self, recipe: Recipe, major: str) -> Request:
        key = catalog.toolkit_key("version")
        named = self._given.get(key, versions.NEWEST)
        if major and named != versions.NEWEST and versions.leading(named, 1) != major:
            raise UsageError(f"the environment takes CUDA {major}, and {key} is {named}")
        version = major if major and named == versions.NEWEST else named
        return make_request(recipe, self._defaults, {**self._given, key: version})

    def _plans(self, recipe: Recipe, major: str) -> Iterator[tuple[Request, Plan]]:
        try:
            request = self._for_major(recipe, major)
        except UsageError:
            return
        for pins in matching(recipe.pins, request.query):
            exact = replace(request.query, version=pins.release, source=pins.source)
            given = request.given | {recipe.variant_key("version")}
            try:
                yield replace(request, query=exact, given=given), request.plan_for(pins)
            except UsageError:
                continue  # The recipe refuses this release.

    def _explain(self, recipe: Recipe, major: str) -> None:
        request = self._for_major(recipe, major)
        request.plan_for(best(recipe.name, recipe.pins, request.query))


class Requirements:
    """What the specs, and the packages that are not the vendor's, ask of each name."""

    def __init__(self, solver: EnvironmentSolver, solution: Solution) -> None:
        self._specs = defaultdict[str, list[tuple[str, str]]](list)
        self._elsewhere = {
            e.name: e for e in solver.environment.specs if e.channel and not e.is_ours
        }
        self._asker = solver.environment.file.name if solver.environment.file else "the command"
        for wish in solver.environment.specs:
            self._specs[wish.name].append((self._asker, wish.spec))
        for each in (e for e in solution.records.values() if not solver.stack.is_vendors(e)):
            for spec in (*each.get("depends", ()), *each.get("constrains", ())):
                self._specs[name_in(spec)].append((f"{each['name']} {each['version']}", spec))

    def conflict(self, records: Collection[Record]) -> str:
        """Why none of these builds of one package will do, if none will."""
        first = next(iter(records))
        if wish := self._elsewhere.get(first["name"]):
            return f"{self._asker} asks for {wish.shown}"
        for who, text in self._specs[first["name"]]:
            spec = needs.parse(text)
            if spec and not any(needs.matches(spec, _path(each), each) for each in records):
                if spec.build and who == self._asker:
                    return f"{who} names its build string; `conda env export --no-builds` does not"
                return (
                    f"{who} needs {text}, and the nearest that can be built is {first['version']}"
                )
        return ""


def _path(record: Record) -> Path:
    return Path(record["subdir"], "{name}-{version}-{build}.conda".format(**record))


def _major_of(records: Iterable[Record]) -> str:
    """The CUDA major that our libraries are built for, when they are installed with no toolkit."""
    specs = (spec.split() for each in records for spec in each.get("constrains", ()))
    return next((versions.leading(s[1], 1) for s in specs if s[0] == CUDA_VERSION and s[1:]), "")


def _candidate(
    request: Request, plan: Plan, wanted: Mapping[str, Record], requirements: Requirements
) -> Candidate:
    release = resolve_vendor(plan)
    has = [name for name in wanted if name in release.outputs]
    builds = defaultdict[str, list[Record]](list)
    for each in release.only(has).packages:
        builds[each.name].append(each.record)
    conflicts = {name: why for name in has if (why := requirements.conflict(builds[name]))}
    for name in [*conflicts]:
        for other in release.family(name):
            conflicts.setdefault(other, f"it goes with {name}")
    return Candidate(
        request, plan, release, frozenset(has) - {*conflicts}, conflicts, frozenset(wanted) - {*has}
    )


def _rank(candidate: Candidate, solution: Solution, have: Records) -> tuple[object, ...]:
    """A sort key: the solution's own versions first, then the nearest later, then earlier ones."""
    plan, records = candidate.plan, solution.records
    outputs = candidate.release.outputs
    known = [name for name in records if name in outputs]
    pairs = [(Version(outputs[name].version), Version(records[name]["version"])) for name in known]
    is_older = any(ours < theirs for ours, theirs in pairs)
    is_newer = not is_older and any(ours > theirs for ours, theirs in pairs)
    release = versions.numbers(plan.release)
    # conda-forge's nvJitLink may be of a later minor release than all the rest.
    is_other_minor = not versions.matches(plan.release, cuda_of(records))
    return (
        is_other_minor and plan.recipe == catalog.toolkit(),
        len(candidate.conflicts.keys() & records.keys()) + len(candidate.lacks & solution.ours),
        not candidate.supplies,
        is_older,
        is_older or not (have and candidate.listed.keys() <= have.keys()),
        is_newer,
        release if is_newer else [-each for each in release],
        SOURCES.index(plan.source),
    )
