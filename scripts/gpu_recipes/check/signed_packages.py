"""Are these installed or unpacked packages, and each of their files, those that were signed?"""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from gpu_recipes.check.signed_list import SignedFile, SignedList, SignedPackage
from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.formats.conda_reader import SUFFIXES
from gpu_recipes.util.hashing import sha256_of

_UNSIGNED = "unsigned"


def check_file(file: Path, signed: SignedList) -> Iterator[Finding]:
    """A renamed package passes, unless it has taken another signed package's name."""
    named = [p.sha256 for path, p in signed.packages.items() if Path(path).name == file.name]
    if (actual := sha256_of(file)) not in (named or [p.sha256 for p in signed.packages.values()]):
        detail = f"the signed sha256 is {named[0]}, and it has {actual}" if named else ""
        yield Finding("", _UNSIGNED, file.name, detail or "the signed list has no such package")


def check_subjects(subjects: Sequence[Subject], signed: SignedList) -> Iterator[Finding]:
    """Check each config yaml. The ordinary checks then compare the files with those."""
    for subject in subjects:
        path, record = subject.config.path, subject.record
        actual = sha256_of(subject.prefix / path)
        # Container images may have lost conda's records.
        named = _named(record, signed) if record else [*signed.packages.values()]
        if matching := [package for package in named if package.config == actual]:
            yield from min(([*_check_files(subject, package)] for package in matching), key=len)
        elif record and named:
            yield subject.finding(_UNSIGNED, path, "it is not the config yaml that was signed")
        else:
            what = record.stem if record else "package with this config yaml"
            detail = f"the signed list has no {what}; if it was removed, an earlier list has it"
            yield subject.finding(_UNSIGNED, path, detail)
    for name, record in subjects[0].records.items():
        if name not in subjects[0].beside and any(p.config for p in _named(record, signed)):
            yield Finding(name, _UNSIGNED, "", "it was signed with a config yaml, which is gone")


def files_of_absent(subjects: Sequence[Subject], signed: SignedList) -> set[str]:
    """The prefix's files that belong to a signed compiled package whose config yaml is gone."""
    prefix = subjects[0].prefix
    present = {sha256_of(prefix / subject.config.path) for subject in subjects}
    packages = signed.packages.values()
    checked = {path for package in packages if package.config in present for path in package.files}
    paths = {path for package in packages for path in package.files} - checked
    return {path for path in paths if os.path.lexists(prefix / path)}


def _named(record: CondaRecord, signed: SignedList) -> list[SignedPackage]:
    paths = (f"{record.subdir}/{record.stem}{suffix}" for suffix in SUFFIXES)
    return [signed.packages[path] for path in paths if path in signed.packages]


def _check_files(subject: Subject, package: SignedPackage) -> Iterator[Finding]:
    for name, file in package.files.items():
        path = subject.prefix / name
        if file.target:
            if not (path.is_symlink() and os.readlink(path) == file.target):
                yield subject.finding(_UNSIGNED, name, f"it was signed as a link to {file.target}")
        elif not path.is_file():
            yield subject.finding(_UNSIGNED, name, "it was signed, and is gone")
        elif not (file.placeholder and subject.installed):
            if sha256_of(path) != file.sha256:
                yield subject.finding(_UNSIGNED, name, "it is not the file that was signed")
        elif not _is_installed_from(file, path.read_bytes(), subject.prefix):
            detail = "it is not the file that was signed, or was installed for another prefix"
            yield subject.finding(_UNSIGNED, name, detail)


def _is_installed_from(file: SignedFile, data: bytes, prefix: Path) -> bool:
    """Undo the installer's prefix replacement, since conda's own hash of the result is unsigned."""
    spellings = {os.fsencode(os.path.abspath(prefix)), os.fsencode(os.path.realpath(prefix))}
    originals = filter(None, (_as_packaged(file, data, text) for text in spellings))
    return any(hashlib.sha256(original).hexdigest() == file.sha256 for original in originals)


def _as_packaged(file: SignedFile, installed: bytes, prefix: bytes) -> bytearray | None:
    data, placeholder = bytearray(installed), file.placeholder.encode()
    padding = bytes(max(len(placeholder) - len(prefix), 0) if file.binary else 0)
    for offset in file.offsets:
        if not data.startswith(prefix, offset):
            return None
        data[offset : offset + len(prefix)] = placeholder
        end = data.find(b"\0", offset)
        if padding and not data.startswith(padding, end):
            return None
        del data[end : end + len(padding)]
    return data
