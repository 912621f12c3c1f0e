"""A plain list of conda specs. One that `conda list --export` wrote is a lock."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from gpu_recipes.channel import needs
from gpu_recipes.environment.kinds.declared import (
    HEAD,
    PREFIX,
    Choice,
    Declared,
    File,
    Kind,
    PipPart,
    Served,
)
from gpu_recipes.environment.kinds.environment_yml import is_export
from gpu_recipes.environment.kinds.explicit import require_platform
from gpu_recipes.environment.kinds.requirement import parsed
from gpu_recipes.util import documents
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.versions import name_in

_FROM_PIP = "=pypi_0"
"""How `conda list --export` ends the line of a package that pip installed."""


def entries(file: File) -> list[tuple[str, str]]:
    bare = ((where, re.sub(r"(^|\s+)#.*", "", line)) for where, line in file.lines)
    return [(where, line) for where, line in bare if line]


def is_spec(text: str) -> bool:
    spec = needs.parse(text.rpartition("::")[2])
    return bool(spec and re.fullmatch(r"[\w.+-]+", spec.name.normalized))


def _read(file: File, choice: Choice) -> list[Declared]:
    require_platform(file, choice.platform)
    for where, line in entries(file):
        if not is_spec(line):
            problem = f"{documents.brief(line)} is not a conda spec, such as pytorch=2.10"
            raise DataError(where, problem)
    lines = [line for _, line in entries(file)]
    specs = [line for line in lines if not line.endswith(_FROM_PIP)]
    installed = (line.split("=") for line in lines if line.endswith(_FROM_PIP))
    # pip takes a version that is not of its own kind only after ===.
    pins = (f"{n}=={v}" if parsed(f"{n}=={v}") else f"{n}==={v}" for n, v, *_ in installed)
    pip, is_lock = PipPart(requirements=(*pins,)), is_export(specs)
    return [Declared(specs, takes_condas_channels=True, pip=pip, is_lock=is_lock)]


def _is_rewritten(served: Served) -> bool:
    return bool(served.specs or served.declared.pip)


def _rewrite(file: File, environments: Sequence[Served]) -> dict[Path, str]:
    (served,) = environments
    kept = [spec for spec in served.declared.specs if name_in(spec) not in served.specs]
    text = HEAD + "".join(f"{spec}\n" for spec in (*kept, *served.specs.values()))
    return {file.beside(served.platform): text} if _is_rewritten(served) else {}


def _command(file: File, served: Served) -> str:
    path = file.beside(served.platform) if _is_rewritten(served) else file.path
    pins = [pin for pin in served.declared.pip.requirements if name_in(pin) not in served.stand_ins]
    pip = shlex.join([f"{PREFIX}/bin/python", "-m", "pip", "install", *pins])
    return served.conda_create(path) + f" && {pip}" * bool(pins)


KIND = Kind("a list of conda specs", _read, _rewrite, _command)
