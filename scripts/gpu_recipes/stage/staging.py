"""Staging from start to finish: blobs in, a folder with its config yaml for each package out."""

import logging
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import closing
from pathlib import Path

from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage import metadata_checks
from gpu_recipes.stage.choose import Selection, choose, refuse_wrong_installer
from gpu_recipes.stage.collect import Collected, collect
from gpu_recipes.stage.select import Inventory
from gpu_recipes.stage.unpackaged_files import UnpackagedFiles
from gpu_recipes.stage.writer import PackageWriter
from gpu_recipes.util.errors import BlobError, Error, MissingFilesError, printable

log = logging.getLogger(__name__)

LARGE = 32 << 20
"""A smaller package compresses too quickly to be worth staging before the others."""


def stage(
    release: VendorRelease,
    arrivals: Iterable[Blob],
    root: Path,
    machine: Machine,
    is_at_hand: Callable[[Pin], bool] = lambda _: True,
) -> Generator[dict[str, Config], None, None]:
    """Fill root/FOLDER for each chosen package, and yield the configs, by folder, in batches.

    While blobs are still being downloaded, a large package is staged once it has all of its own.
    """
    scratch, written = root / ".members", dict[str, Config]()
    _warn(release)
    inventory = Inventory(release, thorough=False)
    with closing(collect(release, arrivals, inventory, scratch, machine, is_at_hand)) as readings:
        for collected in readings:
            names: Collection[str] = release.chosen
            if collected.is_complete:
                part = release
                selection, unpackaged = _choose_and_report(release, collected, scratch, machine)
            elif names := _ready(release, collected, written):
                part = release.enough_for(names)
                if not (early := _choose_early(part, collected)):
                    continue
                selection, unpackaged = early, UnpackagedFiles(part, early, inventory, False)
            else:
                continue
            packages = [p for p in part.packages if p.name in names and p.folder not in written]
            for name in dict.fromkeys(package.name for package in packages):
                metadata_checks.check_bounds(part, part.outputs[name], selection)
            # A later batch may need the same members, such as the licence text.
            copies = not collected.is_complete
            writer = PackageWriter(part, selection, unpackaged, root, machine, copies)
            for package in packages:
                written[package.folder] = writer.write(package, written)
            if collected.is_complete:
                shutil.rmtree(scratch)
            yield {package.folder: written[package.folder] for package in packages}


def stage_as_one(
    release: VendorRelease, arrivals: Iterable[Blob], root: Path, machine: Machine
) -> Config:
    """Fill root/RECIPE with the files of all the chosen packages."""
    scratch = root / ".members"
    _warn(release)
    (collected,) = collect(release, arrivals, Inventory(release, thorough=False), scratch, machine)
    selection, unpackaged = _choose_and_report(release, collected, scratch, machine, together=True)
    config = PackageWriter(release, selection, unpackaged, root, machine).write_all_as_one()
    shutil.rmtree(scratch)
    return config


def _warn(release: VendorRelease) -> None:
    for warning in release.warnings:
        log.warning("warning: %s", warning)


def _choose_and_report(
    release: VendorRelease,
    collected: Collected,
    scratch: Path,
    machine: Machine,
    together: bool = False,
) -> tuple[Selection, UnpackagedFiles]:
    selection, inventory = choose_from_all(release, collected, scratch, machine)
    unpackaged = UnpackagedFiles(release, selection, inventory, together)
    for winner in (choice.winner for choice in selection.choices.values() if choice.lies_apart):
        log.warning(
            "warning: %s is taken, though it lies apart from the toolkit's other libraries",
            printable(winner.member),
        )
    for absence in dict.fromkeys(absence for _, absence in selection.absent):
        log.warning("absent: %s (%s)", absence.name, absence.reason)
    unpackaged.report()
    return selection, unpackaged


def choose_from_all(
    release: VendorRelease, collected: Collected, scratch: Path, machine: Machine
) -> tuple[Selection, Inventory]:
    """The rules' short cuts only save time: if they hide something, the blobs are read again."""
    inventory = collected.inventory
    try:
        refuse_wrong_installer(release, collected.blobs, collected.candidates)
        return choose(release, collected.blobs, collected.candidates), inventory
    except (BlobError, MissingFilesError) as error:
        missing = error.missing if isinstance(error, MissingFilesError) else ()
        if not (missing and inventory.may_have_skipped(missing)):
            held = inventory.describe(missing, [member.path for member in collected.candidates])
            raise Error(f"{error}{held}") from error
    log.info("looking again, with nothing skipped, for: %s", ", ".join(missing))
    shutil.rmtree(scratch)
    (again,) = collect(
        release, collected.blobs, Inventory(release, thorough=True), scratch, machine
    )
    return choose_from_all(release, again, scratch, machine)


def _ready(release: VendorRelease, collected: Collected, written: Collection[str]) -> list[str]:
    """The large packages for which every blob has been read. A metapackage waits for its parts."""
    sizes, arrived = Counter[str](), {blob.name for blob in collected.blobs}
    for candidate in collected.candidates:
        sizes[candidate.wanted.package] += candidate.size
    return [
        name
        for name in release.chosen
        if sizes[name] >= LARGE
        and not (name in written or release.outputs[name].gathers)
        and arrived.issuperset(pin.name for pin in release.enough_for([name]).blobs)
    ]


def _choose_early(part: VendorRelease, collected: Collected) -> Selection | None:
    """Choose as if only this part were asked for. The last batch reports any fault."""
    needed = {pin.name for pin in part.blobs}
    blobs = [blob for blob in collected.blobs if blob.name in needed]
    candidates = [
        candidate
        for candidate in collected.candidates
        if candidate.blob.name in needed and candidate.wanted.package in ("", *part.chosen)
    ]
    try:
        return choose(part, blobs, candidates)
    except Error:
        return None
