"""Pins of source tarballs, from a project's releases on GitHub."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from gpu_recipes.formats.compression import is_compressed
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
    index = getattr(recipe.settings.indexes, source)
    wanted = ReleaseRange.of(recipe, source, version)
    pinned = {pins.release: pins for pins in wanted.pinned}
    seen = set[str]()
    for entry in _releases(client, index.api, index.repository):
        release = match[1] if (match := re.fullmatch(index.tag, entry.tag_name)) else ""
        # perftest tags some releases twice. The list starts with the newest.
        if release in seen or not (versions.PATTERN.fullmatch(release or "") and release in wanted):
            continue
        seen.add(release)
        assets = {asset.browser_download_url: asset for asset in entry.assets}
        if known := pinned.get(release):
            # It may be pinned to the tag's archive, which is another file than the asset.
            blobs = (
                replace(p, sha256=_digest(assets.get(p.url.typed)) or p.sha256) for p in known.blobs
            )
            yield replace(known, blobs=tuple(blobs))
        else:
            like = index.asset.replace("{name}", recipe.name).replace("{release}", release)
            yield PinSet(source, release, None, (_tarball(client, recipe.name, entry, like),))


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


def _tarball(client: Client, project: str, entry: _Release, like: str) -> Pin:
    tag = entry.tag_name
    name = f"{project}-{tag}.tar.gz"
    url = f"{entry.html_url.partition('/releases/')[0]}/archive/{tag}.tar.gz"
    if asset := next((asset for asset in entry.assets if fnmatchcase(asset.name, like)), None):
        name, url = asset.name, asset.browser_download_url
    if not (sha256 := _digest(asset)):
        if not is_compressed(body := client.get(Url(url)).body):
            raise DownloadError(f"{Url(url)} is not a compressed tarball; it may be a login page")
        sha256 = hashlib.sha256(body).hexdigest()
    return schema.decode(Pin, {"name": name, "sha256": sha256, "url": url}, f"{project} {tag}")
