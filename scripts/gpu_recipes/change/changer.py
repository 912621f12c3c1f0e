"""The steps of every change to a channel: try it, get its packages, try it again, and commit."""

import logging
import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, cached_property
from typing import TYPE_CHECKING

from gpu_recipes.change.outcome import Outcome
from gpu_recipes.channel import transaction
from gpu_recipes.channel.contents import LONE_HOST_BUILD, Contents
from gpu_recipes.channel.incoming import Incoming
from gpu_recipes.channel.proposal import Proposal
from gpu_recipes.channel.published import now
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack.task import Options
from gpu_recipes.util.errors import Error

if TYPE_CHECKING:
    from gpu_recipes.change.trials import Trials
    from gpu_recipes.pack.schedule import Schedule

log = logging.getLogger(__name__)

Propose = Callable[[Contents], Proposal]
"""A change, as a function of what the channel holds. That may differ each time it is called."""


class Changer(ExitStack):
    def __init__(self, options: Options, fetcher: Fetcher, force: bool = False) -> None:
        super().__init__()
        self.options, self.fetcher, self.channel = options, fetcher, options.channel
        self.time = now()
        """The date of the new packages in every trial, so that no trial is solved twice."""
        self._force, self._say = force, cache(log.warning)

    @cached_property
    def trials(self) -> "Trials":
        # Imported here, since a channel with no environment needs no solver.
        from gpu_recipes.change.trials import Trials
        from gpu_recipes.environment.solves import solving

        solvers = self.enter_context(solving(self.fetcher))
        return Trials(solvers, self.channel, lambda text: self._say("warning: %s", text))

    @cached_property
    def schedule(self) -> "Schedule":
        from gpu_recipes.pack.schedule import Schedule

        return Schedule(self.options, self.fetcher)

    def apply(self, propose: Propose) -> Outcome:
        with transaction.refreshing(self.channel) as opened:
            opened.require_possible((proposal := propose(opened.contents)).contents)
        outcome = self._accepted(opened, proposal)
        with Incoming(self.channel) as incoming:
            while True:
                self._supply(outcome, incoming)
                if self._needs_no_commit(opened, outcome, incoming):
                    return outcome
                # Another process may have got in between. If none has, the solves are known.
                with transaction.opened(self.channel) as opened:
                    proposal = incoming.corrected(propose(opened.contents), opened.contents)
                    outcome = self._accepted(opened, proposal)
                    if not incoming.lacking(outcome.added, outcome.before):
                        opened.commit(outcome.after, incoming, proposal.winners)
                        return outcome

    def dry_run(self, propose: Propose) -> Outcome:
        transaction.finish_interrupted(self.channel)
        with transaction.opened(self.channel, lock=False) as opened:
            return self._accepted(opened, propose(opened.contents))

    def tried(self, held: Contents, proposal: Proposal) -> Outcome:
        """Try a change, and say what it does to the environments. Nothing is written."""
        if not proposal.contents.requests.environments:
            return Outcome(held, proposal.contents, proposal)
        from gpu_recipes.change.gate import Gate
        from gpu_recipes.environment.solves import NoIndexError

        while True:
            try:
                return Gate(held, proposal, self.trials, self.schedule, self.time).outcome()
            except NoIndexError as error:
                self.trials.give_up(error)

    def refusal(self, outcome: Outcome) -> str:
        lone = outcome.after.lone_host_builds - outcome.before.lone_host_builds
        if self._force or not (outcome.new_harm or lone):
            return ""
        if lone:
            remedy = "Nothing was changed. Add the ordinary build first, or pass --force."
            return f"{LONE_HOST_BUILD.format(min(lone).name)}. {remedy}"
        why = "Nothing that can be built or copied mends that"
        if self.fetcher.offline:
            why = "With --offline no mend can be downloaded, and none is at hand"
        if not all(harmed.is_solved for harmed in outcome.harmed if harmed.new):
            why = "An environment that cannot be solved here cannot be mended"
        return (
            f"{outcome.new_harm}\n{why}, so nothing was changed. `remove --for NAME` forgets an "
            "environment, and --force goes on."
        )

    def report(self, outcome: Outcome) -> None:
        for message in outcome.messages():
            self._say("%s", message)
        if self._force and outcome.new_harm:
            self._say("warning: %s\n--force goes on", outcome.new_harm)

    def _accepted(self, opened: transaction.Transaction, proposal: Proposal) -> Outcome:
        outcome = self.tried(opened.contents, proposal)
        if refusal := self.refusal(outcome):
            raise Error(refusal)
        opened.require_possible(outcome.after)
        self.report(outcome)
        return outcome

    def _supply(self, outcome: Outcome, incoming: Incoming) -> None:
        if "trials" in vars(self):
            self.trials.solvers.stop()
        if not outcome.suppliers:
            return
        from gpu_recipes.pack.flow import jobs_of

        held, added = outcome.before, outcome.added
        jobs = jobs_of(outcome.suppliers, held, {*incoming.lacking(added, held)})
        with self.schedule.running(jobs, as_one=True):
            for supplier in outcome.suppliers:
                lacking = {*incoming.lacking(added, held)}
                supplier.supply(held, [p for p in supplier.records if p in lacking], incoming)

    def _needs_no_commit(
        self, opened: transaction.Transaction, outcome: Outcome, incoming: Incoming
    ) -> bool:
        if outcome.after.records != outcome.before.records or not self.channel.exists():
            return False
        is_same = not opened.texts(outcome.after)
        is_same &= outcome.after.requests.unlisted == outcome.before.requests.unlisted
        if os.access(self.channel, os.W_OK):
            return is_same and not incoming.tested
        if outcome.proposal.suppliers and not is_same:
            self._say("warning: %s may not be written, so it does not record this", self.channel)
        return bool(outcome.proposal.suppliers) or is_same
