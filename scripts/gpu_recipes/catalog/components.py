"""The `components` of a rules.yaml: each one's blobs, and which of their members are wanted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from gpu_recipes import schema
from gpu_recipes.catalog.conditions import Condition, Conditional
from gpu_recipes.catalog.definitions import KINDS, Word
from gpu_recipes.schema import Like, Lower

_LibraryName = Annotated[
    str, Like(r"(?!.*\.so\b)[\w.+-]+", "a library's name, without lib and .so")
]


@dataclass(frozen=True)
class LibraryRule(Conditional):
    kind: Annotated[str, schema.one_of(("shared", "static", "bitcode"))] = "shared"
    place: str = ""
    """The layout entry that says where it goes, if not its kind's."""
    package: tuple[str, ...] = ()
    """The library goes to the first of these packages to exist. By default, to its component's."""
    optional: Condition = ()
    """The cases in which it may be missing. It is then listed as absent."""
    remedy: str = ""
    """Where to get it, if it is absent."""
    pkgconfig: tuple[Word, ...] = ()
    """Other names for its versioned pkg-config file."""


@dataclass(frozen=True)
class FileRule(Conditional):
    """Members whose path below a folder, or else whose name, is like a pattern."""

    match: tuple[str, ...]
    kind: Annotated[str, schema.one_of([each for each in KINDS if each != "library"])]
    place: str
    below: str = ""


@dataclass(frozen=True)
class IgnoreRule(Conditional):
    """Members whose path ends like a pattern."""

    match: tuple[str, ...]
    because: str


@dataclass(frozen=True)
class Owned(Conditional):
    match: tuple[str, ...]
    SHORT_FOR = "match"


@dataclass(frozen=True)
class Component:
    blobs: tuple[Lower, ...] = ()
    """Patterns for the names of the blobs that hold it."""
    libraries: Mapping[_LibraryName, LibraryRule] = field(default_factory=dict)
    owns: tuple[Owned, ...] = ()
    """Patterns for its headers, stubs and static libraries, where they lie among others'."""
    files: tuple[FileRule, ...] = ()
    ignore: tuple[IgnoreRule, ...] = ()


@dataclass(frozen=True)
class Library:
    """A library of one release and target, with its rule's conditions decided."""

    name: str
    component: str
    kind: str
    place: str
    package: str
    optional: bool
    remedy: str
    pkgconfig: tuple[str, ...]
    number: tuple[int, ...]
    """The version number in this release's own copy, if the rules know it."""
