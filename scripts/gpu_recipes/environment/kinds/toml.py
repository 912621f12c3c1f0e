"""Reading TOML into frozen dataclasses, whose fields have _ where the keys have -."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import tomli

from gpu_recipes.environment.kinds.declared import File
from gpu_recipes.util import documents, schema
from gpu_recipes.util.errors import DataError

T = TypeVar("T")


def read(path: Path) -> File:
    return parse(path, documents.read_text(path))


def parse(path: Path, text: str) -> File:
    """With tomli, since pixi takes TOML 1.1 and tomllib does not."""
    try:
        return File(path, text, tomli.loads(text))
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise DataError(path, f"cannot be parsed as TOML: {error}") from error


def table(file: File, *keys: str) -> dict[str, Any]:
    """The table below these keys. Empty if there is none."""
    value = file.document
    for count, key in enumerate(keys, 1):
        if not isinstance(value := value.get(key, {}), dict):
            raise DataError(where(file, keys[:count]), "must be a table")
    return dict(value)


def decode(kind: type[T], file: File, *keys: str) -> T:
    return schema.decode(kind, with_underscores(table(file, *keys)), where(file, keys))


def with_underscores(values: dict[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for key, value in values.items()}


def where(file: File, keys: Iterable[str]) -> str:
    return ", ".join([str(file.path), *keys])
