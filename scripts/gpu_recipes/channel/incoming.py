"""New packages that wait beside a channel, so that a change adds them all at once."""

import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.packages import Info, Record, describe
from gpu_recipes.channel.proposal import Proposal
from gpu_recipes.channel.published import time_of
from gpu_recipes.util import disk
from gpu_recipes.util.urls import Url


class Incoming(ExitStack):
    """They wait on the channel's disk, so the slow copy happens before its lock is taken."""

    def __init__(self, channel: Path) -> None:
        super().__init__()
        self.channel = channel
        self.infos: dict[Path, Info] = {}
        """By SUBDIR/FILE. An unlisted file that is listed again has one, but does not wait."""
        self.files: dict[Path, Path] = {}
        self.tested: set[Path] = set()
        """The listed packages that have now passed their first test."""
        self._folder: Path | None = None

    def place(self, path: Path) -> Path:
        """Where that package is to wait. Its name is not served."""
        if not self._folder:
            channels.require_writable(self.channel / channels.INCOMING)
            self._folder = self.enter_context(disk.scratch(self.channel, channels.INCOMING))
        (self._folder / path).parent.mkdir(exist_ok=True)
        return self._folder / path

    def add(self, path: Path, file: Path, info: Info) -> None:
        """Move a finished package to its place, unless it was written there."""
        if file != (waiting := self.place(path)):
            shutil.move(file, waiting)
        disk.sync(waiting)
        self.infos[path], self.files[path] = info, waiting

    def list_again(self, path: Path, patched: Record | None = None) -> None:
        """Take an unlisted file as it is."""
        own = describe(self.channel / path)
        hashes = {key: own.record[key] for key in ("size", "md5", "sha256")}
        self.infos[path] = Info((patched or own.record) | hashes, own.exports, tested=False)
        self.files.pop(path, None)

    def lacking(self, paths: Iterable[Path], held: Contents) -> list[Path]:
        """Those of a change's new packages that are not here yet."""
        unlisted, listed_again = {*held.requests.unlisted}, self.infos.keys() - self.files.keys()
        return [p for p in paths if p not in (listed_again if p in unlisted else self.files)]

    def as_channel(self, platform: str) -> list[Url]:
        """For the test of a package that depends on those that wait."""
        if not self._folder:
            return []
        records = {path: self.infos[path].record for path in self.files}
        channels.write_channel(self._folder, platform, records)
        return [Url.of(self._folder)]

    def corrected(self, proposal: Proposal, before: Contents) -> Proposal:
        """With the real record of each package that came out other than planned.

        A compiled package's dependencies are known only once it is built.
        """
        contents = proposal.contents
        new = (path for path in self.infos if path not in before.records)
        planned = {path: contents.records[path] for path in new if path in contents.records}
        real = {
            path: {**self.infos[path].record, "timestamp": time_of(record)}
            for path, record in planned.items()
            if _relations(record) != _relations(self.infos[path].record)
        }
        rest = {path: record for path, record in contents.records.items() if path not in real}
        return replace(proposal, contents=replace(contents, records=rest).with_packages(real, 0))


def _relations(record: Record) -> tuple[object, ...]:
    specs = (sorted(record.get(key, ())) for key in ("depends", "constrains"))
    return (*specs, record.get("track_features") or "")
