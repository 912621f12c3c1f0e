"""`update --upgrade`: rewriting a recipe that an earlier release wrote. Only this reads one."""

import itertools
import os
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.maintain import update
from gpu_recipes.maintain.upgrade import compiled, vendor
from gpu_recipes.recipes import build_table, catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.util import disk
from gpu_recipes.util.errors import DataError, Error

COPIES = ".before-upgrade"
"""Beside the recipe and not in it, since conda-build copies a recipe's folder into each package."""


@dataclass(frozen=True)
class Upgrade:
    recipe: Recipe
    files: Mapping[str, str | None]
    """The new text of each file that changes, or None for one that goes."""


def prepare(recipe: Recipe) -> Upgrade:
    """Work out the new files on a scratch copy, so that a failure changes nothing."""
    edit = vendor.edits if isinstance(recipe, VendorRecipe) else compiled.edits
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, recipe.name)
        try:
            files = edit(recipe)
            shutil.copytree(recipe.folder, folder, copy_function=shutil.copyfile, ignore=_dangling)
            folder.chmod(0o700)
            _write(folder, files)
            files |= update.generated(catalog.at(recipe.name, folder), recipe.is_shipped)
        except DataError as error:
            said = str(error).replace(scratch, str(recipe.folder.parent))
            raise Error(f"{recipe.name} was not upgraded, and is unchanged: {said}") from error
    # This goes last, so that an upgrade which was interrupted is still asked for.
    files[build_table.OLD_TABLE] = None
    changed = {name: text for name, text in files.items() if _differs(recipe.folder / name, text)}
    if changed and not os.access(recipe.folder, os.W_OK):
        raise Error(f"{recipe.folder} cannot be written to; upgrade a copy of it")
    return Upgrade(recipe, changed)


def apply(upgrade: Upgrade) -> Path:
    """Returns the folder that has a copy of each file as it was."""
    folder, name = upgrade.recipe.folder, upgrade.recipe.name
    numbered = (f"{name}-{number}" for number in itertools.count(2))
    places = (folder.parent / COPIES / each for each in itertools.chain([name], numbered))
    (copy := next(place for place in places if not place.exists())).mkdir(parents=True)
    for file in (file for file in upgrade.files if (folder / file).exists()):
        (copy / file).parent.mkdir(exist_ok=True)
        shutil.copy2(folder / file, copy / file)
        disk.sync(copy / file)
    _write(folder, upgrade.files)
    return copy


def _dangling(folder: str, names: list[str]) -> list[str]:
    """Links that lead nowhere, such as an editor's lock."""
    return [name for name in names if not Path(folder, name).exists()]


def _write(folder: Path, files: Mapping[str, str | None]) -> None:
    for name, text in files.items():
        if text is None:
            (folder / name).unlink(missing_ok=True)
        else:
            disk.write(folder / name, text)


def _differs(path: Path, text: str | None) -> bool:
    return (path.read_bytes() if path.exists() else None) != (text and text.encode())
