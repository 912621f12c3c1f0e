"""Which of an index's releases `update` looks at."""

from dataclasses import dataclass

from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util import versions


@dataclass(frozen=True)
class ReleaseRange:
    """The releases that `--version` names or, without it, all from the oldest pinned one on."""

    pinned: list[PinSet]
    version: str

    @classmethod
    def of(cls, recipe: Recipe, source: str, version: str) -> "ReleaseRange":
        return cls([s for s in recipe.pins if s.source == source and not s.alternative], version)

    def __contains__(self, label: str) -> bool:
        """Whether an index's label is in range. It may be short, as 9.14.0 is for 9.14.0.64."""
        if self.version != versions.NEWEST:
            return versions.matches(label, self.version) or versions.matches(self.version, label)
        numbers = versions.numbers(label)
        return not self.pinned or any(
            numbers >= versions.numbers(pins.release)[: len(numbers)] for pins in self.pinned
        )
