"""What we write into a vendor package: texts, links, stubs, activation scripts and pkg-config."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from gpu_recipes.recipes import activation
from gpu_recipes.recipes.conditions import ALWAYS, Rule, holding
from gpu_recipes.recipes.outputs import GeneratedFiles, Library, StubLibrary, Symlink, TextFile
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.package_rules import MARK, TOOLKIT, Exports, Variables
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError

Layout = Mapping[str, tuple[str, ...]]


class FileGenerator:
    """Fills in the placeholders of the rules' `writes`, `links`, `stubs` and activation."""

    def __init__(self, graph: PackageGraph, layout: Layout) -> None:
        self._graph, self._layout = graph, layout
        # Each place's folder as it follows the prefix: "/lib", or "" for the prefix itself.
        folders = {place: f"/{listed[0]}" for place, listed in layout.items()}
        self._marks = {
            TOOLKIT: posixpath.dirname(folders.get("header", "")).rstrip("/"),
            **folders,
            "series": versions.leading(graph.plan.release, 2),
            "platform": graph.plan.target.platform,
            "triple": graph.plan.target.triple,
        }
        search_paths = holding(graph.rules.search_paths, graph.case)
        self.variables = {"": self._resolved("", search_paths)} | {
            name: self._resolved(name, self._rows(name)) for name in graph.packages
        }
        """By package: the rows of its activation. The search paths are under ""."""

    def files(self, name: str, libraries: Sequence[Library]) -> GeneratedFiles:
        graph, package = self._graph, self._graph.packages[name]

        def in_prefix(*paths: str) -> tuple[str, ...]:
            return tuple(dict.fromkeys(self._path(name, path) for path in paths))

        texts = (
            TextFile(path, self._filled(name, entry.text, back=activation.way_back(path)) + "\n")
            for entry in self._applying(name, package.writes)
            for path in in_prefix(*entry.paths)
        )
        links = (
            Symlink(self._path(name, link.path), self._path(name, link.to))
            for link in self._applying(name, package.links)
        )
        stubs = (
            StubLibrary(in_prefix(*stub.paths), stub.soname, stub.headers, functions, stub.returns)
            for stub in self._applying(name, package.stubs)
            for functions in [tuple((entry.match, entry.suffix) for entry in stub.functions)]
        )
        exports = [
            Exports(
                {key: self._filled(name, value) for key, value in entry.values.items()},
                self._filled(name, entry.only_if),
            )
            for entry in self._applying(name, package.exports)
        ]
        scripts = activation.for_conda(name, graph.plan.target.os, self.variables[name], exports)
        pkgconfig = _pkgconfig_files(graph, name, self._layout, libraries)
        return GeneratedFiles(tuple(texts), tuple(links), tuple(stubs), tuple(scripts), pkgconfig)

    def _applying(self, name: str, entries: Iterable[Rule]) -> list[Rule]:
        """An entry that several packages share, through a template, goes to the first of them."""
        packages = self._graph.packages
        return [
            entry
            for entry in holding(entries, self._graph.case)
            if not any(
                entry in packages[other].entries for other in takewhile(name.__ne__, packages)
            )
        ]

    def _rows(self, name: str) -> list[Variables]:
        """Several packages may set one variable, but only the first adds to its old value."""
        rows = holding(self._graph.packages[name].variables, self._graph.case)
        return [row for row in rows if not row.prepend or self._applying(name, [row])]

    def _resolved(self, name: str, rows: Iterable[Variables]) -> tuple[Variables, ...]:
        """A variable that names a place is not set if the layout lacks that place."""
        left = {"prefix": activation.PREFIX, "shell": activation.SHELL}
        resolved = (
            replace(
                row,
                when=ALWAYS,
                values={
                    key: self._filled(name, text, **left)
                    if "@" in text
                    else activation.PREFIX + self._marks[text]
                    for key, text in row.values.items()
                    if "@" in text or text in self._marks
                },
                if_exists=tuple(self._path(name, path, **left) for path in row.if_exists),
                unless_exists=tuple(self._path(name, path, **left) for path in row.unless_exists),
            )
            for row in rows
        )
        return tuple(row for row in resolved if row.values)

    def _path(self, name: str, text: str, **more: str) -> str:
        return self._filled(name, text, **more).lstrip("/")

    def _filled(self, name: str, text: str, **more: str) -> str:
        plan = self._graph.plan
        marks = self._marks | {"version": self._graph.versions.get(name, plan.release)} | more
        try:
            return MARK.sub(lambda match: marks[match[1]], text)
        except KeyError as error:
            problem = f"{name} has @{error.args[0]}@, which has no value there for {plan}"
            raise DataError(str(plan.recipe.folder / "rules.yaml"), problem) from error


def _pkgconfig_files(
    graph: PackageGraph, package: str, layout: Layout, libraries: Sequence[Library]
) -> dict[str, tuple[TextFile, ...]]:
    """pkg-config files by library. Wheels have none, and a vendor's point to system folders."""
    plan = graph.plan
    if plan.target.os != "linux" or "pkgconfig" not in graph.packages[package].kinds:
        return {}
    included, series = graph.with_included([package]), versions.leading(plan.release, 2)
    others = "".join(f" -I${{prefix}}/{at}" for at in graph.rules.other_headers_of(graph.case))
    files = {}
    for library in libraries:
        name, is_ours = library.name, graph.owners[library.component].get("pkgconfig") == package
        if (
            is_ours
            and library.kind == "shared"
            and library.package in included
            and library.place in layout
        ):
            headers = layout.get(f"{library.place}_header") or layout.get("header", ("include",))
            text = (
                "prefix=${pcfiledir}/../..\n"
                f"libdir=${{prefix}}/{layout[library.place][0]}\n"
                f"includedir=${{prefix}}/{headers[0]}\n\n"
                f"Name: {name}\n"
                f"Description: lib{name} from {plan.recipe.name}\n"
                f"Version: {graph.release_of(package)}\n"
                f"Libs: -L${{libdir}} -l{name}\n"
                f"Cflags: -I${{includedir}}{others}\n"
            )
            stems = [name, *(f"{alias}-{series}" for alias in (name, *library.pkgconfig))]
            files[name] = tuple(TextFile(f"lib/pkgconfig/{stem}.pc", text) for stem in stems)
    return files
