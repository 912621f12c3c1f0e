"""How one platform's files differ from its index. Nothing here writes."""

from collections.abc import Collection, Mapping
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
from gpu_recipes.util.hashing import digests_of


@dataclass
class Survey:
    stored: Listing
    """The index as it is on disk."""
    patches: Patches
    records: dict[str, Record] = field(default_factory=dict)
    """The records that the index should list, given the files."""
    exports: dict[str, Record] = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)
    """The listed files whose bytes differ from their records."""
    unusable: dict[str, str] = field(default_factory=dict)
    """The files that are named like packages but cannot be listed, each with the reason."""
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


def survey_subdir(stored: Listing, thorough: bool, unlisted: Collection[str]) -> Survey:
    """Compare a platform folder's files with its index. Those that are `unlisted` stay out of it.

    Unless `thorough`, a listed file is hashed only if it was touched after the index was written.
    """
    folder, survey = stored.folder, Survey(stored, patches.read(stored))
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    names = [path.name for path in paths if path.name.endswith(SUFFIXES) and path.is_file()]
    listed = [name for name in names if name in stored.records]
    suspects = [name for name in listed if thorough or _is_touched(stored, name)]
    same = workers.run_all(lambda name: _is_same(stored, name), suspects, workers.available_cores())
    survey.changed = [name for name, is_same in zip(suspects, same, strict=True) if not is_same]
    survey.has_hashed = bool(suspects)
    exports = {} if thorough or not listed else repodata.read_exports(folder)
    # A bundle's checksums cover its index, so only `index` adds the dates that it lacks.
    is_sealed = (folder.parent / BUNDLE).exists() and not thorough
    may_date = not (is_sealed or disk.why_unwritable(folder / INDEX))
    entries = published.read(folder)
    for name in names:
        if name in stored.records and name not in survey.changed:
            _keep(survey, name, entries, may_date)
            # A file that another indexer listed and we cannot read stays, with no run exports.
            with suppress(BlobError, PermissionError):
                known = exports.get(name)
                survey.exports[name] = known if known is not None else info(folder / name).exports
        elif not (name in unlisted or survey.patches.removes(name)):
            _add_from_file(survey, name, entries)
    return survey


def _keep(survey: Survey, name: str, entries: Mapping[str, Entry], may_date: bool) -> None:
    """Keep a listed record. Add any date that it lacks, unless a patch removes that key."""
    record = survey.stored.records[name]
    entry = published.entry_of(entries, name, record)
    dates = published.lacking_dates(record, entry, survey.folder / name) if may_date else {}
    patched = survey.patches.applied(name, dates) if dates else {}
    survey.records[name] = record | {key: patched[key] for key in dates if key in patched}
    if not entry.tested:
        survey.untested.add(name)


def _add_from_file(survey: Survey, name: str, entries: Mapping[str, Entry]) -> None:
    try:
        described = describe(survey.folder / name)
        subdir = described.record.get("subdir", survey.folder.name)
        if subdir == survey.folder.name or described.record.get("noarch"):
            entry = published.entry_of(entries, name, described.record)
            survey.add(name, described, entry, published.modified(survey.folder / name))
        else:
            survey.unusable[name] = f"is for {printable(str(subdir))}"
    except BlobError as error:
        survey.unusable[name] = error.problem
    except PermissionError:
        survey.unusable[name] = "may not be read"


def _is_touched(stored: Listing, name: str) -> bool:
    file, indexed = (stored.folder / name).stat(), (stored.folder / INDEX).stat().st_mtime_ns
    # A file is renamed into place just before the index is written, often in the same clock tick.
    is_later = file.st_mtime_ns >= indexed or file.st_ctime_ns > indexed
    return is_later or file.st_size != stored.records[name].get("size", file.st_size)


def _is_same(stored: Listing, name: str) -> bool:
    return is_as_listed(digests_of(stored.folder / name), stored.records[name])
