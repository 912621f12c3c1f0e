"""Which packages our recipes make, and which others are NVIDIA's."""

from collections.abc import Mapping
from dataclasses import dataclass

from gpu_recipes.channel.packages import Record
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.util import versions

CUDA_VERSION = "cuda-version"
_RELEASE_FROM = (CUDA_VERSION, "cudatoolkit-version", "cudatoolkit", "cudatoolkit-core")


@dataclass(frozen=True)
class Stack:
    recipe_of: Mapping[str, Recipe]
    """The recipe of each package name, with each recipe after those that it needs."""
    licences: frozenset[str]
    """The vendors' own licences. They identify the vendors' packages that we do not make."""

    @classmethod
    def on(cls, platform: str) -> "Stack":
        every = catalog.with_needs([*map(catalog.find, catalog.names())])
        recipe_of = {name: recipe for recipe in every for name in recipe.names_on(platform)}
        terms = (each.settings.licence for each in every if isinstance(each, VendorRecipe))
        return cls(recipe_of, frozenset(each for each in terms if each.startswith("LicenseRef-")))

    def is_vendors(self, record: Record) -> bool:
        maker = self.recipe_of.get(record["name"])
        return isinstance(maker, VendorRecipe) or record.get("license") in self.licences

    def includes(self, record: Record) -> bool:
        """Whether it is a vendor's package, or one that we compile."""
        return record["name"] in self.recipe_of or self.is_vendors(record)

    def is_sign_of_cuda(self, name: str) -> bool:
        return name in ("__cuda", CUDA_VERSION) or isinstance(
            self.recipe_of.get(name), VendorRecipe
        )


def cuda_of(records: Mapping[str, Record]) -> str:
    """The minor release that a solution has, if it has any."""
    found = (records[name]["version"] for name in _RELEASE_FROM if name in records)
    return versions.leading(next(found, ""), 2)
