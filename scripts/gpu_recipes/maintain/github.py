"""Pins of source tarballs, from a project's releases on GitHub."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gpu_recipes.maintain.release_range import ReleaseRange
from gpu_recipes.net.client import Client
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.pins import Pin, PinSet
from gpu_recipes.util import schema, versions
from gpu_recipes.util.errors import DataError, DownloadError
from gpu_recipes.util.urls import Url

_MOST_PAGES = 100


@dataclass(frozen=True)
class _Asset:
    name: str
    browser_download_url: str
    digest: str = ""
    OTHER_KEYS = ""


@dataclass(frozen=True)
class _Release:
    tag_name: str
    html_url: str
    draft: bool
    prerelease: bool
    assets: tuple[_Asset, ...] = ()
    OTHER_KEYS = ""


def from_releases(recipe: Recipe, client: Client, source: str, version: str) -> Iterator[PinSet]:
    index, wanted = (
        getattr(recipe.settings.indexes, source),
        ReleaseRange.of(recipe, source, version),
    )
    pinned = {pins.release: pins for pins in wanted.pinned}
    for entry in _releases(client, index.api, index.repository):
        tag = entry.tag_name
        release = tag.removeprefix("v")
        if not (tag != release and versions.PATTERN.fullmatch(release) and release in wanted):
            continue
        assets = {asset.browser_download_url: asset for asset in entry.assets}
        if known := pinned.get(release):
            # It may be pinned to the tag's archive, which is another file than the asset.
            blobs = (
                replace(p, sha256=_digest(assets.get(p.url.typed)) or p.sha256) for p in known.blobs
            )
            yield replace(known, blobs=tuple(blobs))
        else:
            yield PinSet(source, release, None, (_tarball(client, recipe.name, entry, assets),))


def _releases(client: Client, api: Url, repository: str) -> Iterator[_Release]:
    headers = {"Accept": "application/vnd.github+json"}
    if token := os.environ.get("GITHUB_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    url = api / f"repos/{repository}/releases?per_page=100"
    for _ in range(_MOST_PAGES):
        page = client.get(url, headers)
        try:
            listed = schema.decode(tuple[_Release, ...], json.loads(page.body), repository)
        except (ValueError, DataError) as error:
            raise DownloadError(f"{url} is not a list of releases") from error
        yield from (entry for entry in listed if not (entry.draft or entry.prerelease))
        if not (following := re.search(r'<([^>]+)>;\s*rel="next"', page.headers.get("Link", ""))):
            return
        if not (url := Url(following[1])).without_login.startswith((api / "").without_login):
            raise DownloadError(f"{api} sends its next page to {url}, where the token must not go")
    raise DownloadError(f"{repository} has more than {_MOST_PAGES} pages of releases")


def _digest(asset: _Asset | None) -> str:
    """An asset's sha256. Older assets have none."""
    algorithm, _, digest = asset.digest.partition(":") if asset else ("", "", "")
    return digest.lower() if algorithm == "sha256" else ""


def _tarball(client: Client, project: str, entry: _Release, assets: dict[str, _Asset]) -> Pin:
    tag = entry.tag_name
    name = f"{project}-{tag[1:]}.tar.gz"
    url = next((url for url, asset in assets.items() if asset.name == name), "")
    if not url:
        name = f"{project}-{tag}.tar.gz"
        url = f"{entry.html_url.partition('/releases/')[0]}/archive/{tag}.tar.gz"
    if not (sha256 := _digest(assets.get(url))):
        if not (body := client.get(Url(url)).body).startswith(b"\x1f\x8b"):
            raise DownloadError(f"{Url(url)} is not a gzipped tarball; it may be a login page")
        sha256 = hashlib.sha256(body).hexdigest()
    return schema.decode(Pin, {"name": name, "sha256": sha256, "url": url}, f"{project} {tag}")
