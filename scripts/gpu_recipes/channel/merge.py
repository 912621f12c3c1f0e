"""Gathering packages from other folders, such as CI's artifacts, into one channel."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from gpu_recipes import disk
from gpu_recipes.channel import index as channels
from gpu_recipes.errors import BlobError, UsageError


def merge(folders: Sequence[Path], channel: Path) -> list[Path]:
    """Returns what was added. A file name stands for one payload, so the first copy is kept."""
    found: dict[str, Path] = {}
    for folder in folders:
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder")
        for path in sorted(folder.rglob("*.conda")):
            if not any(part.startswith(".") for part in path.relative_to(folder).parts):
                found.setdefault(f"{_subdir(path)}/{path.name}", path)
    if not found:
        raise UsageError(f"there is no .conda package in {', '.join(map(str, folders))}")
    new = [name for name in found if not (channel / name).exists()]
    with disk.scratch(channel, ".incoming-") as copies:
        for name in new:
            (copies / name).parent.mkdir(exist_ok=True)
            _copy(found[name], copies / name)
        return channels.publish([copies / name for name in new], channel)


def _copy(source: Path, destination: Path) -> None:
    """A hard link where that is possible, since a whole matrix comes to tens of gigabytes."""
    try:
        os.link(source, destination)
    except OSError:
        shutil.copyfile(source, destination)


def _subdir(package: Path) -> str:
    if (subdir := channels.own_record(package).get("subdir")) not in channels.SUBDIRS:
        raise BlobError(str(package), f"is for {subdir!r}, which is not one of our platforms")
    return str(subdir)
