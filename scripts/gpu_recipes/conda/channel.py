"""A local channel that several builds can add to at once."""

import json
import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from filelock import FileLock

from gpu_recipes import disk
from gpu_recipes.errors import Error


def records(channel: Path, subdir: str) -> dict[str, dict[str, Any]]:
    """What the channel's index lists, by file name."""
    try:
        index = json.loads((channel / subdir / "repodata.json").read_bytes())
        return {**index.get("packages", {}), **index.get("packages.conda", {})}
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}


def publish(packages: Sequence[Path], channel: Path) -> None:
    """Move packages, each in a folder named after its platform, into the channel and index it."""
    with disk.scratch(channel, ".incoming-") as incoming:
        # The slow copy across disks happens before the lock, and under a name that is not served.
        for number, package in enumerate(packages):
            shutil.move(package, incoming / str(number))
        with FileLock(channel / ".lock"), ExitStack() as undo:
            places = [channel / package.parent.name / package.name for package in packages]
            stale = any(place.name in records(channel, place.parent.name) for place in places)
            for number, place in enumerate(places):
                place.parent.mkdir(exist_ok=True)
                if place.exists():
                    disk.move(place, incoming / f"{number}.old", undo)
                disk.move(incoming / str(number), place, undo)
            index(channel, reread=stale)
            undo.pop_all()


def index(channel: Path, reread: bool = False) -> None:
    """The indexer trusts the entries that it has, so a replaced file needs `reread`."""
    import asyncio

    from rattler.index import index_fs

    try:
        asyncio.run(index_fs(channel.absolute(), write_shards=False, force=reread))
    except Exception as error:  # rattler's exceptions share no base class.
        raise Error(f"cannot index {channel}: {error}") from error
    # The indexer writes through private temporary files; others must be able to read the result.
    for path in channel.glob("*/repodata.json*"):
        if path.stat().st_uid == getattr(os, "getuid", int)():
            path.chmod(path.parent.stat().st_mode & 0o666)
