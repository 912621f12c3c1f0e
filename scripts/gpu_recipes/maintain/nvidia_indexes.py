"""Pins from NVIDIA's server: redistrib manifests, and each release's md5sum.txt of installers."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace

from gpu_recipes.maintain.release_range import ReleaseRange
from gpu_recipes.net.client import Client
from gpu_recipes.recipes import checksums, manifests
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.checksums import ChecksumList
from gpu_recipes.recipes.pins import FILE_NAME, Pin, PinSet
from gpu_recipes.recipes.settings import InstallerIndex
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.targets import Target
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)


def from_manifests(recipe: Recipe, client: Client, source: str, version: str) -> Iterator[PinSet]:
    wanted = ReleaseRange.of(recipe, source, version)
    for label, url in _manifest_urls(recipe, client).items():
        if label not in wanted:
            continue
        try:
            yield from manifests.parse(recipe, client.get(url).body, str(url))
        except manifests.NothingListedError:
            log.info("passed over: the manifest of %s, which lists no %s", label, recipe.name)


def from_md5sums(recipe: Recipe, client: Client, source: str, version: str) -> Iterator[PinSet]:
    """Pin installers. No page lists them, so each release of the manifests and pins is tried."""
    index = getattr(recipe.settings.indexes, source)
    wanted = ReleaseRange.of(recipe, source, version)
    releases = {*_manifest_urls(recipe, client), *(pins.release for pins in recipe.pins)}
    releases |= {version} if len(versions.numbers(version)) == 3 else set()
    for release in sorted(releases, key=versions.numbers):
        if release not in wanted or not versions.in_range(release, index.since, ""):
            continue
        url = index.checksums.replace("RELEASE", release)
        try:
            listed = checksums.parse(client.get(url).body, str(url))
        except DownloadError as error:
            if error.status == 404:
                continue
            raise
        pinned = {s.target: s for s in wanted.pinned if s.release == release}
        for platform in index.names:
            if (target := Target.of(platform)) in pinned:
                yield _with_md5s(pinned[target], listed)
            elif pin := _installer(index, platform, release, listed):
                yield PinSet(source, release, target, (pin,))


def _manifest_urls(recipe: Recipe, client: Client) -> dict[str, Url]:
    """Each manifest's address by its label, such as 12.9.1, oldest first."""
    folder = recipe.settings.indexes.redist.url
    page = client.get(folder).body.decode(errors="replace")
    if not (labels := set(re.findall(r"redistrib_(\d+(?:\.\d+)+)\.json", page))):
        raise DownloadError(f"{folder} lists no redistrib manifest; it may be a login page")
    return {v: folder + f"redistrib_{v}.json" for v in sorted(labels, key=versions.numbers)}


def _with_md5s(pinned: PinSet, listed: ChecksumList) -> PinSet:
    """The pins with the list's md5s, which fills in a missing hash and reveals a changed one.

    A pin that has only a sha256 needs no md5, and is left alone.
    """

    def refreshed(pin: Pin) -> Pin:
        entry = listed.named(pin.name)
        return replace(pin, md5=entry.md5) if entry and (pin.md5 or not pin.sha256) else pin

    return replace(pinned, blobs=tuple(map(refreshed, pinned.blobs)))


def _installer(
    index: InstallerIndex, platform: str, release: str, listed: ChecksumList
) -> Pin | None:
    pattern = index.names[platform].replace("RELEASE", re.escape(release))
    matching = [
        e for e in listed.entries if re.fullmatch(pattern, e.name) and FILE_NAME.fullmatch(e.name)
    ]
    if not matching:
        return None
    newest = max(matching, key=lambda entry: versions.numbers(entry.name))
    return replace(newest, url=index.folder.replace("RELEASE", release) + newest.name)
