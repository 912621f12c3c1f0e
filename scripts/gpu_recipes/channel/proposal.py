"""A change that someone asks for, before any environment has been tried with it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from gpu_recipes.channel.contents import Contents
from gpu_recipes.channel.packages import Records
from gpu_recipes.channel.requests import Key

if TYPE_CHECKING:
    from gpu_recipes.channel.incoming import Incoming


class Supplier(Protocol):
    """Where new packages come from: a build, a merged folder, or conda-forge."""

    @property
    def records(self) -> Records:
        """What is known of its packages before anything is downloaded."""

    def supply(self, held: Contents, wanted: Collection[Path], incoming: "Incoming") -> None:
        """Add the `wanted` packages, which the channel does not list, to `incoming`."""


@dataclass(frozen=True)
class Proposal:
    contents: Contents
    suppliers: Sequence[Supplier] = ()
    winners: Sequence[Path] = ()
    """The packages that solvers must take over equal builds."""
    renewed: Collection[Key] = ()
    """The environments that are being built or merged. All harm to them is mended, old or new."""
    merged_with: Mapping[Key, Collection[Path]] = field(default_factory=dict)
    """Each merged environment's former channel's packages. Harm that they did not do is new."""
    barred: Collection[str] = ()
    """Specs of what is being removed, which no mend may bring back."""
    keep_files: bool = False
    """Whether what leaves the index stays on the disk."""
    kept: Mapping[Path, Path] = field(default_factory=dict)
    """What would have been removed, each with one package that needs it."""
    named: Collection[Path] = ()
    """The packages that the specs of a removal match."""
