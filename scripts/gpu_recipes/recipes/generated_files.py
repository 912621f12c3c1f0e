"""What we write into a vendor package: texts, links, activation scripts and pkg-config."""

import posixpath
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from gpu_recipes.recipes.conditions import Rule, holding
from gpu_recipes.recipes.outputs import GeneratedFiles, Library, Symlink, TextFile
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.package_rules import MARK, TOOLKIT, Exports
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError

Layout = Mapping[str, tuple[str, ...]]

# For each shell: the lines that set a variable, and the lines that put its old value back. SAVED
# starts with "=" if the variable was set, so that an empty value differs from none. A script that
# runs twice keeps the first old value.
_SCRIPTS = {
    "sh": (
        ': "${SAVED:=${NAME+=}${NAME--}}"\nexport SAVED NAME="VALUE"\n',
        'case "${SAVED-}" in\n    "="*) export NAME="${SAVED#=}" ;;\n    -) unset NAME ;;\nesac\n'
        "unset SAVED\n",
    ),
    "bat": (
        '@if not defined SAVED set "SAVED=-%NAME%"\r\n@set "NAME=VALUE"\r\n',
        '@if defined SAVED set "NAME=%SAVED:~1%"\r\n@set "SAVED="\r\n',
    ),
    "ps1": (
        'if (-not $Env:SAVED) { $Env:SAVED = "-$Env:NAME" }\r\n$Env:NAME = "VALUE"\r\n',
        "if ($Env:SAVED) { $Env:NAME = $Env:SAVED.Substring(1) }\r\n$Env:SAVED = $null\r\n",
    ),
}
_PREFIX = {
    "linux": {"sh": "$CONDA_PREFIX"},
    "win": {"bat": "%CONDA_PREFIX%", "ps1": "$Env:CONDA_PREFIX"},
}


def generated_files(
    graph: PackageGraph, name: str, layout: Layout, libraries: Sequence[Library]
) -> GeneratedFiles:
    """An entry that several packages share, through a template, goes to the first of them."""
    plan, package = graph.plan, graph.packages[name]
    pkgconfig = _pkgconfig_files(graph, name, layout, libraries)
    if not (package.entries or package.variables):
        return GeneratedFiles(pkgconfig=pkgconfig)
    earlier = takewhile(lambda other: other != name, graph.packages)
    taken = [entry for other in earlier for entry in graph.packages[other].entries]
    folders = _folders(layout)
    marks = folders | {"version": graph.versions[name], "series": versions.leading(plan.release, 2)}

    def applying(entries: Iterable[Rule]) -> list[Rule]:
        return [entry for entry in holding(entries, graph.case) if entry not in taken]

    def filled(text: str, **more: str) -> str:
        try:
            return MARK.sub(lambda match: (marks | more)[match[1]], text)
        except KeyError as error:
            problem = f"{name} has @{error.args[0]}@, which has no value there for {plan}"
            raise DataError(str(plan.recipe.folder / "rules.yaml"), problem) from error

    def in_prefix(path: str) -> str:
        return filled(path).lstrip("/")

    texts = (
        TextFile(path, filled(entry.text, back="/".join([".."] * path.count("/")) or ".") + "\n")
        for entry in applying(package.writes)
        for path in dict.fromkeys(map(in_prefix, entry.paths))
    )
    links = (Symlink(in_prefix(link.path), in_prefix(link.to)) for link in applying(package.links))
    exports = [
        Exports({key: filled(value) for key, value in entry.values.items()}, filled(entry.only_if))
        for entry in applying(package.exports)
    ]
    # A variable whose place the layout lacks is not set.
    variables = {key: folders[at] for key, at in package.variables.items() if at in folders}
    activation = _activation_scripts(name, plan.target.os, variables, exports)
    return GeneratedFiles(tuple(texts), tuple(links), tuple(activation), pkgconfig)


def _folders(layout: Layout) -> dict[str, str]:
    """Each place's folder as it follows the prefix: "/lib", or "" for the prefix itself."""
    folders = {place: f"/{listed[0]}" for place, listed in layout.items()}
    return {TOOLKIT: posixpath.dirname(folders.get("header", "")).rstrip("/"), **folders}


def _activation_scripts(
    package: str, system: str, folders: Mapping[str, str], exports: Sequence[Exports]
) -> Iterator[TextFile]:
    for shell, prefix in _PREFIX[system].items():
        slash, own_exports = ("/", exports) if shell == "sh" else ("\\", ())
        plain = Exports({name: prefix + at.replace("/", slash) for name, at in folders.items()})
        groups, (setting, restoring) = (plain, *own_exports), _SCRIPTS[shell]
        if not (names := {name: "" for group in groups for name in group.values}):
            continue
        # Exports build on what the compilers' scripts set, so their script is named to run last.
        file = f"{'zz-' * bool(own_exports)}{package}.{shell}"
        text = "".join(_guarded(group.only_if, _lines(setting, group.values)) for group in groups)
        yield TextFile(f"etc/conda/activate.d/{file}", text)
        yield TextFile(f"etc/conda/deactivate.d/{file}", _lines(restoring, names))


def _guarded(condition: str, lines: str) -> str:
    return f"if {condition}; then\n{textwrap.indent(lines, '    ')}fi\n" if condition else lines


def _lines(template: str, values: Mapping[str, str]) -> str:
    def for_variable(name: str, value: str) -> str:
        words = {"SAVED": f"GPU_RECIPES_SAVED_{name}", "NAME": name, "VALUE": value}
        return re.sub("|".join(words), lambda match: words[match[0]], template)

    return "".join(for_variable(name, value) for name, value in values.items())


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
