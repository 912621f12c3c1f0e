"""What the catalog says of a channel's packages: their recipes, and which must stay together."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from gpu_recipes.channel.packages import Record
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.recipes.pins import SOURCES, project_and_version
from gpu_recipes.recipes.rules import on_platform
from gpu_recipes.util.errors import Error
from gpu_recipes.util.targets import PROCESSORS


@dataclass(frozen=True)
class Membership:
    recipe: str
    family: tuple[str, ...] = ()
    """The same for the names that are published together, as `VendorRelease.family` has them."""
    is_main: bool = False
    """Whether a build may have it as the package to install."""
    is_release: bool = True
    """Whether it has the release's version, and not a component's."""


class Families:
    def of(self, record: Record) -> Membership | None:
        """None for another tool's package, and for one whose recipe is not on this machine."""
        is_ours = record["build"].partition("_")[0] in SOURCES
        return self.by_name.get(record["name"]) if is_ours else None

    @cached_property
    def by_name(self) -> dict[str, Membership]:
        members = dict[str, Membership]()
        for name in catalog.names():
            with suppress(Error):  # A faulty recipe must not stop the upkeep of a channel.
                for package, membership in _members(catalog.find(name)):
                    members |= {on_platform(package, p): membership for p in PROCESSORS}
        return members


def _members(recipe: Recipe) -> Iterator[tuple[str, Membership]]:
    if not isinstance(recipe, VendorRecipe):
        for name in recipe.package_names:
            yield name, Membership(recipe.name, is_main=name == recipe.main_name)
        return
    packages, mains = recipe.rules.packages, (*recipe.rules.main, recipe.main_name)
    is_one_family = not any(package.only_with for package in packages.values())
    wheels = (project_and_version(pin.name) for pins in recipe.pins for pin in pins.blobs)
    for project in {wheel[0] for wheel in wheels if wheel}:
        yield project, Membership(recipe.name, is_release=False)  # Its stand-in.
    for name, package in packages.items():
        family = (recipe.name,) if is_one_family else package.version_from
        yield name, Membership(recipe.name, family, name in mains, not package.version_from)
