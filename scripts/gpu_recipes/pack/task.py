"""What a packer is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.formats.conda_writer import Compression
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import Inputs
from gpu_recipes.recipes.outputs import Package, VendorOutput
from gpu_recipes.util.urls import Url


@dataclass(frozen=True)
class Options:
    channel: Path
    compression: Compression
    test: bool
    verbose: bool = False
    packer: str = ""
    """Empty for the usual one: direct for a vendor recipe, and conda-build for a compiled one."""


@dataclass(frozen=True, eq=False)
class Job:
    """The packages that one recipe is to make."""

    inputs: Inputs
    packages: Sequence[Package]
    fetcher: Fetcher
    is_direct: bool

    def label(self, package: Package) -> str:
        """Its name in the display. A compiled one's file name changes with what it is linked to."""
        if isinstance(package.output, VendorOutput):
            return package.file_name
        return f"{package.name} {package.version}{', the empty build' * package.is_aside}"


@dataclass(frozen=True)
class Task:
    """What conda-build or a test needs beside that, once it is the recipe's turn."""

    inputs: Inputs
    packages: Sequence[Package]
    """The packages that the channel lacks."""
    options: Options
    fetcher: Fetcher
    work: Path
    waiting: Sequence[Url] = ()
    """A channel of the same change's earlier packages, if there are any."""

    @property
    def packed(self) -> Path:
        """A channel of the new files, until they are published."""
        return self.work / "final"

    @property
    def own_channels(self) -> list[Url]:
        """The waiting packages, and then the channel if it exists."""
        channel = self.options.channel
        return [*self.waiting, *([Url.of(channel)] if channels.is_channel(channel) else [])]
