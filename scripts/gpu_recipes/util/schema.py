"""From a parsed document to frozen dataclasses, through cattrs. An error names its key.

A dataclass refuses keys that it does not know, unless it has the attribute `OTHER_KEYS`. That names
the field that collects them, or is "" to ignore them. If it has `SHORT_FOR = "name"`, then the
plain value `x` may be written for `{name: x}`. Where a list is expected, `x` may be written for
`[x]`.
"""

import dataclasses
import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import cattrs
from cattrs.cols import list_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from gpu_recipes.util import documents, versions
from gpu_recipes.util.errors import DataError, LaterFormatError, UsageError
from gpu_recipes.util.urls import Url

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]
_loaded: dict[tuple[type, bytes], object] = {}


@dataclass(frozen=True)
class Like:
    """For `Annotated`: the pattern that a text must match, and what an error message calls it."""

    pattern: str
    what: str
    lower: bool = False

    def __call__(self, value: object, _: object = None) -> str:
        text = value.strip() if isinstance(value, str) else ""
        text = text.lower() if self.lower else text
        if not (isinstance(value, str) and re.fullmatch(self.pattern, text)):
            raise ValueError(f"must be {self.what}, found {documents.brief(value)}")
        return text


@dataclass(frozen=True)
class UrlLike:
    """For `Annotated`: the pattern that a URL must start with, and what an error calls it."""

    start: str
    what: str

    def __call__(self, value: object, _: object = None) -> Url:
        url = Url(Like(f"(?i)({self.start}).*", self.what)(value))
        if url.problem or re.search(r"\s", url.without_login):
            raise ValueError(f"{url} {url.problem or 'has a space; write it as %20'}")
        return url


def one_of(choices: Collection[str]) -> Like:
    return Like("|".join(choices), f"one of {', '.join(choices)}", lower=True)


Lower = Annotated[str, Like("(?s).*", "text", lower=True)]
Version = Annotated[str, Like(versions.PATTERN.pattern, "a version such as 12.9.1")]
Md5 = Annotated[str, Like("[0-9a-f]{32}", "32 hex digits", lower=True)]
Sha256 = Annotated[str, Like("[0-9a-f]{64}", "64 hex digits", lower=True)]
PackageName = Annotated[str, Like(r"\w[\w.-]*", "a package name")]
_NUMBER = Like("[0-9]{1,18}", "a whole number")
_FLAG = one_of(("true", "false", "yes", "no"))


def load(kind: type[T], path: Path, newest_format: int = 1) -> T:
    """Read a YAML file into `kind`.

    The result is cached, since several recipes of one command read the toolkit's pins.
    """
    data = documents.read_bytes(path)
    if (kind, data) not in _loaded:
        document = documents.parse(data, str(path))
        format_of(document, str(path), newest_format)
        _loaded[kind, data] = decode(kind, document, str(path))
    return cast(T, _loaded[kind, data])


def load_json(kind: type[T], data: bytes, where: str, newest_format: int, remedy: str = "") -> T:
    try:
        document = dict(json.loads(data))
    except (ValueError, TypeError, RecursionError) as error:
        raise DataError(where, f"is not a JSON object ({error}). {remedy}".strip()) from error
    format_of(document, where, newest_format)
    return decode(kind, document, where)


def format_of(document: object, where: str, newest: int) -> int:
    """The document's `format`, which must not be above `newest`.

    Call this before `decode`, which would report a newer format's keys as unknown.
    """
    number = decode(_Versioned, document, where).format
    if not 1 <= number <= newest:
        problem = f"format must be at most {newest}; upgrade gpu-recipes to read format {number}"
        raise LaterFormatError(where, problem)
    return number


@dataclass(frozen=True)
class _Versioned:
    format: int
    OTHER_KEYS = ""


def decode(kind: type[T], document: object, where: str) -> T:
    try:
        return _converter().structure(document, kind)
    except (cattrs.BaseValidationError, ValueError) as error:
        problem, _, path = cattrs.transform_error(error, "", _problem)[0].rpartition(" @ ")
        # .pins[0].release becomes "pins 1, release".
        path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path)
        place = re.sub(r"\['(.*?)'\]|\.(\w+)", r", \1\2", path)
        raise DataError(where + place, problem) from error


def _problem(error: BaseException, _: object) -> str:
    if isinstance(error, KeyError):
        return "is missing"
    if not isinstance(error, ValueError | UsageError):
        raise error
    return str(error)


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter()

    def dataclass_hook(kind: type) -> Hook:
        build: Hook = make_dict_structure_fn(kind, converter)
        names = [field.name for field in dataclasses.fields(kind)]
        collector = getattr(kind, "OTHER_KEYS", None)

        def hook(value: object, _: object) -> object:
            short = getattr(kind, "SHORT_FOR", "")
            given = {short: value} if short and not isinstance(value, dict) else _mapping(value)
            others = {
                key: item for key, item in given.items() if key not in names or key == collector
            }
            if others and collector is None:
                raise ValueError(
                    f"unknown key {documents.brief(min(others))}; known are {', '.join(names)}"
                )
            not_null = {key: item for key, item in given.items() if item not in documents.NULLS}
            return build({**not_null, collector: others}, kind)

        return hook

    def tuple_hook(kind: Any) -> Hook:
        as_list: Any = GenericAlias(list, get_args(kind)[:1])
        structure_list = list_structure_factory(as_list, converter)
        return lambda value, _: tuple(structure_list(_list(value), _))

    def mapping_hook(kind: Any) -> Hook:
        values: Hook = mapping_structure_factory(kind, converter)
        return lambda value, _: values(_mapping(value), _)

    converter.register_structure_hook(str, Like("(?s).*", "text"))
    converter.register_structure_hook(int, _whole_number)
    converter.register_structure_hook(bool, lambda value, _: _FLAG(str(value)) in ("true", "yes"))
    converter.register_structure_hook_factory(dataclasses.is_dataclass, dataclass_hook)
    converter.register_structure_hook_factory(_origin_is(tuple), tuple_hook)
    converter.register_structure_hook_factory(_origin_is(Mapping, dict), mapping_hook)
    converter.register_structure_hook_factory(_origin_is(Annotated), lambda kind: get_args(kind)[1])
    return converter


def _whole_number(value: object, _: object) -> int:
    """YAML's numbers arrive as text, and JSON's as numbers."""
    return int(_NUMBER(str(value) if isinstance(value, int) else value))


def _origin_is(*origins: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) in origins


def _list(value: object) -> list[object]:
    if isinstance(value, list):
        return value
    return [] if value in documents.NULLS else [value]


def _mapping(value: object) -> dict[str, object]:
    if not (isinstance(value, dict) or value in documents.NULLS):
        raise ValueError(f"expected keys and values, found {documents.brief(value)}")
    return value if isinstance(value, dict) else {}
