"""Making a channel's index agree with its files, whatever was done to them."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.archives.conda import SUFFIXES
from gpu_recipes.channel import index as channels
from gpu_recipes.errors import first_few

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reindexed:
    count: int
    added: Sequence[Path]
    dropped: Sequence[Path]
    changed: Sequence[Path]
    passed_over: Mapping[Path, str]


def reindex(channel: Path) -> Reindexed:
    """Hash every file, and write the index anew."""
    with channels.surveyed(channel, channels.every_subdir(channel), thorough=True) as surveys:
        found = surveys.values()
        before = {each.folder / name for each in found for name in each.stored.records}
        after = {each.folder / name for each in found for name in each.records}
        changed = {each.folder / name for each in found for name in each.changed} & after
        unusable = {e.folder / name: f"it {why}" for e in found for name, why in e.unusable.items()}
        channels.commit(surveys)
    channels.warn_of_unusable(surveys)
    if loose := sorted(path.name for path in channel.iterdir() if path.name.endswith(SUFFIXES)):
        log.warning("warning: in no platform's folder, so not listed: %s", first_few(loose))
    if names := sorted(path.name for path in changed):
        log.warning("warning: other bytes break the lock files that name %s", first_few(names))
    return Reindexed(
        len(after), sorted(after - before), sorted(before - after), sorted(changed), unusable
    )
