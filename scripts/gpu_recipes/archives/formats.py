"""Telling a blob's format from its content, and handing it to that format's reader."""

from pathlib import Path

from gpu_recipes.archives import zip as zip_archive
from gpu_recipes.archives.member import Filter, FormatError, Section


def detect(path: Path) -> str:
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            raise FormatError("is not a wheel")
    return "wheel"


def sections(path: Path, wanted: Filter) -> list[Section]:
    detect(path)
    return zip_archive.sections(path, wanted)
