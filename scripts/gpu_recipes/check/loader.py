"""Which copy of each library the dynamic loader picks. It is asked directly, and runs nothing."""

import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.check import linkage
from gpu_recipes.check.files import libraries_of
from gpu_recipes.check.subject import Subject, Verdict
from gpu_recipes.check.two_copies import site_packages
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
    """For each pick that is not ours, what led the loader to it, such as LD_LIBRARY_PATH."""
    wheels: list[str]
    """The copies in pip's wheels. PyTorch loads those by path, before anything asks by name."""


def locate(
    names: Sequence[str], program: Path = _PLAIN_PROGRAM, runpath: Sequence[Path] = ()
) -> dict[str, str]:
    """The file that the loader picks for each name, when it starts this program.

    The names are preloaded, since the loader searches for a preloaded name as `dlopen` does.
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
    located: dict[str, str] = {}
    for name, path in re.findall(r"^\t(?:(\S+) => )?(.+) \(0x", os.fsdecode(result.stdout), re.M):
        if os.path.isfile(path):
            binary = None if name else identify(Path(path))
            located.setdefault(binary.soname if binary else name, os.path.abspath(path))
    return {name: located[name] for name in names if name in located}


def program_of(prefix: Path, name: str) -> Path | None:
    """The environment's program of that name, if the loader can be asked about it."""
    binary = identify(path) if (path := prefix / "bin" / name).is_file() else None
    return path if binary and binary.dynamic else None


def libraries(subjects: Sequence[Subject]) -> list[Resolution]:
    prefix = subjects[0].prefix
    paths = (prefix / path for subject in subjects for path in libraries_of(subject).values())
    ours = {b.soname: p for p in paths if p.is_file() and (b := identify(p)) and b.soname}
    names = sorted(ours)
    runpath = [prefix / "lib", *sorted({path.parent for path in ours.values()})]
    answers = {"linked": locate(names, runpath=runpath), "by_name": locate(names)}
    if python := program_of(prefix, "python"):
        answers = {"python": locate(names, python), **answers}
    in_wheels = (path for site in site_packages(prefix) for path in site.glob("nvidia/*/lib/lib*"))
    wheels = {path.resolve() for path in in_wheels if not path.is_symlink()}
    return [
        Resolution(
            name=name,
            ours=str(ours[name]),
            picks={who: located.get(name) for who, located in answers.items()},
            shadowed_by={
                who: route_to(Path(located[name]))
                for who, located in answers.items()
                if name in located and not ours[name].samefile(located[name])
            },
            wheels=sorted(str(path) for path in wheels if path.name == name),
        )
        for name in names
    ]


def route_to(path: Path) -> str:
    """What leads the loader to a library outside the prefix, such as LD_LIBRARY_PATH."""
    if str(path) in re.split("[ :]", os.environ.get("LD_PRELOAD", "")):
        return "LD_PRELOAD"
    folders = re.split("[:;]", value) if (value := os.environ.get("LD_LIBRARY_PATH")) else []
    on_path = any(Path(os.path.abspath(folder)) in path.parents[:3] for folder in folders)
    return "LD_LIBRARY_PATH" if on_path else _SYSTEM


def check(resolutions: Sequence[Resolution], prefix: Path) -> Iterator[Verdict]:
    groups: dict[tuple[str, str, str, Path], list[str]] = defaultdict(list)
    for library in resolutions:
        # From CUDA 12 on, NVVM has no link in lib, and its users open it by path.
        is_in_lib = (prefix / "lib" / library.name).exists()
        home = prefix / "lib" if is_in_lib else Path(library.ours).parent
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
    clear = [r for r in resolutions if r.picks["linked"] and "linked" not in r.shadowed_by]
    if clear:
        summary = f"{_WHO['linked']} get ours for {len(clear)} of {len(resolutions)}"
        yield Verdict("libraries", "ok", summary)


def check_gpu_modules(subjects: Sequence[Subject]) -> Iterator[Verdict]:
    """Can a compiled package's modules, such as UCX's CUDA transport, load the toolkit?

    Only the toolkit's libraries count here, since a missing driver has its own finding.
    """
    toolkit = {f"lib{name}" for name in catalog.toolkit().library_names}
    for subject in (s for s in subjects if s.is_compiled):
        needing, lib = defaultdict(list), subject.prefix / "lib"
        for path, binary in linkage.binaries(subject).items():
            for name in binary.needed:
                if name.partition(".")[0] in toolkit and not (lib / name).exists():
                    needing[name].append(Path(path).name.partition(".")[0])
        yield from (_module_verdict(subject, *item) for item in needing.items())


def _module_verdict(subject: Subject, name: str, modules: Sequence[str]) -> Verdict:
    stem, _, major = name.partition(".so.")
    who, from_host = f"{subject.config.package}'s {', '.join(modules)}", locate([name]).get(name)
    if installed := min((subject.prefix / "lib").glob(f"{stem}.so.*"), default=None):
        outcome = f"loads {from_host}" if from_host else "cannot load"
        summary = f"{who} {outcome}: it needs {name}, and the environment has {installed.name}"
        remedy = f"Build {subject.recipe.name} for this CUDA, or install cudatoolkit-core={major}."
        return Verdict("modules", "fault", summary, remedy)
    remedy = f"For GPU memory, install cudatoolkit-core={major}."
    if from_host:
        return Verdict("modules", "note", f"{who} loads {from_host}", remedy)
    return Verdict("modules", "warning", f"{who} cannot load: there is no {name}", remedy)
