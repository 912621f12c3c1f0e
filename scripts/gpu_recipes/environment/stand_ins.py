"""Choosing the wheels of pip's part that our packages stand in for, without harm to conda's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path

from packaging.version import Version

from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.environment import uv, wheel_offers
from gpu_recipes.environment.baseline import baseline
from gpu_recipes.environment.kinds.declared import Wheel
from gpu_recipes.environment.python import Python
from gpu_recipes.environment.release_candidates import Candidate, CandidateFinder, Requirements
from gpu_recipes.environment.solution_diff import Assessment, harms
from gpu_recipes.environment.solves import EnvironmentSolver, NoIndexError, Solutions
from gpu_recipes.environment.stack import cuda_of
from gpu_recipes.environment.uv import Resolution
from gpu_recipes.environment.wheel_offers import Offer
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.conditions import Case, holds
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.solve.solver import FLEXIBLE
from gpu_recipes.solve.virtual_packages import CUDA, GLIBC
from gpu_recipes.util import versions
from gpu_recipes.util.errors import Error, first_few
from gpu_recipes.util.versions import name_in

NOT_BUILT = "the channel has no stand-in for it"


@dataclass(frozen=True)
class PipPlan:
    """What becomes of an environment's pip part."""

    python: Python | None = None
    resolution: Resolution = field(default_factory=lambda: Resolution({}))
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """The version of each wheel that a package of ours stands in for."""
    candidates: Sequence[Candidate] = ()
    """What builds them."""
    stays: Mapping[str, str] = field(default_factory=dict)
    """Why each other NVIDIA wheel stays pip's."""
    notes: Sequence[str] = ()

    @property
    def specs(self) -> list[str]:
        pattern = self.python.build_pattern if self.python else ""
        return [f"{name}={version}={pattern}" for name, version in self.stand_ins.items()]

    @property
    def records(self) -> dict[Path, Record]:
        return {path: r for candidate in self.candidates for path, r in candidate.records.items()}

    def added_to(self, assessment: Assessment) -> Assessment:
        pips = {
            n: (self.resolution.wheels[n].version, why) for n, why in sorted(self.stays.items())
        }
        return replace(assessment, stand_ins=self.stand_ins, pips=pips)

    @property
    def wheels(self) -> list[Wheel]:
        """Those that pip still installs."""
        return [w for name, w in self.resolution.wheels.items() if name not in self.stand_ins]


@dataclass(frozen=True)
class StandInChooser:
    solver: EnvironmentSolver
    without: Solutions
    """The conda part's solutions."""
    ours: Callable[[], Records]
    """The records that those may take packages from."""
    finder: CandidateFinder
    channel: Records | None
    """If it is given, nothing is to be built, and only its stand-ins are taken."""

    def plan(self, fetcher: Fetcher) -> PipPlan:
        conda, pip = self.without[FLEXIBLE].records, self.solver.environment.declared.pip
        python = Python.of(conda, self.solver.platform, self.solver.virtual.get(GLIBC, ""))
        known = wheel_offers.by_project(self.solver.stack)
        with uv.resolving(pip, python, fetcher) as resolver:
            first = resolver.newest()
            usable = {
                name: [offer for offer in known[name] if not self._why_unusable(offer, python)]
                for name in first.wheels.keys() & known.keys()
            }
            resolution, series = wheel_offers.resolve_towards_ours(
                first, resolver.resolve, usable, conda
            )
        matching, stays = dict[str, list[Offer]](), dict[str, str]()
        for name, wheel in resolution.wheels.items():
            if offers := [o for o in usable.get(name, ()) if self._is_same(o, wheel)]:
                matching[name] = wheel_offers.of_series(offers, wheel, series) or offers
            elif name in known or name.startswith("nvidia-"):
                stays[name] = self._why_none(wheel, known.get(name, ()), python)
        plan = self._harmless(PipPlan(python, resolution, stays=stays), _one_each(matching, series))
        built = {record["name"] for record in plan.records.values()}
        twice = [
            n for name in plan.stays if name in known for n in known[name][0].holders if n in built
        ]
        return replace(plan, notes=[*_notes(plan, first, pip.folders, twice)])

    def _why_unusable(self, offer: Offer, python: Python) -> str:
        target = self.finder.target
        if not offer.pins.serves(target):
            return f"the catalog lacks it for {target}"
        if not holds(offer.recipe.rules.stand_ins.when, Case(offer.pins.release, target, "wheel")):
            return "on Windows a stand-in's links would need a right that users lack"
        if self.channel is not None:
            builds = (r for r in self.channel.values() if r["name"] == offer.name)
            same = (record["build"] for record in builds if record["version"] == offer.version)
            return "" if any(fnmatchcase(b, python.build_pattern) for b in same) else NOT_BUILT
        return self.finder.why_refused(offer.recipe, offer.pins)

    def _is_same(self, offer: Offer, wheel: Wheel) -> bool:
        """Whether it is the very wheel. Another index may have other bytes under its version."""
        allowed = self.solver.environment.declared.pip.hashes_of(wheel.name)
        digests = allowed or {*filter(None, wheel.files.values())}
        return offer.is_of(wheel) and (not digests or offer.pin.sha256 in digests)

    def _why_none(self, wheel: Wheel, known: Sequence[Offer], python: Python) -> str:
        if not known:
            return "no recipe is made from it"
        here = [offer for offer in known if offer.pins.serves(self.finder.target)]
        if not here:
            return f"the catalog lacks it for {self.finder.target}"
        if not (same := [offer for offer in here if offer.is_of(wheel)]):
            if self.finder.target.os == "win":
                return self._why_unusable(here[0], python)
            is_newer = all(Version(offer.version) < Version(wheel.version) for offer in here)
            advice = f"; try `gpu-recipes update {here[0].recipe.name}`" * is_newer
            return f"the catalog lacks this version{advice}"
        why = self._why_unusable(same[0], python)
        return why or "its sha256 differs from that of the catalog's wheel"

    def _harmless(self, plan: PipPlan, chosen: Sequence[Offer]) -> PipPlan:
        """With all the chosen stand-ins or, if those do harm together, with each that does none."""
        if not chosen:
            return plan
        if not self._harm(whole := self._with(plan, chosen)):
            return whole
        taken, stays = list[Offer](), dict(plan.stays)
        for offer in chosen:
            if harm := self._harm(self._with(plan, [*taken, offer])):
                stays[offer.name] = self._conflict(self._with(plan, [offer]), offer, taken) or harm
            else:
                taken.append(offer)
        return replace(self._with(plan, taken), stays=stays)

    def _with(self, plan: PipPlan, offers: Sequence[Offer]) -> PipPlan:
        assert plan.python
        releases = defaultdict[tuple[VendorRecipe, PinSet], list[str]](list)
        for offer in offers:
            releases[offer.recipe, offer.pins].append(offer.name)
        candidates = [
            self.finder.for_wheels(recipe, pins, names, plan.python.series)
            for (recipe, pins), names in releases.items()
            if self.channel is None
        ]
        stand_ins = {offer.name: offer.version for offer in sorted(offers, key=lambda o: o.name)}
        return replace(plan, stand_ins=stand_ins, candidates=candidates)

    def _harm(self, plan: PipPlan) -> str:
        solver = self.solver.of(self.solver.environment.with_specs(plan.specs))
        others = self.ours() if self.without[FLEXIBLE].ours else self.channel or {}
        try:
            solved = baseline(solver, lambda: {**others, **plan.records})
        except NoIndexError:
            raise
        except Error:
            return "with it, the conda part has no solution"
        caused = harms(self.solver, {FLEXIBLE: self.without[FLEXIBLE]}, solved)
        return f"with it, {caused[0].summary}" if caused else ""

    def _conflict(self, alone: PipPlan, offer: Offer, taken: Sequence[Offer]) -> str:
        """The cause of a stand-in's harm, where its records show one."""
        solution, driver = self.without[FLEXIBLE], self.solver.virtual.get(CUDA)
        cuda = offer.series or offer.pins.cuda
        if driver and cuda and versions.numbers(driver)[0] < versions.numbers(cuda)[0]:
            return f"it is for CUDA {cuda}, and the nodes' driver is for {driver}"
        others = {other.series for other in taken} - {""}
        if offer.series and others and offer.series not in others:
            return f"it is of CUDA {offer.series}, and the other wheels are of {min(others)}"
        records = {record["name"]: record for record in alone.records.values()}
        needed = {*map(name_in, records.get(offer.name, {}).get("depends", ()))}
        requirements = Requirements(self.solver, solution)
        for name in sorted(needed & records.keys()):
            if unmet := requirements.unmet([records[name]]):
                return "it conflicts with the conda part, where {} needs {}".format(*unmet)
        if (theirs := cuda_of(solution.records)) and not versions.matches(theirs, cuda):
            return f"it is for CUDA {cuda}, and the conda part needs {theirs}"
        return ""


def _one_each(matching: Mapping[str, Sequence[Offer]], series: str) -> list[Offer]:
    """Each wheel's offer, from as few releases as will do. Those of the series come first."""
    counts = Counter(offer.pins for offers in matching.values() for offer in offers)
    chosen = (
        max(offers, key=lambda offer: (counts[offer.pins], versions.numbers(offer.pins.release)))
        for offers in matching.values()
    )
    return sorted(chosen, key=lambda offer: (offer.series != series, offer.name))


def _notes(
    plan: PipPlan, first: Resolution, folders: Sequence[str], twice: Sequence[str]
) -> Iterator[str]:
    if twice:
        names = ", ".join(dict.fromkeys(twice))
        yield f"our other packages depend on a second copy of what stays pip's: {names}"
    installed = plan.python.installed if plan.python else {}
    if replaced := [w for w in plan.resolution.wheels.values() if w.name in installed]:
        pairs = ", ".join(f"{w.name} {installed[w.name]} with {w.version}" for w in replaced)
        yield f"pip will replace what conda installs: {pairs}"
    newest = {name: wheel.version for name, wheel in first.wheels.items()}
    if older := [
        f"{name} {wheel.version} for {newest[name]}"
        for name, wheel in plan.resolution.wheels.items()
        if newest.get(name, wheel.version) != wheel.version
    ]:
        yield f"a range allows it, so our version is taken and not the newest: {', '.join(older)}"
    if unread := plan.resolution.unread:
        yield f"left to pip, since only a build would tell what it needs: {first_few([*unread])}"
    if outdated := [plan.resolution.wheels.get(name) for name in plan.resolution.outdated]:
        named = first_few([f"{wheel.name} {wheel.version}" for wheel in outdated if wheel])
        yield f"taken at its last release with a wheel, where pip would build a later one: {named}"
    if folders:
        named = first_few([*dict.fromkeys(folders)])
        yield f"of a project in a folder, only what a pyproject.toml states is read: {named}"
