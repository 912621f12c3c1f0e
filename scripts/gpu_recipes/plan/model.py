"""A plan: one release of one recipe, for one target, from one source."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from gpu_recipes.catalog.conditions import Case
from gpu_recipes.catalog.definitions import Definition, owner
from gpu_recipes.catalog.outputs import Outputs
from gpu_recipes.catalog.pins import ONE_COMPONENT_EACH, Pin, PinSet
from gpu_recipes.catalog.recipes import CompiledRecipe, Recipe, VendorRecipe
from gpu_recipes.catalog.rules import Library, Rules
from gpu_recipes.config import Absence
from gpu_recipes.runpaths import is_compat
from gpu_recipes.targets import Target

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

    @property
    def case(self) -> Case:
        return Case(self.release, self.target, self.source)

    @property
    def from_installer(self) -> bool:
        """One blob holds everything, and any others are its patches."""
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
    def outputs(self) -> Outputs:
        assert isinstance(self.recipe, CompiledRecipe)
        return self.recipe.outputs

    @cached_property
    def libraries(self) -> list[Library]:
        return self.rules.libraries_of(self.case)

    @cached_property
    def layout(self) -> dict[str, tuple[str, ...]]:
        return self.rules.layout_of(self.case)

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        """The packages that exist for this release, whether or not they are staged."""
        return self.rules.packages_of(self.case)

    @cached_property
    def staged(self) -> list[str]:
        asked = (
            name
            for name, each in self.definitions.items()
            if all(self.variants.get(key, value) == value for key, value in each.only_with.items())
        )
        return self.with_included(self.only or asked)

    def owner(self, component: str, kind: str) -> str:
        return owner(self.definitions, component, kind)

    def with_included(self, names: Iterable[str]) -> list[str]:
        """In the order of the rules, where a package comes after those that it includes."""
        found = set(names)
        for name in reversed(self.definitions):
            found.update(self.definitions[name].includes if name in found else ())
        return [name for name in self.definitions if name in found]

    def readers(self, blob_name: str) -> list[str]:
        """The packages that take files from a blob, each with those that include it."""
        if self.supplied or self.from_installer:
            return [*self.definitions]
        return self.readers_of(self.rules.component_of(blob_name))

    def readers_of(self, component: str) -> list[str]:
        if not component or (is_compat(component) and component != self.compat):
            return []
        found: list[str] = []
        for name, each in self.definitions.items():
            if each.covers(component) or any(other in found for other in each.includes):
                found.append(name)
        return found

    def blobs(self, package: str = "") -> list[Pin]:
        """Those of one package, or of all that are staged."""
        if isinstance(self.recipe, CompiledRecipe):
            return [*self.pins.blobs]
        wanted = {package} if package else set(self.staged)
        return [pin for pin in self.pins.blobs if not wanted.isdisjoint(self.readers(pin.name))]

    def voucher(self, pin: Pin) -> str:
        return self.vouchers.get(pin.name, CATALOG)

    def __str__(self) -> str:
        cuda = f" for CUDA {self.pins.cuda}" if self.pins.cuda else ""
        return f"{self.recipe.name} {self.release}{cuda}, {self.target}, from {self.source}"
