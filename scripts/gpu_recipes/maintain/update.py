"""Asking a recipe's indexes what they have, comparing that with the pins, and storing it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from gpu_recipes.maintain import apt, github, nvidia_indexes
from gpu_recipes.maintain.wheels import WheelIndex
from gpu_recipes.net.client import Client
from gpu_recipes.recipes import build_table, catalog, meta_yaml, pins
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util import disk, listing, locations, versions, workers
from gpu_recipes.util.errors import (
    ChecksumError,
    DownloadError,
    OldRecipeError,
    UnknownChoiceError,
    UsageError,
)

_READERS: dict[str, Callable[[Recipe, Client, str, str], Iterable[PinSet]]] = {
    "wheel": lambda recipe, client, _, version: WheelIndex(recipe, client).pin_sets(version),
    "redist": nvidia_indexes.from_manifests,
    "runfile": nvidia_indexes.from_md5sums,
    "exe": nvidia_indexes.from_md5sums,
    "deb": apt.from_apt,
    "upstream": github.from_releases,
    "debian": apt.from_apt,
}
_SEE_ALL = "--check without --version lists what they have"


@dataclass(frozen=True)
class IndexResults:
    pin_sets: list[PinSet]
    unreachable: dict[str, str]
    """Why each source could not be asked."""


@dataclass(frozen=True)
class Change:
    pins: PinSet
    new: bool
    components: tuple[str, ...]
    """The blobs that differ from the earlier pins or, for a new release, from the one before."""


def require_current(recipe: Recipe) -> None:
    """Refuse a recipe of an older format, since only --upgrade may change what a user wrote."""
    recipe.require_readable()
    if isinstance(recipe, CompiledRecipe) and build_table.has_old_table(recipe):
        raise OldRecipeError(recipe.folder, "its meta.yaml was written for an earlier release")


def sources_of(recipe: Recipe) -> list[str]:
    """The sources for which the recipe has an index."""
    return [source for source in _READERS if recipe.settings.indexes.has(source)]


def ask_indexes(
    recipe: Recipe, client: Client, sources: Sequence[str], version: str
) -> IndexResults:
    """Read the recipe's indexes, or only those of `sources`.

    An index that cannot be reached is passed over, unless it was named or no other answers.
    """
    if not (known := sources_of(recipe)):
        raise UsageError(f"{recipe.name}'s settings.yaml has no indexes; --offline asks none")
    if unknown := [source for source in sources if source not in known]:
        raise UnknownChoiceError(f"index of {recipe.name}", unknown[0], known)
    unreachable: dict[str, str] = {}

    def ask(source: str) -> list[PinSet]:
        try:
            return list(_READERS[source](recipe, client, source, version))
        except DownloadError as error:
            if sources:
                raise
            unreachable[source] = str(error)
            return []

    answers = workers.run_all(ask, sources or known, len(_READERS))
    if len(unreachable) == len(known):
        raise DownloadError(
            "\n  ".join([f"no index of {recipe.name} answers:", *unreachable.values()])
        )
    pin_sets = [s for answer in answers for s in answer if versions.matches(s.release, version)]
    if not pin_sets and version != versions.NEWEST:
        nearest = versions.nearest(version, (s.release for s in recipe.pins))
        raise UsageError(
            f"no index has {recipe.name} {version}; "
            + (f"the nearest that are pinned: {', '.join(nearest)}" if nearest else _SEE_ALL)
        )
    if not (pin_sets or recipe.pins or unreachable):
        how = ". Debian's source package must have the recipe's name" * ("debian" in known)
        raise UsageError(f"no index has a release of {recipe.name}{how}")
    return IndexResults(pin_sets, dict(sorted(unreachable.items())))


def compare(recipe: Recipe, pin_sets: Sequence[PinSet]) -> list[Change]:
    """The pin sets that are new or changed.

    A release that has left the index stays pinned, since users may have its files.
    """
    _refuse_changed_hashes(recipe, pin_sets)
    pinned = {s.key: s for s in recipe.pins}
    changes = []
    for new in sorted(pin_sets, key=lambda s: s.key):
        earlier = pinned.get(new.key)
        if earlier == new:
            continue
        line = (new.source, new.cuda, new.target)
        before = [
            s for s in pinned.values() if (s.source, s.cuda, s.target) == line and s.key < new.key
        ]
        baseline = earlier or max(before, key=lambda s: s.key, default=None)
        changes.append(Change(new, earlier is None, _differences(baseline, new)))
        pinned[new.key] = new
    return changes


def _differences(old: PinSet | None, new: PinSet) -> tuple[str, ...]:
    known = {pin.name for pin in old.blobs} if old else set()
    return tuple(re.sub(r"-py\d.*", "", pin.name) for pin in new.blobs if pin.name not in known)


def _refuse_changed_hashes(recipe: Recipe, pin_sets: Sequence[PinSet]) -> None:
    pinned = {(s.source, pin.name, str(pin.url)): pin for s in recipe.pins for pin in s.blobs}
    for new in pin_sets:
        for pin in new.blobs:
            old = pinned.get((new.source, pin.name, str(pin.url)), pin)
            for algorithm in ("sha256", "md5"):
                was, now = getattr(old, algorithm), getattr(pin, algorithm)
                if was and now and was != now:
                    raise ChecksumError(
                        pin.name,
                        f"the {new.source} index",
                        f"{algorithm} {was}, as pinned",
                        f"{algorithm} {now}",
                        "A published file has changed. No pins were written. Find out why "
                        "before you remove that pin and update again.",
                    )


def store(recipe: Recipe, changes: Sequence[Change]) -> None:
    """Write the pins into the user's own pins folder if they have one, or else the recipe's."""
    pins_folder = locations.user_pins()
    installed = locations.repository().parent == locations.LIBRARY
    if recipe.is_shipped and installed and not pins_folder:
        raise UsageError(
            "this is an installed copy; set GPU_RECIPES_PINS to a folder for your pins"
        )
    folder = pins_folder / recipe.name if pins_folder else recipe.folder / "pins"
    for source in {change.pins.source for change in changes}:
        path = folder / f"{source}.yaml"
        pin_sets = pins.load(path) if path.exists() else []
        pin_sets += [change.pins for change in changes if change.pins.source == source]
        disk.write(path, pins.render(source, {s.key: s for s in pin_sets}.values()))
    if not (pins_folder and recipe.is_shipped):
        write_generated(catalog.at(recipe.name, recipe.folder))


def write_generated(recipe: Recipe) -> None:
    files = generated(recipe, recipe.is_shipped)
    for name, text in files.items():
        disk.write(recipe.folder / name, text)
    tables = listing.entries(recipe.folder / build_table.FOLDER, "*.json")
    for path in (*tables, recipe.folder / build_table.OLD_TABLE):
        if path.relative_to(recipe.folder).as_posix() not in files:
            path.unlink(missing_ok=True)


def generated(recipe: Recipe, is_shipped: bool) -> dict[str, str]:
    """The generated files that plain `conda build` reads, by their paths in the recipe."""
    repository = None if is_shipped else locations.repository()
    targets = build_table.pinned_targets(recipe)
    return build_table.files(recipe) | meta_yaml.files(recipe, targets, repository)
