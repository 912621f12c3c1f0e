"""A plan: one release of one recipe, for one target, from one source."""

from dataclasses import dataclass

from gpu_recipes import versions
from gpu_recipes.catalog.pins import Pin, PinSet
from gpu_recipes.catalog.recipes import Recipe
from gpu_recipes.catalog.rules import Case, Part
from gpu_recipes.targets import Target

COMPAT = "compat"
"""The component, the run path and the layout entry of Jetson's newer user-space driver."""


@dataclass(frozen=True)
class Absence:
    name: str
    reason: str


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    pins: PinSet
    target: Target
    part: Part = Part.DEV
    """The last part to stage."""
    runpath: tuple[str, ...] = ()
    supplied: bool = False
    """The blobs are the user's own, so their names say nothing about what they hold."""
    left_out: tuple[Absence, ...] = ()
    glibc_override: str = ""

    @property
    def release(self) -> str:
        return self.pins.release

    @property
    def source(self) -> str:
        return self.pins.source

    @property
    def case(self) -> Case:
        return Case(self.release, self.target, self.source)

    def part_of(self, pin: Pin) -> Part | None:
        """The first part that needs this blob."""
        if self.supplied or self.recipe.compiled or self.source in ("runfile", "exe"):
            return Part.CORE
        component = self.recipe.rules.component_of(pin.name)
        if not component or (component.name == COMPAT and COMPAT not in self.runpath):
            return None
        return component.part

    def blobs(self, last: Part | None = None) -> list[Pin]:
        last = self.part if last is None else last
        return [
            p for p in self.pins.blobs if (part := self.part_of(p)) is not None and part <= last
        ]

    def glibc(self, last: Part) -> str:
        """The __glibc floor of the package that ends with this part."""
        if self.target.os != "linux" or self.recipe.compiled:
            return ""
        measured = [pin.glibc for pin in self.blobs(last) if pin.glibc]
        return (
            self.glibc_override
            or max(measured, key=versions.numbers, default="")
            or self.pins.glibc
            or self.recipe.rules.glibc_of(self.case)
        )

    def __str__(self) -> str:
        cuda = f" for CUDA {self.pins.cuda}" if self.pins.cuda else ""
        return f"{self.recipe.name} {self.release}{cuda}, {self.target}, from {self.source}"
