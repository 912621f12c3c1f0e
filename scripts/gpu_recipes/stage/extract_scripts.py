"""The scripts and the modulefile that put an extracted folder to use."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from gpu_recipes.recipes import activation
from gpu_recipes.recipes.outputs import TextFile
from gpu_recipes.recipes.package_rules import Variables
from gpu_recipes.recipes.release import VendorRelease


def script_path(release: VendorRelease) -> str:
    """The script for the system's usual shell. Those for its other shells are beside it."""
    folder = f"share/{release.first.recipe}"
    return (
        f"{folder}/activate.sh"
        if release.target.os == "linux"
        else f"Library/{folder}/activate.bat"
    )


def modulefile_path(release: VendorRelease) -> str:
    """Empty for Windows."""
    path = f"share/modulefiles/{release.first.recipe}/{release.version}"
    return path if release.target.os == "linux" else ""


def files(release: VendorRelease, paths: Collection[str]) -> Iterator[TextFile]:
    """`paths` are the extracted files, which settle each row's conditions."""
    rows = [*_of_packages(release, paths), *_search_paths(release, paths)]
    folder = script_path(release).rpartition("/")[0]
    yield from activation.for_folder(release.first.recipe, folder, release.target.os, rows)
    if path := modulefile_path(release):
        yield activation.modulefile(path, str(release), rows)


def _of_packages(release: VendorRelease, paths: Collection[str]) -> list[Variables]:
    """Without the rows that depend on a variable's old value, which a module could not undo."""
    values = {
        name: value
        for package in release.chosen
        for row in release.variables[package]
        if all(path in paths for path in row.if_exists)
        and not any(path in paths for path in row.unless_exists)
        and not (row.unless_set or row.prepend)
        for name, value in row.values.items()
    }
    return [Variables(values)] if values else []


def _search_paths(release: VendorRelease, paths: Collection[str]) -> Iterator[Variables]:
    folders = {f"{activation.PREFIX}/{path.rpartition('/')[0]}" for path in paths}
    added = set[tuple[str, str]]()
    for row in release.variables[""]:
        pairs = (pair for pair in row.values.items() if pair not in added)
        if values := {name: value for name, value in pairs if value in folders}:
            added.update(values.items())
            yield replace(row, values=values)
