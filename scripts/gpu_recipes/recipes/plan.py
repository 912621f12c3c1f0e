"""A plan: one release of one recipe, for one target, from one source."""

import fnmatch
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from gpu_recipes.formats.config_yaml import Absence
from gpu_recipes.recipes.catalog import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.recipes.compiled_rules import CompiledRules
from gpu_recipes.recipes.conditions import Case, holding
from gpu_recipes.recipes.package_rules import KINDS, PackageRules, owner
from gpu_recipes.recipes.package_versions import package_versions
from gpu_recipes.recipes.pins import ONE_COMPONENT_EACH, Pin, PinSet
from gpu_recipes.recipes.rules import Library, Rules
from gpu_recipes.recipes.runpaths import is_compat
from gpu_recipes.util import versions
from gpu_recipes.util.targets import Target

CATALOG = "catalog"
"""What vouches for a blob whose hash is pinned."""


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    pins: PinSet
    target: Target
    variants: Mapping[str, str] = field(default_factory=dict, compare=False)
    cuda: str = ""
    """The major that it is built for, if the recipe follows the toolkit."""
    runpath: tuple[str, ...] = ()
    supplied: bool = False
    """The blobs are the user's own, so their names say nothing about what they hold."""
    vouchers: Mapping[str, str] = field(default_factory=dict, compare=False)
    """By blob name: what its hash comes from, if not from the catalog."""
    unapplied: tuple[Absence, ...] = ()
    """Patches of the release that are not among the blobs."""
    prefer: tuple[str, ...] = ()
    """Members that the user chose over their rivals."""
    only: tuple[str, ...] = ()
    """Stage these packages and what they include; empty for all that the variants ask for."""
    dev: bool = True
    """Whether to stage the kinds of file that only compiling needs."""

    @property
    def release(self) -> str:
        return self.pins.release

    @property
    def source(self) -> str:
        return self.pins.source

    @cached_property
    def case(self) -> Case:
        return Case(self.release, self.target, self.source, self.pins.cuda)

    @property
    def from_installer(self) -> bool:
        """Whether one blob holds everything, and any others are its patches."""
        return self.source in ("runfile", "exe")

    @property
    def has_mixed_blobs(self) -> bool:
        """Whether a blob may hold any component's files, so that all their rules apply to it."""
        return self.supplied or self.source not in ONE_COMPONENT_EACH

    @property
    def compat(self) -> str:
        """The user-space driver that the run path asks for, if any."""
        return next(filter(is_compat, self.runpath), "")

    @property
    def rules(self) -> Rules:
        assert isinstance(self.recipe, VendorRecipe)
        return self.recipe.rules

    @property
    def outputs(self) -> CompiledRules:
        assert isinstance(self.recipe, CompiledRecipe)
        return self.recipe.outputs

    @cached_property
    def libraries(self) -> list[Library]:
        return self.rules.libraries_of(self.case, self.definitions)

    @cached_property
    def layout(self) -> dict[str, tuple[str, ...]]:
        return self.rules.layout_of(self.case)

    @cached_property
    def possible(self) -> dict[str, PackageRules]:
        """The packages that these blobs can fill, if their versions are known."""
        names = [pin.name.lower() for pin in self.pins.blobs]
        return {
            name: each
            for name, each in self.rules.packages_of(self.case).items()
            if self.has_mixed_blobs or not each.needs_blob or fnmatch.filter(names, each.needs_blob)
        }

    @cached_property
    def versions(self) -> dict[str, str]:
        """Each package's version. It is empty if the catalog does not know the component's."""
        assert isinstance(self.recipe, VendorRecipe)
        return package_versions(self.recipe, self.possible, self.pins, self.target, self.supplied)

    @cached_property
    def definitions(self) -> dict[str, PackageRules]:
        """The packages that exist for this release, whether or not they are staged.

        Components depend on each other, so if one has no version, none is a package of its own.
        """
        known = all(self.versions.values())
        found = {
            name: each
            for name, each in self.possible.items()
            if name in self.versions and (known or not each.version_from)
        }
        return found | {
            name: replace(each, includes=(each.or_else,))
            for name, each in found.items()
            if each.or_else and found.keys().isdisjoint(each.includes)
        }

    def release_of(self, package: str) -> str:
        """The release in a package's config yaml.

        A component has the minor one, so patches share it.
        """
        shared = package in self.definitions and self.definitions[package].version_from
        return versions.leading(self.release, 2) if shared else self.release

    @cached_property
    def staged(self) -> list[str]:
        return self.with_included(self.only or filter(self.is_asked, self.definitions))

    def is_asked(self, package: str) -> bool:
        wanted = self.definitions[package].only_with
        return all(self.variants.get(key, value) == value for key, value in wanted.items())

    @property
    def main(self) -> str:
        """The package to install: as the rules say, named like the recipe, or else the first."""
        named = (*self.rules.main, self.recipe.name)
        return next(filter(self.staged.__contains__, named), self.staged[0])

    def owner(self, component: str, kind: str) -> str:
        return self._owners.get((component, kind), "")

    @cached_property
    def _owners(self) -> dict[tuple[str, str], str]:
        found: dict[tuple[str, str], str] = {}
        for component in ("", *self.rules.components):
            covering = {n: each for n, each in self.definitions.items() if each.covers(component)}
            found |= {(component, kind): owner(covering, component, kind) for kind in KINDS}
        return found

    def takes(self, package: str) -> dict[str, list[str]]:
        """By kind, the components whose files it takes."""
        found: dict[str, list[str]] = {}
        for (component, kind), name in self._owners.items():
            if name == package:
                found.setdefault(kind, []).append(component)
        return found

    @cached_property
    def owned(self) -> dict[str, list[str]]:
        """By component, the patterns for its headers, stubs and static libraries."""
        return {
            name: [pattern for rule in holding(each.owns, self.case) for pattern in rule.match]
            for name, each in self.rules.components.items()
            if each.owns
        }

    def holder(self, package: str, path: str) -> str:
        """The package itself, unless one that includes it takes the path over."""
        takers = (
            name
            for name, each in self.definitions.items()
            if package in each.includes and any(fnmatch.fnmatchcase(path, e) for e in each.paths)
        )
        return next(takers, package)

    def gathered(self, package: str) -> list[str]:
        """The packages whose files its config yaml lists beside its own."""
        own, every = self.definitions[package], self.definitions
        return [n for n in own.includes if own.gathers and n in every and not every[n].gathers]

    def with_included(self, names: Iterable[str]) -> list[str]:
        """These packages and those that they include, each after what it includes."""
        found = set(names)
        for name in reversed(self.definitions):
            found.update(self.definitions[name].includes if name in found else ())
        return [name for name in self.definitions if name in found]

    def with_family(self, package: str) -> list[str]:
        """The package, and those that it includes that are versioned by the same component."""
        own = self.definitions[package].version_from
        return [n for n in self.with_included([package]) if self.definitions[n].version_from == own]

    def readers(self, blob_name: str) -> list[str]:
        """The packages that take files from a blob, each with those that include it."""
        if self.supplied or self.from_installer:
            return self.holding_files
        return self.readers_of(self.rules.component_of(blob_name))

    @cached_property
    def holding_files(self) -> list[str]:
        return [name for name, each in self.definitions.items() if each.holds_files]

    def readers_of(self, component: str) -> list[str]:
        if not component or (is_compat(component) and component != self.compat):
            return []
        return self._readers[component]

    @cached_property
    def _readers(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {component: [] for component in self.rules.components}
        read: dict[str, set[str]] = {}
        for name, each in self.definitions.items():
            read[name] = {*filter(each.covers, found)}.union(
                *(entry.components for entry in holding(each.reads, self.case)),
                *(read.get(other, ()) for other in each.includes),
            )
            for component in read[name]:
                found[component].append(name)
        return found

    def blobs(self, package: str = "") -> list[Pin]:
        """The blobs of one package, or of all that are staged."""
        if isinstance(self.recipe, CompiledRecipe):
            return [*self.pins.blobs]
        wanted = {package} if package else set(self.staged)
        return [pin for pin, readers in self._read_by if not wanted.isdisjoint(readers)]

    @cached_property
    def _read_by(self) -> list[tuple[Pin, set[str]]]:
        return [(pin, {*self.readers(pin.name)}) for pin in self.pins.blobs]

    def voucher(self, pin: Pin) -> str:
        return self.vouchers.get(pin.name, CATALOG)

    def __str__(self) -> str:
        cuda = f" for CUDA {self.pins.cuda}" if self.pins.cuda else ""
        return f"{self.recipe.name} {self.release}{cuda}, {self.target}, from {self.source}"
