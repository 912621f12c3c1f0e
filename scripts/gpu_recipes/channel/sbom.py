"""`sbom`, of whatever it is given: a prefix, a package file, a channel or a bundle."""

from functools import cache
from pathlib import Path
from typing import Any

from gpu_recipes.channel import copied, served, transaction
from gpu_recipes.channel.bundle import WHEELS
from gpu_recipes.channel.served import Served
from gpu_recipes.check import sbom, verify
from gpu_recipes.check.other_channels import COPIED
from gpu_recipes.check.subject import Subject
from gpu_recipes.formats import package_metadata
from gpu_recipes.recipes import catalog


def of(path: Path) -> dict[str, Any]:
    label = path.resolve().name or "prefix"
    if served.is_served(path):
        with transaction.reading(path):
            return _of_channel(served.read(path), label)
    if copy := copied.at(path):
        return sbom.bill_of_materials(label, {}, {copy.record.name: (copy.record, copy.why)})
    with verify.opened(path) as subjects:
        return sbom.of_prefix(subjects, label)


def _of_channel(files: Served, label: str) -> dict[str, Any]:
    """No package is unpacked, since only its records are needed."""
    subjects, others, recipe_named = {}, {}, cache(catalog.find_or_absent)
    for path in sorted({*files.records, *files.packages}):
        metadata, ref = package_metadata.read(files.channel / path), path.as_posix()
        if config := metadata.config:
            recipe = recipe_named(config.recipe)
            subjects[ref] = Subject(files.channel, config, recipe, {}, metadata.record)
        else:
            origin = files.requests.copies.get(path)
            others[ref] = metadata.record, COPIED.format(origin) if origin else "another tool's"
    wheels = {name: files.hashes[name] for name in files.others if name.startswith(f"{WHEELS}/")}
    return sbom.bill_of_materials(label, subjects, others, wheels)
