"""A local channel that several builds can add to at once."""

import json
import shutil
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from filelock import FileLock

from gpu_recipes import disk
from gpu_recipes.errors import BlobError
from gpu_recipes.hashing import Hasher
from gpu_recipes.targets import PROCESSORS

INDEX = "repodata.json"
SUBDIRS = ("noarch", *PROCESSORS)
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


def publish(packages: Sequence[Path], channel: Path) -> list[Path]:
    """Move packages, each in a folder named after its platform, into the channel and index it.

    A file that is there already stays. Returns those that were added.
    """
    places = [channel / package.parent.name / package.name for package in packages]
    described = dict(zip(places, map(describe, packages), strict=True))
    with disk.scratch(channel, ".incoming-") as incoming:
        # The slow copy across disks happens before the lock, and under a name that is not served.
        for number, package in enumerate(packages):
            shutil.move(package, incoming / str(number))
        with FileLock(channel / ".lock"), ExitStack() as undo:
            # The record of a deleted file goes first, so that a kill cannot leave it to a new one.
            index(channel, {})
            new = {place: described[place] for place in places if not place.exists()}
            for place in new:
                place.parent.mkdir(exist_ok=True)
                disk.move(incoming / str(places.index(place)), place, undo)
            for folder in {place.parent for place in new}:
                # Undone first, so that the index never lists a file that has been taken back.
                undo.callback(write_index, folder, records(channel, folder.name))
            index(channel, new)
            undo.pop_all()
    return [*new]


def index(channel: Path, described: Mapping[Path, Record]) -> None:
    """Add the files that the index lacks, and drop those that are gone.

    rattler's indexer would hold each package in memory, twice over.
    """
    for subdir in SUBDIRS:
        paths = [
            path
            for pattern in ("*.conda", "*.tar.bz2")
            for path in (channel / subdir).glob(pattern)
        ]
        old = records(channel, subdir)
        new = {
            path.name: old.get(path.name) or _dated(described.get(path) or describe(path), old)
            for path in paths
        }
        if new != old or (subdir == "noarch" and not is_channel(channel)):
            write_index(channel / subdir, new)


def _dated(record: Record, listed: Mapping[str, Record]) -> Record:
    """Of two builds of one version, solvers take the later, and a direct package has no time."""
    rivals = {(each.get("name"), each.get("version")) for each in listed.values()}
    if "timestamp" in record or (record.get("name"), record.get("version")) not in rivals:
        return record
    return {**record, "timestamp": int(time.time() * 1000)}


def write_index(folder: Path, listed: Mapping[str, Record]) -> None:
    # Clients prefer what another indexer derived from the old index, so that must go.
    for pattern in ("repodata.json.*", "current_repodata.json*", "repodata_shards.*"):
        for path in folder.glob(pattern):
            path.unlink()
    document = {
        "info": {"subdir": folder.name},
        "packages": {n: record for n, record in listed.items() if not n.endswith(".conda")},
        "packages.conda": {n: record for n, record in listed.items() if n.endswith(".conda")},
        "repodata_version": 1,
    }
    disk.write(folder / INDEX, json.dumps(document, indent=1, sort_keys=True))


def describe(package: Path) -> Record:
    return {**own_record(package), **vars(Hasher().read(package).digests())}


def own_record(package: Path) -> Record:
    from conda_package_streaming.package_streaming import stream_conda_info

    try:
        for tar, member in stream_conda_info(package):
            if member.name == "info/index.json" and (file := tar.extractfile(member)):
                record = json.load(file)
                return {key: value for key, value in record.items() if value is not None}
    except OSError:
        raise
    except Exception as error:  # Its zip, tar and zstd errors share no base class.
        raise BlobError(str(package), f"is not a whole conda package ({error})") from error
    raise BlobError(str(package), "is not a conda package: it has no info/index.json")
