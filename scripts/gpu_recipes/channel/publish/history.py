"""What this channel has had of each destination, by publishing there or by merging it.

So `publish` can tell what was removed here from what someone else added there.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gpu_recipes.channel import locks, receipt, repodata, served
from gpu_recipes.channel.requests import EnvironmentRequest
from gpu_recipes.channel.served import Served
from gpu_recipes.util import disk, schema

FILE, FORMAT = ".publications.json", 1


@dataclass(frozen=True)
class _File:
    format: int = FORMAT
    destinations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By the id in each one's receipt."""


def requests_in(files: Served) -> dict[str, str]:
    """A key for each request and each environment's lock, with what to call it."""
    keys = {f"build {r.name} {r.platform}": f"the build {r.name}" for r in files.requests.builds}
    for request in files.requests.environments:
        called = f"the environment {request.name} ({request.platform})"
        if lock := _lock_key(files.channel / locks.path_of(request)):
            keys[lock] = f"{called}, as it is locked there"
        keys[_environment_key(request, request.name)] = called
    return keys


def keys_of(files: Served, packages: Iterable[Path]) -> set[str]:
    """All that a channel has. A file's key is its path."""
    names = [name for name in files.others if name.startswith(f"{locks.FOLDER}/")]
    keys = {*requests_in(files), *names, *(path.as_posix() for path in packages)}
    keys |= {_lock_key(files.channel / name) for name in names} - {""}
    return keys.union(_before_renaming(files.requests.environments))


def _before_renaming(environments: Iterable[EnvironmentRequest]) -> Iterator[str]:
    """`merge` takes an environment in as NAME-2 if it has another of that name."""
    return (_environment_key(r, re.sub(r"-\d+$", "", r.name)) for r in environments)


def _environment_key(request: EnvironmentRequest, name: str) -> str:
    """Without its channels, since `merge` rewrites those that are folders."""
    definition = [request.specs, sorted(request.nodes.items()), request.pip]
    return f"environment {name.lower()} {request.platform} {_digest(definition)}"


def _lock_key(file: Path) -> str:
    paths = sorted(package.path.as_posix() for package in locks.read(file))
    return f"lock {_digest(paths)}" if paths else ""


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _read(channel: Path) -> Mapping[str, tuple[str, ...]]:
    if not (path := channel / FILE).exists():
        return {}
    remedy = "If you delete it, `publish` asks you to merge what you have removed since."
    return schema.load_json(_File, path.read_bytes(), str(path), FORMAT, remedy).destinations


def known(channel: Path, destination: str) -> set[str]:
    return {*_read(channel).get(destination, ())}


def record(channel: Path, destination: str, keys: Collection[str]) -> None:
    """A channel that may not be written cannot lose a package either, so it needs no record."""
    if known(channel, destination) != keys and not disk.why_unwritable(channel / FILE):
        document = _File(FORMAT, {**_read(channel), destination: (*sorted(keys),)})
        repodata.write_shared(channel, FILE, json.dumps(vars(document), indent=1).encode())


def record_merge(channel: Path, folders: Iterable[Path]) -> None:
    """Of those folders that are published channels, or copies of one."""
    for folder in folders:
        if found := receipt.read(folder):
            files = served.read(folder)
            keys = keys_of(files, files.on_disk.intersection(files.records))
            with disk.locked(channel / ".lock", f"changing {channel}"):
                record(channel, found.id, known(channel, found.id) | keys)
