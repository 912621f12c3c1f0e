"""Choosing among all that the blobs hold, and saying what is wrong if a wanted file is missing."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

from gpu_recipes.formats import containers
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.choose import Selection, choose
from gpu_recipes.stage.collect import Candidate, Collected, collect
from gpu_recipes.stage.inventory import Inventory
from gpu_recipes.stage.select import any_of
from gpu_recipes.util.errors import BlobError, Error, MissingFilesError

log = logging.getLogger(__name__)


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
        if not (missing and inventory.hid(missing)):
            held = inventory.describe(missing, [member.path for member in collected.candidates])
            raise Error(f"{error}{held}") from error
    log.info("looking again, with nothing skipped, for: %s", ", ".join(missing))
    shutil.rmtree(scratch)
    (again,) = collect(
        release, collected.blobs, Inventory(release, thorough=True), scratch, machine
    )
    return choose_from_all(release, again, scratch, machine)


def refuse_wrong_installer(
    release: VendorRelease, blobs: Sequence[Blob], candidates: Sequence[Candidate]
) -> None:
    """A deb of headers, or a patch that --core has no use for, is fine beside a useful blob."""
    useful = {each.blob for each in candidates if each.wanted.library or each.wanted.is_executable}
    expected = [each.name for each in release.libraries if each.package in release.chosen]
    known = release.wrong_installers
    for blob in (blob for blob in blobs if blob not in useful):
        label = containers.label(blob.path)
        what = [
            what
            for what, patterns in known.items()
            if any_of(patterns).match(blob.name) or any_of(patterns).match(label)
        ]
        if what or (expected and not useful):
            problem = (
                f"holds no library of {release.first.recipe} {release.version} for {release.target}"
            )
            problem += f" (it is labelled {label!r})" if label else ""
            if not known:
                hint = "and NAME stands for libNAME.so or NAME.dll"
                raise BlobError(
                    blob.name, f"{problem}. The rules name {', '.join(expected)}, {hint}."
                )
            guess = f"It is {what[0]}" if what else f"It may be {', '.join([*known, 'a patch'])}"
            guess += "" if what else " or for another --platform"
            raise BlobError(blob.name, f"{problem}. {guess}; give the full local installer.")
