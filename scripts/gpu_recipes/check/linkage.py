"""Could the loader satisfy each binary? Read from the files, so it works for any target."""

import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from gpu_recipes.check.files import expected_files
from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.formats.binaries import Binary, identify
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import CompiledRecipe, VendorRecipe
from gpu_recipes.recipes.outputs import is_host_build
from gpu_recipes.recipes.runpaths import COMPAT
from gpu_recipes.util import documents, schema, versions
from gpu_recipes.util.versions import glibc_floor, name_in

Patterns = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class _Linking:
    folders: Patterns
    driver_stubs: Patterns
    providers: Patterns


def binaries(subject: Subject) -> dict[str, Binary]:
    paths = (file.path for file in expected_files(subject) if not file.target)
    present = (path for path in paths if (subject.prefix / path).is_file())
    return {path: binary for path in present if (binary := identify(subject.prefix / path))}


def check_linkage(subject: Subject, binaries: dict[str, Binary]) -> Iterator[Finding]:
    target = subject.config.target
    for path, binary in binaries.items():
        if not binary.is_for(target):
            yield subject.finding("processor", path, f"is for {binary.machine}, not {target}")
        elif _needs_libraries(subject, path):
            for problem in _unmet_needs(subject, path, binary):
                yield subject.finding("linkage", path, problem)


def _needs_libraries(subject: Subject, path: str) -> bool:
    """A stub is never loaded. What a stand-in keeps of its wheel is for pip to satisfy."""
    return "/stubs/" not in path and not subject.config.stands_in_for


def check_depends(subject: Subject) -> Iterator[Finding]:
    """Find libraries that load only because a package happens to be installed.

    That package should be among the dependencies, directly or through another.
    """
    reached = [subject.config.package]
    for name in reached:
        needs = subject.records[name].depends if name in subject.records else ()
        reached += {*map(name_in, needs)}.difference(reached)
    others = {p: n for n, r in subject.records.items() if n not in reached for p in r.paths}
    for path, binary in binaries(subject).items():
        for name in binary.needed if _needs_libraries(subject, path) else ():
            provider = _in_prefix(subject, path, binary, name)
            inside = provider and os.path.relpath(provider, subject.prefix).replace(os.sep, "/")
            if inside and inside in others and not from_host(subject, name):
                detail = f"needs {name} from {others[inside]}, which is not among its dependencies"
                yield subject.finding("linkage", path, detail)


def check_stubs(subject: Subject) -> Iterator[Finding]:
    """Find driver stubs on the loader's path, where they make every GPU vanish."""
    stubs = _linking().driver_stubs
    patterns = [f"{folder}/{name}" for folder in stubs["folders"] for name in stubs["names"]]
    for path in sorted(path for pattern in patterns for path in subject.prefix.glob(pattern)):
        relative = path.relative_to(subject.prefix).as_posix()
        yield subject.finding("stub", relative, "is on the loader path, where it hides the driver")


def from_host(subject: Subject, name: str) -> bool:
    """Whether this library is to come from the host, such as the driver's, not a dependency."""

    def is_in(packages: Iterable[str]) -> bool:
        return any(_matches(name, _linking().providers.get(package, ())) for package in packages)

    if is_in(package for package, r in subject.records.items() if is_host_build(r.build)):
        return True
    is_listed = _matches(name, subject.recipe.settings.host_libraries)
    return is_listed and not is_in(_dependencies(subject))


def from_a_vendor(subject: Subject, name: str) -> bool:
    """Whether this library is to come from a vendor's package, as cuBLAS does.

    That is any library that neither the host nor an ordinary conda package supplies.
    """
    ordinary = (_matches(name, patterns) for patterns in _linking().providers.values())
    return not (any(ordinary) or from_host(subject, name))


def _dependencies(subject: Subject) -> set[str]:
    return {*map(name_in, subject.depends)}


def _unmet_needs(subject: Subject, path: str, binary: Binary) -> Iterator[str]:
    floor = glibc_floor(subject.depends)
    if floor and versions.numbers(binary.glibc) > versions.numbers(floor):
        yield f"needs glibc {binary.glibc}, but the package promises __glibc {floor}"
    # cuda-compat is a part of the board's driver, and may need any other part of that.
    is_driver = posixpath.dirname(path).endswith(f"/{COMPAT}")
    for name in binary.needed:
        if provider := _in_prefix(subject, path, binary, name):
            defined = _versions_defined(provider)
            if lacking := [v for v in binary.versions_needed.get(name, ()) if v not in defined]:
                yield f"needs {', '.join(lacking)} from {name}, which the prefix's copy lacks"
        elif not (is_driver or from_host(subject, name) or _is_supplied_later(subject, name)):
            yield f"needs {name}, which neither the prefix, a dependency nor the driver supplies"


def _in_prefix(subject: Subject, path: str, binary: Binary, name: str) -> Path | None:
    home = posixpath.dirname(path)
    runpath = [entry.replace("$ORIGIN", home) for entry in binary.runpath if "$ORIGIN" in entry]
    folders = (home, *runpath, *_linking().folders[binary.os])
    return next((p for folder in folders if (p := subject.prefix / folder / name).is_file()), None)


def _is_supplied_later(subject: Subject, name: str) -> bool:
    """Whether a library that the prefix lacks will come from the system or from a dependency."""
    providers = {
        package for package, patterns in _linking().providers.items() if _matches(name, patterns)
    }
    if {"system", "__glibc"} & providers:
        return True
    if subject.record and subject.installed:
        return False
    # A library that an unpacked package lists comes from a package that it includes.
    if subject.record and _is_one_of(name, subject.config.cuda_libraries):
        return True
    providers |= _packages_that_bring(subject, name)
    return bool(providers & _dependencies(subject) if subject.record else providers)


def _packages_that_bring(subject: Subject, name: str) -> set[str]:
    """The packages, of this recipe or one that it needs, that hold this library in any release."""
    packages: set[str] = set()
    needed = catalog.with_needs([subject.recipe])
    for recipe in (r for r in needed if isinstance(r, VendorRecipe)):
        libraries = [library for library in recipe.library_names if _is_one_of(name, [library])]
        packages |= recipe.packages_with(libraries, subject.config.platform)
    # Nothing lists the libraries of a user's compiled recipe, so any of its packages may hold it.
    own = (r for r in needed if isinstance(r, CompiledRecipe) and not r.is_shipped)
    return packages.union(*(recipe.package_names for recipe in own))


def _is_one_of(file_name: str, libraries: Iterable[str]) -> bool:
    return _matches(file_name, tuple(p for n in libraries for p in (f"lib{n}.so*", f"{n}*.dll")))


def _versions_defined(path: Path) -> tuple[str, ...]:
    binary = identify(path)
    return binary.versions_defined if binary else ()


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name.lower(), pattern.lower()) for pattern in patterns)


@cache
def _linking() -> _Linking:
    path = Path(__file__).with_name("linking.yaml")
    return schema.decode(_Linking, documents.read(path), str(path))
