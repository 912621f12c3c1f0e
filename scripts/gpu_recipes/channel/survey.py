"""How one platform's files differ from its index. Nothing here writes."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from gpu_recipes import workers
from gpu_recipes.archives.conda import SUFFIXES
from gpu_recipes.channel import patches, repodata
from gpu_recipes.channel.packages import Info, Record, describe, info, is_as_listed, is_record
from gpu_recipes.channel.patches import Patches
from gpu_recipes.channel.repodata import INDEX, Listing
from gpu_recipes.errors import BlobError, DataError, printable
from gpu_recipes.hashing import Hasher


@dataclass
class Survey:
    stored: Listing
    patches: Patches
    records: dict[str, Record] = field(default_factory=dict)
    """What a true index would list."""
    exports: dict[str, Record] = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)
    """Listed files that have other bytes now."""
    unusable: dict[str, str] = field(default_factory=dict)
    """Files that are named like packages and are none, each with the reason."""
    has_hashed: bool = False

    @property
    def folder(self) -> Path:
        return self.stored.folder

    @property
    def listing(self) -> Listing:
        return replace(self.stored, records=self.records, exports=self.exports)

    def add(self, name: str, described: Info) -> None:
        record = self.patches.applied(name, described.record)
        if not is_record(record):
            raise DataError(self.folder / patches.FILE, f"leaves {name} with no whole record")
        self.records[name] = _dated(record, self.stored.records)
        self.exports[name] = described.exports


def survey(stored: Listing, thorough: bool) -> Survey:
    """Unless `thorough`, a listed file is hashed only if it was touched after the index."""
    folder, found = stored.folder, Survey(stored, patches.of(stored))
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    names = [path.name for path in paths if path.name.endswith(SUFFIXES) and path.is_file()]
    listed = [name for name in names if name in stored.records]
    suspects = [name for name in listed if thorough or _is_touched(stored, name)]
    same = workers.run_all(lambda n: _is_same(stored, n), suspects, workers.available_cores())
    found.changed = [name for name, is_same in zip(suspects, same, strict=True) if not is_same]
    found.has_hashed = bool(suspects)
    exports = {} if thorough or not listed else repodata.read_exports(folder)
    for name in names:
        if name in stored.records and name not in found.changed:
            found.records[name] = stored.records[name]
            # If we cannot read it, it stays on the other indexer's word, with no run exports.
            with suppress(BlobError, PermissionError):
                known = exports.get(name)
                found.exports[name] = known if known is not None else info(folder / name).exports
        elif not found.patches.withhold(name):
            _describe(found, name)
    return found


def _describe(found: Survey, name: str) -> None:
    try:
        described = describe(found.folder / name)
        subdir = described.record.get("subdir", found.folder.name)
        if subdir == found.folder.name or described.record.get("noarch"):
            found.add(name, described)
        else:
            found.unusable[name] = f"is for {printable(str(subdir))}"
    except BlobError as error:
        found.unusable[name] = error.problem
    except PermissionError:
        found.unusable[name] = "may not be read"


def _is_touched(stored: Listing, name: str) -> bool:
    file, indexed = (stored.folder / name).stat(), (stored.folder / INDEX).stat().st_mtime_ns
    # A file is renamed into place just before the index is written, often in the same clock tick.
    is_later = file.st_mtime_ns >= indexed or file.st_ctime_ns > indexed
    return is_later or file.st_size != stored.records[name].get("size", file.st_size)


def _is_same(stored: Listing, name: str) -> bool:
    return is_as_listed(Hasher().read(stored.folder / name).digests(), stored.records[name])


def _dated(record: Record, listed: Mapping[str, Record]) -> Record:
    """Solvers take the later of two equal builds, so a record with a rival needs a time."""
    rivals = {(each["name"], each["version"]) for each in listed.values()}
    if "timestamp" in record or (record["name"], record["version"]) not in rivals:
        return record
    return {**record, "timestamp": int(time.time() * 1000)}
