"""Text, YAML and JSON as people save them, and the YAML and tables that we write.

Every scalar stays the text that was typed, so 10.10 and an all-digit hash survive.
"""

import io
import json
from collections.abc import Sequence
from pathlib import Path

import yaml

from gpu_recipes.errors import DataError

MAX_BYTES = 32 << 20
MAX_DEPTH = 64
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: object) -> bool:
        """Whether two equal values are one object must not show in the text."""
        return True


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(str(path), f"cannot be read ({error.strerror})") from error


def decode(data: bytes, where: str) -> str:
    """UTF-8 or UTF-16, with or without a BOM, and any line ending."""
    if len(data) > MAX_BYTES:
        raise DataError(where, f"is over the limit of {MAX_BYTES >> 20} MiB for a text file")
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace").read()


def parse(data: bytes, where: str) -> object:
    # Text pasted from a web page has no-break spaces, and DOS tools end a file with Ctrl-Z.
    text = decode(data, where).replace("\xa0", " ").rstrip("\x1a")
    try:
        if text.lstrip().startswith("{"):
            value = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_from_pairs)
        else:
            value = _parse_yaml(text.expandtabs(2), where)
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        raise DataError(where, f"cannot be parsed: {' '.join(str(error).split())}") from error
    if value is None:
        raise DataError(where, "is empty")
    return value


def _parse_yaml(text: str, where: str) -> object:
    """Built from events: libyaml's own composer crashes on deep nesting and hides repeated keys."""
    open_items: list[list[object]] = [[]]
    open_anchors: list[str | None] = []
    anchors: dict[str | None, object] = {}
    for event in yaml.parse(text, _Loader):
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = anchors[event.anchor] = event.value
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(open_items) > MAX_DEPTH:
                raise DataError(where, f"is nested deeper than the limit of {MAX_DEPTH}")
            open_items.append([])
            open_anchors.append(event.anchor)
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            items = open_items.pop()
            value = _mapping(items) if isinstance(event, yaml.MappingEndEvent) else items
            anchors[open_anchors.pop()] = value
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise ValueError(f"the alias *{event.anchor} has no anchor before it")
            value = anchors[event.anchor]
        else:
            continue
        open_items[-1].append(value)
    found = [document for document in open_items[0] if document != ""]
    if len(found) > 1:
        raise ValueError("it holds more than one YAML document")
    return found[0] if found else None


def _from_pairs(pairs: list[tuple[str, object]]) -> dict[str, object]:
    return _mapping([item for pair in pairs for item in pair])


def _mapping(items: list[object]) -> dict[str, object]:
    mapping: dict[str, object] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str) or key in mapping:
            raise ValueError(f"the key {brief(key)} is repeated or is not text")
        mapping[key] = value
    return mapping


def read(path: Path) -> object:
    return parse(read_bytes(path), str(path))


def brief(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    return repr(str(value)[:70])


def dump(value: object) -> str:
    return str(yaml.dump(value, Dumper=_Dumper, sort_keys=False, width=1000, allow_unicode=True))


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
