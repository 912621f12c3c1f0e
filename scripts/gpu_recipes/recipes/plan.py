"""A plan: one release of one recipe, for one target, from one source. `resolve` takes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gpu_recipes.formats.config_yaml import Absence
from gpu_recipes.recipes import runpaths
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.conditions import Case
from gpu_recipes.recipes.outputs import Download
from gpu_recipes.recipes.pins import Pin, PinSet
from gpu_recipes.util.targets import Target

CATALOG = "catalog"
"""What vouches for a blob whose hash is pinned."""


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    pins: PinSet
    target: Target
    variants: Mapping[str, str] = field(default_factory=dict, compare=False)
    """A key that is missing here satisfies every `only_with`."""
    cuda: str = ""
    """The CUDA major that it is built for, if the recipe follows the toolkit."""
    supplied: bool = False
    """The blobs are the user's own, so their names say nothing about what they hold."""
    vouchers: Mapping[str, str] = field(default_factory=dict, compare=False)
    """By blob name: what its hash comes from, if not from the catalog."""
    unapplied: tuple[Absence, ...] = ()
    """Patches of the release that are not among the blobs."""
    prefer: tuple[str, ...] = ()
    """The members that the user chose with --prefer."""

    @property
    def release(self) -> str:
        return self.pins.release

    @property
    def source(self) -> str:
        return self.pins.source

    @property
    def case(self) -> Case:
        return Case(self.release, self.target, self.source, self.pins.cuda)

    @property
    def compat(self) -> str:
        """The user-space driver that the run path asks for, such as compat-orin, if any."""
        return next(filter(runpaths.is_compat, runpaths.entries_in(self.variants)), "")

    def voucher(self, pin: Pin) -> str:
        return self.vouchers.get(pin.name, CATALOG)

    def download(self, pin: Pin, readers: tuple[str, ...] = ()) -> Download:
        return Download(pin.name, pin.sha256 or pin.md5, str(pin.url), self.voucher(pin), readers)

    def __str__(self) -> str:
        cuda = f" for CUDA {self.pins.cuda}" if self.pins.cuda else ""
        return f"{self.recipe.name} {self.release}{cuda}, {self.target}, from {self.source}"
