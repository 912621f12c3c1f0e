"""The shipped recipes and the user's own, each with its pins and its rules or outputs."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from gpu_recipes.recipes import build_config, compiled_rules, pins, rules, settings
from gpu_recipes.util import documents, listing, locations, schema
from gpu_recipes.util.errors import DataError, UnknownChoiceError, UsageError

_TOOLKIT = "cudatoolkit"
"""The recipe whose major the `cuda` of a set of pins names."""


@dataclass(frozen=True)
class Recipe:
    name: str
    folder: Path

    def variant_key(self, suffix: str) -> str:
        return f"{self.name.replace('-', '_')}_{suffix}"

    @cached_property
    def settings(self) -> settings.Settings:
        return schema.load(settings.Settings, self.folder / "settings.yaml", settings.FORMAT)

    @property
    def names_itself(self) -> bool:
        """Whether its meta.yaml is wholly hand-written, build string and all."""
        raise NotImplementedError

    @property
    def follows_toolkit(self) -> bool:
        return any(each.cuda for each in self.pins)

    @property
    def is_shipped(self) -> bool:
        return self.folder.parent == locations.repository() / "recipes"

    @cached_property
    def shipped_pins(self) -> list[pins.PinSet]:
        return _load_folder(self.folder / "pins")

    @cached_property
    def pins(self) -> list[pins.PinSet]:
        """The pins in its folder, with the user's own added to them or in their place."""
        if (own := locations.own_pins()) and not own.is_dir():
            raise UsageError(f"GPU_RECIPES_PINS names {own}, which is not a folder")
        every = self.shipped_pins + (_load_folder(own / self.name) if own else [])
        return list({pin_set.key: pin_set for pin_set in every}.values())


class VendorRecipe(Recipe):
    """Selected from a vendor's binaries."""

    @cached_property
    def rules(self) -> rules.Rules:
        found = rules.load(path := self.folder / "rules.yaml")
        for name, package in found.packages.items() if found.format > 1 else ():
            for key, value in package.only_with.items():
                if value not in self.settings.variants.get(key, ()):
                    problem = f"{key}={value} is not among the variants in settings.yaml"
                    raise DataError(f"{path}, packages, {name}, only_with", problem)
        return found

    @property
    def names_itself(self) -> bool:
        return self.rules.format == 1


class CompiledRecipe(Recipe):
    """Built from source code."""

    @cached_property
    def outputs(self) -> compiled_rules.CompiledRules:
        return schema.load(
            compiled_rules.CompiledRules, self.folder / "outputs.yaml", compiled_rules.FORMAT
        )

    @cached_property
    def meta(self) -> str:
        path = self.folder / "meta.yaml"
        return documents.decode(documents.read_bytes(path), str(path))

    @property
    def names_itself(self) -> bool:
        return not self.outputs.build_string

    @property
    def follows_toolkit(self) -> bool:
        return self.names_itself or "{cuda}" in repr(self.outputs.build_string)


class AbsentRecipe(Recipe):
    """Stands in for the recipe of an installed package, where this machine does not have it."""

    @cached_property
    def settings(self) -> settings.Settings:
        """Any library that the prefix lacks may be one that the recipe leaves to the host."""
        return settings.Settings(settings.FORMAT, supplier="", licence="", host_libraries=("*",))

    @property
    def names_itself(self) -> bool:
        return True


def _load_folder(folder: Path) -> list[pins.PinSet]:
    files = [path for path in listing.entries(folder) if path.suffix.lower() in (".yaml", ".yml")]
    return [pin_set for path in files for pin_set in pins.load(path)]


def at(name: str, folder: Path) -> Recipe:
    return (VendorRecipe if (folder / "rules.yaml").exists() else CompiledRecipe)(name, folder)


def _folders() -> dict[str, Path]:
    """As with PATH, the first folder to have a name counts, and the shipped recipes come last."""
    found: dict[str, Path] = {}
    for parent in (*locations.own_recipes(), locations.repository() / "recipes"):
        if parent in locations.own_recipes() and not parent.is_dir():
            raise UsageError(f"GPU_RECIPES_PATH names {parent}, which is not a folder")
        if (parent / "settings.yaml").exists():
            raise UsageError(f"{parent} is a recipe; GPU_RECIPES_PATH takes the folder above it")
        for folder in listing.visible(parent):
            if any((folder / name).exists() for name in ("settings.yaml", "rules.yaml")):
                found.setdefault(folder.name, folder)
    return found


def names() -> list[str]:
    return sorted(_folders())


def shipped() -> list[Recipe]:
    settings = sorted(locations.repository().glob("recipes/*/settings.yaml"))
    return [at(path.parent.name, path.parent) for path in settings]


def find(name: str) -> Recipe:
    if not (folder := _folders().get(name)):
        raise UnknownChoiceError("recipe", name, names())
    if not re.fullmatch("[a-z][a-z0-9_-]*", name):
        raise DataError(str(folder), "a recipe's name is made of a-z, 0-9, _ and -")
    if not any((folder / each).exists() for each in ("rules.yaml", "outputs.yaml")):
        raise DataError(str(folder), "a recipe needs a rules.yaml, or an outputs.yaml if compiled")
    return at(name, folder)


def find_or_absent(name: str) -> Recipe:
    return find(name) if name in _folders() else AbsentRecipe(name, Path(os.devnull))


def with_needs(chosen: Sequence[Recipe]) -> list[Recipe]:
    """These recipes and all that they need, each after what it needs."""
    known, waiting = {each.name: each for each in chosen}, [each.name for each in chosen]
    graph: dict[str, tuple[str, ...]] = {}
    for name in waiting:
        if name not in graph:
            known[name] = known.get(name) or find(name)
            graph[name] = known[name].settings.needs
            waiting += graph[name]
    try:
        return [known[name] for name in TopologicalSorter(graph).static_order()]
    except CycleError as error:
        raise DataError(
            "needs", f"these recipes need each other: {', '.join(error.args[1][1:])}"
        ) from error


def toolkit() -> VendorRecipe:
    return VendorRecipe(_TOOLKIT, find(_TOOLKIT).folder)


def toolkit_key(suffix: str) -> str:
    return f"{_TOOLKIT}_{suffix}"


def default_variants(*chosen: Recipe, given: Mapping[str, str] | None = None) -> dict[str, str]:
    """Each variant's default, from conda_build_config.yaml or else from the recipe's settings."""
    found = {key: values[0] for each in chosen for key, values in each.settings.variants.items()}
    for each in (Recipe(*item) for item in _folders().items()):
        found |= {each.variant_key("version"): "newest", each.variant_key("source"): "auto"}
    return found | build_config.defaults(locations.repository() / build_config.FILE, given or {})
