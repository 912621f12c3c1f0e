"""Who owns each file in a user's folder, and so which of them an extraction may change.

A file belongs to an earlier extraction only while it has the content that was recorded then.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from gpu_recipes.formats import conda_meta, config_yaml
from gpu_recipes.formats.config_yaml import Config, FileRecord
from gpu_recipes.util import disk, documents, listing, schema, workers
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.hashing import sha256_of

JOURNAL_FORMAT = 1


@dataclass(frozen=True)
class _Journal:
    format: int
    files: tuple[FileRecord, ...]


@dataclass(frozen=True)
class Changes:
    claims: Sequence[FileRecord]
    """The files of the earlier extraction and of this one. The journal lists them."""
    remove: Sequence[str]
    write: Sequence[str]
    conflicts: dict[str, str]
    """Files to remove or overwrite that are not ours, each with who owns it."""
    folders: Sequence[str]
    """Folders with others' files in them, where a file must go."""
    changed: Sequence[str]
    """Earlier files that stay though unwanted, because they were changed or lie behind a link."""


def journal_of(prefix: Path, record: Config) -> Path:
    """The journal exists only while files move, or if the process was killed in that time."""
    return prefix / f".gpu-recipes-unfinished-{record.package}.yaml"


def render_journal(claims: Sequence[FileRecord]) -> str:
    keys = ("path", "size", "sha256", "target")
    files = [{key: value for key in keys if (value := getattr(file, key))} for file in claims]
    return documents.dump({"format": JOURNAL_FORMAT, "files": files})


def changes_for(prefix: Path, record: Config, new: Sequence[FileRecord], jobs: int) -> Changes:
    """`new` is what the folder is to hold, with the config yaml last."""
    owners, wanted = _other_owners(prefix, record), {file.path: file for file in new}
    earlier = [file for file in _earlier(prefix, record) if file.path not in owners]
    paths = [*dict.fromkeys([*(file.path for file in earlier), *wanted])]
    contents = workers.run_all(lambda path: _content(prefix, path), paths, jobs)
    held = dict(zip(paths, contents, strict=True))
    ours = {file.path for file in earlier if held[file.path] == _content_of(file)}
    # If the user has linked a folder to another place, other installations may share its files.
    outside = {path for path in paths if is_outside(prefix, path)}
    ours -= outside
    recorded = {file.path for file in earlier}
    # A path below one of our links, as in lib64/ -> lib/, is only a second name for another path.
    hidden = {path for path in paths if not ours.isdisjoint(_parents(path))}
    remove = [path for path in paths if path in ours and not (path in hidden or path in wanted)]

    def whose(path: str) -> str:
        if path in outside:
            return "a link leads there, out of the prefix"
        changed = "it was changed after it was extracted"
        return owners.get(path) or (changed if path in recorded else "no extraction recorded it")

    write, conflicts, folders = list[str](), dict[str, str](), list[str]()
    for path, file in wanted.items():
        place = prefix / path
        if path in ours or path in hidden or not os.path.lexists(place):
            write.append(path)
        elif place.is_dir() and not place.is_symlink():
            is_ours = ours.issuperset(_files_below(prefix, path))
            (write if is_ours else folders).append(path)
        elif held[path] != _content_of(file):
            write.append(path)
            conflicts[path] = whose(path)
    for parent in sorted({folder for path in write for folder in _parents(path)} - ours):
        is_file = os.path.lexists(prefix / parent) and not (prefix / parent).is_dir()
        if is_file and ours.isdisjoint(_parents(parent)):
            remove.append(parent)
            conflicts[parent] = whose(parent)
    changed = [path for path in paths if held[path] and not (path in ours or path in wanted)]
    return Changes([*dict.fromkeys([*earlier, *new])], remove, write, conflicts, folders, changed)


def file_record(root: Path, path: str) -> FileRecord:
    return FileRecord(path, (root / path).stat().st_size, sha256_of(root / path))


def _earlier(prefix: Path, record: Config) -> Iterator[FileRecord]:
    if (journal := journal_of(prefix, record)).exists():
        yield from schema.load(_Journal, journal, JOURNAL_FORMAT).files
    if earlier := _loaded(prefix / record.path):
        yield from (*earlier.own_files, file_record(prefix, record.path))


def _other_owners(prefix: Path, record: Config) -> dict[str, str]:
    others = (path for path in config_yaml.paths_in(prefix) if path != prefix / record.path)
    extracted = {
        file.path: f"it belongs to the extracted {other.package} {other.release}"
        for other in filter(None, map(_loaded, others))
        for file in other.own_files
    }
    return extracted | {
        path: f"it belongs to the conda package {package.name} {package.version} {package.build}"
        for package in conda_meta.installed_in(prefix).values()
        for path in package.files
    }


def _loaded(path: Path) -> Config | None:
    """None for a config yaml that cannot be read, which then counts as someone else's file."""
    try:
        return config_yaml.load(path) if path.is_file() else None
    except DataError:
        return None


def is_outside(prefix: Path, path: str | Path) -> bool:
    return not disk.is_inside((prefix / path).parent, prefix)


def _content(prefix: Path, name: str) -> tuple[str, str] | None:
    if (path := prefix / name).is_symlink():
        return "", os.readlink(path)
    return (sha256_of(path), "") if path.is_file() else None


def _content_of(file: FileRecord) -> tuple[str, str]:
    return file.sha256, file.target


def _parents(path: str) -> list[str]:
    return [str(parent) for parent in PurePosixPath(path).parents[:-1]]


def _files_below(prefix: Path, folder: str) -> Iterator[str]:
    return (path.relative_to(prefix).as_posix() for path in listing.files_below(prefix / folder))
