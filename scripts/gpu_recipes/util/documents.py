"""Reading text, YAML and JSON as people save them, and writing YAML and tables.

JSON is read with the YAML parser. Every scalar stays the text that was typed, so the version 10.10
does not become 10.1, and a hash of only digits does not become a number.
"""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import yaml

from gpu_recipes.util import urls
from gpu_recipes.util.errors import DataError

MAX_BYTES = 32 << 20
MAX_DEPTH = 64
NULLS = ("", "~", "null", "Null", "NULL", None)
"""YAML's spellings of null, which arrive as text like every other scalar."""
MAX_REPEATED = 4 << 20
"""How many characters a document's aliases may stand for, in all."""
_CONTROL = re.compile(r"[\x00\x1a]")
"""NUL, which fills UTF-16 that has no byte-order mark, and Ctrl-Z, which ends a DOS file."""
_NBSP_IN_SYNTAX = re.compile(r"(?:^|^-|[\s:])\xa0|\xa0(?:$|[\s#])")
"""A no-break space where an ordinary one would be part of YAML's syntax."""
_NBSP_PROBLEM = "holds a no-break space, as text pasted from a web page does; type an ordinary one"
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Merge(str):
    """The type of YAML's merge key, `<<`. Anywhere but as a key, it is ordinary text."""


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


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, where: str) -> str:
    """UTF-8, or UTF-16 with its byte-order mark, with any line ending."""
    if len(data) > MAX_BYTES:
        raise DataError(where, f"is over the limit of {MAX_BYTES >> 20} MiB for a text file")
    has_utf16_bom = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        decoded = data.decode("utf-16" if has_utf16_bom else "utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        if has_utf16_bom:
            raise DataError(where, "is damaged UTF-16; save the file as UTF-8") from error
        line = len(data[: error.end].splitlines())
        problem = f"the byte {data[error.start]:#x} is not UTF-8; save the file as UTF-8"
        raise DataError(f"{where}, line {line}", problem) from error
    text = io.StringIO(decoded, newline=None).read()
    if control := _CONTROL.search(text):
        raise _control_error(text, control[0], where)
    return text


def _control_error(text: str, character: str, where: str) -> DataError:
    line = text.partition(character)[0].count("\n") + 1
    problem = f"holds the control character {character!a}; save the file as plain UTF-8 text"
    return DataError(f"{where}, line {line}", problem)


def parse(data: bytes, where: str) -> object:
    if (value := from_yaml(decode(data, where), where)) is None:
        raise DataError(where, "is empty")
    return value


@contextmanager
def _reporting_yaml_errors(text: str, where: str) -> Iterator[None]:
    """Turn PyYAML's errors into a DataError with the line's number and the cause.

    The line itself is not quoted, since it may hold a password.
    """
    try:
        yield
    except yaml.MarkedYAMLError as error:
        # A missing colon or closing quote is noticed only further down.
        is_unclosed = str(error.context).endswith(("simple key", "quoted scalar"))
        mark = error.context_mark if is_unclosed else error.problem_mark
        number = mark.line if mark else 0
        typed = "".join(text.splitlines()[number : number + 1])
        problem = f"cannot be parsed: {' '.join(filter(None, (error.context, error.problem)))}"
        if "\t" in typed.removesuffix(typed.lstrip(" \t-")):
            problem = "is indented with a tab; YAML takes only spaces"
        elif "\xa0" in typed:
            problem = _NBSP_PROBLEM
        raise DataError(f"{where}, line {number + 1}", problem) from error
    except yaml.reader.ReaderError as error:
        raise _control_error(text, chr(error.character), where) from error


def _events(text: str, where: str) -> Iterator[tuple[yaml.Event, int]]:
    """The parser's events, each with its line number."""
    depth = 0
    with _reporting_yaml_errors(text, where):
        for event in yaml.parse(text, _Loader):
            line = event.start_mark.line + 1 if event.start_mark else 0
            if isinstance(event, yaml.ScalarEvent):
                if (
                    "\xa0" in event.value
                    and not event.style
                    and _NBSP_IN_SYNTAX.search(event.value)
                ):
                    line += "\n".join(text.splitlines()[line - 1 :]).split("\xa0")[0].count("\n")
                    raise DataError(f"{where}, line {line}", _NBSP_PROBLEM)
            elif isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            elif isinstance(event, yaml.CollectionStartEvent) and (depth := depth + 1) > MAX_DEPTH:
                raise DataError(where, f"is nested deeper than the limit of {MAX_DEPTH}")
            yield event, line


def nodes(text: str, where: str) -> yaml.Node | None:
    """The document as YAML's nodes, which know their places in the text."""
    for _ in _events(text, where):
        pass  # This refuses the deep nesting on which libyaml's composer crashes.
    with _reporting_yaml_errors(text, where):
        root: yaml.Node | None = yaml.compose(text, _Loader)
    return root


def from_yaml(text: str, where: str) -> object:
    """The text's one document, or None if it has none.

    It is built from the parser's events, because libyaml's own composer crashes on deep nesting and
    hides repeated keys.
    """
    open_items: list[list[tuple[object, int]]] = [[]]  # Each value with its line.
    open_anchors: list[tuple[str | None, int, int]] = []
    anchors: dict[str | None, tuple[object, int]] = {}
    size = repeated = 0  # In characters, as if each alias were written out.
    for event, line in _events(text, where):
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = _MERGE if event.value == "<<" and not event.style else event.value
            anchors[event.anchor] = event.value, len(event.value) + 1
            size += len(event.value) + 1
        elif isinstance(event, yaml.CollectionStartEvent):
            open_items.append([])
            open_anchors.append((event.anchor, size, line))
            size += 1
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            items, (anchor, start, line) = open_items.pop(), open_anchors.pop()
            is_mapping = isinstance(event, yaml.MappingEndEvent)
            value = _mapping(items, where) if is_mapping else [item for item, _ in items]
            anchors[anchor] = value, size - start
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                problem = f"the alias *{event.anchor} has no anchor before it"
                raise DataError(f"{where}, line {line}", problem)
            value, alias_size = anchors[event.anchor]
            size, repeated = size + alias_size, repeated + alias_size
            if repeated > MAX_REPEATED:
                limit = f"the limit of {MAX_REPEATED >> 20} MiB"
                raise DataError(where, f"has aliases that repeat more than {limit}")
        else:
            continue
        open_items[-1].append((value, line))
    documents = [(document, line) for document, line in open_items[0] if document != ""]
    if len(documents) > 1:
        raise DataError(f"{where}, line {documents[1][1]}", "there is more than one YAML document")
    return documents[0][0] if documents else None


def _mapping(items: list[tuple[object, int]], where: str) -> dict[str, object]:
    """Pair up keys and values.

    The mapping's own keys win over those merged with `<<`, and an earlier merge wins over a later
    one.
    """
    explicit: dict[str, object] = {}
    merged: dict[str, object] = {}
    for (key, line), (value, _) in zip(items[::2], items[1::2], strict=True):
        if key is _MERGE:
            for other in value if isinstance(value, list) else [value]:
                if not isinstance(other, dict):
                    problem = f"<< takes a mapping or a list of them, not {brief(other)}"
                    raise DataError(f"{where}, line {line}", problem)
                merged |= {name: other[name] for name in other if name not in merged}
        elif not isinstance(key, str) or key in explicit:
            problem = f"the key {brief(key)} is repeated or is not text"
            raise DataError(f"{where}, line {line}", problem)
        else:
            explicit[key] = value
    return merged | explicit


def read(path: Path) -> object:
    return parse(read_bytes(path), str(path))


def is_html(start: bytes) -> bool:
    return bool(re.search(rb"(?i)<html|<!doctype html", start[:2048]))


def brief(value: object) -> str:
    """A value as an error message may show it: short, and without a URL's secrets."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    return repr(urls.clean(str(value))[:70])


def dump(value: object) -> str:
    return str(yaml.dump(value, Dumper=_Dumper, sort_keys=False, width=1000, allow_unicode=True))


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
