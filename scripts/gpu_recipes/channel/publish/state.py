"""What a destination holds now."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gpu_recipes.channel import page, receipt, repodata, served
from gpu_recipes.channel.publish.destination import Destination
from gpu_recipes.channel.receipt import Receipt
from gpu_recipes.channel.repodata import BUNDLE, INDEX
from gpu_recipes.channel.served import Served
from gpu_recipes.check import signed_list
from gpu_recipes.formats.conda_reader import SUFFIXES
from gpu_recipes.formats.config_yaml import SAFE_PATH
from gpu_recipes.util.errors import DataError, UsageError

_BESIDE = (receipt.FILE, page.FILE, signed_list.FILE, signed_list.SIGNATURE)


@dataclass(frozen=True)
class State:
    destination: Destination
    sizes: Mapping[str, int]
    files: Served
    """A copy on this machine of its index and other small files, without the packages."""
    receipt: Receipt | None

    @classmethod
    def read(cls, destination: Destination, scratch: Path) -> "State":
        sizes = {n: size for n, size in destination.sizes().items() if SAFE_PATH.fullmatch(n)}
        if INDEX in sizes or BUNDLE in sizes:
            what = "a bundle" if BUNDLE in sizes else "one platform's folder of a channel"
            raise UsageError(f"{destination} is {what}; publish somewhere else")
        folder = Path(tempfile.mkdtemp(dir=scratch))
        destination.download([n for n in sizes if n in _BESIDE or served.is_published(n)], folder)
        try:
            files = served.read(folder)
            for listing in files.listings.values():
                repodata.require_changeable(listing)
            return cls(destination, sizes, files, receipt.read(folder))
        except DataError as error:
            where = str(error.where).replace(str(folder), str(destination))
            raise DataError(where, error.problem) from error

    def content(self, name: str) -> bytes | None:
        path = self.files.channel / name
        return path.read_bytes() if path.exists() else None

    @cached_property
    def packages(self) -> set[Path]:
        """Its package files, whether it lists them or not."""
        paths = (Path(name) for name in self.sizes if name.endswith(SUFFIXES))
        subdirs = self.files.listings
        return {path for path in paths if len(path.parts) == 2 and path.parts[0] in subdirs}

    @cached_property
    def put(self) -> set[str]:
        """Those of its files that `publish` put there."""
        return self.sizes.keys() & (self.receipt.put if self.receipt else ())

    @cached_property
    def retired(self) -> dict[Path, int]:
        times = self.receipt.retired if self.receipt else {}
        return {
            p: t for p, t in times.items() if p in self.packages and p not in self.files.records
        }

    @property
    def has_other_page(self) -> bool:
        """conda-index's page does not count, since it would be stale."""
        content = self.content(page.FILE)
        return content is not None and not (
            page.is_ours(content) or repodata.is_conda_index_page(content)
        )
