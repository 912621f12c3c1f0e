"""Reading the blobs until every wanted file is chosen."""

import logging
import shutil
from collections.abc import Iterable
from pathlib import Path

from gpu_recipes.download.blob import Blob
from gpu_recipes.download.tools import Machine
from gpu_recipes.errors import BlobError, Error, MissingFilesError
from gpu_recipes.plan.model import Plan
from gpu_recipes.stage.choose import Selection, choose
from gpu_recipes.stage.collect import Lull, collect
from gpu_recipes.stage.impostors import refuse_impostors
from gpu_recipes.stage.inventory import Inventory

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
    haul = collect(plan, arrivals, inventory, scratch, machine, lull)
    try:
        refuse_impostors(plan, haul.blobs, haul.candidates)
        return choose(plan, haul.blobs, haul.candidates), inventory
    except (BlobError, MissingFilesError) as error:
        missing = error.missing if isinstance(error, MissingFilesError) else ()
        if not (missing and inventory.hid(missing)):
            held = inventory.describe(missing, [each.path for each in haul.candidates])
            raise Error(f"{error}{held}") from error
    log.info("looking again, with nothing skipped, for: %s", ", ".join(missing))
    shutil.rmtree(scratch)
    return search(plan, haul.blobs, scratch, machine, thorough=True)
