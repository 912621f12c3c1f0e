"""Reading the blobs until every wanted file is chosen."""

import logging
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from gpu_recipes.formats import containers
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.choose import Selection, choose
from gpu_recipes.stage.collect import Candidate, Lull, collect
from gpu_recipes.stage.inventory import Inventory
from gpu_recipes.stage.select import any_of
from gpu_recipes.util.errors import BlobError, Error, MissingFilesError

log = logging.getLogger(__name__)


def search(
    plan: Plan,
    arrivals: Iterable[Blob],
    scratch: Path,
    machine: Machine,
    lull: Lull | None = None,
    thorough: bool = False,
) -> tuple[Selection, Inventory]:
    """The rules' short cuts only save time: if they hide something, the blobs are read again."""
    scratch.mkdir(parents=True)
    inventory = Inventory(plan, thorough)
    collected = collect(plan, arrivals, inventory, scratch, machine, lull)
    try:
        refuse_wrong_installer(plan, collected.blobs, collected.candidates)
        return choose(plan, collected.blobs, collected.candidates), inventory
    except (BlobError, MissingFilesError) as error:
        missing = error.missing if isinstance(error, MissingFilesError) else ()
        if not (missing and inventory.hid(missing)):
            held = inventory.describe(missing, [each.path for each in collected.candidates])
            raise Error(f"{error}{held}") from error
    log.info("looking again, with nothing skipped, for: %s", ", ".join(missing))
    shutil.rmtree(scratch)
    return search(plan, collected.blobs, scratch, machine, thorough=True)


def refuse_wrong_installer(
    plan: Plan, blobs: Sequence[Blob], candidates: Sequence[Candidate]
) -> None:
    """A deb of headers, or a patch that --core has no use for, is fine beside a useful blob."""
    useful = {each.blob for each in candidates if each.wanted.library or each.wanted.is_executable}
    expected = [each.name for each in plan.libraries if each.package in plan.staged]
    impostors = plan.rules.impostors
    for blob in (blob for blob in blobs if blob not in useful):
        label = containers.label(blob.path)
        what = [
            what
            for what, patterns in impostors.items()
            if any_of(patterns).match(blob.name) or any_of(patterns).match(label)
        ]
        if what or (expected and not useful):
            problem = f"holds no library of {plan.recipe.name} {plan.release} for {plan.target}"
            problem += f" (it is labelled {label!r})" if label else ""
            if not impostors:
                hint = "and NAME stands for libNAME.so or NAME.dll"
                raise BlobError(
                    blob.name, f"{problem}. The rules name {', '.join(expected)}, {hint}."
                )
            guess = (
                f"It is {what[0]}" if what else f"It may be {', '.join([*impostors, 'a patch'])}"
            )
            guess += "" if what else " or for another --platform"
            raise BlobError(blob.name, f"{problem}. {guess}; give the full local installer.")
