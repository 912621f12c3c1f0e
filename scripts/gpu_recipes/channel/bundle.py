"""A channel that holds some packages and all that they need, for a machine with no network."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import packages, published
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.repodata import BUNDLE
from gpu_recipes.net import blob
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.pins import FILE_NAME, Pin
from gpu_recipes.solve import solver
from gpu_recipes.util import disk, documents
from gpu_recipes.util.errors import DataError, UsageError
from gpu_recipes.util.hashing import Hasher, sha256_of
from gpu_recipes.util.urls import Url

FORMAT = 1
LOCK, CHECKSUMS = "explicit.lock", "SHA256SUMS"
_SCRATCH = ".bundle-"


@dataclass(frozen=True)
class Order:
    problem: solver.Problem
    specs: Sequence[str]
    """The specs without their secrets."""
    solved: list[Record]
    """The solution, in install order."""


def make_bundles(
    orders: Mapping[Path, Order], folder: Path, fetcher: Fetcher
) -> dict[Path, list[Record]]:
    """Make each bundle at its path below a new or empty folder. All appear whole, or none does."""
    size = sum(record.get("size", 0) for each in orders.values() for record in each.solved)
    disk.require_space(folder, size, "the bundle")
    # A folder that exists may be a mount point or a link, which a rename cannot replace.
    is_there, written = folder.exists(), {}
    with disk.scratch(folder if is_there else folder.parent, _SCRATCH) as scratch:
        made = scratch / "bundle"
        for path, order in orders.items():
            platform = order.problem.platform
            records = _copy_packages(order.solved, made / path, platform, fetcher.for_conda())
            _describe(made / path, records, order)
            written[path] = records
        if is_there:
            _fill(folder, made)
        else:
            os.replace(made, folder)
        disk.sync(folder if is_there else folder.parent)
    return written


def require_empty(folder: Path) -> None:
    if folder.is_dir():
        disk.sweep(folder, _SCRATCH)
        # A new ext4 file system has a lost+found.
        is_empty = all(each.name.startswith(("lost+found", _SCRATCH)) for each in folder.iterdir())
    else:
        is_empty = not os.path.lexists(folder)
    if not is_empty:
        raise UsageError(f"{folder} is not an empty folder; --to must name a new one")


def _fill(folder: Path, made: Path) -> None:
    """The lock file and the checksums come last, so that a kill leaves nothing that looks whole."""
    with ExitStack() as undo:
        for path in sorted(made.iterdir(), key=lambda each: each.name in (LOCK, CHECKSUMS)):
            if os.path.lexists(folder / path.name):
                raise UsageError(f"{folder} is no longer empty; --to must name a new one")
            disk.move(path, folder / path.name, undo)
        undo.pop_all()


def _copy_packages(
    solved: list[Record], made: Path, platform: str, fetcher: Fetcher
) -> list[Record]:
    pins = [
        Pin(r["fn"], r.get("size", 0), r.get("sha256", ""), r.get("md5", ""), Url(r["url"]))
        for r in solved
    ]
    for pin in pins:
        if not (FILE_NAME.fullmatch(pin.name) and pin.has_hash):
            raise DataError("the channel's index", f"{pin.name!r} has no plain name or no hash")
    fetched = fetcher.fetch_all([pin for pin in pins if not pin.url.is_local])
    for subdir in (platform, "noarch"):
        (made / subdir).mkdir(parents=True)
    records = []
    for record, pin in zip(solved, pins, strict=True):
        subdir = platform if record.get("subdir") == platform else "noarch"
        source = fetched[pin][0] if pin in fetched else pin.url.local_path
        path = Path(shutil.copyfile(source, made / subdir / pin.name))
        disk.sync(path)
        blob.check(pin, path, digests := Hasher().read(path).digests(), str(source))
        kept = packages.without_address(record)
        dates = published.lacking_dates(kept, published.Entry(), source)
        records.append({**kept, **dates, **vars(digests), "subdir": subdir})
    return records


def _describe(made: Path, records: list[Record], order: Order) -> None:
    platform, virtual = order.problem.platform, order.problem.virtual
    # The solved records, unlike the packages' own, have their channels' later corrections.
    for subdir in (platform, "noarch"):
        listed = {record["fn"]: record for record in records if record["subdir"] == subdir}
        exports = {name: packages.info(made / subdir / name).exports for name in listed}
        channels.write_index(made / subdir, listed, exports)
    lines = [f"# platform: {platform}", "# Paths are relative to this folder.", "@EXPLICIT"]
    lines += ["./{subdir}/{fn}#{md5}".format(**record) for record in records]
    disk.write(made / LOCK, "\n".join(lines) + "\n")
    facts = {"format": FORMAT, "platform": platform, "specs": order.specs, "assumes": virtual}
    disk.write(made / BUNDLE, documents.dump(facts))
    known = {"{subdir}/{fn}".format(**record): record["sha256"] for record in records}
    names = sorted(p.relative_to(made).as_posix() for p in made.rglob("*") if p.is_file())
    sums = (f"{known.get(name) or sha256_of(made / name)}  {name}\n" for name in names)
    disk.write(made / CHECKSUMS, "".join(sums))
