"""What a member is, going by its path alone."""

import fnmatch
import re
from collections.abc import Iterable
from dataclasses import dataclass

from gpu_recipes import versions
from gpu_recipes.catalog.rules import Case, Library, Part, Rules
from gpu_recipes.plan.model import COMPAT

_SHARED = {
    "linux": re.compile(r"lib(?P<name>[\w-]+)\.so(?P<version>(\.\d+)*)"),
    "win": re.compile(r"(?P<name>[a-z][\w-]*?)(64)?(?P<version>(_\d[\d.]*)*)\.dll", re.I),
}
_STATIC = {
    "linux": re.compile(r"lib(?P<name>[\w.-]+)\.a"),
    "win": re.compile(r"(?P<name>[\w.-]+)\.lib", re.I),
}
_BITCODE = re.compile(r"(?P<name>\w+)\.(?P<version>\d+)\.bc")
_NOT_HEADERS = (".py", ".pyc", ".nvi")


@dataclass(frozen=True)
class Wanted:
    place: str
    """The layout entry that says where it goes, or `licence`."""
    name: str
    """Its path below that folder."""
    part: Part
    library: Library | None = None
    version: tuple[int, ...] = ()

    @property
    def slot(self) -> tuple[str, str]:
        """Members with one slot compete, and one of them is staged."""
        if self.library:
            return ("library", self.library.name)
        return (self.place, "" if self.place == "licence" else self.name)

    @property
    def is_shared(self) -> bool:
        return self.place in ("stub", COMPAT) or bool(
            self.library and self.library.kind == "shared"
        )


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)", re.I)


class Selector:
    """The `Filter` that the archive readers are given."""

    def __init__(self, rules: Rules, case: Case, last: Part, compat: bool = False) -> None:
        self._rules, self._os, self._last = rules, case.target.os, last
        self._compat = compat
        self._places = rules.layout_of(case)
        self._libraries = {(e.kind, e.name.lower()): e for e in rules.libraries_of(case, Part.DEV)}
        self._containers = any_of(rules.containers)
        self._skip, self._static = any_of(rules.skip), any_of(rules.static_libraries)

    def wants(self, path: str) -> bool:
        return self.classify(path) is not None

    def opens(self, path: str) -> bool:
        *folders, name = path.split("/")
        if not self._containers.match(name) or any(map(self._skip.match, folders)):
            return False
        # Of the debs in a local repository, only those that this build needs.
        component = self._rules.component_of(name)
        return bool(component and component.part <= self._last)

    def classify(self, path: str) -> Wanted | None:
        *folders, name = path.split("/")
        if self._compat and COMPAT in folders and _SHARED["linux"].fullmatch(name):
            return Wanted(COMPAT, name, Part.CORE)
        if any(map(self._skip.match, folders)):
            return None
        if "include" in folders:
            found = self._header(folders, name)
        elif name in self._rules.licences:
            return Wanted("licence", name, Part.CORE)
        elif "stubs" in folders:
            found = Wanted("stub", name, Part.DEV) if _SHARED["linux"].fullmatch(name) else None
        else:
            found = self._library(name)
        return found if found and found.part <= self._last and found.place in self._places else None

    def _header(self, folders: list[str], name: str) -> Wanted | None:
        if name.endswith(_NOT_HEADERS):
            return None
        start = folders.index("include")
        place = "nvvm_header" if folders[start - 1 : start] == ["nvvm"] else "header"
        return Wanted(place, "/".join([*folders[start + 1 :], name]), Part.DEV)

    def _library(self, name: str) -> Wanted | None:
        kinds = {"shared": _SHARED[self._os], "static": _STATIC[self._os], "bitcode": _BITCODE}
        for kind, pattern in kinds.items():
            if not (match := pattern.fullmatch(name)):
                continue
            if library := self._libraries.get((kind, match["name"].lower())):
                version = versions.numbers(match.groupdict().get("version", ""))
                return Wanted(library.place, name, library.part, library, version)
            if kind == "static" and self._static.match(match["name"]):
                return Wanted("static", name, Part.DEV)
        return None
