"""What this channel has had of each destination, by publishing there or by merging it.

With that, `publish` and `merge` can tell which side has added, changed or removed something.
A package, a request or another file is remembered as a key, which is one line of text.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from gpu_recipes.channel import locks, patches, repodata
from gpu_recipes.channel.locks import Lock
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.requests import BuildRequest, EnvironmentRequest
from gpu_recipes.channel.served import Served
from gpu_recipes.util import disk, schema

FILE, FORMAT = ".publications.json", 1


@dataclass(frozen=True)
class History:
    had: tuple[str, ...] = ()
    """What the destination had when it was last published to or merged."""
    sent: tuple[str, ...] = ()
    """What an unfinished `publish` may have added since."""


@dataclass(frozen=True)
class _File:
    format: int = FORMAT
    destinations: Mapping[str, History] = field(default_factory=dict)
    """By the id in each one's receipt."""


def keys_of(files: Served) -> set[str]:
    """All that a channel has. A file's key is its path."""
    keys = {name for name in files.others if not repodata.is_list(name)}
    keys |= {lock_key(locks.read(files.channel / n)) for n in keys if n.endswith(".lock")}
    keys |= {*map(Path.as_posix, files.packages), *map(build_key, files.requests.builds)}
    keys |= {record_key(p, files.records[p]) for p in files.packages if p in files.records}
    return keys.union(map(environment_key, files.requests.environments))


def keys_before_renaming(environments: Iterable[EnvironmentRequest]) -> set[str]:
    """`merge` takes an environment in as NAME-2 if it has another of that name."""
    return {environment_key(r, re.sub(r"-\d+$", "", r.name)) for r in environments}


def build_key(request: BuildRequest) -> str:
    return f"build {request.name} {request.platform}"


def environment_key(request: EnvironmentRequest, name: str = "") -> str:
    """The key leaves out its channels, since `merge` rewrites those that are folders."""
    definition = [request.specs, sorted(request.nodes.items()), request.pip]
    return f"environment {(name or request.name).lower()} {request.platform} {_digest(definition)}"


def lock_key(lock: Lock) -> str:
    return f"lock {_digest(sorted(package.path.as_posix() for package in lock))}"


def record_key(path: Path, record: Record) -> str:
    """It changes with a repodata patch."""
    relations = [record.get(key) or None for key in patches.FOR_SOLVERS]
    return f"record {path.as_posix()} {_digest(relations)}"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _read_all(channel: Path) -> Mapping[str, History]:
    if not (path := channel / FILE).exists():
        return {}
    remedy = "If you delete it, `publish` asks you to merge what you have removed since."
    return schema.load_json(_File, path.read_bytes(), str(path), FORMAT, remedy).destinations


def read(channel: Path, destination: str) -> History:
    return _read_all(channel).get(destination, History())


def write(channel: Path, destination: str, had: Collection[str], sent: Collection[str]) -> None:
    """A channel that may not be written cannot lose a package either, so it needs no history."""
    new = History((*sorted(had),), (*sorted({*sent}.difference(had)),))
    stored = _read_all(channel)
    if new != stored.get(destination, History()) and not disk.why_unwritable(channel / FILE):
        document = asdict(_File(FORMAT, {**stored, destination: new}))
        repodata.write_shared(channel, FILE, json.dumps(document, indent=1).encode())
