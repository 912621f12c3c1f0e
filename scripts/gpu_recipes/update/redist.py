"""Pins from NVIDIA's redistrib manifests, which a folder listing names."""

import logging
import re
from collections.abc import Iterator

from gpu_recipes import versions
from gpu_recipes.catalog import manifests
from gpu_recipes.catalog.pins import PinSet
from gpu_recipes.catalog.recipes import Recipe
from gpu_recipes.download.client import Client
from gpu_recipes.errors import DownloadError
from gpu_recipes.update.span import Span
from gpu_recipes.urls import Url

log = logging.getLogger(__name__)


def from_manifests(recipe: Recipe, client: Client, source: str, version: str) -> Iterator[PinSet]:
    wanted = Span.of(recipe, source, version)
    for label, url in labels(recipe, client).items():
        if label not in wanted:
            continue
        try:
            yield from manifests.parse(recipe, client.get(url).body, str(url))
        except manifests.NothingListedError:
            log.info("passed over: the manifest of %s, which lists no %s", label, recipe.name)


def labels(recipe: Recipe, client: Client) -> dict[str, Url]:
    """Each manifest's address, oldest first."""
    folder = recipe.settings.indexes.redist.url
    page = client.get(folder).body.decode(errors="replace")
    if not (found := set(re.findall(r"redistrib_(\d+(?:\.\d+)+)\.json", page))):
        raise DownloadError(f"{folder} lists no redistrib manifest; it may be a login page")
    return {each: folder + f"redistrib_{each}.json" for each in sorted(found, key=versions.numbers)}
