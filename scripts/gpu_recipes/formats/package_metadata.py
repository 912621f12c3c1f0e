"""What a package file says of itself, read without unpacking it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.formats import conda_meta, conda_reader, config_yaml
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.formats.member import FormatError, Member, as_blob_error
from gpu_recipes.util.documents import MAX_BYTES
from gpu_recipes.util.errors import BlobError

_INDEX, _PATHS, _ABOUT = "info/index.json", "info/paths.json", "info/about.json"


@dataclass(frozen=True)
class PackageMetadata:
    record: CondaRecord
    summary: str
    config: Config | None
    """None if the package is not ours."""


@contextmanager
def reading(package: Path) -> Iterator[None]:
    """Turn a damaged archive, or metadata that is not JSON, into a BlobError."""
    try:
        with as_blob_error(str(package), conda_reader.NOT_WHOLE):
            yield
    except (ValueError, TypeError, RecursionError) as error:
        raise BlobError(str(package), f"holds metadata that is not JSON ({error})") from error


def read(package: Path) -> PackageMetadata:
    """The payload is decompressed only for a package of ours, and only up to its config yaml."""
    with reading(package):
        members = conda_reader.members(package, ("info",))
        info = {m.path: content(m) for m in members if m.path in (_INDEX, _PATHS, _ABOUT)}
        index, paths, about = (
            dict(json.loads(info.get(name, b"{}"))) for name in (_INDEX, _PATHS, _ABOUT)
        )
        record = conda_meta.of_record({**index, "paths_data": paths}, package)
        return PackageMetadata(record, str(about.get("summary") or ""), _config(package, record))


def _config(package: Path, record: CondaRecord) -> Config | None:
    names = record.paths.keys() & config_yaml.paths_of(record.name)
    for member in conda_reader.members(package, ("pkg",)) if names else ():
        if member.path in names:
            data, where = content(member), f"{package}, {member.path}"
            return config_yaml.parse(data, where) if config_yaml.is_ours(data) else None
    return None


def content(member: Member) -> bytes:
    if member.size > MAX_BYTES:
        raise FormatError(f"holds an {member.path} above the limit of {MAX_BYTES >> 20} MiB")
    return b"".join(member.chunks)
