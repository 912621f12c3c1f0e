"""published.json: when each package was published, and whether it was tested.

Our packages hold no timestamp, so that they are reproducible. But solvers choose between otherwise
equal builds by the timestamps in the index. published.json keeps those beside the index, so that
they survive when the index is made anew.
"""

import json
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gpu_recipes.channel.packages import Record
from gpu_recipes.util import schema

FILE, FORMAT = "published.json", 1
UNDATED = 946_684_800_000
"""1 January 2000, for a record that was listed with no timestamp. Every dated build beats it."""
_LAST_SECOND = 253_402_300_799
"""The end of the year 9999. conda takes a smaller timestamp for seconds, not milliseconds."""


@dataclass(frozen=True)
class Entry:
    OTHER_KEYS = ""

    sha256: str = ""
    timestamp: int = 0
    indexed_timestamp: int = 0
    tested: bool = True


def now() -> int:
    return time.time_ns() // 1_000_000


def modified(file: Path) -> int:
    return min(file.stat().st_mtime_ns // 1_000_000, now())


def time_of(record: Record, key: str = "timestamp") -> int:
    """In milliseconds, or 0 if the record has none."""
    value = record.get(key)
    if not (isinstance(value, int | float) and 0 < value < _LAST_SECOND * 1000):
        return 0
    return int(value if value > _LAST_SECOND else value * 1000)


@dataclass(frozen=True)
class _File:
    OTHER_KEYS = ""

    packages: Mapping[str, Entry] = field(default_factory=dict)


def read(folder: Path) -> Mapping[str, Entry]:
    try:
        data = (folder / FILE).read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    remedy = "Restore it, or delete it: the index has the same dates."
    return schema.load_json(_File, data, str(folder / FILE), FORMAT, remedy).packages


def entry_of(entries: Mapping[str, Entry], name: str, record: Record) -> Entry:
    """The entry for this file name, or an empty one if it was made for a file with another hash."""
    entry = entries.get(name, Entry())
    return entry if entry.sha256 == record.get("sha256", "") else Entry()


def dates(record: Record, entry: Entry, built: int, indexed: int) -> Record:
    """A record's `timestamp` and `indexed_timestamp`. `built` and `indexed` are the defaults."""
    first_listed = time_of(record, "indexed_timestamp") or entry.indexed_timestamp
    return {
        "timestamp": max(time_of(record), entry.timestamp) or built,
        "indexed_timestamp": first_listed or indexed,
    }


def lacking_dates(record: Record, entry: Entry, file: Path) -> Record:
    """The dates that a listed record lacks, or has lost to another indexer."""
    if time_of(record) and time_of(record) >= entry.timestamp:
        return {}
    return dates(record, entry, UNDATED, modified(file))


def render(records: Mapping[str, Record], untested: Collection[str]) -> bytes:
    entries = {
        name: {
            "sha256": record.get("sha256", ""),
            **{key: time_of(record, key) for key in ("timestamp", "indexed_timestamp")},
            "tested": name not in untested,
        }
        for name, record in records.items()
    }
    return json.dumps({"format": FORMAT, "packages": entries}, indent=1, sort_keys=True).encode()
