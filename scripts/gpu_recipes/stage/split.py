"""From what `make install` wrote to one folder, with its config yaml, for each package."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from gpu_recipes.formats import elf
from gpu_recipes.formats.binaries import identify
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.runpath import set_runpaths
from gpu_recipes.stage.writer import base_config, write_config
from gpu_recipes.util import listing
from gpu_recipes.util.errors import Error


@dataclass(frozen=True)
class Build:
    work: Path
    prefix: Path
    """The prefix that it was configured for.

    Its files are below work/installed, as with DESTDIR.
    """
    options: tuple[str, ...]
    variants: Mapping[str, str]
    library_folders: tuple[Path, ...]

    @property
    def installed(self) -> Path:
        return self.work / "installed" / self.prefix.relative_to("/")


def split(plan: Plan, blobs: Sequence[Blob], build: Build, root: Path, machine: Machine) -> None:
    outputs, installed = plan.outputs, build.installed
    every = listing.files_below(installed)
    paths = sorted(path.relative_to(installed).as_posix() for path in every)
    paths = [path for path in paths if not _matches(path, outputs.drop)]
    found = find(plan, paths, build.work)
    require_promised(plan, found, build.variants)
    require_resolved(plan, installed, build.library_folders)

    for package, patterns in outputs.packages.items():
        own = [path for path in paths if _matches(path, patterns)]
        if not own:
            raise Error(f"the build installed no file of {package}")
        for path in own:
            (root / package / path).parent.mkdir(parents=True, exist_ok=True)
            os.replace(installed / path, root / package / path)
            paths.remove(path)
        record = replace(
            base_config(plan, package, blobs),
            options=tuple(_without_paths(option, build) for option in build.options),
            features=found,
        )
        # With no run path asked for, conda-build relocates the files and drops relative entries.
        if plan.runpath:
            files = (path for path in own if not (root / package / path).is_symlink())
            binaries = {path: each for path in files if (each := identify(root / package / path))}
            record = set_runpaths(root / package, record, binaries, machine, str(build.prefix))
        write_config(record, root / package)


def _matches(path: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def _without_paths(option: str, build: Build) -> str:
    return option.replace(str(build.prefix), "$PREFIX").replace(str(build.work), "$SRC_DIR")


Features = dict[str, tuple[str, ...]]


def find(plan: Plan, paths: Sequence[str], work: Path) -> Features:
    found = {}
    for name, search in plan.outputs.features.items():
        text = (work / search.file).read_text("utf-8") if search.file else "\n".join(paths)
        found[name] = tuple(sorted(set(search.find(text))))
    return found


def require_promised(plan: Plan, features: Features, variants: Mapping[str, str]) -> None:
    missing = [
        f"{name} ({kind})"
        for promise in plan.outputs.promises
        if promise.applies(plan.release, variants)
        for kind, names in promise.features.items()
        for name in names
        if name not in features[kind]
    ]
    if missing:
        raise Error(f"{plan.recipe.name} was built without: {', '.join(missing)}")


def require_resolved(plan: Plan, root: Path, folders: Sequence[Path]) -> None:
    """Find unresolved symbols as `ldd -r` would, but from the files, so that cross builds work."""
    outputs, symbols = plan.outputs, cache(elf.symbols)

    def with_libraries(path: Path, seen: set[Path]) -> set[Path]:
        if path not in seen and (binary := identify(path)):
            seen.add(path)
            for name in binary.needed:
                places = [folder / name for folder in (path.parent, root / "lib", *folders)]
                # A driver's stub has no link by its SONAME.
                stubs = (folder for folder in folders if folder.name == "stubs")
                places += [folder / f"{name.partition('.so')[0]}.so" for folder in stubs]
                if library := next((place for place in places if place.is_file()), None):
                    with_libraries(library.resolve(), seen)
        return seen

    loaded: set[Path] = set()
    for program in outputs.loaded_by:
        with_libraries(root / program, loaded)
    problems = []
    for module in sorted({p.resolve() for pattern in outputs.modules for p in root.glob(pattern)}):
        visible = with_libraries(module, set(loaded))
        if unresolved := symbols(module).undefined.difference(
            *(symbols(p).defined for p in visible)
        ):
            problems.append(f"\n  {module.name}: {', '.join(sorted(unresolved)[:8])}")
    if problems:
        raise Error(f"{plan.recipe.name} has modules with unresolved symbols:{''.join(problems)}")
