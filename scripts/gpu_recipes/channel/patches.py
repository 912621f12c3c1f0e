"""Repodata patches: a channel owner's corrections to the records, in conda-index's format."""

import json
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gpu_recipes.channel.packages import Record, loads
from gpu_recipes.channel.repodata import Listing
from gpu_recipes.util import schema
from gpu_recipes.util.errors import DataError

FILE = "patch_instructions.json"
FOR_SOLVERS = ("depends", "constrains", "track_features")


@dataclass(frozen=True)
class Patches:
    """The content of a platform folder's patch_instructions.json."""

    OTHER_KEYS = ""

    packages: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    conda_packages: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    revoke: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()

    def removes(self, name: str) -> bool:
        return not _spellings(name).isdisjoint(self.remove)

    def applied(self, name: str, record: Record) -> Record:
        for spelling in sorted(_spellings(name), reverse=True):
            record = {**record, **self.packages.get(spelling, {})}
        record = {**record, **self.conda_packages.get(name, {})}
        record = {key: value for key, value in record.items() if value is not None}
        if _spellings(name).isdisjoint(self.revoke):
            return record
        depends = [*record.get("depends", ()), "package_has_been_revoked"]
        return {**record, "revoked": True, "depends": depends}


def read(listing: Listing) -> Patches:
    """A folder's patch instructions, plus the names that its index lists as removed."""
    path = listing.folder / FILE
    given = _read_json(path) if path.exists() else {}
    given["conda_packages"] = given.pop("packages.conda", {})
    patches = schema.decode(Patches, given, str(path))
    removed = (*patches.remove, *map(str, listing.rest.get("removed", ())))
    return Patches(patches.packages, patches.conda_packages, patches.revoke, removed)


def text_with(folder: Path, records: Mapping[str, Record | None]) -> str | None:
    """The new text of the folder's patch file, with a patch that preserves each of these records.

    A name whose record is None loses its patch. Returns None if the file needs no change, and "" if
    it would be empty.
    """
    path = folder / FILE
    old = _read_json(path) if path.exists() else {}
    new: dict[str, Any] = {"patch_instructions_version": 1} | deepcopy(old)
    for name, record in records.items():
        patches = new.setdefault("packages.conda" if name.endswith(".conda") else "packages", {})
        if not record:
            patches.pop(name, None)
        elif name not in patches:
            patches[name] = {k: record[k] for k in FOR_SOLVERS if record.get(k) is not None}
    if all(new.get(key, {}) == old.get(key, {}) for key in ("packages", "packages.conda")):
        return None
    return json.dumps(new, indent=1) + "\n" if sum(map(bool, new.values())) > 1 else ""


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(loads(path.read_bytes()))
    except (ValueError, TypeError, RecursionError) as error:
        raise DataError(path, f"is not a JSON object ({error})") from error


def _spellings(name: str) -> set[str]:
    """The names that a patch may use for this file. A patch for X.tar.bz2 covers X.conda too."""
    return {name, name.removesuffix(".conda") + ".tar.bz2"} if name.endswith(".conda") else {name}
