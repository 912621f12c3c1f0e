"""Libraries that have one of the catalog's names, but that no config yaml lists.

A check against a signature or a vendor's download starts from the config yamls. Without this one,
deleting a package's records would hide a change to its library.
"""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.check.verify import Report
from gpu_recipes.formats.binaries import SHARED_LIBRARY
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.util.errors import printable


def check(subjects: Sequence[Subject], report: Report, others: Collection[str]) -> None:
    """Add a finding for each such library that no package owns, and a note of the others' owners.

    `others` are further paths to check in the same way.
    """
    first, owners = subjects[0], set[str]()
    listed = {file.path for s in subjects if not s.is_compiled for file in s.files}
    for path in sorted({*_libraries(subjects), *others} - listed):
        named = {n for n, r in first.records.items() if path in r.files and n not in first.beside}
        owners |= named
        if not named:
            detail = "it has the name of one of our files, and no package records it"
            report.findings.append(Finding("", "unlisted", printable(path), detail))
    if names := ", ".join(map(printable, sorted(owners))):
        report.notes.append(f"not checked (not ours, but with files named as ours): {names}")


def _libraries(subjects: Sequence[Subject]) -> Iterator[str]:
    prefix, every = subjects[0].prefix, {*catalog.shipped(), *(s.recipe for s in subjects)}
    recipes = [recipe for recipe in every if isinstance(recipe, VendorRecipe)]
    names = {name.lower() for recipe in recipes for name in recipe.library_names}
    patterns = {pattern for recipe in recipes for pattern in recipe.library_folders}
    for folder in sorted({folder for pattern in patterns for folder in prefix.glob(pattern)}):
        for path in sorted(folder.iterdir()) if _is_real_folder(folder, prefix) else ():
            matches = (pattern.fullmatch(path.name) for pattern in SHARED_LIBRARY.values())
            if any(match and match["name"].lower() in names for match in matches):
                yield path.relative_to(prefix).as_posix()


def _is_real_folder(folder: Path, prefix: Path) -> bool:
    """A link to another folder of the prefix would show each of its files under a second name."""
    real, root = folder.resolve(), prefix.resolve()
    is_alias = real.is_relative_to(root) and real != root / folder.relative_to(prefix)
    return folder.is_dir() and not is_alias
