"""Changing the dynamic ELF files of a staged output, and the run paths that are built on that."""

import posixpath
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes import workers
from gpu_recipes.binaries.facts import Binary
from gpu_recipes.binaries.identify import identify
from gpu_recipes.config import Change, Config, FileRecord
from gpu_recipes.download.tools import Machine
from gpu_recipes.errors import Error
from gpu_recipes.hashing import sha256_of
from gpu_recipes.runpaths import COMPAT, is_compat

PATCHELF = (("patchelf",), ("patchelf <0.18",))
"""The program and its conda spec. Release 0.18.0 misaligns segments."""

Action = Callable[[str, Binary], Change | None]


def dynamic_files(root: Path) -> Iterator[tuple[str, Binary]]:
    """The dynamic ELF files below the root, except the stubs that only a linker reads."""
    for path in sorted(root.rglob("*")):
        if path.is_file() and not path.is_symlink() and path.parent.name != "stubs":
            binary = identify(path)
            if binary and binary.os == "linux" and binary.dynamic:
                yield path.relative_to(root).as_posix(), binary


def for_each_dynamic_file(root: Path, record: Config, action: Action, jobs: int) -> Config:
    """Returns the record with each change, and each changed file's new size and hash."""
    found = dict(dynamic_files(root))
    changes = workers.run_all(lambda path: action(path, found[path]), found, jobs)
    files = {file.path: file for file in record.files}
    for path, change in zip(found, changes, strict=True):
        if change:
            old, size = files.get(path, FileRecord(path)), (root / path).stat().st_size
            files[path] = replace(
                old, size=size, sha256=change.sha256_after, changes=(*old.changes, change)
            )
    return replace(record, files=tuple(files[path] for path in sorted(files)))


def add_runpath(
    root: Path, record: Config, machine: Machine, prefix: str = "", drivers: Sequence[str] = ()
) -> Config:
    """Put the record's run path before each file's own. Entries below `prefix` become relative."""
    if not record.runpath:
        return record
    patchelf = machine.tool(*PATCHELF)

    def change(path: str, binary: Binary) -> Change | None:
        wanted = entries(path, record.runpath, binary.runpath, prefix, drivers)
        if wanted == binary.runpath and not binary.searches_working_folder:
            return None
        before, text = sha256_of(root / path), ":".join(wanted)
        kind = ["--force-rpath"] if binary.old_style_runpath else []
        command = [str(patchelf), *kind, "--set-rpath", text, str((root / path).absolute())]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            raise Error(f"patchelf cannot set the run path of {path}: {result.stderr.strip()}")
        return Change(text, before, sha256_of(root / path))

    # patchelf holds a whole file in memory, and some are over 500 MB.
    return for_each_dynamic_file(root, record, change, jobs=1)


def entries(
    path: str,
    asked: tuple[str, ...],
    own: tuple[str, ...],
    prefix: str,
    drivers: Sequence[str] = (),
) -> tuple[str, ...]:
    """A file's new run path: origin, compat, the driver's folders, and then its own entries."""
    folder = posixpath.dirname(path)
    # Where the layout has several folders for the driver, a file takes the one beside it.
    driver = f"{folder if f'{folder}/{COMPAT}' in drivers else 'lib'}/{COMPAT}"
    named = [folder] if "origin" in asked else []
    named += [driver] if any(map(is_compat, asked)) else []
    found = [_from_origin(each, folder) for each in named]
    found += [entry for entry in asked if entry.startswith("/")]
    for entry in own:
        if prefix and f"{entry}/".startswith(f"{prefix}/"):
            found.append(_from_origin(entry.removeprefix(prefix), folder))
        elif not prefix or entry.startswith("$ORIGIN"):
            found.append(entry)
    return tuple(dict.fromkeys(found))


def _from_origin(target: str, folder: str) -> str:
    return f"$ORIGIN/{posixpath.relpath('/' + target, '/' + folder)}".removesuffix("/.")
