"""Files that an environment variable supplies in place of a blob's own, as nvToolsExt can be."""

import os
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from gpu_recipes.catalog.pins import Pin
from gpu_recipes.errors import Error
from gpu_recipes.hashing import Hasher
from gpu_recipes.inputs.model import Inputs


def with_local_files(inputs: Inputs) -> Inputs:
    """Each becomes the last blob, so that it wins and is recorded like any other."""
    plan = inputs.plan
    for rule in () if plan.recipe.compiled else plan.recipe.rules.local_files:
        if not (rule.when.holds(plan.case) and (folder := os.environ.get(rule.variable))):
            continue
        files = sorted(Path(folder).rglob("*"))
        found = {
            Hasher().read(p).digests(): p for p in files if fnmatchcase(p.name.lower(), rule.name)
        }
        if len(found) != 1:
            problem = (
                f"holds {len(found)} different files" if Path(folder).is_dir() else "is no folder"
            )
            raise Error(
                f"{rule.variable} is {folder}, which {problem}; it must hold one {rule.name}"
            )
        ((digests, path),) = found.items()
        pin = Pin(path.name, digests.size, digests.sha256, digests.md5)
        plan = replace(plan, pins=replace(plan.pins, blobs=(*plan.pins.blobs, pin)))
        vouchers = {**inputs.vouchers, pin.name: rule.variable}
        inputs = replace(
            inputs, plan=plan, vouchers=vouchers, given={**inputs.given, pin: (path, digests)}
        )
    return inputs
