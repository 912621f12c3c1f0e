"""A local channel that several builds can add to at once."""

import json
import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from filelock import FileLock

from gpu_recipes import disk
from gpu_recipes.errors import Error

INDEX = "repodata.json"
Record = dict[str, Any]


def records(channel: Path, subdir: str) -> dict[str, Record]:
    """What the channel's index lists, by file name."""
    try:
        return parse_index((channel / subdir / INDEX).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}


def parse_index(data: bytes) -> dict[str, Record]:
    listed = json.loads(data)
    return {**listed.get("packages", {}), **listed.get("packages.conda", {})}


def is_channel(folder: Path) -> bool:
    return (folder / "noarch" / INDEX).exists()


def publish(packages: Sequence[Path], channel: Path) -> None:
    """Move packages, each in a folder named after its platform, into the channel and index it."""
    places = [channel / package.parent.name / package.name for package in packages]
    with disk.scratch(channel, ".incoming-") as incoming:
        # The slow copy across disks happens before the lock, and under a name that is not served.
        for number, package in enumerate(packages):
            shutil.move(package, incoming / str(number))
        with FileLock(channel / ".lock"), ExitStack() as undo:
            for folder in {place.parent for place in places}:
                folder.mkdir(exist_ok=True)
                _withdraw(folder, [place.name for place in places], incoming, undo)
            for number, place in enumerate(places):
                if place.exists():
                    disk.move(place, incoming / f"{number}.old", undo)
                disk.move(incoming / str(number), place, undo)
            index(channel)
            undo.pop_all()


def _withdraw(folder: Path, names: list[str], aside: Path, undo: ExitStack) -> None:
    """Take the names out of the index first, so that a kill never leaves it with a wrong hash."""
    listed = records(folder.parent, folder.name)
    if listed.keys().isdisjoint(names):
        return
    for path in folder.glob("repodata.json.*"):
        disk.move(path, aside / f"{folder.name}-{path.name}", undo)
    undo.callback(disk.write, folder / INDEX, (folder / INDEX).read_bytes())
    write_index(folder, {name: record for name, record in listed.items() if name not in names})


def write_index(folder: Path, listed: Mapping[str, Record]) -> None:
    document = {
        "info": {"subdir": folder.name},
        "packages": {n: record for n, record in listed.items() if not n.endswith(".conda")},
        "packages.conda": {n: record for n, record in listed.items() if n.endswith(".conda")},
    }
    disk.write(folder / INDEX, json.dumps(document, indent=1, sort_keys=True))


def index(channel: Path) -> None:
    """Add the files that the index lacks, and drop those that are gone."""
    import asyncio

    from rattler.index import index_fs

    try:
        asyncio.run(index_fs(channel.absolute(), write_shards=False))
    except Exception as error:  # rattler's exceptions share no base class.
        raise Error(f"cannot index {channel}: {error}") from error
    # The indexer writes through private temporary files; others must be able to read the result.
    for path in channel.glob("*/repodata.json*"):
        if path.stat().st_uid == getattr(os, "getuid", int)():
            path.chmod(path.parent.stat().st_mode & 0o666)
