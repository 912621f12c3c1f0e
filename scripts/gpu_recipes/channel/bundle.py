"""A channel that holds some packages and all that they need, for a machine with no network."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.channel import downloads, packages, published, requests
from gpu_recipes.channel import index as channels
from gpu_recipes.channel.locks import OF_BUNDLE
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.repodata import BUNDLE
from gpu_recipes.channel.requests import Requests
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.solve import solver
from gpu_recipes.util import disk, documents
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.hashing import sha256_of

FORMAT = 1
LOCK, CHECKSUMS = OF_BUNDLE, "SHA256SUMS"
WHEELS, REQUIREMENTS = "wheels", "requirements.txt"
_SCRATCH = ".bundle-"


@dataclass(frozen=True)
class BundledWheel:
    name: str
    version: str
    pin: Pin


@dataclass(frozen=True)
class BundleContents:
    """What goes into one bundle."""

    problem: solver.Problem
    specs: Sequence[str]
    """The specs without their secrets."""
    solved: list[Record]
    """The solution, in install order."""
    requests: Requests | None = None
    """Its channel.yaml, so that a merge of the bundle records the environment."""
    wheels: Sequence[BundledWheel] = ()


def make_bundles(
    bundles: Mapping[Path, BundleContents], folder: Path, fetcher: Fetcher
) -> dict[Path, list[Record]]:
    """Make each bundle at its path below a new or empty folder. All appear whole, or none does."""
    size = sum(record.get("size", 0) for contents in bundles.values() for record in contents.solved)
    disk.require_space(folder, size, "the bundle")
    # A folder that exists may be a mount point or a link, which a rename cannot replace.
    exists, written = folder.exists(), {}
    with disk.scratch(folder if exists else folder.parent, _SCRATCH) as scratch:
        staging = scratch / "bundle"
        for path, contents in bundles.items():
            platform = contents.problem.platform
            records = _copy_packages(contents.solved, staging / path, platform, fetcher)
            _copy_wheels(contents.wheels, staging / path, fetcher)
            _write_metadata(staging / path, records, contents)
            written[path] = records
        if exists:
            _move_into(folder, staging)
        else:
            os.replace(staging, folder)
        disk.sync(folder if exists else folder.parent)
    return written


def require_empty(folder: Path) -> None:
    if folder.is_dir():
        disk.sweep(folder, _SCRATCH)
        # A new ext4 file system has a lost+found.
        is_empty = all(path.name.startswith(("lost+found", _SCRATCH)) for path in folder.iterdir())
    else:
        is_empty = not os.path.lexists(folder)
    if not is_empty:
        raise UsageError(f"{folder} is not an empty folder; --to must name a new one")


def _move_into(folder: Path, staging: Path) -> None:
    """Move a finished bundle into a folder that exists.

    The lock file and the checksums go last, so that a killed run leaves nothing that looks
    complete.
    """
    with ExitStack() as undo:
        for path in sorted(staging.iterdir(), key=lambda entry: entry.name in (LOCK, CHECKSUMS)):
            if os.path.lexists(folder / path.name):
                raise UsageError(f"{folder} is no longer empty; --to must name a new one")
            disk.move(path, folder / path.name, undo)
        undo.pop_all()


def _copy_packages(
    solved: list[Record], folder: Path, platform: str, fetcher: Fetcher
) -> list[Record]:
    pins = [*map(downloads.pin_of, solved)]
    sources = downloads.fetched(pins, fetcher)
    for subdir in (platform, "noarch"):
        (folder / subdir).mkdir(parents=True)
    records = []
    for record, pin, source in zip(solved, pins, sources, strict=True):
        subdir = platform if record.get("subdir") == platform else "noarch"
        digests = downloads.copy_checked(pin, source, folder / subdir / pin.name)
        kept = packages.without_address(record)
        dates = published.lacking_dates(kept, published.Entry(), source)
        records.append({**kept, **dates, **vars(digests), "subdir": subdir})
    return records


def _copy_wheels(wheels: Sequence[BundledWheel], folder: Path, fetcher: Fetcher) -> None:
    if not wheels:
        return
    remote = fetcher.fetch_all([wheel.pin for wheel in wheels if not wheel.pin.url.is_local])
    (folder / WHEELS).mkdir()
    for pin in (wheel.pin for wheel in wheels):
        source = remote[pin][0] if pin in remote else pin.url.local_path
        downloads.copy_checked(pin, source, folder / WHEELS / pin.name)
    # Each is named by its path, so that no setting of pip's can lead it to another copy.
    lines = ["# Paths are relative to this folder.", "--no-index"]
    lines += (f"./{WHEELS}/{w.pin.name} --hash=sha256:{w.pin.sha256}" for w in wheels)
    disk.write(folder / REQUIREMENTS, "\n".join(lines) + "\n")


def _write_metadata(folder: Path, records: list[Record], contents: BundleContents) -> None:
    platform, virtual = contents.problem.platform, contents.problem.virtual
    # Index the solver's records, which have their channels' repodata patches. The packages' own
    # index.json files do not.
    for subdir in (platform, "noarch"):
        listed = {record["fn"]: record for record in records if record["subdir"] == subdir}
        exports = {name: packages.info(folder / subdir / name).exports for name in listed}
        channels.write_index(folder / subdir, listed, exports)
    lines = [f"# platform: {platform}", "# Paths are relative to this folder.", "@EXPLICIT"]
    lines += ["./{subdir}/{fn}#{md5}".format(**record) for record in records]
    disk.write(folder / LOCK, "\n".join(lines) + "\n")
    description = {
        "format": FORMAT,
        "platform": platform,
        "specs": contents.specs,
        "assumes": virtual,
    }
    disk.write(folder / BUNDLE, documents.dump(description))
    if contents.requests:
        disk.write(folder / requests.FILE, requests.render(contents.requests))
    known = {"{subdir}/{fn}".format(**record): record["sha256"] for record in records}
    known |= {f"{WHEELS}/{wheel.pin.name}": wheel.pin.sha256 for wheel in contents.wheels}
    files = filter(Path.is_file, folder.rglob("*"))
    names = sorted(file.relative_to(folder).as_posix() for file in files)
    sums = (f"{known.get(name) or sha256_of(folder / name)}  {name}\n" for name in names)
    disk.write(folder / CHECKSUMS, "".join(sums))
