"""The GPU stack: the packages that our recipes make, and the vendors' other packages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from gpu_recipes.channel.packages import Record
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe, VendorRecipe
from gpu_recipes.util import versions

CUDA_VERSION = "cuda-version"
OUR_RELEASE = ("cudatoolkit-version", "cudatoolkit", "cudatoolkit-core")
"""The packages whose version is the release of our toolkit. Each release has one of them."""


@dataclass(frozen=True, eq=False)
class Stack:
    recipe_of: Mapping[str, Recipe]
    """The recipe that makes each package name. A recipe comes after those that it needs."""
    licences: frozenset[str]
    """The vendors' own licences. They identify the vendors' packages that we do not make."""

    @classmethod
    def on(cls, platform: str) -> "Stack":
        recipes = catalog.with_needs([*map(catalog.find, catalog.names())])
        recipe_of = {name: recipe for recipe in recipes for name in recipe.names_on(platform)}
        licences = (r.settings.licence for r in recipes if isinstance(r, VendorRecipe))
        return cls(
            recipe_of, frozenset(name for name in licences if name.startswith("LicenseRef-"))
        )

    def is_vendors(self, record: Record) -> bool:
        maker = self.recipe_of.get(record["name"])
        return isinstance(maker, VendorRecipe) or record.get("license") in self.licences

    def includes(self, record: Record) -> bool:
        """Whether the package is a vendor's, or has the name of one that we compile."""
        return record["name"] in self.recipe_of or self.is_vendors(record)

    def transports_among(self, names: Iterable[str]) -> set[str]:
        """The recipes, such as ucx, that make some of these packages and carry jobs' traffic."""
        makers = filter(None, map(self.recipe_of.get, names))
        return {recipe.name for recipe in makers if recipe.settings.is_transport}

    def is_sign_of_cuda(self, name: str) -> bool:
        return name in ("__cuda", CUDA_VERSION) or isinstance(
            self.recipe_of.get(name), VendorRecipe
        )


def cuda_of(records: Mapping[str, Record]) -> str:
    """The CUDA release of a solution, such as 12.9. Empty if it has no CUDA."""
    present = (records[name]["version"] for name in (CUDA_VERSION, *OUR_RELEASE) if name in records)
    return versions.leading(next(present, ""), 2)


def specs_of(record: Record) -> tuple[str, ...]:
    """What a package depends on, and what it constrains."""
    return (*record.get("depends", ()), *record.get("constrains", ()))
