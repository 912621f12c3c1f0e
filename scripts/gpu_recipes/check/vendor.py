"""`verify --vendor`: comparing a package's files with those that restaging.py gives."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes.check.files import expected_files
from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.formats.config_yaml import Config, FileRecord
from gpu_recipes.recipes.runpaths import VENDOR
from gpu_recipes.util.errors import printable
from gpu_recipes.util.hashing import sha256_of
from gpu_recipes.util.wording import counted

Expected = Config | str | None
"""A package as staged again, or why it cannot be. None for one that is compiled from source."""
_KIND = "vendor"


def compare(subject: Subject, expected: Expected) -> Iterator[Finding]:
    if isinstance(expected, str):
        yield subject.finding(_KIND, subject.config.path, printable(expected))
    if not isinstance(expected, Config):
        return
    files = {file.path: file for file in replace(subject, config=expected).files}
    claimed = {file.path for file in expected_files(subject)} - {subject.config.path}
    for path in sorted(claimed - files.keys()):
        yield subject.finding(_KIND, path, "the pinned downloads give the package no such file")
    # A package of an earlier gpu-recipes may lack files that we have added since.
    is_earlier = subject.config.revision != expected.revision
    for name, file in files.items():
        if os.path.lexists(subject.prefix / name):
            if difference := _difference(subject.prefix / name, file):
                hint = ". An earlier gpu-recipes built it" * is_earlier
                yield subject.finding(_KIND, name, difference + hint)
        elif name not in claimed and (file.library or not is_earlier):
            yield subject.finding(_KIND, name, "the package should have it, and does not list it")


def _difference(path: Path, file: FileRecord) -> str:
    if file.target:
        is_same = path.is_symlink() and os.readlink(path) == file.target
        return "" if is_same else f"it should be a link to {file.target}"
    unchanged = [change.sha256_before for change in file.changes]
    if path.is_file() and sha256_of(path) in (file.sha256, *unchanged):
        return ""
    if not file.blob:
        return "it is not the file that the recipe writes"
    edited = ", with its run path changed" if any(unchanged) else ""
    return f"it is not {file.member} of {file.blob}{edited}"


def notes(compared: Sequence[tuple[Config, Expected]]) -> Iterator[str]:
    if compiled := [config.package for config, expected in compared if expected is None]:
        why = "compiled from source, so no download has their bytes; --signers checks them"
        yield f"not compared ({why}): {', '.join(dict.fromkeys(compiled))}"
    staged = [expected for _, expected in compared if isinstance(expected, Config)]
    count = sum(bool(file.blob) for config in staged for file in config.own_files)
    blobs = {blob.name for config in staged for blob in config.blobs}
    downloads = counted(len(blobs), "pinned download")
    yield f"compared with the vendor's: {counted(count, 'file')} from {downloads}"
    if added := sorted({entry for config in staged for entry in config.runpath} - {*VENDOR}):
        yield f"run-path entries that the config yamls record, and so pass: {', '.join(added)}"
