"""What a package has beside the vendor's files: texts, links and exports. `@NAME@` is filled in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from gpu_recipes.catalog.conditions import Conditional
from gpu_recipes.schema import Like

MARK = re.compile(r"@([a-z_]+)@")
"""A placeholder. Braces and `$` would clash with JSON, CMake, make and the shell."""
TOOLKIT = "toolkit"
"""A place that every layout has: the folder above the headers."""
NOT_PLACES = ("version", "series", "back")
"""The placeholders that are no places. `back` leads from a text's own folder to the prefix."""

Variable = Annotated[str, Like("[A-Z][A-Za-z0-9_]*", "a variable's name, with a capital first")]
_Path = Annotated[str, Like(r"(?!.*\.\.)[\w@/.+-]+", "a path of plain words inside the prefix")]
_Line = Annotated[str, Like(".*", "one line")]


@dataclass(frozen=True)
class Text(Conditional):
    paths: tuple[_Path, ...]
    text: str


@dataclass(frozen=True)
class Link(Conditional):
    path: _Path
    to: _Path


@dataclass(frozen=True)
class Exports(Conditional):
    """Variables that activation sets in a POSIX shell, each to a text that the shell expands."""

    values: Mapping[Variable, _Line]
    only_if: _Line = ""
    """A shell command that must succeed."""
    OTHER_KEYS = "values"


@dataclass(frozen=True)
class Additions:
    writes: tuple[Text, ...] = ()
    links: tuple[Link, ...] = ()
    exports: tuple[Exports, ...] = ()

    @property
    def entries(self) -> tuple[Conditional, ...]:
        return (*self.writes, *self.links, *self.exports)

    @property
    def marks(self) -> list[str]:
        texts = [
            *(text for each in self.writes for text in (*each.paths, each.text)),
            *(text for each in self.links for text in (each.path, each.to)),
            *(text for each in self.exports for text in (each.only_if, *each.values.values())),
        ]
        return MARK.findall("\n".join(texts))
