"""Reading a package file's own metadata, and making its record for an index."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpu_recipes.formats import conda_reader
from gpu_recipes.formats.package_metadata import content, reading
from gpu_recipes.util import workers
from gpu_recipes.util.errors import BlobError, printable
from gpu_recipes.util.hashing import Digests, digests_of

Record = dict[str, Any]
Records = Mapping[Path, Record]
"""A channel's records, by SUBDIR/FILE."""
_INDEX, _EXPORTS = "info/index.json", "info/run_exports.json"
_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class Info:
    record: Record
    exports: Record
    tested: bool = True


def is_record(value: object) -> bool:
    """Whether a solver could read this record."""
    if not isinstance(value, dict) or not isinstance(depends := value.get("depends", []), list):
        return False
    texts = [value.get("name"), value.get("version"), value.get("build"), *depends]
    return all(isinstance(text, str) for text in texts)


def loads(data: bytes) -> Any:
    """Parse JSON for an index. NaN and Infinity are refused, since only Python reads them."""
    json.dumps(value := json.loads(data), allow_nan=False)
    return value


def describe(package: Path, digests: Digests | None = None, is_own: bool = False) -> Info:
    """A package's record for the index, with its size and hashes. Given digests are trusted.

    Unless we have just packed it (`is_own`), it is decompressed too, to check it against the
    limits.
    """
    metadata = info(package)
    require_own_name(package, metadata.record)
    texts = (metadata.record[key] for key in ("name", "version", "build"))
    if type(metadata.record.get("build_number")) is not int or not all(map(_WORD.fullmatch, texts)):
        raise BlobError(str(package), "has no usable name, version, build or build_number")
    with reading(package):
        conda_reader.check_payload(package, decompress=not is_own)
    digests = digests or digests_of(package)
    return Info({**metadata.record, **vars(digests)}, metadata.exports)


def describe_built(files: Sequence[Path], jobs: int) -> dict[Path, Info]:
    described = workers.run_all(lambda file: describe(file, is_own=True), files, jobs)
    return dict(zip(files, described, strict=True))


def without_address(record: Record) -> Record:
    """A record without `url` and `channel`, for use in another index.

    They may hold a password, and would send clients to the channel that the record came from.
    """
    return {key: value for key, value in record.items() if key not in ("url", "channel")}


def is_as_listed(digests: Digests, record: Record) -> bool:
    return all(record.get(key) in (value, None) for key, value in vars(digests).items())


def info(package: Path) -> Info:
    with reading(package):
        documents = {
            member.path: loads(content(member))
            for member in conda_reader.members(package, ("info",))
            if member.path in (_INDEX, _EXPORTS)
        }
    record, exports = documents.get(_INDEX), documents.get(_EXPORTS, {})
    if isinstance(record, dict):
        record = {key: value for key, value in record.items() if value is not None}
    if not (record and is_record(record)):
        raise BlobError(str(package), f"is not a conda package: it has no usable {_INDEX}")
    # Early conda-build wrote a list.
    return Info(record, exports if isinstance(exports, dict) else {"weak": exports})


def require_own_name(package: Path, record: Record) -> None:
    named = "{name}-{version}-{build}".format(**record)
    if package.name not in (named + suffix for suffix in conda_reader.SUFFIXES):
        raise BlobError(str(package), f"holds {printable(named)}, and installers need that name")
