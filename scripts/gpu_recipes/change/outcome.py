"""What a change comes to, once the environments have been tried with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.proposal import Proposal, Supplier
from gpu_recipes.channel.requests import EnvironmentRequest, Request
from gpu_recipes.util.errors import first_few, first_lines

if TYPE_CHECKING:
    from gpu_recipes.environment.solution_diff import Difference


@dataclass(frozen=True)
class Mended:
    request: EnvironmentRequest
    suppliers: Sequence[Supplier]


@dataclass(frozen=True)
class Harmed:
    request: EnvironmentRequest
    harms: Sequence["Difference"]
    new: Sequence["Difference"]
    """Those of them that this change causes."""
    is_solved: bool
    """If not, its lock file is all that is known of it."""


@dataclass(frozen=True)
class Outcome:
    before: Contents
    after: Contents
    proposal: Proposal
    mended: Sequence[Mended] = ()
    harmed: Sequence[Harmed] = ()

    @property
    def suppliers(self) -> list[Supplier]:
        return [*self.proposal.suppliers, *(s for mend in self.mended for s in mend.suppliers)]

    @property
    def added(self) -> list[Path]:
        return [path for path in self.after.records if path not in self.before.records]

    @property
    def removed(self) -> list[Path]:
        """The packages that leave the index, and the unlisted files that are deleted."""
        deleted = {*self.before.requests.unlisted}.difference(self.after.requests.unlisted)
        return sorted(deleted.union(self.before.records).difference(self.after.records))

    @property
    def forgotten(self) -> list[Request]:
        staying = {(request.kind, request.key) for request in self.after.requests.all}
        return [r for r in self.before.requests.all if (r.kind, r.key) not in staying]

    def mends(self) -> Iterator[tuple[EnvironmentRequest, str, list[Path]]]:
        """For each environment, the packages that are `built`, `copied` or `kept` for it."""
        for mended in self.mended:
            by_action: dict[str, list[Path]] = {}
            for path in dict.fromkeys(p for supplier in mended.suppliers for p in supplier.records):
                action = "copied" if path in self.after.requests.copies else "built"
                if path not in self.proposal.contents.records:
                    action = "kept" if path in self.before.records else action
                    by_action.setdefault(action, []).append(path)
            yield from ((mended.request, action, paths) for action, paths in by_action.items())

    def messages(self) -> Iterator[str]:
        """All that it does to the environments, apart from new harm."""
        for request, action, paths in self.mends():
            names = first_few([path.name for path in paths])
            origin = f" from {self.after.requests.copies[paths[0]]}" if action == "copied" else ""
            yield f"so that {request.name} is not harmed, to be {action}{origin}: {names}"
        # `build --for` has a report of its own for its environments.
        reported = {*self.proposal.renewed}.difference(self.proposal.merged_with)
        for harmed in (h for h in self.harmed if h.request.key not in reported):
            if old := [harm.summary for harm in harmed.harms if harm not in harmed.new]:
                yield (
                    f"warning: the channel harms {harmed.request.name} already: {first_few(old)}. "
                    "`gpu-recipes doctor channel` says more"
                )
        for request in self.after.requests.environments:
            was, now = (held.locks.get(request.key) for held in (self.before, self.after))
            if was and not now:
                yield f"warning: {request.name} has no solution, so it is left with no lock file"
            elif was != now and request.key not in self.proposal.renewed:
                why = "a package in it leaves" if was else "its own is missing or damaged"
                yield f"{request.name} gets a new lock file, since {why}"

    @property
    def new_harm(self) -> str:
        """In words. Empty if there is none."""
        lines = []
        for harmed in (harmed for harmed in self.harmed if harmed.new):
            found = []
            for harm in harmed.new:
                found += [f"  {harm.summary} ({' and '.join(harm.priorities)} priority)"]
                found += (f"    {line}" for line in harm.after.splitlines() if not harm.package)
            request = harmed.request
            lines += [
                f"this would harm {request.name} on {request.platform}:",
                *first_lines(found, 16),
            ]
        return "\n".join(lines)
