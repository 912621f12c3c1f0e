"""A plan in which every blob has a hash, and the step from there to verified files."""

import itertools
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gpu_recipes.catalog.checksums import ChecksumList
from gpu_recipes.catalog.pins import Pin
from gpu_recipes.download import blob, settings
from gpu_recipes.download.blob import Blob
from gpu_recipes.download.fetcher import Fetcher
from gpu_recipes.hashing import Digests
from gpu_recipes.plan.lists import VendorList
from gpu_recipes.plan.model import Plan


@dataclass(frozen=True)
class Inputs:
    plan: Plan
    given: Mapping[Pin, tuple[Path, Digests]] = field(default_factory=dict)
    users_list: ChecksumList | None = None
    vendors_list: VendorList | None = None

    def fetch(self, fetcher: Fetcher) -> list[Blob]:
        return blob.in_order(self.arrivals(fetcher), self.plan.blobs())

    def arrivals(self, fetcher: Fetcher) -> Generator[Blob, None, None]:
        pins = self.plan.blobs()
        fetched = fetcher.arrivals([pin for pin in pins if pin not in self.given])
        for pin, (path, digests) in itertools.chain(self.given.items(), fetched):
            if self.users_list and (listed := self.users_list.named(pin.name)):
                blob.check(listed, path, digests, f"{path}, against {self.users_list.label}")
            yield Blob(pin.name, path, digests, _public_url(pin), self.plan.voucher(pin))


def _public_url(pin: Pin) -> str:
    """A wheel's own address depends on the mirror, so its project page stands for it."""
    if pin.url or not pin.name.endswith(".whl"):
        return str(pin.url)
    project = pin.name.partition("-")[0].replace("_", "-").lower()
    return f"{settings.default_index()}/{project}/"
