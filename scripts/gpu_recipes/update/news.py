"""Comparing what an index says with what is pinned, and storing the result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gpu_recipes import disk, locations
from gpu_recipes.catalog import pins, recipes
from gpu_recipes.catalog.pins import PinSet
from gpu_recipes.catalog.recipes import Recipe
from gpu_recipes.errors import ChecksumError, UsageError
from gpu_recipes.pack import meta
from gpu_recipes.plan import table


@dataclass(frozen=True)
class News:
    pins: PinSet
    new: bool
    components: tuple[str, ...]
    """The blobs that differ from the earlier pins or, for a new release, from the one before."""


def compare(recipe: Recipe, found: Sequence[PinSet]) -> list[News]:
    """A release that has left the index stays pinned, since users may have its files."""
    _refuse_changed_hashes(recipe, found)
    pinned = {each.key: each for each in recipe.pins}
    changes = []
    for each in sorted(found, key=lambda each: each.key):
        earlier = pinned.get(each.key)
        if earlier == each:
            continue
        line = (each.source, each.cuda, each.target)
        before = [
            s for s in pinned.values() if (s.source, s.cuda, s.target) == line and s.key < each.key
        ]
        baseline = earlier or max(before, key=lambda s: s.key, default=None)
        changes.append(News(each, earlier is None, _differences(baseline, each)))
        pinned[each.key] = each
    return changes


def _differences(old: PinSet | None, new: PinSet) -> tuple[str, ...]:
    known = {pin.name for pin in old.blobs} if old else set()
    return tuple(re.sub(r"-py\d.*", "", pin.name) for pin in new.blobs if pin.name not in known)


def _refuse_changed_hashes(recipe: Recipe, found: Sequence[PinSet]) -> None:
    pinned = {
        (each.source, pin.name, str(pin.url)): pin for each in recipe.pins for pin in each.blobs
    }
    for each in found:
        for pin in each.blobs:
            old = pinned.get((each.source, pin.name, str(pin.url)), pin)
            for algorithm in ("sha256", "md5"):
                was, now = getattr(old, algorithm), getattr(pin, algorithm)
                if was and now and was != now:
                    raise ChecksumError(
                        pin.name,
                        f"the {each.source} index",
                        f"{algorithm} {was}, as pinned",
                        f"{algorithm} {now}",
                        "A published file has changed. No pins were written. Find out why "
                        "before you remove that pin and update again.",
                    )


def store(recipe: Recipe, changes: Sequence[News]) -> None:
    """Into the user's own pins folder if they have one, or else into the recipe's."""
    own, installed = locations.own_pins(), locations.repository().parent == locations.LIBRARY
    if recipe.is_shipped and installed and not own:
        raise UsageError(
            "this is an installed copy; set GPU_RECIPES_PINS to a folder for your pins"
        )
    folder = own / recipe.name if own else recipe.folder / "pins"
    for source in {change.pins.source for change in changes}:
        path = folder / f"{source}.yaml"
        every = pins.load(path) if path.exists() else []
        every += [change.pins for change in changes if change.pins.source == source]
        disk.write(path, pins.render(source, {each.key: each for each in every}.values()))
    if not (own and recipe.is_shipped):
        for name, text in generated(recipes.at(recipe.name, recipe.folder)).items():
            disk.write(recipe.folder / name, text)


def generated(recipe: Recipe) -> dict[str, str]:
    """What plain `conda build` reads, by file name."""
    files = {table.FILE: table.render(recipe)}
    if not recipe.names_itself:
        files |= meta.files(recipe, None if recipe.is_shipped else locations.repository())
    return files
