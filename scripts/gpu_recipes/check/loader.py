"""Which copy of each library the loader picks. The loader itself is asked, and runs nothing."""

import os
import re
import site
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.check import linkage
from gpu_recipes.check.files import libraries_of
from gpu_recipes.check.subject import Subject, Verdict
from gpu_recipes.formats.binaries import identify
from gpu_recipes.recipes import catalog

_PLAIN_PROGRAM = Path("/bin/sh")
_SYSTEM = "the system"
_WHO = {
    "python": "the environment's Python",
    "linked": "programs linked against the prefix",
    "by_name": "other programs",
}


@dataclass(frozen=True)
class Resolution:
    name: str
    ours: str
    picks: dict[str, str | None]
    """The copy that each kind of program in `_WHO` gets. None if the loader finds no copy."""
    shadowed_by: dict[str, str]
    """For each pick that is not ours, how it gets there."""
    wheels: list[str]
    """pip's copies, which their importers load by path before anything asks by name."""


def picks(
    names: Sequence[str], program: Path = _PLAIN_PROGRAM, runpath: Sequence[Path] = ()
) -> dict[str, str]:
    """The file that the loader picks for each name.

    It searches for a preloaded name as `dlopen` does.
    """
    folders = filter(None, [os.environ.get("LD_LIBRARY_PATH"), *map(str, runpath)])
    environment = {
        **os.environ,
        "LD_TRACE_LOADED_OBJECTS": "1",
        "LD_PRELOAD": " ".join([os.environ.get("LD_PRELOAD", ""), *names]),
        "LD_LIBRARY_PATH": ":".join(folders),
    }
    result = subprocess.run(
        [program], env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    found: dict[str, str] = {}
    for name, path in re.findall(r"^\t(?:(\S+) => )?(.+) \(0x", os.fsdecode(result.stdout), re.M):
        if os.path.isfile(path):
            binary = None if name else identify(Path(path))
            found.setdefault(binary.soname if binary else name, os.path.abspath(path))
    return {name: found[name] for name in names if name in found}


def python_of(prefix: Path) -> Path | None:
    binary = identify(path) if (path := prefix / "bin/python").is_file() else None
    return path if binary and binary.dynamic else None


def libraries(subjects: Sequence[Subject]) -> list[Resolution]:
    prefix = subjects[0].prefix
    paths = (prefix / path for subject in subjects for path in libraries_of(subject).values())
    ours = {b.soname: p for p in paths if p.is_file() and (b := identify(p)) and b.soname}
    names = sorted(ours)
    runpath = [prefix / "lib", *sorted({path.parent for path in ours.values()})]
    answers = {"linked": picks(names, runpath=runpath), "by_name": picks(names)}
    if python := python_of(prefix):
        answers = {"python": picks(names, python), **answers}
    sites = [*prefix.glob("lib/python3*/site-packages"), Path(site.getusersitepackages())]
    wheels = {path.resolve() for folder in sites for path in folder.glob("nvidia/*/lib/lib*")}
    return [
        Resolution(
            name=name,
            ours=str(ours[name]),
            picks={who: found.get(name) for who, found in answers.items()},
            shadowed_by={
                who: _route(Path(found[name]))
                for who, found in answers.items()
                if name in found and not ours[name].samefile(found[name])
            },
            wheels=sorted(str(path) for path in wheels if path.name == name),
        )
        for name in names
    ]


def _route(path: Path) -> str:
    if str(path) in re.split("[ :]", os.environ.get("LD_PRELOAD", "")):
        return "LD_PRELOAD"
    folders = re.split("[:;]", value) if (value := os.environ.get("LD_LIBRARY_PATH")) else []
    on_path = any(Path(os.path.abspath(folder)) in path.parents[:3] for folder in folders)
    return "LD_LIBRARY_PATH" if on_path else _SYSTEM


def check(found: Sequence[Resolution], prefix: Path) -> Iterator[Verdict]:
    groups: dict[tuple[str, str, str, Path], list[str]] = defaultdict(list)
    for library in found:
        # From CUDA 12 on, NVVM has no link in lib, and its users open it by path.
        home = (
            prefix / "lib"
            if (prefix / "lib" / library.name).exists()
            else Path(library.ours).parent
        )
        for who, route in library.shadowed_by.items():
            groups[who, route, os.path.dirname(library.picks[who] or ""), home].append(library.name)
    for (who, route, folder, home), names in groups.items():
        summary = f"{_WHO[who]}: {route} gives {folder} for {', '.join(names)}"
        if route == _SYSTEM:
            remedy = f"To get ours by name, put {home} on LD_LIBRARY_PATH."
        else:
            remedy = f"Take {folder} off {route}, or put {home} before it."
        harmless = who == "by_name" or route == _SYSTEM
        yield Verdict("libraries", "note" if harmless else "fault", summary, remedy)
    if twice := [library.name for library in found if library.wheels]:
        yield Verdict(
            "libraries",
            "warning",
            f"pip's nvidia wheels, which PyTorch and JAX load first, also hold {', '.join(twice)}",
            "Uninstall those nvidia-* wheels, or keep them at the toolkit's release.",
        )
    clear = [each for each in found if each.picks["linked"] and "linked" not in each.shadowed_by]
    if clear:
        summary = f"{_WHO['linked']} get ours for {len(clear)} of {len(found)}"
        yield Verdict("libraries", "ok", summary)


def check_gpu_modules(subjects: Sequence[Subject]) -> Iterator[Verdict]:
    """Only the toolkit's libraries count here, since a missing driver has its own finding."""
    toolkit = {f"lib{name}" for name in catalog.toolkit().library_names}
    for subject in (each for each in subjects if each.is_compiled):
        needing = defaultdict(list)
        for path, binary in linkage.binaries(subject).items():
            for name in binary.needed:
                if (
                    name.partition(".")[0] in toolkit
                    and not (subject.prefix / "lib" / name).exists()
                ):
                    needing[name].append(Path(path).name.partition(".")[0])
        yield from (_verdict(subject, *each) for each in needing.items())


def _verdict(subject: Subject, name: str, modules: Sequence[str]) -> Verdict:
    stem, _, major = name.partition(".so.")
    who, hosts = f"{subject.config.package}'s {', '.join(modules)}", picks([name]).get(name)
    if rival := min((subject.prefix / "lib").glob(f"{stem}.so.*"), default=None):
        outcome = f"loads {hosts}" if hosts else "cannot load"
        summary = f"{who} {outcome}: it needs {name}, and the environment has {rival.name}"
        remedy = f"Build {subject.recipe.name} for this CUDA, or install cudatoolkit-core={major}."
        return Verdict("modules", "fault", summary, remedy)
    remedy = f"For GPU memory, install cudatoolkit-core={major}."
    if hosts:
        return Verdict("modules", "note", f"{who} loads {hosts}", remedy)
    return Verdict("modules", "warning", f"{who} cannot load: there is no {name}", remedy)
