"""Copying a package of conda-forge's into the channel, where one of ours would hide it."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.channel import downloads, packages
from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.incoming import Incoming
from gpu_recipes.channel.packages import Info, Record, Records
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.pins import Pin

_LAST_CHOICE = "gpu_recipes_copy"
"""A track_features value, with which solvers take a copy only where none of ours fits."""


@dataclass(frozen=True)
class Copy:
    solved: Record
    """The solver's record, which has conda-forge's repodata patches."""
    fetcher: Fetcher
    is_last_choice: bool

    @property
    def path(self) -> Path:
        return Path(self.solved["subdir"], self.solved["fn"])

    @property
    def pin(self) -> Pin:
        return downloads.pin_of(self.solved)

    @property
    def is_possible(self) -> bool:
        pin = self.pin
        is_at_hand = pin.url.is_local or self.fetcher.has(pin)
        return downloads.is_checkable(pin) and (is_at_hand or not self.fetcher.offline)

    @property
    def records(self) -> Records:
        record = packages.without_address(self.solved)
        record = {k: v for k, v in record.items() if k not in ("fn", "indexed_timestamp")}
        if self.is_last_choice:
            record["track_features"] = f"{record.get('track_features', '')} {_LAST_CHOICE}".strip()
        return {self.path: record}

    def supply(self, held: Contents, wanted: Collection[Path], incoming: Incoming) -> None:
        for path in wanted:
            if path in held.requests.unlisted:
                incoming.list_again(path, self.records[path])
                continue
            (source,) = downloads.fetched([self.pin], self.fetcher)
            digests = downloads.copy_checked(self.pin, source, place := incoming.place(path))
            exports = packages.describe(place, digests).exports
            incoming.add(path, place, Info(self.records[path] | vars(digests), exports))
