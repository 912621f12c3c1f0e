"""Moving a staged tree into a user's folder: all of it or, on any failure, none of it."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.stage import ownership
from gpu_recipes.stage.ownership import Changes
from gpu_recipes.util import disk
from gpu_recipes.util.errors import DataError, Error, first_few, first_lines

log = logging.getLogger(__name__)

_LOCK = ".gpu-recipes.lock"


@contextmanager
def workspace(prefix: Path) -> Iterator[Path]:
    """Lock the prefix, and give a scratch folder inside it, from which a rename is sure to work."""
    if prefix.exists() and not prefix.is_dir():
        raise Error(f"{prefix} is a file; --prefix must name a folder")
    with ExitStack() as undo:
        _make_folders(prefix, undo)
        with (
            disk.locked(prefix / _LOCK, f"extracting into {prefix}", keep=False),
            disk.scratch(prefix, ".gpu-recipes-") as folder,
        ):
            yield folder
        undo.pop_all()


def install(staged: Path, record: Config, prefix: Path, jobs: int, force: bool = False) -> None:
    """Move the staged files into the prefix, in place of those of an earlier extraction.

    While they move, a journal lists the old and the new files, so that the next run knows them as
    its own if this one is killed.
    """
    new = [*record.files, ownership.file_record(staged, record.path)]
    try:
        changes = ownership.changes_for(prefix, record, new, jobs)
    except DataError as error:
        raise Error(f"{error}. It should say whose the files are; move it away first.") from error
    _refuse_losses(changes, prefix, force)
    journal, replaced = ownership.journal_of(prefix, record), staged.with_name(".replaced")
    replaced.mkdir()
    with ExitStack() as undo:
        if not journal.exists():
            undo.callback(journal.unlink, missing_ok=True)
        (replaced / "journal").write_bytes(ownership.render_journal(changes.claims).encode())
        os.replace(replaced / "journal", journal)
        # The old config yaml is removed first and the new one is written last, so that neither
        # ever lies beside a mix of old and new files.
        first = [name for name in changes.write if name == record.path]
        for number, name in enumerate([*first, *changes.remove, *changes.write]):
            if os.path.lexists(prefix / name):
                disk.move(prefix / name, replaced / str(number), undo)
        for name in changes.write:
            _make_folders((prefix / name).parent, undo)
            disk.move(staged / name, prefix / name, undo)
        undo.pop_all()
    for name in {file.path for file in changes.claims} - {file.path for file in new}:
        for folder in Path(name).parents[:-1]:
            if not ownership.is_outside(prefix, folder):
                _remove_if_empty(prefix / folder)
    journal.unlink()
    if changes.changed:
        names = first_few(changes.changed)
        log.warning("warning: no longer wanted, but changed or behind a link, so left: %s", names)


def _refuse_losses(changes: Changes, prefix: Path, force: bool) -> None:
    for name in changes.folders:
        raise Error(f"{prefix / name} is a folder, where a file must go; move it away first")
    lines = [f"  {prefix / name}: {whose}" for name, whose in changes.conflicts.items()]
    if lines and not force:
        remedy = "Nothing was changed. Choose another --prefix, or pass --force to replace them."
        raise Error("\n".join(["these files are in the way:", *first_lines(lines, 10), remedy]))
    if lines:
        log.warning("warning: --force replaces\n%s", "\n".join(lines))


def _make_folders(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folders(folder.parent, undo)
        undo.callback(_remove_if_empty, folder)
        folder.mkdir(exist_ok=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
