"""Pins of source tarballs, from a project's releases on GitHub."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gpu_recipes import versions
from gpu_recipes.catalog.pins import Pin, PinSet, read_pin
from gpu_recipes.catalog.recipes import Recipe
from gpu_recipes.documents import Fields
from gpu_recipes.download.client import Client
from gpu_recipes.errors import DownloadError
from gpu_recipes.update.wanted import Wanted

_MOST_PAGES = 100


def from_releases(recipe: Recipe, client: Client, source: str, version: str) -> Iterator[PinSet]:
    index, wanted = (
        recipe.settings.child("indexes").child(source),
        Wanted.of(recipe, source, version),
    )
    pinned = {each.release: each for each in wanted.pinned}
    for entry in _releases(client, index.text("api"), index.text("repository")):
        tag = entry.text("tag_name")
        release = tag.removeprefix("v")
        if not (tag != release and versions.PATTERN.fullmatch(release) and release in wanted):
            continue
        assets = {asset.text("browser_download_url"): asset for asset in entry.children("assets")}
        if known := pinned.get(release):
            # It may be pinned to the tag's archive, which is another file than the asset.
            blobs = (replace(p, sha256=_digest(assets.get(p.url)) or p.sha256) for p in known.blobs)
            yield replace(known, blobs=tuple(blobs))
        else:
            yield PinSet(source, release, None, (_tarball(client, recipe.name, entry, assets),))


def _releases(client: Client, api: str, repository: str) -> Iterator[Fields]:
    headers = {"Accept": "application/vnd.github+json"}
    if token := os.environ.get("GITHUB_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    url = f"{api}/repos/{repository}/releases?per_page=100"
    for _ in range(_MOST_PAGES):
        page = client.get(url, headers)
        try:
            listed: list[Any] = json.loads(page.body, parse_int=str)
            published = [each for each in listed if not (each["draft"] or each["prerelease"])]
        except (ValueError, KeyError, TypeError) as error:
            raise DownloadError(f"{url} is not a list of releases") from error
        yield from (Fields(each, repository) for each in published)
        if not (following := re.search(r'<([^>]+)>;\s*rel="next"', page.headers.get("Link", ""))):
            return
        if not (url := following[1]).startswith(f"{api}/"):
            raise DownloadError(f"{api} sends its next page to {url}, where the token must not go")
    raise DownloadError(f"{repository} has more than {_MOST_PAGES} pages of releases")


def _digest(asset: Fields | None) -> str:
    """Older assets have none."""
    algorithm, _, digest = asset.text("digest", "").partition(":") if asset else ("", "", "")
    return digest.lower() if algorithm == "sha256" else ""


def _tarball(client: Client, project: str, entry: Fields, assets: dict[str, Fields]) -> Pin:
    tag = entry.text("tag_name")
    name = f"{project}-{tag[1:]}.tar.gz"
    url = next((url for url, asset in assets.items() if asset.text("name") == name), "")
    if not url:
        name = f"{project}-{tag}.tar.gz"
        url = f"{entry.text('html_url').partition('/releases/')[0]}/archive/{tag}.tar.gz"
    if not (sha256 := _digest(assets.get(url))):
        if not (body := client.get(url).body).startswith(b"\x1f\x8b"):
            raise DownloadError(f"{url} is not a gzipped tarball; it may be a login page")
        sha256 = hashlib.sha256(body).hexdigest()
    return read_pin(Fields({"name": name, "sha256": sha256, "url": url}, f"{project} {tag}"))
