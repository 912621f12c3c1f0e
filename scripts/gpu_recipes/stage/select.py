"""Which members of a blob are wanted, going by their paths alone, and a list of the others."""

import fnmatch
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from gpu_recipes.formats.binaries import SHARED_LIBRARY
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.outputs import IgnorePattern, Library
from gpu_recipes.recipes.package_rules import EXECUTABLE_KINDS, RUN_KINDS
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.runpaths import COMPAT, is_compat
from gpu_recipes.util import versions
from gpu_recipes.util.errors import first_few, printable

LICENCE = "licence"
_STATIC = {
    "linux": re.compile(r"lib(?P<name>[\w.-]+)\.a"),
    "win": re.compile(r"(?P<name>[\w.-]+)\.lib", re.I),
}
_BITCODE = re.compile(r"(?P<name>\w+)\.(?P<version>\d+)\.bc")
_NOTABLE = re.compile(r".*\.(so[\d.]*|a|dll|lib|bc|deb|run|msi|rpm|exe|7z|zip|tar[\w.]*)", re.I)
_MOST_FOLDERS, _MOST_ALIKE = 12, 4


@dataclass(frozen=True)
class Wanted:
    kind: str
    place: str
    """The layout entry that says where it goes."""
    name: str
    """Its path below the place's folder."""
    package: str
    """Empty for a licence, which every package has."""
    folder: tuple[str, ...]
    """Where it was found: for a header its include folder, and for a stub the folder above."""
    library: Library | None = None
    version: tuple[int, ...] = ()

    @property
    def slot(self) -> tuple[str, str]:
        """What the copies of one file have in common. One member is staged for each slot."""
        if self.library:
            return ("library", self.library.name)
        return (self.place, "" if self.kind == LICENCE else self.name)

    @property
    def is_shared(self) -> bool:
        named = self.library and self.library.kind == "shared"
        return bool(named) or self.kind == "stub" or self.place == COMPAT

    @property
    def is_executable(self) -> bool:
        return self.kind in EXECUTABLE_KINDS

    @property
    def is_code(self) -> bool:
        return self.is_executable or self.kind in ("library", "static", "import", "stub")


class Selector:
    """The `Filter` for the blobs of one component.

    The files that are `sought` are taken even from a folder or container in the `skip` list. No
    others are, so that one package's missing file changes no other package.
    """

    def __init__(
        self, release: VendorRelease, component: str, sought: Collection[str] = ()
    ) -> None:
        search = release.search
        self._release, self._sought = release, sought
        # A member given with --prefer is read even in a skipped folder, as are its containers.
        self._preferred = {path for member in release.search.prefer for path in member.split("!/")}
        self._libraries = {(lib.kind, lib.name.lower()): lib for lib in release.libraries}
        system = release.target.os
        self._names = {
            "shared": SHARED_LIBRARY[system],
            "static": _STATIC[system],
            "bitcode": _BITCODE,
        }
        self._containers, self._static = any_of(search.containers), any_of(search.static_libraries)
        self._skip = any_of(search.skip)
        # A member goes only to a package that is always built with this blob. Otherwise a build
        # without that package would neither stage the member nor list it as left out.
        readers = (
            release.readers_of(component) if not (search.supplied or search.is_installer) else ()
        )
        alone = component and search.blobs_hold == "one component"
        self._readers = {*readers} or {*release.outputs}
        # A deb of headers also holds links to the libraries in other debs.
        self._owners = self._readers.union(release.with_included(readers[:1] if alone else readers))
        owned = ((like.lower(), name) for name, likes in release.owns.items() for like in likes)
        self._owned = sorted(owned, key=lambda pair: -len(pair[0].partition("*")[0]))
        self._unowned = component if alone or component not in release.owns else ""
        applying = [c for c in release.components.values() if c.name == component or not alone]
        self._files = [(any_of(rule.match), rule) for c in applying for rule in c.files]
        self._ignored_first = _reasons(rule for c in applying for rule in c.ignore)
        self._ignored_last = _reasons(search.ignore)
        # A container's reader asks about each member several times in a row.
        self.claim = lru_cache(maxsize=64)(self._claim)

    def wants(self, path: str) -> bool:
        return self.classify(path) is not None

    def classify(self, path: str) -> Wanted | None:
        """What the member is, or None if the release does not stage it."""
        wanted = self.claim(path)
        if not wanted or wanted.kind == LICENCE:
            return wanted
        if wanted.package not in self._release.chosen:
            return None
        is_read = wanted.kind == "header" and self._release.outputs[wanted.package].run_time
        return wanted if self._release.dev or wanted.kind in RUN_KINDS or is_read else None

    def opens(self, path: str) -> bool:
        """Whether a member is a container, such as a deb, whose own members must be read."""
        *folders, name = path.split("/")
        if not self._containers.match(name):
            return False
        if path in self._preferred:
            return True
        component = self._release.component_of(name)
        if self._sought and not is_compat(component):
            return True
        if any(map(self._skip.match, folders)):
            return False
        # A container of no known component may hold any wanted file.
        if not component:
            return not self._skip.match(name)
        return not {*self._release.chosen}.isdisjoint(self._release.readers_of(component))

    def inner_component(self, path: str) -> str:
        """The component that a member holds, if it is a container of one."""
        name = path.rpartition("/")[2]
        return self._release.component_of(name) if self._containers.match(name) else ""

    def why_ignored(self, path: str) -> str:
        return self._ignored_first(path) or self._ignored_last(path)

    def _claim(self, path: str) -> Wanted | None:
        """What the rules make of a member, whichever packages are staged."""
        *above, name = path.split("/")
        folders, compat = tuple(above), self._release.search.driver
        if compat and compat.replace("-", "_") in folders:
            is_library = SHARED_LIBRARY["linux"].fullmatch(name)
            package = self._release.owner(compat, "library") if is_library else ""
            return self._other(path, "library", COMPAT, name, (), package)
        if wanted := self._library(name, folders):
            return None if self._is_skipped(path, folders, wanted.slot[1]) else wanted
        if name in self._release.search.licences and "include" not in folders:
            wanted = Wanted(LICENCE, LICENCE, name, "", folders)
            return None if self._is_skipped(path, folders, name) else wanted
        if self._ignored_first(path):
            return None
        return self._by_rule(path) or (None if self._ignored_last(path) else self._by_place(path))

    def _library(self, name: str, folders: tuple[str, ...]) -> Wanted | None:
        for kind, pattern in self._names.items() if "stubs" not in folders else ():
            match = pattern.fullmatch(name)
            library = self._libraries.get((kind, match["name"].lower())) if match else None
            if (
                match
                and library
                and library.package in self._owners
                and library.place in self._release.layout
            ):
                text = match.groupdict().get("version", "")
                if name.lower().endswith(".dll"):
                    text = re.sub(self._release.search.dll_number, r"\1.\2", text)
                number = versions.numbers(text)
                return Wanted(
                    "library", library.place, name, library.package, folders, library, number
                )
        return None

    def _by_rule(self, path: str) -> Wanted | None:
        for pattern, rule in self._files:
            mark = f"/{rule.below}/" if rule.below else "/"
            above, has_folder, rest = f"/{path}".rpartition(mark)
            # A path may have that folder twice, as in include/cuda/std/detail/libcxx/include.
            while rule.below and mark in above and not pattern.match(rest):
                above = above.rpartition(mark)[0]
                rest = f"/{path}".removeprefix(above + mark)
            if has_folder and pattern.match(rest):
                folders = tuple(above.split("/")[1:])
                if wanted := self._other(path, rule.kind, rule.place, rest, folders, rule.package):
                    return replace(wanted, folder=(*folders, *filter(None, rule.below.split("/"))))
        return None

    def _by_place(self, path: str) -> Wanted | None:
        """Recognise a header, a stub or a static library by its folder and name, with no rule."""
        *above, name = path.split("/")
        folders = tuple(above)
        if "stubs" in folders and ("include" not in folders or self._is_library(name)):
            # A stub has its library's bare name.
            if not ((match := SHARED_LIBRARY["linux"].fullmatch(name)) and not match["version"]):
                return None
            return self._by_name(path, "stub", "stub", name, folders[: folders.index("stubs")])
        match = self._names["static"].fullmatch(name)
        if match and self._static.match(match["name"]):
            is_import = self._release.target.os == "win" and "_static" not in name
            return self._by_name(path, "import" if is_import else "static", "static", name, folders)
        if "include" in folders:
            # Below `include`, a folder's name is part of the header's, as in win32/locale.h.
            start = folders.index("include") + 1
            name = "/".join([*folders[start:], name])
            return self._by_name(path, "header", "header", name, folders[:start])
        return None

    def _by_name(
        self, path: str, kind: str, place: str, name: str, folders: tuple[str, ...]
    ) -> Wanted | None:
        """Give a file to the component whose `owns` pattern fits its name best.

        If that component's package does not read this blob, the file is treated as unowned.
        """
        fitting = (owner for like, owner in self._owned if fnmatch.fnmatchcase(name.lower(), like))
        component = next(fitting, "")
        if not component or self._release.owner(component, kind) not in self._readers:
            component = self._unowned
        return self._other(path, kind, place, name, folders, self._release.owner(component, kind))

    def _other(
        self, path: str, kind: str, place: str, name: str, folders: tuple[str, ...], package: str
    ) -> Wanted | None:
        if kind == "header" and self._is_library(path.rpartition("/")[2]):
            return None
        if package not in self._owners or self._is_skipped(path, folders, name):
            return None
        return Wanted(kind, place, name, package, folders)

    def _is_library(self, name: str) -> bool:
        return any(pattern.fullmatch(name) for pattern in self._names.values())

    def _is_skipped(self, path: str, folders: tuple[str, ...], name: str) -> bool:
        is_asked_for = path in self._preferred or name in self._sought
        return not is_asked_for and any(map(self._skip.match, folders))


class Inventory:
    """One reading of the blobs: the selector for each, and the members that it did not want."""

    def __init__(self, release: VendorRelease, sought: Collection[str]) -> None:
        self._release, self._sought, self._selectors = release, sought, dict[str, Selector]()
        self.unread: dict[Blob, list[tuple[str, ...]]] = defaultdict(list)
        """By blob, the members that were not read. Each is its containers' paths, then its own."""

    def selector(self, blob: Blob) -> Selector:
        component = self._release.component_of(blob.name)
        if component not in self._selectors:
            self._selectors[component] = Selector(self._release, component, self._sought)
        return self._selectors[component]

    def _notable(self) -> Iterator[str]:
        every = (member[-1] for members in self.unread.values() for member in members)
        return filter(_NOTABLE.fullmatch, every)

    def may_have_skipped(self, missing: Sequence[str]) -> bool:
        """Whether one of these libraries, or a container that may hold it, was skipped."""
        seeking = Selector(self._release, "", missing)
        return not self._sought and any(
            seeking.opens(path) or ((w := seeking.classify(path)) and w.slot[1] in missing)
            for path in self._notable()
        )

    def describe(self, missing: Sequence[str], read: Sequence[str]) -> str:
        """Lines for an error: the members named like the missing ones, then the fullest folders."""
        folders: dict[str, list[str]] = defaultdict(list)
        paths = sorted({*self._notable(), *filter(_NOTABLE.fullmatch, read)})
        for path in paths:
            folders[posixpath.dirname(path)].append(posixpath.basename(path))
        alike = [
            p for p in paths if any(m.lower() in posixpath.basename(p).lower() for m in missing)
        ]
        lines = [f"passed over: {path}" for path in alike[:_MOST_ALIKE]]
        for folder in sorted(folders, key=lambda name: -len(folders[name]))[:_MOST_FOLDERS]:
            lines.append(f"found in {folder or '.'}/: {first_few(folders[folder])}")
        return "".join(f"\n  {printable(line)}" for line in lines)


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)", re.I)


def _reasons(rules: Iterable[IgnorePattern]) -> Callable[[str], str]:
    """Gives the reason of the first rule that ignores a path, if any does."""
    patterns = [(any_of(f"*/{pattern}" for pattern in rule.match), rule.because) for rule in rules]
    return lambda path: next((because for rule, because in patterns if rule.match(f"/{path}")), "")
