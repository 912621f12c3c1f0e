"""Text, YAML and JSON as people save them, and the YAML and tables that we write.

Every scalar stays the text that was typed, so 10.10 and an all-digit hash survive.
"""

import io
import json
import re
from collections.abc import Sequence
from pathlib import Path

import yaml

from gpu_recipes import urls
from gpu_recipes.errors import DataError

MAX_BYTES = 32 << 20
MAX_DEPTH = 64
MAX_REPEATED = 4 << 20
_QUOTED = r"""(?<!\w)(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Merge(str):
    """YAML's merge key, which is ordinary text anywhere but as a key."""


_MERGE = _Merge("<<")


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: object) -> bool:
        """Never write an alias, so that the text does not depend on which values are shared."""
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
    text = _outside_quotes(decode(data, where).rstrip("\x1a"), "\xa0")
    readers = [_from_json] if text.lstrip().startswith("{") else []
    # YAML allows a tab in a value, and refuses one where people indent with it.
    readers += [_from_yaml, _from_yaml_indented_with_tabs] if "\t" in text else [_from_yaml]
    faults = []
    for reader in readers:
        try:
            value = reader(text, where)
        except (ValueError, RecursionError, yaml.YAMLError) as error:
            faults.append(" ".join(str(error).split()))
            continue
        if value is None:
            raise DataError(where, "is empty")
        return value
    raise DataError(where, f"cannot be parsed: {faults[0 if readers[0] is _from_json else -1]}")


def _outside_quotes(text: str, blank: str) -> str:
    """Replace this blank character with a space, except inside quotes."""
    if blank not in text:
        return text
    return re.sub(f"({_QUOTED})|{blank}", lambda match: match[1] or " ", text)


def _from_json(text: str, where: str) -> object:
    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        return _mapping([item for pair in pairs for item in pair])

    return json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=mapping)


def _from_yaml_indented_with_tabs(text: str, where: str) -> object:
    return _from_yaml(re.sub(r"(?m)^[ \t-]+", lambda start: start[0].expandtabs(2), text), where)


def _from_yaml(text: str, where: str) -> object:
    """Built from events: libyaml's own composer crashes on deep nesting and hides repeated keys."""
    open_items: list[list[object]] = [[]]
    open_anchors: list[tuple[str | None, int]] = []
    anchors: dict[str | None, tuple[object, int]] = {}
    size = repeated = 0  # In characters, as if each alias were written out.
    for event in yaml.parse(text, _Loader):
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = _MERGE if event.value == "<<" and not event.style else event.value
            anchors[event.anchor] = event.value, len(event.value) + 1
            size += len(event.value) + 1
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(open_items) > MAX_DEPTH:
                raise DataError(where, f"is nested deeper than the limit of {MAX_DEPTH}")
            open_items.append([])
            open_anchors.append((event.anchor, size))
            size += 1
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            items, (anchor, start) = open_items.pop(), open_anchors.pop()
            value = _mapping(items) if isinstance(event, yaml.MappingEndEvent) else items
            anchors[anchor] = value, size - start
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise ValueError(f"the alias *{event.anchor} has no anchor before it")
            value, more = anchors[event.anchor]
            size, repeated = size + more, repeated + more
            if repeated > MAX_REPEATED:
                limit = f"the limit of {MAX_REPEATED >> 20} MiB"
                raise DataError(where, f"has aliases that repeat more than {limit}")
        else:
            continue
        open_items[-1].append(value)
    found = [document for document in open_items[0] if document != ""]
    if len(found) > 1:
        raise ValueError("it holds more than one YAML document")
    return found[0] if found else None


def _mapping(items: list[object]) -> dict[str, object]:
    """Pair up keys and values. Own keys win over those merged with `<<`, and earlier merges win."""
    own: dict[str, object] = {}
    merged: dict[str, object] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if key is _MERGE:
            for other in value if isinstance(value, list) else [value]:
                if not isinstance(other, dict):
                    raise ValueError(f"<< takes a mapping or a list of them, not {brief(other)}")
                merged |= {name: each for name, each in other.items() if name not in merged}
        elif not isinstance(key, str) or key in own:
            raise ValueError(f"the key {brief(key)} is repeated or is not text")
        else:
            own[key] = value
    return merged | own


def read(path: Path) -> object:
    return parse(read_bytes(path), str(path))


def is_html(start: bytes) -> bool:
    return bool(re.search(rb"(?i)<html|<!doctype html", start[:2048]))


def brief(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    return repr(urls.clean(str(value))[:70])


def dump(value: object) -> str:
    return str(yaml.dump(value, Dumper=_Dumper, sort_keys=False, width=1000, allow_unicode=True))


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
