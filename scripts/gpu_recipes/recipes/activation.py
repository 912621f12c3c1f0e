"""Activation scripts for each shell, and a modulefile, all from one table of variables."""

import posixpath
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from gpu_recipes.recipes.outputs import TextFile
from gpu_recipes.recipes.package_rules import Exports, Variables
from gpu_recipes.util import documents, schema

PREFIX, SHELL = "@prefix@", "@shell@"
"""The placeholders that are left in a resolved row: the environment, and a script's extension."""
_SEPARATORS = {"linux": {"path": ":", "flags": " "}, "win": {"path": ";", "flags": " "}}
_OWN_FOLDER = "GPU_RECIPES_PREFIX"
_LOST = "error: {path} cannot find its folder. Source it there or through a link, with no subshell"
_MODULEFILE = """\
#%Module1.0
module-whatis "{title}"

# Normalizing a path below this file follows a link to the file too.
set file [file dirname [file normalize $ModulesCurrentModulefile/below]]
set prefix [file normalize [file dirname $file]/{back}]
# pushenv restores the old value on unloading. Environment Modules has it from 5.1 on.
set assign [lindex [concat [info commands pushenv] setenv] 0]

"""


@dataclass(frozen=True)
class _Shell:
    """An entry of shells.yaml, which explains the fields."""

    system: str
    read: str
    assign: str
    prepend: str
    save: str
    restore: str
    block: str
    exists: str
    absent: str
    unset: str
    locate: str
    fail: str


def for_conda(
    package: str, system: str, rows: Sequence[Variables], exports: Sequence[Exports]
) -> Iterator[TextFile]:
    """A package's scripts. Only sh gets the `exports`, whose text is in its language."""
    for extension, shell in _shells(system).items() if rows or exports else ():
        script = _Script(extension, shell, "CONDA_PREFIX", "GPU_RECIPES_SAVED")
        for row in rows:
            script.add(row)
        for entry in exports if extension == "sh" else ():
            script.add_exports(entry)
        # It is named to run after the scripts of the compilers, whose flags it adds to, and after
        # CuPy's, which has another idea of CUDA_PATH.
        yield from script.files(f"etc/conda/{{}}activate.d/zz-{package}.{extension}")


def for_folder(
    recipe: str, folder: str, system: str, rows: Sequence[Variables]
) -> Iterator[TextFile]:
    """Scripts in `folder` of an extraction. Each finds the prefix from its own path."""
    # The old values are kept apart from those that conda's activation keeps.
    saved = f"GPU_RECIPES_SAVED_{recipe.upper().replace('-', '_')}"
    for extension, shell in _shells(system).items():
        script, path = _Script(extension, shell, _OWN_FOLDER, saved), f"activate.{extension}"
        for row in rows:
            script.add(row)
        script.locate_prefix(f"{folder}/{path}")
        yield from script.files(f"{folder}/{{}}{path}")


def modulefile(path: str, title: str, rows: Sequence[Variables]) -> TextFile:
    """In Tcl, which both Lmod and Environment Modules read. The rows have no conditions."""
    lines = (
        f"{'prepend-path' if row.prepend else '$assign'} {name} {value.replace(PREFIX, '$prefix')}"
        for row in rows
        for name, value in row.values.items()
    )
    head = _MODULEFILE.format(title=title, back=way_back(path))
    return TextFile(path, head + "".join(f"{line}\n" for line in lines))


class _Script:
    """The lines that activate in one shell, and the lines that undo them."""

    def __init__(self, extension: str, shell: _Shell, prefix_variable: str, saved: str) -> None:
        self._extension, self._shell, self._saved = extension, shell, saved
        self._prefix_variable = prefix_variable
        self._prefix = _fill(shell.read, NAME=prefix_variable)
        self._blocks: list[str] = []
        self._names: dict[str, None] = {}

    def locate_prefix(self, path: str) -> None:
        """Start by finding the prefix from the script's `path`. If that fails, set nothing else."""
        shell, name, file = self._shell, self._prefix_variable, self._native(path)
        found, lost = (
            _fill(test, PREFIX=self._prefix, FILE=file) for test in (shell.exists, shell.absent)
        )
        self._names[name] = None
        self._blocks = [
            self._about(name, shell.save),
            _fill(shell.locate, NAME=name, FILE=path, BACK=self._native(way_back(path))),
            *(self._on_condition(found, block) for block in self._blocks),
            self._on_condition(lost, _fill(shell.fail, MESSAGE=_LOST.format(path=file))),
        ]

    def add(self, row: Variables) -> None:
        shell, statements = self._shell, []
        template = shell.prepend if row.prepend else shell.assign
        for name, value in row.values.items():
            text = self._set(name, template, self._native(value), row.prepend)
            is_unset = self._about(name, shell.unset)
            statements.append(self._on_condition(is_unset, text) if row.unless_set else text)
        block = "\n".join(statements)
        for test, paths in ((shell.absent, row.unless_exists), (shell.exists, row.if_exists)):
            for path in reversed(paths):
                condition = _fill(test, PREFIX=self._prefix, FILE=self._native(path))
                block = self._on_condition(condition, block)
        self._blocks.append(block)

    def add_exports(self, entry: Exports) -> None:
        assign = self._shell.assign
        block = "\n".join(self._set(name, assign, text) for name, text in entry.values.items())
        self._blocks.append(self._on_condition(entry.only_if, block) if entry.only_if else block)

    def files(self, path: str) -> Iterator[TextFile]:
        """`path` has a pair of braces, where the second file's name has "de"."""
        restoring = [self._about(name, self._shell.restore) for name in self._names]
        newline = "\r\n" if self._shell.system == "win" else "\n"
        for start, blocks in (("", self._blocks), ("de", restoring)) if self._names else ():
            text = "".join(f"{block}\n" for block in blocks)
            yield TextFile(path.format(start), text.replace("\n", newline))

    def _set(self, name: str, template: str, value: str, kind: str = "") -> str:
        self._names[name] = None
        separator = _SEPARATORS[self._shell.system].get(kind, "")
        both = f"{self._shell.save}\n{template}"
        return self._about(name, both, VALUE=value, SEPARATOR=separator)

    def _about(self, name: str, template: str, **words: str) -> str:
        return _fill(template, NAME=name, SAVED=f"{self._saved}_{name}", **words)

    def _on_condition(self, condition: str, body: str) -> str:
        template = self._shell.block
        bodies = [textwrap.indent(body, "    ")] if "\n" in template else body.splitlines()
        return "\n".join(_fill(template, CONDITION=condition, BODY=text) for text in bodies)

    def _native(self, text: str) -> str:
        text = text.replace("/", "\\") if self._shell.system == "win" else text
        return text.replace(PREFIX, self._prefix).replace(SHELL, self._extension)


def way_back(path: str) -> str:
    """The way from a file's folder to the prefix, such as ../.. for lib/pkgconfig/a.pc."""
    return posixpath.relpath("/", f"/{posixpath.dirname(path)}")


@lru_cache(maxsize=1024)
def _fill(template: str, **words: str) -> str:
    return re.sub(r"\b[A-Z]+\b", lambda match: words.get(match[0], match[0]), template)


@cache
def _shells(system: str) -> Mapping[str, _Shell]:
    path = Path(__file__).with_name("shells.yaml")
    every = schema.decode(dict[str, _Shell], documents.read(path), str(path))
    return {extension: shell for extension, shell in every.items() if shell.system == system}
