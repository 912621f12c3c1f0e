"""Staging from start to finish: blobs in, a folder with its config yaml for each package out."""

import logging
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.outputs import StandIn
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.choose import Selection, choose, refuse_wrong_installer
from gpu_recipes.stage.collect import Collected, collect
from gpu_recipes.stage.select import Inventory
from gpu_recipes.stage.stand_in import stage_stand_in
from gpu_recipes.stage.unpackaged_files import UnpackagedFiles
from gpu_recipes.stage.writer import PackageWriter
from gpu_recipes.util.errors import BlobError, Error, MissingFilesError, printable

log = logging.getLogger(__name__)

_SCRATCH = ".members"
LARGE = 32 << 20
"""A smaller package compresses too quickly to be worth staging before the others."""


def stage(
    release: VendorRelease,
    arrivals: Iterable[Blob],
    root: Path,
    machine: Machine,
    is_local: Callable[[Pin], bool] = lambda _: True,
) -> Generator[dict[str, Config], None, None]:
    """Fill root/FOLDER for each chosen package, and yield the configs, by folder, in batches.

    While the build waits for a download, the large packages whose blobs have all arrived are
    staged, so that the caller can start to compress them. The last batch has all the others,
    and the stand-ins for wheels, which link to the files of those.
    """
    ordinary, blobs, written = release.without_stand_ins(), dict[str, Blob](), dict[str, Config]()

    def ordinary_arrivals() -> Iterator[Blob]:
        needed = {pin.name for pin in ordinary.blobs}
        for blob in arrivals:
            blobs[blob.name] = blob
            yield from [blob] if blob.name in needed else ()

    def with_files(output: StandIn) -> Config:
        holders = [written[included.name] for included in output.includes]
        wheel = blobs[output.blobs[0].name]
        return stage_stand_in(output, wheel, holders, root / output.name, machine)

    batches = _stage_ordinary(ordinary, ordinary_arrivals(), root, machine, is_local)
    with closing(batches):
        for batch, is_last in batches:
            written |= batch
            stand_ins = release.stand_ins if is_last else ()
            yield batch | {output.name: with_files(output) for output in stand_ins}


def _stage_ordinary(
    release: VendorRelease,
    arrivals: Iterable[Blob],
    root: Path,
    machine: Machine,
    is_local: Callable[[Pin], bool],
) -> Generator[tuple[dict[str, Config], bool], None, None]:
    """Yields each batch, and whether it is the last."""
    _log_warnings(release)
    scratch, written = root / _SCRATCH, dict[str, Config]()
    with closing(collect(release, arrivals, scratch, machine, is_local)) as progress:
        for collected in progress:
            if batch := _stage_early(release, collected, written, root, machine):
                written |= batch
                yield batch, False
    selection, inventory = _choose_or_read_again(release, collected, scratch, machine)
    unpackaged = UnpackagedFiles(release, selection, inventory)
    _report(selection, unpackaged)
    writer = PackageWriter(release, selection, unpackaged, root, machine)
    batch = writer.write(release.chosen, written)
    shutil.rmtree(scratch)
    yield batch, True


def stage_as_one(
    release: VendorRelease, arrivals: Iterable[Blob], root: Path, machine: Machine
) -> Config:
    """For `extract`: fill root/RECIPE with the files of all the chosen packages."""
    _log_warnings(release)
    scratch = root / _SCRATCH
    (collected,) = collect(release, arrivals, scratch, machine)
    selection, inventory = _choose_or_read_again(release, collected, scratch, machine)
    unpackaged = UnpackagedFiles(release, selection, inventory, as_one=True)
    _report(selection, unpackaged)
    config = PackageWriter(release, selection, unpackaged, root, machine).write_all_as_one()
    shutil.rmtree(scratch)
    return config


def _stage_early(
    release: VendorRelease,
    collected: Collected,
    written: Mapping[str, Config],
    root: Path,
    machine: Machine,
) -> dict[str, Config]:
    """Stage the large packages that wait for no download, as if only they had been asked for."""
    if collected.is_complete or not (names := _ready(release, collected, written)):
        return {}
    part = release.enough_for(names)
    needed, packages = {pin.name for pin in part.blobs}, ("", *part.chosen)
    blobs = [blob for blob in collected.blobs if blob.name in needed]
    copies = [c for c in collected.candidates if c.wanted.package in packages]
    copies = [copy for copy in copies if copy.blob.name in needed]
    try:
        selection = choose(part, blobs, copies)
    except Error:
        return {}  # If the fault remains when every blob is there, the last batch reports it.
    unpackaged = UnpackagedFiles(part, selection, collected.inventory)
    # The files are copied, since a later batch may need the same ones, such as the licence text.
    writer = PackageWriter(part, selection, unpackaged, root, machine, copies=True)
    return writer.write(names, written)


def _ready(release: VendorRelease, collected: Collected, written: Collection[str]) -> list[str]:
    """The large packages whose blobs have all been read. A metapackage waits for the last batch."""
    if release.search.blobs_hold != "one component":
        return []  # A deb's link may lead into any other deb, and a patch may replace any file.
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


def _choose_or_read_again(
    release: VendorRelease, collected: Collected, scratch: Path, machine: Machine
) -> tuple[Selection, Inventory]:
    """Choose a copy of each wanted file, or fail with a list of what the blobs do hold.

    The first reading saves time by skipping folders such as samples/. If a missing file may be in
    what was skipped, the blobs are read again for that file.
    """
    blobs, candidates, inventory = collected.blobs, collected.candidates, collected.inventory
    try:
        refuse_wrong_installer(release, blobs, candidates)
        return choose(release, blobs, candidates), inventory
    except (BlobError, MissingFilesError) as error:
        missing = error.missing if isinstance(error, MissingFilesError) else ()
        if not (missing and inventory.may_have_skipped(missing)):
            held = inventory.describe(missing, [candidate.path for candidate in candidates])
            raise Error(f"{error}{held}") from error
    log.info("looking again, with nothing skipped, for: %s", ", ".join(missing))
    shutil.rmtree(scratch)
    (again,) = collect(release, blobs, scratch, machine, sought=missing)
    return _choose_or_read_again(release, again, scratch, machine)


def _log_warnings(release: VendorRelease) -> None:
    for warning in release.warnings:
        log.warning("warning: %s", warning)


def _report(selection: Selection, unpackaged: UnpackagedFiles) -> None:
    for winner in (choice.winner for choice in selection.choices.values() if choice.lies_apart):
        log.warning(
            "warning: %s is taken, though it lies apart from the toolkit's other libraries",
            printable(winner.member),
        )
    for absence in dict.fromkeys(absence for _, absence in selection.absent):
        log.warning("absent: %s (%s)", absence.name, absence.reason)
    unpackaged.report()
