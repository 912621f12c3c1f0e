"""Editing the run paths of staged ELF files.

Entries that would search the working directory are removed, and those of --runpath are added.
"""

import posixpath
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes.formats.binaries import Binary
from gpu_recipes.formats.config_yaml import Change, Config, FileRecord
from gpu_recipes.recipes.runpaths import COMPAT, is_compat
from gpu_recipes.solve.tools import Machine
from gpu_recipes.util.errors import Error
from gpu_recipes.util.hashing import sha256_of

PATCHELF = (("patchelf",), ("patchelf <0.18",))
"""The program and its conda spec. Release 0.18.0 misaligns segments."""


def set_runpaths(
    root: Path,
    record: Config,
    binaries: Mapping[str, Binary],
    machine: Machine,
    prefix: str = "",
    drivers: Sequence[str] = (),
) -> Config:
    """Put the record's run path before each file's own, and remove the relative entries.

    Entries below `prefix` are rewritten from $ORIGIN. Returns the record with each change.
    """
    files = {file.path: file for file in record.files}
    # One at a time: patchelf holds a whole file in memory, and some are over 500 MB.
    for path, binary in binaries.items():
        wanted = binary.runpath
        # A stub is never loaded, so it needs no new entry.
        if record.runpath and binary.os == "linux" and binary.dynamic and "/stubs/" not in path:
            wanted = entries(path, record.runpath, binary.runpath, prefix, drivers)
        if wanted == binary.runpath and not binary.searches_working_folder:
            continue
        # Imported here, since it is slow to import and most packages have no file to change.
        from gpu_recipes.formats import elf

        file = root / path
        old = files.get(path) or FileRecord(path, sha256=sha256_of(file))
        if wanted != binary.runpath:
            _patchelf(machine.tool(*PATCHELF), file, wanted, binary.old_style_runpath)
        elf.drop_relative_runpaths(file)
        change = Change(
            runpath=":".join(wanted), sha256_before=old.sha256, sha256_after=sha256_of(file)
        )
        files[path] = replace(
            old, size=file.stat().st_size, sha256=change.sha256_after, changes=(change,)
        )
    return replace(record, files=tuple(files[path] for path in sorted(files)))


def _patchelf(program: Path, file: Path, runpath: Sequence[str], old_style: bool) -> None:
    kind = ["--force-rpath"] if old_style else []
    command = [str(program), *kind, "--set-rpath", ":".join(runpath), str(file.absolute())]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise Error(f"patchelf cannot set the run path of {file.name}: {result.stderr.strip()}")


def entries(
    path: str,
    asked: tuple[str, ...],
    existing: tuple[str, ...],
    prefix: str,
    drivers: Sequence[str] = (),
) -> tuple[str, ...]:
    """A file's new run path: origin, compat, the driver's folders, and then its own entries."""
    folder = posixpath.dirname(path)
    # Where the layout has several folders for the driver, a file takes the one beside it.
    driver = f"{folder if f'{folder}/{COMPAT}' in drivers else 'lib'}/{COMPAT}"
    named = [folder] if "origin" in asked else []
    named += [driver] if any(map(is_compat, asked)) else []
    runpath = [_from_origin(target, folder) for target in named]
    runpath += [entry for entry in asked if entry.startswith("/")]
    for entry in existing:
        if prefix and f"{entry}/".startswith(f"{prefix}/"):
            runpath.append(_from_origin(entry.removeprefix(prefix), folder))
        elif not prefix or entry.startswith("$ORIGIN"):
            runpath.append(entry)
    return tuple(dict.fromkeys(runpath))


def _from_origin(target: str, folder: str) -> str:
    return f"$ORIGIN/{posixpath.relpath('/' + target, '/' + folder)}".removesuffix("/.")
