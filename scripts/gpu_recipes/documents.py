"""Text, YAML and JSON as people save them, parsed once into checked fields.

Every scalar stays the text that was typed, so 10.10 and an all-digit hash survive.
"""

import codecs
import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path

import yaml

from gpu_recipes.errors import DataError

MAX_BYTES = 32 << 20
MAX_DEPTH = 64
_NULLS = ("", "~", "null", "Null", "NULL", None)
_HEX = {length: re.compile(f"[0-9a-fA-F]{{{length}}}") for length in (32, 64)}
_NUMBER = re.compile("[0-9]{1,18}")
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(str(path), f"cannot be read ({error.strerror})") from error


def decode(data: bytes, where: str) -> str:
    """Accept UTF-8 and UTF-16, with or without a BOM, and any line ending."""
    if len(data) > MAX_BYTES:
        raise DataError(where, f"is over the limit of {MAX_BYTES >> 20} MiB for a text file")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        # Names and hashes are ASCII, so a legacy code page can only touch comments.
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise DataError(where, "is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def parse(data: bytes, where: str) -> "Fields":
    # Text pasted from a web page has no-break spaces.
    text = decode(data, where).replace("\xa0", " ")
    try:
        if text.lstrip().startswith("{"):
            value = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_from_pairs)
        else:
            value = _parse_yaml(text.expandtabs(2), where)
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        raise DataError(where, f"cannot be parsed: {' '.join(str(error).split())}") from error
    if value is None:
        raise DataError(where, "is empty")
    return Fields(value, where)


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
            raise ValueError(f"the key {_brief(key)} is repeated or is not text")
        mapping[key] = value
    return mapping


def load(path: Path) -> "Fields":
    return parse(read_bytes(path), str(path))


def dump(value: object) -> str:
    return str(yaml.dump(value, Dumper=_Dumper, sort_keys=False, width=1000, allow_unicode=True))


class Fields:
    """A mapping whose every read checks the value and, on a fault, says where it is."""

    def __init__(self, value: object, where: str) -> None:
        if not isinstance(value, dict):
            raise DataError(where, f"expected keys and values, found {_brief(value)}")
        self._values: dict[str, object] = value
        self.where = where

    def __contains__(self, key: str) -> bool:
        return self._values.get(key) not in _NULLS

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def error(self, key: str, expected: str) -> DataError:
        found = _brief(self._values[key]) if key in self else "nothing"
        return DataError(self.where, f"{key} must be {expected}, found {found}")

    def only(self, *keys: str) -> None:
        for key in self._values:
            if key not in keys:
                raise DataError(self.where, f"unknown key {key!r}; known are {', '.join(keys)}")

    def format(self, newest: int) -> None:
        if not 1 <= self.number("format") <= newest:
            raise self.error("format", f"at most {newest}; upgrade gpu-recipes to read a newer one")

    def text(self, key: str, default: str | None = None) -> str:
        value = self._values.get(key)
        if isinstance(value, str) and value not in _NULLS:
            return value.strip()
        if default is None or key in self:
            raise self.error(key, "text")
        return default

    def matching(
        self, key: str, pattern: re.Pattern[str], what: str, default: str | None = None
    ) -> str:
        value = self.text(key, default)
        if value != default and not pattern.fullmatch(value):
            raise self.error(key, what)
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default).lower()
        if value != default and value not in choices:
            raise self.error(key, f"one of {', '.join(choices)}")
        return value

    def digest(self, key: str, length: int) -> str:
        return self.matching(key, _HEX[length], f"{length} hex digits", "").lower()

    def number(self, key: str, default: int | None = None) -> int:
        if key not in self and default is not None:
            return default
        return int(self.matching(key, _NUMBER, "a whole number"))

    def flag(self, key: str) -> bool:
        return key in self and self.choice(key, ("true", "false", "yes", "no")) in ("true", "yes")

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts; a single text stands for a list of one."""
        value = self._values[key] if key in self else []
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise self.error(key, "a list of texts")
        return tuple(map(str, items))

    def is_mapping(self, key: str) -> bool:
        return isinstance(self._values.get(key), dict)

    def child(self, key: str) -> "Fields":
        return Fields(self._values[key] if key in self else {}, f"{self.where}, {key}")

    def children(self, key: str) -> list["Fields"]:
        """A list of mappings; a single mapping stands for a list of one."""
        value = self._values[key] if key in self else []
        items = value if isinstance(value, list) else [value]
        return [Fields(item, f"{self.where}, {key} {n}") for n, item in enumerate(items, 1)]


def _brief(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    return repr(str(value)[:70])
