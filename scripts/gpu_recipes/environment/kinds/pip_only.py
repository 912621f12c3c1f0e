"""The conda part that we give a file which is all for pip: a Python, and the stand-ins."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from gpu_recipes.environment.kinds.declared import HEAD, PREFIX, Declared, File, PipPart, Served
from gpu_recipes.net.condarc import FORGE
from gpu_recipes.util import documents
from gpu_recipes.util.errors import DataError

_CONSTRAINTS = "constraints.txt"


def declared_for(file: File, pip: PipPart, python: str, notes: Sequence[str] = ()) -> Declared:
    """Its Python is the given one, or that of .python-version, or else the nearest to this one."""
    if not pip:
        raise DataError(file.path, "names no package")
    if not python and (pinned := file.path.with_name(".python-version")).is_file():
        text = documents.read_text(pinned)
        python = next(iter(re.findall(r"^[^#\n]*?(3\.\d+)", text, re.M)), "")
    if not python:
        allowed, running = SpecifierSet(",".join(pip.requires_python)), sys.version_info.minor
        nearest = sorted(range(2 * running), key=lambda minor: abs(minor - running))
        # A series counts if one of its releases does, as 3.12 for >=3.12.4.
        fitting = (m for m in nearest if any(f"3.{m}.{patch}" in allowed for patch in range(40)))
        if (minor := next(fitting, None)) is None:
            raise DataError(file.path, f"no Python meets its requires-python, {allowed}")
        python = f"3.{minor}"
        notes = [
            *notes,
            f"the file names no Python, so {python} is taken; --python chooses another",
        ]
    return Declared([f"python={python}", "pip"], [FORGE], pip=pip, notes=notes, is_pips=True)


def specifiers(file: File, requires_python: str) -> str:
    try:
        return str(SpecifierSet(requires_python))
    except InvalidSpecifier as error:
        raise DataError(f"{file.path}, requires-python", str(error)) from error


def _constraints_path(file: File, served: Served) -> Path:
    return file.beside(served.platform, f"{file.path.stem}-{_CONSTRAINTS}")


def constraints_file(file: File, served: Sequence[Served]) -> dict[Path, str]:
    return {
        _constraints_path(file, one): HEAD + "".join(f"{pin}\n" for pin in one.pins)
        for one in served
        if one.pins
    }


def conda_then_pip(file: File, served: Served, *what: str) -> str:
    create = ["conda", "create", "-p", PREFIX, "--file", str(served.lock)]
    pip = [f"{PREFIX}/bin/python", "-m", "pip", "install"]
    install = ["uv", "pip", "install", "--python", PREFIX] if served.declared.pip.is_uvs else pip
    pins = ["-c", str(_constraints_path(file, served))] if served.pins else []
    return f"{shlex.join(create)} && {shlex.join([*install, *what, *pins])}"
