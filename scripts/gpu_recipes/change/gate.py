"""Trying every recorded environment with a change, and mending those that it would harm."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gpu_recipes.change.copies import Copy
from gpu_recipes.change.mending import Mender
from gpu_recipes.change.outcome import Harmed, Mended, Outcome
from gpu_recipes.change.trial import SolverTrial, Trial, new_harms
from gpu_recipes.change.trials import Trials
from gpu_recipes.channel import locks
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.needs import Needs
from gpu_recipes.channel.packages import Records
from gpu_recipes.channel.proposal import Proposal, Supplier
from gpu_recipes.channel.remove import dropping
from gpu_recipes.channel.requests import EnvironmentRequest, Key, Mend
from gpu_recipes.net.condarc import FORGE
from gpu_recipes.pack.schedule import Schedule
from gpu_recipes.util import workers

_MOST_ROUNDS = 6
"""A mend for one environment may harm another, which is then mended in turn."""


@dataclass
class Gate:
    """For one proposal."""

    before: Contents
    proposal: Proposal
    trials: Trials
    schedule: Schedule
    time: int
    _trial_of: dict[Key, Trial] = field(default_factory=dict)

    def outcome(self) -> Outcome:
        after, mended = self._without_spare_mends(), list[Mended]()
        unmendable = set[Key]()
        for _ in range(_MOST_ROUNDS):
            waiting = [h.request for h in self._harmed(after) if self._needs_mending(h)]
            if not (waiting := [request for request in waiting if request.key not in unmendable]):
                break
            for request in waiting:
                # An earlier one's mend may have served this one too.
                if (harmed := self._harm_to(request, after)) and self._needs_mending(harmed):
                    after, suppliers = self._mended(harmed, after)
                    mended += [Mended(request, suppliers)] if suppliers else []
                    unmendable |= set() if suppliers else {request.key}
        harmed_ones = self._harmed(after)
        return Outcome(self.before, self._locked(after), self.proposal, mended, harmed_ones)

    def _affected(self, after: Contents) -> list[EnvironmentRequest]:
        platforms = {request.platform for request in after.requests.environments}
        changed = {p for p in platforms if self.before.on(p) != after.on(p)}
        return [
            request
            for request in after.requests.environments
            if request.platform in changed
            or request.key in self.proposal.renewed
            or not _is_locked(request, after)
        ]

    def _trial(self, request: EnvironmentRequest) -> Trial:
        if request.key not in self._trial_of:
            proposed = self.proposal.contents
            lock = proposed.locks.get(request.key, ())
            ours = {**proposed.records, **self.before.records}
            self._trial_of[request.key] = self.trials.of(request, ours, lock)
        return self._trial_of[request.key]

    def _earlier(self, request: EnvironmentRequest) -> Records:
        """What a change is measured against. For a new environment that has its own packages."""
        records, proposed = self.before.records, self.proposal.contents.records
        if (theirs := self.proposal.merged_with.get(request.key)) is not None:
            return {path: proposed[path] for path in theirs}
        whole = {path: records[path] for path in records if path not in self.before.damaged}
        own = request.wanted if request.key in self.proposal.renewed else ()
        return whole | {path: proposed[path] for path in own if path in proposed}

    def _harm_to(self, request: EnvironmentRequest, after: Contents) -> Harmed | None:
        trial = self._trial(request)
        if not (harms := trial.harms(after.records)):
            return None
        new = new_harms(trial, self._earlier(request), after.records)
        return Harmed(request, harms, new, isinstance(trial, SolverTrial))

    def _harmed(self, after: Contents) -> list[Harmed]:
        # Each thread mostly waits for the solver's process.
        jobs, affected = workers.available_cores() + 1, self._affected(after)
        return [*filter(None, workers.run_all(lambda r: self._harm_to(r, after), affected, jobs))]

    def _needs_mending(self, harmed: Harmed) -> bool:
        return bool(harmed.new) or harmed.request.key in self.proposal.renewed

    def _mended(self, harmed: Harmed, after: Contents) -> tuple[Contents, Sequence[Supplier]]:
        request = after.requests.environment(harmed.request.key)
        assert request
        trial, earlier = self._trial(request), self._earlier(request)
        fetcher = self.trials.fetcher_for(request)
        mender = Mender(
            request, trial, self.before, self.proposal.barred, self.schedule, fetcher, self.time
        )
        goals: list[Callable[[Records], bool]] = []
        if request.key in self.proposal.renewed:
            goals.append(lambda records: not trial.harms(records))
        if harmed.new:
            goals.append(lambda records: not new_harms(trial, earlier, records))
        if not (suppliers := next(filter(None, (mender.mend(after, goal) for goal in goals)), ())):
            return after, ()
        packages = [*dict.fromkeys(path for supplier in suppliers for path in supplier.records)]
        mended = mender.added(after, suppliers)
        used = trial.versions(mended.records)
        added = [p for p, r in after.records.items() if p not in earlier and r["name"] in used]
        mend = Mend(packages=(*packages,), because=_hiding(packages, mended, added))
        copies = {supplier.path: FORGE for supplier in suppliers if isinstance(supplier, Copy)}
        copies = {**self.before.requests.copies, **mended.requests.copies, **copies}
        requests = mended.requests.having(replace(request, mends=(*request.mends, mend)))
        return replace(mended, requests=replace(requests, copies=copies)), suppliers

    def _without_spare_mends(self) -> Contents:
        """Drop each mend whose cause is leaving, unless its environment still needs it."""
        proposed = self.proposal.contents
        doubtful = _doubtful_mends(proposed, self.before.records.keys() - proposed.records.keys())
        spare = {key: [*mends] for key, mends in doubtful.items()}
        while doubtful:
            after = self._without_mends(doubtful, spare)
            needed = [
                h.request.key for h in self._harmed(after) if h.new and spare.get(h.request.key)
            ]
            if not needed:
                return after
            for key in needed:
                del spare[key][0]
        return proposed

    def _without_mends(
        self, doubtful: Mapping[Key, Sequence[Mend]], spare: Mapping[Key, Sequence[Mend]]
    ) -> Contents:
        proposed = after = self.proposal.contents
        for request in (r for r in proposed.requests.environments if r.key in doubtful):
            mends = [
                replace(mend, because=_hiding(mend.packages, proposed))
                if mend in doubtful[request.key]
                else mend
                for mend in request.mends
                if mend not in spare[request.key]
            ]
            after = after.having(replace(request, mends=(*mends,)))
        going = proposed.requests.wanted_by.keys() - after.requests.wanted_by.keys()
        return dropping(after, going, self.proposal.keep_files, Needs(after.records))[0]

    def _locked(self, after: Contents) -> Contents:
        """With a new lock for each environment that has none, or one that no longer installs.

        Any other lock stays as it is, so that one group's build changes nothing for another.
        """
        graph = Needs(after.records)
        for request in [r for r in after.requests.environments if not _is_locked(r, after)]:
            lock = (trial := self._trial(request)).lock(after.records)
            if isinstance(trial, SolverTrial):
                own = {*replace(request, uses=()).wanted}
                needed = graph.with_needs(locks.ours_in(lock), among=after.records.keys() - own)
                after = after.having(replace(request, uses=(*sorted({*needed} - own),)))
            after = replace(after, locks={**after.locks, request.key: lock})
        return after


def _is_locked(request: EnvironmentRequest, contents: Contents) -> bool:
    lock = contents.locks.get(request.key)
    return bool(lock and all(path in contents.records for path in locks.ours_in(lock)))


def _hiding(
    packages: Collection[Path], held: Contents, more: Sequence[Path] = ()
) -> tuple[Path, ...]:
    """The other packages that have the names of a mend's."""
    names = {held.records[path]["name"] for path in packages}
    folders = {"noarch", *(path.parts[0] for path in packages)}
    alike = (
        p
        for p, r in held.records.items()
        if r["name"] in names and (p.parts[0] in folders or folders == {"noarch"})
    )
    return tuple(sorted({*alike, *more}.difference(packages)))


def _doubtful_mends(held: Contents, leaving: set[Path]) -> dict[Key, list[Mend]]:
    """The mends that these packages caused, or that such mends did. Oldest first."""
    environments = held.requests.environments
    while True:
        doubtful = {
            r.key: [m for m in r.mends if leaving.intersection(m.because)] for r in environments
        }
        packages = {path for mends in doubtful.values() for mend in mends for path in mend.packages}
        if packages <= leaving:
            return {key: mends for key, mends in doubtful.items() if mends}
        leaving = leaving | packages
