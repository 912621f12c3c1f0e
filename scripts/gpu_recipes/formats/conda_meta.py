"""What conda records of a package: in an environment's conda-meta, or in the package's info."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpu_recipes.formats.config_yaml import SAFE_PATH
from gpu_recipes.util import listing
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import Url


@dataclass(frozen=True)
class CondaPath:
    sha256: str
    """The hash as packaged, before conda wrote the prefix into the file."""
    sha256_in_prefix: str
    size: int | None
    kind: str
    placeholder: str
    is_binary: bool
    """Whether the prefix is written as into a binary, where no other byte may move."""

    @property
    def is_link(self) -> bool:
        return self.kind == "softlink"


@dataclass(frozen=True)
class CondaRecord:
    name: str
    version: str
    build: str
    build_number: object
    subdir: str
    is_noarch: bool
    licence: str
    depends: tuple[str, ...]
    paths: Mapping[str, CondaPath]
    """The paths that stay inside the prefix."""
    files: frozenset[str]
    """Every path that the record names. An old installer records only these, and no `paths`."""
    origin: str = ""
    """The address of the channel that it was installed from, without its secrets."""

    @property
    def stem(self) -> str:
        """Its file's name, without the suffix."""
        return f"{self.name}-{self.version}-{self.build}"


def installed_in(prefix: Path) -> dict[str, CondaRecord]:
    records = map(_read, listing.entries(prefix / "conda-meta", "[!.]*.json"))
    return {record.name: record for record in records}


def of_unpacked(folder: Path) -> CondaRecord:
    return _read(folder / "info/index.json", folder / "info/paths.json")


def of_record(record: Mapping[str, Any], package: Path) -> CondaRecord:
    """From the package's record in a channel's index, which names none of its files."""
    return _read(package, record=record)


def _read(path: Path, paths_file: Path | None = None, record: Any = None) -> CondaRecord:
    try:
        record = record or json.loads(path.read_bytes())
        listed = json.loads(paths_file.read_bytes()) if paths_file else record.get("paths_data")
        entries = {entry["_path"]: entry for entry in (listed or {}).get("paths", [])}
        if paths_file and len(entries) != len(listed["paths"]):
            raise ValueError("paths.json lists a path twice")
        return CondaRecord(
            name=_text(record["name"]),
            version=_text(record["version"]),
            build=_text(record["build"]),
            build_number=record.get("build_number"),
            subdir=_text(record.get("subdir") or ""),
            is_noarch=bool(record.get("noarch")),
            licence=str(record.get("license") or ""),
            depends=tuple(map(_text, record.get("depends", ()))),
            paths={
                name: _path(entry) for name, entry in entries.items() if SAFE_PATH.fullmatch(name)
            },
            files=frozenset([*entries, *map(_text, record.get("files", ()))]),
            origin=str(Url(str(record.get("url") or ""))).rsplit("/", 2)[0],
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        where = "info/index.json or info/paths.json" if paths_file else path
        raise DataError(where, f"is not a conda package record ({error!r})") from error


def _path(entry: Mapping[str, Any]) -> CondaPath:
    return CondaPath(
        sha256=_text(entry.get("sha256") or ""),
        sha256_in_prefix=_text(entry.get("sha256_in_prefix") or ""),
        size=entry.get("size_in_bytes"),
        kind=_text(entry.get("path_type") or "hardlink"),
        placeholder=_text(entry.get("prefix_placeholder") or ""),
        is_binary=entry.get("file_mode") == "binary",
    )


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("a value is not text")
    return value
