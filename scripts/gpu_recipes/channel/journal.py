"""The record of a change that has begun, from which the next command finishes or undoes it.

A change moves packages in, replaces each platform's index, writes channel.yaml and the lock files,
and deletes what has left. It is finished if all its new packages arrived, and else undone.
"""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from gpu_recipes.channel import locks, patches, repodata, requests
from gpu_recipes.channel.requests import PackagePath
from gpu_recipes.util import disk, schema
from gpu_recipes.util.schema import Like

log = logging.getLogger(__name__)

FILE, FORMAT = ".journal.json", 1
_TEXT_FILES = rf"{requests.FILE}|{locks.FOLDER}/[^/\\]+\.lock|[\w-]+/{patches.FILE}"
_TextFile = Annotated[str, Like(_TEXT_FILES, "one of ours")]


@dataclass(frozen=True)
class Journal:
    arriving: tuple[PackagePath, ...] = ()
    listed: Mapping[PackagePath, Any] = field(default_factory=dict)
    """The new and the changed records."""
    untested: tuple[PackagePath, ...] = ()
    dropped: tuple[PackagePath, ...] = ()
    """The packages that leave the index."""
    deleted: tuple[PackagePath, ...] = ()
    texts: Mapping[_TextFile, Any] = field(default_factory=dict)
    """The new channel.yaml, lock files and patches. An empty text deletes the file."""
    format: int = FORMAT

    def write(self, channel: Path) -> None:
        listed = {path.as_posix(): record for path, record in self.listed.items()}
        document = {**vars(self), "listed": listed}
        repodata.write_shared(channel, FILE, json.dumps(document, default=Path.as_posix).encode())

    def finish(self, channel: Path) -> None:
        """Do all that follows the index."""
        for name, text in self.texts.items():
            if text:
                repodata.write_shared(channel, name, str(text).encode())
            else:
                (channel / name).unlink(missing_ok=True)
        for path in self.deleted:
            (channel / path).unlink(missing_ok=True)
        for folder in {(channel / path).parent for path in self.deleted}:
            disk.sync(folder)
        (channel / FILE).unlink(missing_ok=True)
        disk.sync(channel)


def to_finish(channel: Path) -> Journal | None:
    """The change that a killed command left, if it can be finished. If not, it is undone here."""
    for folder in (channel, channel / locks.FOLDER):
        disk.sweep_temporaries(folder)
    if not (path := channel / FILE).exists():
        return None
    remedy = "Delete it, and run `gpu-recipes index` and `gpu-recipes doctor channel`."
    journal = schema.load_json(Journal, path.read_bytes(), str(path), FORMAT, remedy)
    if all((channel / package).exists() for package in journal.arriving):
        log.info("finishing a change to %s that was interrupted", channel)
        return journal
    log.info("undoing a change to %s that was interrupted", channel)
    for package in journal.arriving:
        (channel / package).unlink(missing_ok=True)
    path.unlink()
    return None
