"""How one platform's files differ from its index. Nothing here writes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from gpu_recipes.channel import patches, published, repodata
from gpu_recipes.channel.packages import Info, Record, describe, info, is_as_listed, is_record
from gpu_recipes.channel.patches import Patches
from gpu_recipes.channel.published import Entry
from gpu_recipes.channel.repodata import BUNDLE, INDEX, Listing
from gpu_recipes.formats.conda_reader import SUFFIXES
from gpu_recipes.util import disk, workers
from gpu_recipes.util.errors import BlobError, DataError, printable
from gpu_recipes.util.hashing import Hasher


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
    untested: set[str] = field(default_factory=set)
    """Packages that were built with --no-test."""
    has_hashed: bool = False

    @property
    def folder(self) -> Path:
        return self.stored.folder

    @property
    def listing(self) -> Listing:
        return replace(
            self.stored, records=self.records, exports=self.exports, untested=self.untested
        )

    def add(self, name: str, described: Info, entry: Entry, built: int) -> None:
        dates = published.dates(described.record, entry, built, published.now())
        record = self.patches.applied(name, described.record | dates)
        if not is_record(record):
            raise DataError(self.folder / patches.FILE, f"leaves {name} with no whole record")
        self.records[name] = record
        self.exports[name] = described.exports
        if not (described.tested and entry.tested):
            self.untested.add(name)


def survey(stored: Listing, thorough: bool) -> Survey:
    """Unless `thorough`, a listed file is hashed only if it was touched after the index."""
    folder, found = stored.folder, Survey(stored, patches.read(stored))
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    names = [path.name for path in paths if path.name.endswith(SUFFIXES) and path.is_file()]
    listed = [name for name in names if name in stored.records]
    suspects = [name for name in listed if thorough or _is_touched(stored, name)]
    same = workers.run_all(lambda n: _is_same(stored, n), suspects, workers.available_cores())
    found.changed = [name for name, is_same in zip(suspects, same, strict=True) if not is_same]
    found.has_hashed = bool(suspects)
    exports = {} if thorough or not listed else repodata.read_exports(folder)
    # A bundle's checksums cover its index, so only `index` adds the dates that it lacks.
    is_sealed = (folder.parent / BUNDLE).exists() and not thorough
    may_date = not (is_sealed or disk.why_unwritable(folder / INDEX))
    entries = published.read(folder)
    for name in names:
        if name in stored.records and name not in found.changed:
            _keep(found, name, entries, may_date)
            # If we cannot read it, it stays on the other indexer's word, with no run exports.
            with suppress(BlobError, PermissionError):
                known = exports.get(name)
                found.exports[name] = known if known is not None else info(folder / name).exports
        elif not found.patches.withhold(name):
            _describe(found, name, entries)
    return found


def _keep(found: Survey, name: str, entries: Mapping[str, Entry], may_date: bool) -> None:
    """Keep a listed record, with any date that it lacks and that no patch takes away."""
    record = found.stored.records[name]
    entry = published.entry_of(entries, name, record)
    dates = published.lacking_dates(record, entry, found.folder / name) if may_date else {}
    patched = found.patches.applied(name, dates) if dates else {}
    found.records[name] = record | {key: patched[key] for key in dates if key in patched}
    if not entry.tested:
        found.untested.add(name)


def _describe(found: Survey, name: str, entries: Mapping[str, Entry]) -> None:
    try:
        described = describe(found.folder / name)
        subdir = described.record.get("subdir", found.folder.name)
        if subdir == found.folder.name or described.record.get("noarch"):
            entry = published.entry_of(entries, name, described.record)
            found.add(name, described, entry, published.modified(found.folder / name))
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
