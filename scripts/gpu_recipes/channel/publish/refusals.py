"""The reasons not to publish over what a destination holds, each with its remedy."""

import shlex
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import locks, patches, repodata, served
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.publish import history
from gpu_recipes.channel.publish.state import State
from gpu_recipes.channel.served import Served
from gpu_recipes.check import signed_list
from gpu_recipes.util.errors import Error, first_few, first_lines, printable


@dataclass(frozen=True)
class Comparison:
    ours: Served
    there: State
    had: Collection[str]
    """The keys of what the destination had when it was last published to or merged."""
    known: Collection[str]
    """Those, and the keys of all that this channel has."""

    def require_same_packages(self) -> None:
        """A name that both list must have the same bytes, and no patch that we have not seen."""
        both = [(p, r, self.there.files.records.get(p)) for p, r in self.ours.records.items()]
        if differing := [
            f"{path.as_posix()} ({why})"
            for path, ours, theirs in both
            if theirs and (why := self._difference(path, ours, theirs))
        ]:
            steps, copy = self.there.destination.steps_to_copy()
            channel, joined = str(self.ours.channel), f"{self.ours.channel}-joined"
            steps.append(["gpu-recipes", "merge", copy, channel, "--channel", joined])
            remedy = (
                "A published package is never replaced. Join the two in a new channel, where the "
                "published ones win, and sign and publish that from now on:"
            )
            raise self._error("has other packages under these names", differing, remedy, steps)

    def _difference(self, path: Path, ours: Record, theirs: Record) -> str:
        if ours.get("sha256") and theirs.get("sha256") not in (ours["sha256"], None):
            return "other bytes"
        return "" if history.record_key(path, theirs) in self.known else "other dependencies"

    def require_nothing_lost(self) -> None:
        if not (lacking := [*self._lacking_requests(), *self._lacking_files()]):
            return
        steps, copy = self.there.destination.steps_to_copy()
        if signed_list.FILE in self.there.sizes:
            steps.append(["gpu-recipes", "verify", copy, "--signers", "allowed_signers"])
        steps.append(["gpu-recipes", "merge", copy, "--channel", str(self.ours.channel)])
        remedy = "Take that in, then sign if you do, and publish again:"
        platforms = {path.parts[0] for path in self.there.files.records}
        if others := sorted(platforms - {*channels.SUBDIRS, *self.ours.listings}):
            remedy = f"First copy {first_few(others)} into your channel, and run `index`. {remedy}"
        raise self._error("has what this channel lacks", lacking, remedy, steps)

    def _lacking_requests(self) -> Iterator[str]:
        theirs = self.there.files
        for request in theirs.requests.environments:
            called = f"the environment {request.name} ({request.platform})"
            lock = locks.read(theirs.channel / locks.path_of(request))
            if history.environment_key(request) not in self.known:
                yield called
            elif lock and history.lock_key(lock) not in self.known:
                yield f"another lock of {called}"
        builds = (r for r in theirs.requests.builds if history.build_key(r) not in self.known)
        yield from (f"the build {request.name}" for request in builds)

    def _lacking_files(self) -> list[str]:
        """Those that `merge` would take in. It leaves out what the destination does not serve."""
        there, theirs = self.there, self.there.files

        def is_served(path: Path) -> bool:
            if path in theirs.records or path in theirs.requests.unlisted:
                return path in theirs.records or path.as_posix() in there.put
            is_removed = patches.read(theirs.listings[path.parts[0]]).removes(path.name)
            return path.suffix == ".conda" and not (is_removed or path in there.retired)

        current = {locks.path_of(request).as_posix() for request in theirs.requests.environments}
        names = [path.as_posix() for path in there.packages if is_served(path)]
        names += (n for n in there.put - current if served.is_owners(n))
        return sorted(name for name in names if name not in self.known)

    def require_nothing_restored(self) -> None:
        """What a colleague has removed there must not come back unasked."""
        theirs = self.there.files
        environments = [
            request
            for request in self.ours.requests.environments
            if history.environment_key(request) in self.had
            and not theirs.requests.environment(request.key)
        ]
        packages = [
            path.as_posix()
            for path, record in sorted(self.ours.records.items())
            if history.record_key(path, record) in self.had and path not in theirs.records
        ]
        if not (environments or packages):
            return
        names = [request.name for request in environments]
        remove = ["gpu-recipes", "remove", "--channel", str(self.ours.channel)]
        remove += (*(f"--for={name}" for name in dict.fromkeys(names)), *packages)
        remedy = "To publish them again, pass --restore. Or else remove them here too:"
        gone = [*(f"the environment {name}" for name in names), *packages]
        raise self._error("no longer has these, which it had", gone, remedy, [remove])

    def require_no_stale_files(self, outgoing: Collection[str]) -> None:
        """Refuse what would go stale and may not be deleted, and never drop a signature."""
        there = self.there
        if signed_list.FILE in there.sizes and signed_list.FILE not in outgoing:
            raise Error(
                f"{there.destination} is signed, and this channel is not. Run `gpu-recipes sign`, "
                f"or delete {signed_list.FILE} and {signed_list.SIGNATURE} there."
            )
        lists = (name for name in there.sizes if repodata.is_list(name) and name not in outgoing)
        subdirs = there.files.listings
        if stale := sorted(n for n in lists if n not in there.put and n.split("/")[0] in subdirs):
            raise Error(
                f"{there.destination} has index files of another tool's, which clients would "
                f"prefer to ours: {first_few(stale)}. Delete them there, and publish again."
            )

    def _error(
        self, what: str, names: Sequence[str], remedy: str, steps: Iterable[Sequence[str]]
    ) -> Error:
        head = f"{self.there.destination} {what}, so its index was left as it is:"
        lines = first_lines([f"  {printable(name)}" for name in names], 10)
        return Error("\n".join([head, *lines, remedy, *(f"  {shlex.join(s)}" for s in steps)]))
