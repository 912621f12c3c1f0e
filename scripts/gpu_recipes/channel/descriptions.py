"""Each package's summary and downloads, for the page. The index has neither."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from gpu_recipes.channel import repodata
from gpu_recipes.channel.packages import Records
from gpu_recipes.formats import package_metadata
from gpu_recipes.util import schema
from gpu_recipes.util.errors import Error

FILE, FORMAT = ".descriptions.json", 1
"""A cache, so that a change to a channel opens only its new packages."""


@dataclass(frozen=True)
class Description:
    summary: str = ""
    recipe: str = ""
    """Empty if the package is not ours."""
    is_compiled: bool = False
    downloads: tuple[str, ...] = ()


@dataclass(frozen=True)
class _File:
    format: int
    packages: Mapping[str, Description]


def of_packages(channel: Path, records: Records) -> dict[Path, Description]:
    """A package that cannot be read gets an empty one."""
    cached: Mapping[str, Description] = {}
    with suppress(OSError, Error):
        cached = schema.load_json(_File, (channel / FILE).read_bytes(), FILE, FORMAT).packages
    keys = {path: f"{path.as_posix()}#{record.get('sha256')}" for path, record in records.items()}
    known = {}
    for path, key in keys.items():
        with suppress(OSError, Error):
            known[key] = cached.get(key) or _read(channel / path)
    if known != cached:
        with suppress(OSError):
            text = json.dumps(asdict(_File(FORMAT, known)), sort_keys=True)
            repodata.write_shared(channel, FILE, text.encode())
    return {path: known.get(key, Description()) for path, key in keys.items()}


def _read(package: Path) -> Description:
    metadata = package_metadata.read(package)
    if not (config := metadata.config):
        return Description(metadata.summary.strip())
    used = {file.blob for file in config.own_files}
    names = (blob.name for blob in config.blobs if blob.name in used or config.is_compiled)
    return Description(metadata.summary.strip(), config.recipe, config.is_compiled, (*names,))
