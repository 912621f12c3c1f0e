"""What each of a recipe's releases could supply to a solved environment, best first."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rattler import Version

from gpu_recipes.channel import needs
from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.environment.solves import EnvironmentSolver, Solution
from gpu_recipes.environment.stack import CUDA_VERSION, cuda_of, specs_of
from gpu_recipes.pack.prerequisites import against, main_package
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.build_config import PIP_PYTHON
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.lookup import AUTO, best, matching
from gpu_recipes.recipes.outputs import Package
from gpu_recipes.recipes.pins import SOURCES, PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import Release, VendorRelease
from gpu_recipes.recipes.request import Request, make_request
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util import versions
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.targets import Target
from gpu_recipes.util.versions import name_in

_LATER_SOURCE = {"track_features": "later_source"}


@dataclass(frozen=True)
class Candidate:
    """One release of a recipe, from one source, measured against a solution."""

    request: Request
    """The request for exactly this release and source."""
    plan: Plan
    release: Release
    supplies: frozenset[str]
    """The environment's packages that it supplies."""
    conflicts: Mapping[str, str]
    """The packages that it has but cannot supply, each with the reason."""
    lacks: frozenset[str]
    """The packages that the environment needs and the recipe makes, but not in this release."""

    @cached_property
    def names(self) -> list[str]:
        """The packages to build: those that it supplies, with their families and dependencies."""
        return self.release.with_relatives(self.supplies, but=self.conflicts)

    @cached_property
    def records(self) -> Records:
        packages = self.release.only(self.names).packages
        return records_of(package for package in packages if package.name in self.names)

    @property
    def stays(self) -> dict[str, str]:
        """Why each package that it cannot supply stays another channel's."""
        why = f"{self.plan} has no such package"
        is_split = isinstance(self.release, VendorRelease) and self.release.is_split
        if self.plan.recipe.is_toolkit and not is_split:
            why += ", since cudatoolkit holds all its libraries"
        lacking = dict.fromkeys(sorted(self.lacks), why)
        return lacking | dict(self.conflicts)

    def is_among(self, existing: Records) -> bool:
        """Whether it has been built. What a compiled one links is decided later, so any counts."""
        if isinstance(self.release, VendorRelease):
            return bool(existing) and self.records.keys() <= existing.keys()
        main = main_package(self.release)
        start = f"{main.name}-{main.version}-{main.output.label}_h"
        return any(path.name.startswith(start) for path in existing)

    def against(self, *builds: tuple[Recipe, str, str]) -> "Candidate":
        """The same, compiled against these versions and builds of the recipes that it needs."""
        plan = self.plan
        for build in builds:
            plan = against(plan, *build)
        request = replace(self.request, variants=plan.variants)
        return replace(self, request=request, plan=plan, release=resolve(plan))


def records_of(packages: Iterable[Package]) -> dict[Path, Record]:
    return {package.path: package.record for package in packages}


class CandidateFinder:
    """Finds the releases that the user's flags allow, whatever a recipe's default version is."""

    def __init__(
        self, solver: EnvironmentSolver, given: Mapping[str, str], compiled: Collection[str] = ()
    ) -> None:
        """Of the compiled recipes, only those named in `compiled` are offered."""
        self._solver, self._given = solver, {**given, "target_platform": solver.platform}
        self.recipes = [*dict.fromkeys(solver.stack.recipe_of.values())]
        self.offered = [
            r for r in self.recipes if isinstance(r, VendorRecipe) or r.name in compiled
        ]
        self._defaults = catalog.default_variants(*self.recipes, given=self._given)
        self._defaults |= {r.variant_key("version"): versions.NEWEST for r in self.recipes}
        make_request(catalog.toolkit(), self._defaults, self._given)  # Refuses a bad variant.
        self.avoided = set[tuple[Recipe, str]]()
        """Each recipe's sources that are not offered."""

    def of(self, solver: EnvironmentSolver) -> "CandidateFinder":
        """For another environment on the same nodes."""
        (finder := copy(self))._solver = solver
        return finder

    @property
    def target(self) -> Target:
        variants = {**self._defaults, **self._given}
        return Target.of(self._solver.platform, variants["arm_variant"])

    def why_refused(self, recipe: Recipe, pins: PinSet) -> str:
        """Why these pins cannot be built with the user's flags. Empty if they can."""
        try:
            request = self._for_major(recipe, pins.cuda)
            request.plan_for(pins)
        except UsageError as error:
            return str(error).removesuffix(".")
        return "" if matching([pins], request.query) else "--source or --variant rules it out"

    def for_wheels(
        self, recipe: Recipe, pins: PinSet, names: Collection[str], python: str
    ) -> Candidate:
        """The candidate that supplies these stand-ins."""
        request = _exact(self._for_major(recipe, pins.cuda), pins)
        request = replace(request, variants={**request.variants, PIP_PYTHON: python})
        plan = request.plan_for(pins)
        return Candidate(request, plan, resolve(plan), frozenset(names), {}, frozenset())

    def is_source_given(self, recipe: Recipe) -> bool:
        return self._given.get(recipe.variant_key("source"), AUTO) != AUTO

    def everything(self) -> Records:
        """The records of all that can be built.

        If several of a release's sources have a package, track_features makes the first win.
        """
        majors = {pins.cuda for recipe in self.recipes for pins in recipe.pins}
        records, sources = dict[Path, Record](), dict[object, str]()
        for recipe in self.offered:
            is_for_one = isinstance(recipe, VendorRecipe) and recipe.follows_toolkit
            for major in sorted(majors - {""}) if is_for_one else [""]:
                for _, plan in self._plans(recipe, major):
                    release = resolve(plan)
                    for package in release.only(release.outputs).packages:
                        key = (package.name, major, plan.release)
                        is_first = sources.setdefault(key, plan.source) == plan.source
                        weight = {} if is_first else _LATER_SOURCE
                        records.setdefault(package.path, package.record | weight)
        return records

    def why_other_release(self, best: Candidate, solution: Solution) -> dict[str, str]:
        """The reason for each component that is of another minor release than the environment.

        That is usual with NVIDIA's own channel, whose packages do not all pin cuda-version.
        """
        recipe, cuda = best.plan.recipe, cuda_of(solution.records)
        wanted = {
            name: solution.records[name] for name in best.conflicts if name in solution.records
        }
        if not (wanted and cuda and recipe.is_toolkit):
            return {}
        requirements = Requirements(self._solver, solution)
        series = defaultdict[str, set[str]](set)
        for request, plan in self._plans(recipe, ""):
            for name in _candidate(request, plan, wanted, (), requirements).supplies:
                series[name].add(versions.leading(plan.release, 2))
        return {
            name: f"the version that it needs is of CUDA {versions.newest(fitting)}, and "
            f"{CUDA_VERSION} is {cuda}; our packages are all of one minor release"
            for name, fitting in series.items()
            if cuda not in fitting
        }

    def candidates(self, recipe: Recipe, solution: Solution, existing: Records) -> list[Candidate]:
        """A recipe's candidates, best first. Raises UsageError if the flags allow no release."""
        recipe_of = self._solver.stack.recipe_of
        wanted = {name: r for name, r in solution.records.items() if recipe_of.get(name) == recipe}
        major = versions.leading(cuda_of(solution.records), 1)
        if isinstance(recipe, VendorRecipe):
            major = major or _major_of(wanted.values())
        plans = [*self._plans(recipe, major, _with_cuda(recipe) if major else {})]
        if not (plans := plans or [*self._plans(recipe, major)]):
            self._raise_why_none(recipe, major)
        requirements = Requirements(self._solver, solution, self.offered)
        essential = self._solver.essential(solution)
        candidates = [
            _candidate(request, plan, wanted, essential, requirements) for request, plan in plans
        ]
        return sorted(candidates, key=lambda candidate: _rank(candidate, solution, existing))

    def _for_major(self, recipe: Recipe, major: str, more: Mapping[str, str] = {}) -> Request:
        key = catalog.toolkit_key("version")
        named = self._given.get(key, versions.NEWEST)
        if major and named != versions.NEWEST and versions.leading(named, 1) != major:
            raise UsageError(f"the environment takes CUDA {major}, and {key} is {named}")
        version = major if major and named == versions.NEWEST else named
        return make_request(recipe, self._defaults, {**more, **self._given, key: version})

    def _plans(
        self, recipe: Recipe, major: str, more: Mapping[str, str] = {}
    ) -> Iterator[tuple[Request, Plan]]:
        """`more` are variants that hold unless the user gave others."""
        try:
            request = self._for_major(recipe, major, more)
        except UsageError:
            return
        offered = [pins for pins in recipe.pins if (recipe, pins.source) not in self.avoided]
        for pins in matching(offered, request.query):
            try:
                yield _exact(request, pins), request.plan_for(pins)
            except UsageError:
                continue  # The recipe refuses this release.

    def _raise_why_none(self, recipe: Recipe, major: str) -> None:
        """Raise the UsageError that says why the recipe has no release for this CUDA major."""
        request = self._for_major(recipe, major)
        request.plan_for(best(recipe.name, recipe.pins, request.query))


def _with_cuda(recipe: Recipe) -> dict[str, str]:
    """The variants with which a transport, such as UCX, can send from GPU memory."""
    if isinstance(recipe, CompiledRecipe) and recipe.settings.is_transport:
        return dict(recipe.cuda_variants)
    return {}


def _exact(request: Request, pins: PinSet) -> Request:
    query = replace(request.query, version=pins.release, source=pins.source)
    return replace(
        request, query=query, given=request.given | {request.recipe.variant_key("version")}
    )


class Requirements:
    """What the specs, and the solution's packages that are not a vendor's, require of each name."""

    def __init__(
        self, solver: EnvironmentSolver, solution: Solution, replaced: Collection[Recipe] = ()
    ) -> None:
        """What the packages of the `replaced` recipes require does not count either."""
        environment, stack = solver.environment, solver.stack
        self._specs = defaultdict[str, list[tuple[str, str]]](list)
        self._elsewhere = {s.name: s for s in environment.specs if s.channel and not s.is_ours}
        self._asker = (
            environment.file.name if environment.file else environment.name or "the command"
        )
        for asked in environment.specs:
            self._specs[asked.name].append((self._asker, asked.spec))
        for name, record in solution.records.items():
            if stack.is_vendors(record) or stack.recipe_of.get(name) in replaced:
                continue
            for spec in specs_of(record):
                self._specs[name_in(spec)].append((f"{record['name']} {record['version']}", spec))

    def conflict(self, records: Collection[Record]) -> str:
        """Why none of these builds of one package meets the requirements. Empty if one does."""
        first = next(iter(records))
        if asked := self._elsewhere.get(first["name"]):
            return f"{self._asker} asks for {asked.shown}"
        if not (unmet := self.unmet(records)):
            return ""
        who, text = unmet
        if who == self._asker and (spec := needs.parse(text)) and spec.build:
            return f"{who} names its build string"
        return f"{who} needs {text}, and the nearest that can be built is {first['version']}"

    def unmet(self, records: Collection[Record]) -> tuple[str, str] | None:
        """Who has a spec that none of these builds of one package matches, and that spec."""
        for who, text in self._specs[next(iter(records))["name"]]:
            spec = needs.parse(text)
            if spec and not any(needs.matches(spec, _path(r), r) for r in records):
                return who, text
        return None


def _path(record: Record) -> Path:
    return Path(record["subdir"], "{name}-{version}-{build}.conda".format(**record))


def _major_of(records: Iterable[Record]) -> str:
    """The CUDA major that our libraries are built for, in a solution that has no toolkit."""
    specs = (spec.split() for record in records for spec in record.get("constrains", ()))
    return next((versions.leading(s[1], 1) for s in specs if s[0] == CUDA_VERSION and s[1:]), "")


def _candidate(
    request: Request,
    plan: Plan,
    wanted: Mapping[str, Record],
    essential: Collection[str],
    requirements: Requirements,
) -> Candidate:
    release = resolve(plan)
    has = [name for name in wanted if name in release.outputs]
    builds = defaultdict[str, list[Record]](list)
    for package in release.only(has).packages:
        builds[package.name].append(package.record)
    conflicts = {name: why for name in has if (why := requirements.conflict(builds[name]))}
    for name in [*conflicts]:
        for other in release.family(name):
            conflicts.setdefault(other, f"it goes with {name}")
    lacks = frozenset(wanted).intersection(essential) - {*has}
    return Candidate(request, plan, release, frozenset(has) - {*conflicts}, conflicts, lacks)


def _rank(candidate: Candidate, solution: Solution, existing: Records) -> tuple[object, ...]:
    """A sort key: the solution's own versions first, then the nearest later, then earlier ones."""
    plan, records = candidate.plan, solution.records
    outputs = candidate.release.outputs
    known = [name for name in records if name in outputs]
    pairs = [(Version(outputs[name].version), Version(records[name]["version"])) for name in known]
    is_older = any(ours < theirs for ours, theirs in pairs)
    is_newer = not is_older and any(ours > theirs for ours, theirs in pairs)
    release = versions.numbers(plan.release)
    # Under strict priority, a name that the channel has for one release is hidden for any other.
    only_ours = solution.ours.union(record["name"] for record in existing.values())
    # Go by the solution's CUDA release, since conda-forge's nvJitLink may be of a later minor
    # release than the rest of the toolkit.
    is_other_minor = not versions.matches(plan.release, cuda_of(records))
    return (
        is_other_minor and plan.recipe.is_toolkit,
        len(candidate.conflicts.keys() & records.keys()) + len(candidate.lacks & only_ours),
        not candidate.supplies,
        is_older,
        is_older or not candidate.is_among(existing),
        is_newer,
        release if is_newer else [-number for number in release],
        SOURCES.index(plan.source),
    )
