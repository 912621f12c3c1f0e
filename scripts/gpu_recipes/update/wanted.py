"""Which of an index's releases `update` looks at."""

from dataclasses import dataclass

from gpu_recipes import versions
from gpu_recipes.catalog.pins import PinSet
from gpu_recipes.catalog.recipes import Recipe


@dataclass(frozen=True)
class Wanted:
    """Those that `--version` names or, without it, the pinned ones and all that are newer."""

    pinned: list[PinSet]
    version: str

    @classmethod
    def of(cls, recipe: Recipe, source: str, version: str) -> "Wanted":
        return cls([s for s in recipe.pins if s.source == source and not s.alternative], version)

    def __contains__(self, label: str) -> bool:
        """A label may be shorter than its release, as cuDNN's 9.14.0 is for 9.14.0.64."""
        if self.version != versions.NEWEST:
            return versions.matches(label, self.version) or versions.matches(self.version, label)
        releases = [each.release for each in self.pinned]
        return any(versions.matches(release, label) for release in releases) or all(
            versions.numbers(label) > versions.numbers(release) for release in releases
        )
