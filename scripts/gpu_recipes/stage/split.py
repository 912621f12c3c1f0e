"""Checking what a compiled recipe's `make install` wrote, and dividing it among its packages."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from gpu_recipes.formats import elf
from gpu_recipes.formats.binaries import identify
from gpu_recipes.formats.config_yaml import Absence
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.release import CompiledRelease
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.runpath import set_runpaths
from gpu_recipes.stage.writer import base_config, write_config
from gpu_recipes.util import listing
from gpu_recipes.util.errors import Error, first_few

log = logging.getLogger(__name__)

Features = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Build:
    work: Path
    prefix: Path
    """The prefix that it was configured for. It was installed with DESTDIR=work/installed."""
    options: tuple[str, ...]
    library_folders: tuple[Path, ...]

    @property
    def installed(self) -> Path:
        return self.work / "installed" / self.prefix.relative_to("/")


def split(
    release: CompiledRelease, blobs: Sequence[Blob], build: Build, root: Path, machine: Machine
) -> None:
    shared, installed = release.first, build.installed
    every = listing.files_below(installed)
    paths = sorted(path.relative_to(installed).as_posix() for path in every)
    paths = [path for path in paths if not _matches(path, shared.drop)]
    files_of = divided(paths, shared.split)
    features = find_features(release, paths, build.work)
    require_promised(release, features)
    require_resolved(release, installed, build.library_folders)

    for package, packaged in files_of.items():
        for path in packaged:
            (root / package / path).parent.mkdir(parents=True, exist_ok=True)
            os.replace(installed / path, root / package / path)
        record = replace(
            base_config(release.outputs[package], blobs),
            options=tuple(_without_paths(option, build) for option in build.options),
            features=features,
        )
        # With no run path asked for, conda-build relocates the files and drops relative entries.
        if shared.runpath:
            files = (path for path in packaged if not (root / package / path).is_symlink())
            binaries = {path: b for path in files if (b := identify(root / package / path))}
            record = set_runpaths(root / package, record, binaries, machine, str(build.prefix))
        write_config(record, root / package)
    for empty in (package for package in release.packages if package.is_aside):
        absent = Absence(empty.name, "this build is empty, so that the node's own files serve")
        write_config(replace(base_config(empty.output, ()), absent=(absent,)), root / empty.folder)


def divided(paths: Sequence[str], split: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Each package's files. A file goes to the first package that matches it."""
    if not paths:
        raise Error(
            'nothing was installed. build.sh must install with DESTDIR="$SRC_DIR/installed"'
        )
    left, files = [*paths], dict[str, list[str]]()
    for package, patterns in split.items():
        files[package] = [path for path in left if _matches(path, patterns)]
        left = [path for path in left if not _matches(path, patterns)]
        if patterns and not files[package]:
            is_taken = any(_matches(path, patterns) for path in paths)
            why = (
                "an earlier package takes them all; list it first"
                if is_taken
                else f"the build installed only {first_few(paths)}"
            )
            raise Error(f"{package} gets no file for {', '.join(patterns)}: {why}")
    if left:
        log.warning("warning: no package takes, and `drop` does not name: %s", first_few(left))
    return files


def _matches(path: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def _without_paths(option: str, build: Build) -> str:
    return option.replace(str(build.prefix), "$PREFIX").replace(str(build.work), "$SRC_DIR")


def find_features(release: CompiledRelease, paths: Sequence[str], work: Path) -> Features:
    """What the build turned out to have, by kind, such as UCX's modules and tools."""
    features = {}
    for name, search in release.first.features.items():
        text = (work / search.file).read_text("utf-8") if search.file else "\n".join(paths)
        features[name] = tuple(sorted(set(re.findall(search.pattern, text, re.M))))
    return features


def require_promised(release: CompiledRelease, features: Features) -> None:
    """Fail if a feature in the `promises` of outputs.yaml was not built."""
    missing = [
        f"{name} ({kind})"
        for kind, names in release.promised.items()
        for name in names
        if name not in features[kind]
    ]
    if missing:
        raise Error(f"{release.first.recipe} was built without: {', '.join(missing)}")


def require_resolved(release: CompiledRelease, root: Path, folders: Sequence[Path]) -> None:
    """Find unresolved symbols as `ldd -r` would, but from the files, so that cross builds work."""
    symbols = cache(elf.symbols)

    def with_libraries(path: Path, seen: set[Path]) -> set[Path]:
        if path not in seen and (binary := identify(path)):
            seen.add(path)
            for name in binary.needed:
                places = [folder / name for folder in (path.parent, root / "lib", *folders)]
                # A driver's stub is libcuda.so alone, with no libcuda.so.1 beside it.
                stubs = (folder for folder in folders if folder.name == "stubs")
                places += [folder / f"{name.partition('.so')[0]}.so" for folder in stubs]
                if library := next((place for place in places if place.is_file()), None):
                    with_libraries(library.resolve(), seen)
        return seen

    loaded: set[Path] = set()
    for program in release.loaded_by:
        with_libraries(root / program, loaded)
    problems = []
    for module in sorted({p.resolve() for pattern in release.modules for p in root.glob(pattern)}):
        visible = with_libraries(module, set(loaded))
        defined = (symbols(path).defined for path in visible)
        if unresolved := symbols(module).undefined.difference(*defined):
            problems.append(f"\n  {module.name}: {', '.join(sorted(unresolved)[:8])}")
    if problems:
        raise Error(
            f"{release.first.recipe} has modules with unresolved symbols:{''.join(problems)}"
        )
