"""Getting the files of a solution's packages, each checked against its record."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from gpu_recipes.channel.packages import Record
from gpu_recipes.net import blob
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.pins import FILE_NAME, Pin
from gpu_recipes.util import disk
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.hashing import Digests, digests_of
from gpu_recipes.util.urls import Url


def pin_of(record: Record) -> Pin:
    sha256, md5 = record.get("sha256", ""), record.get("md5", "")
    return Pin(record["fn"], record.get("size", 0), sha256, md5, Url(record["url"]))


def is_checkable(pin: Pin) -> bool:
    return bool(FILE_NAME.fullmatch(pin.name)) and pin.has_hash


def fetched(pins: Sequence[Pin], fetcher: Fetcher) -> list[Path]:
    """Each package's file, in the cache or in its own channel's folder."""
    for pin in (pin for pin in pins if not is_checkable(pin)):
        raise DataError("the channel's index", f"{pin.name!r} has no plain name or no hash")
    remote = fetcher.for_conda().fetch_all([pin for pin in pins if not pin.url.is_local])
    return [remote[pin][0] if pin in remote else pin.url.local_path for pin in pins]


def copy_checked(pin: Pin, source: Path, destination: Path) -> Digests:
    disk.sync(Path(shutil.copyfile(source, destination)))
    blob.check(pin, destination, digests := digests_of(destination), str(source))
    return digests
