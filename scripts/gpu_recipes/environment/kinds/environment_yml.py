"""conda's environment.yml. One that `conda env export` wrote, with its builds, is a lock."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.environment.kinds.declared import (
    HEAD,
    Choice,
    Declared,
    File,
    Kind,
    PipPart,
    Served,
)
from gpu_recipes.environment.kinds.requirements import Reader
from gpu_recipes.net.condarc import FORGE
from gpu_recipes.util import documents, schema, urls
from gpu_recipes.util.errors import DataError, first_few, printable
from gpu_recipes.util.versions import name_in

_EXACT = re.compile(r"(\S+::)?[\w.+-]+==?[\w.+!]+=[\w.+]+")
_NO_DEFAULTS = "nodefaults"
_SELECTORS = {
    "sel(linux)": ("linux",),
    "sel(osx)": ("osx",),
    "sel(unix)": ("linux", "osx"),
    "sel(win)": ("win",),
}


@dataclass(frozen=True)
class _Head:
    name: str = ""
    prefix: str = ""
    channels: tuple[str, ...] = ()
    OTHER_KEYS = ""


def _read(file: File, choice: Choice) -> list[Declared]:
    path, document = file.path, file.document
    if not isinstance(document["dependencies"], list):
        raise DataError(path, "is not an environment file: it has no list under `dependencies`")
    head, notes = schema.decode(_Head, document, str(path)), list[str]()
    specs, pip_lines = _entries(file, choice.platform)
    if not (specs or pip_lines is not None):
        raise DataError(path, "has no conda package under `dependencies`")
    if others := [key for key in document if key not in (*vars(head), "dependencies")]:
        notes.append(f"left out, since it names no package: {printable(', '.join(others))}")
    numbered = enumerate(pip_lines or (), 1)
    pip = Reader(path.parent).lines((f"{path}, pip {n}", line) for n, line in numbered)
    declared = Declared(
        [*specs, *["pip"] * (pip_lines is not None and "pip" not in map(name_in, specs))],
        [os.path.expandvars(name) for name in head.channels if name and name != _NO_DEFAULTS],
        takes_condas_channels=_NO_DEFAULTS not in head.channels,
        pip=pip + PipPart(variables=(*urls.variables_in(" ".join(head.channels)),)),
        notes=notes,
        is_named=bool(head.name) and not re.search(r"[/\\]", head.name),
        is_lock=is_export(specs),
    )
    return [declared]


def is_export(specs: Sequence[str]) -> bool:
    """Whether most of them name a build. People add a few lines to what conda exported."""
    return sum(bool(_EXACT.fullmatch(spec)) for spec in specs) > max(1, len(specs) / 2)


def _entries(file: File, platform: str) -> tuple[list[str], list[str] | None]:
    """The conda specs for the platform, and the lines under `pip:` if there is that key."""
    specs, pip_lines = list[str](), None
    for entry in filter(None, file.document["dependencies"]):
        if isinstance(entry, list):
            raise DataError(file.path, "`dependencies` holds a list where a spec belongs")
        if not isinstance(entry, dict):
            specs.append(str(entry).strip())
            continue
        for key, value in entry.items():
            if key.startswith("sel("):
                specs += _selected(key, value, platform, file.path)
            else:
                pip_lines = [*(pip_lines or ()), *_pip_lines(key, value, file.path)]
    return specs, pip_lines


def _pip_lines(key: str, value: object, path: Path) -> Iterator[str]:
    items = [i for i in (value if isinstance(value, list) else [value]) if i not in documents.NULLS]
    if key != "pip":
        named = first_few([documents.brief(item).strip("'") for item in items]) or "nothing"
        problem = f"`{printable(key)}: {named}` is no spec, and only `pip:` takes a list"
        raise DataError(path, problem)
    for item in items:
        if not isinstance(item, str):
            raise DataError(path, f"`pip:` holds {documents.brief(item)}; put that line in quotes")
        yield item.strip()


def _selected(selector: str, spec: object, platform: str, path: Path) -> list[str]:
    """mamba's `sel(linux): NAME`: the spec, if the selector holds for the platform."""
    if selector not in _SELECTORS:
        known = ", ".join(_SELECTORS)
        raise DataError(path, f"`{printable(selector)}` is no selector; mamba's are {known}")
    if not (spec and isinstance(spec, str)):
        raise DataError(path, f"`{selector}:` takes one spec; repeat it for each further one")
    return [spec.strip()] if platform.partition("-")[0] in _SELECTORS[selector] else []


def _rewrite(file: File, environments: Sequence[Served]) -> dict[Path, str]:
    (served,) = environments
    if not served.specs:
        return {}
    own, pip_lines = served.declared.specs, _entries(file, served.platform)[1]
    specs = {name_in(spec): spec for spec in own if name_in(spec) in served.specs}
    kept = [served.specs.get(name_in(spec), spec) for spec in own]
    added = [spec for name, spec in served.specs.items() if name not in specs]
    lines = [*dict.fromkeys([*(pip_lines or ()), *served.pins])]
    channels = [*schema.decode(_Head, file.document, str(file.path)).channels]
    if not served.lists_channels:
        has_forge = any(FORGE in name for name in channels)
        forge = [word for word in served.other_channels if FORGE in word and not has_forge]
        channels = [served.channel.as_uri(), *filter(None, channels), *forge]
    # An export has the place of the environment that it came from, as its prefix or its name.
    dropped = ["prefix", *["name"] * (not served.declared.is_named)]
    document = {
        k: v for k, v in file.document.items() if not (k in dropped or v in documents.NULLS)
    }
    document["channels"] = channels
    document["dependencies"] = [*kept, *added, *[{"pip": lines}] * bool(pip_lines)]
    return {_path(file, served): HEAD + documents.dump(document)}


def _path(file: File, served: Served) -> Path:
    return file.beside(served.platform, f"{file.path.stem}.yml")


def _command(file: File, served: Served) -> str:
    """`conda env create` takes no -c, so it serves only for a file that lists the channels."""
    if not (served.specs or served.lists_channels):
        return served.conda_create(file.path)
    path = _path(file, served) if served.specs else file.path
    return shlex.join(["conda", "env", "create", "-f", str(path), *served.place])


KIND = Kind("environment.yml", _read, _rewrite, _command)
