"""Staging the large packages whose blobs are there, while the other blobs are being downloaded.

This is a guess, since a later blob may change which copy of a file is taken. The guess was right
if staging all gives the package the same config.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.recipes import subset
from gpu_recipes.recipes.packages import Package
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.choose import choose
from gpu_recipes.stage.collect import Collected
from gpu_recipes.stage.unpackaged_files import UnpackagedFiles
from gpu_recipes.stage.writer import PackageWriter
from gpu_recipes.util.errors import Error

WORTHWHILE = 32 << 20


def stage_ahead(
    plan: Plan, collected: Collected, waiting: Sequence[Package], root: Path, machine: Machine
) -> dict[str, Config]:
    """Fill root/FOLDER for those of the waiting packages that are ready, if any are."""
    if not (ready := _ready(plan, collected, waiting)):
        return {}
    part = subset.staging(plan, [each.name for each in ready])
    names = {pin.name for pin in part.blobs()}
    blobs = [each for each in collected.blobs if each.name in names]
    candidates = [
        each
        for each in collected.candidates
        if each.blob.name in names and each.wanted.package in ("", *part.staged)
    ]
    try:
        selection = choose(part, blobs, candidates)
        unpackaged = UnpackagedFiles(part, selection, collected.inventory, together=False)
        writer = PackageWriter(part, selection, unpackaged, root, machine, copies=True)
        for package in ready:
            writer.fill(package)
    except Error:
        return {}  # If it is a real fault, staging all reports it.
    return writer.configs


def _ready(plan: Plan, collected: Collected, waiting: Sequence[Package]) -> list[Package]:
    sizes, arrived = Counter[str](), {each.name for each in collected.blobs}
    for each in collected.candidates:
        sizes[each.wanted.package] += each.size
    return [
        each
        for each in waiting
        if sizes[each.name] >= WORTHWHILE
        and not (each.is_aside or plan.gathered(each.name))
        and arrived.issuperset(pin.name for pin in subset.staging(plan, [each.name]).blobs())
    ]
