"""Finding the packages that make a harmed environment work again.

The harm is nearly always that a package of ours hides the version of that name which the
environment needs. So the channel gets that version too.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gpu_recipes.change.candidate_build import planned_build
from gpu_recipes.change.copies import Copy
from gpu_recipes.change.trial import SolverTrial, Trial
from gpu_recipes.channel import needs
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.incoming import Incoming
from gpu_recipes.channel.needs import Needs
from gpu_recipes.channel.packages import Record, Records
from gpu_recipes.channel.proposal import Supplier
from gpu_recipes.channel.requests import EnvironmentRequest
from gpu_recipes.environment.release_candidates import Candidate, CandidateFinder
from gpu_recipes.environment.solves import Solution, is_from
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack.schedule import Schedule
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.util.errors import UsageError

_MOST_ROUNDS = 4
"""A mend's packages come with their families, which may hide further names."""
Step = Callable[[Contents], Sequence[Supplier]]


@dataclass(frozen=True)
class Kept:
    """Packages that would have left the channel."""

    records: Records

    def supply(self, held: Contents, wanted: Collection[Path], incoming: Incoming) -> None:
        pass


@dataclass(frozen=True)
class Mender:
    request: EnvironmentRequest
    trial: Trial
    before: Contents
    barred: Collection[str]
    schedule: Schedule
    fetcher: Fetcher
    time: int

    def mend(self, harmed: Contents, is_fine: Callable[[Records], bool]) -> Sequence[Supplier]:
        """The least that makes it fine, by the first way that does. Empty if none does."""
        ways: list[list[Step]] = [[self._keep]]
        if isinstance(self.trial, SolverTrial):
            copy = partial(self._copy, self.trial, True)
            ways += [[self._keep, partial(self._build, self.trial), copy], [copy]]
            ways.append([partial(self._copy, self.trial, False)])
        for steps in ways:
            suppliers, mended = list[Supplier](), harmed
            for _ in range(_MOST_ROUNDS):
                if not (more := next(filter(None, (step(mended) for step in steps)), None)):
                    break
                suppliers += more
                if is_fine((mended := self.added(harmed, suppliers)).records):
                    return self._fewest(harmed, suppliers, is_fine)
        return []

    def added(self, contents: Contents, suppliers: Sequence[Supplier]) -> Contents:
        """A package that the channel has now keeps its record, and is not supplied again."""
        planned = {path: r for supplier in suppliers for path, r in supplier.records.items()}
        held = {path: self.before.records[path] for path in planned if path in self.before.records}
        return replace(contents, records={**contents.records, **held}).with_packages(
            planned, self.time
        )

    def _fewest(
        self, harmed: Contents, suppliers: list[Supplier], is_fine: Callable[[Records], bool]
    ) -> list[Supplier]:
        for supplier in suppliers[::-1]:
            others = [other for other in suppliers if other is not supplier]
            if others and is_fine(self.added(harmed, others).records):
                suppliers = others
        return suppliers

    def _hidden(self, solution: Solution, contents: Contents) -> dict[str, Record]:
        """The solution's packages that the channel lacks, though it has their names or alone can.

        Those of which it lacks the very version come first, and the others only once it has those.
        """
        listed = contents.on(self.request.platform)
        names = {record["name"] for record in listed.values()} | solution.ours
        versions = {(record["name"], record["version"]) for record in listed.values()}
        lacking = {
            name: record
            for name, record in solution.records.items()
            if name in names and Path(record["subdir"], record["fn"]) not in listed
        }
        return {n: r for n, r in lacking.items() if (n, r["version"]) not in versions} or lacking

    def _is_allowed(self, records: Records, contents: Contents) -> bool:
        """Whether they add something, and nothing that is being removed or was by the owner."""
        new = {path: record for path, record in records.items() if path not in contents.records}
        specs = [*filter(None, map(needs.parse, self.barred))]
        return bool(new) and not any(
            path.name in {Path(text).name for text in self.barred}
            or any(needs.matches(spec, path, record) for spec in specs)
            or (
                path.parts[0] in contents.patches
                and contents.patches[path.parts[0]].removes(path.name)
            )
            for path, record in new.items()
        )

    def _keep(self, contents: Contents) -> list[Supplier]:
        listed = self.before.on(self.request.platform)
        if not (leaving := listed.keys() - contents.records.keys() - {*self.before.damaged}):
            return []
        names = {record["name"] for record in contents.on(self.request.platform).values()}
        versions, graph = self.trial.versions(contents.records), Needs(listed)
        wanted = (
            p for p in sorted(leaving) if versions.get(listed[p]["name"]) == listed[p]["version"]
        )
        groups = (
            graph.with_needs([p], among=leaving) for p in wanted if listed[p]["name"] in names
        )
        kept = (Kept({path: listed[path] for path in group}) for group in groups)
        return [group for group in kept if self._is_allowed(group.records, contents)]

    def _build(self, trial: SolverTrial, contents: Contents) -> list[Supplier]:
        solution = trial.unharmed(contents.records)
        hidden, builds = self._hidden(solution, contents), list[Supplier]()
        # The machine that recorded it may have had other recipes, with other variant keys.
        known = catalog.default_variants(*{*trial.solver.stack.recipe_of.values()})
        variants = {key: value for key, value in self.request.variants.items() if key in known}
        for recipe in dict.fromkeys(map(trial.solver.stack.recipe_of.get, hidden)):
            if not isinstance(recipe, VendorRecipe):
                continue
            with suppress(UsageError):  # Its flags allow no release.
                finder = CandidateFinder(trial.solver, variants)
                ranked = finder.candidates(recipe, solution, {})
                narrowed = (replace(c, supplies=c.supplies.intersection(hidden)) for c in ranked)
                # The best release may come from several sources, of which some are out of reach.
                best = (c for c in narrowed if c.plan.release == ranked[0].plan.release)
                if candidate := next((c for c in best if self._can_build(c, contents)), None):
                    builds.append(planned_build(candidate, None, self.schedule, self.fetcher))
        return builds

    def _can_build(self, candidate: Candidate, contents: Contents) -> bool:
        if not self._is_allowed(candidate.records, contents):
            return False
        is_asked = self.fetcher.offline or candidate.plan.source != "wheel"
        return not is_asked or self.fetcher.can_get(
            candidate.release.enough_for(candidate.names).blobs
        )

    def _copy(self, trial: SolverTrial, is_last_choice: bool, contents: Contents) -> list[Supplier]:
        """Only conda-forge's are copied, since another channel may not be for everyone."""
        hidden = self._hidden(trial.unharmed(contents.records), contents).values()
        theirs = (record for record in hidden if is_from(record, trial.solver.environment.forge))
        copies = (Copy(record, self.fetcher, is_last_choice) for record in theirs)
        return [c for c in copies if c.is_possible and self._is_allowed(c.records, contents)]
