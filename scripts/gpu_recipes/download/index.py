"""Finding wheels in the user's package indexes, through the simple API in JSON or HTML."""

import json
from dataclasses import dataclass
from functools import partial
from html.parser import HTMLParser
from urllib.parse import unquote

from packaging.utils import canonicalize_name

from gpu_recipes.download.client import Client, Page
from gpu_recipes.errors import DownloadError
from gpu_recipes.urls import Url

_ACCEPT = {"Accept": "application/vnd.pypi.simple.v1+json, text/html;q=0.5"}


@dataclass(frozen=True)
class IndexFile:
    name: str
    url: Url
    sha256: str = ""
    size: int = 0
    yanked: bool = False


def project_of(wheel_name: str) -> str:
    return canonicalize_name(wheel_name.partition("-")[0])


def locate(client: Client, wheel_name: str) -> Url:
    """The wheel's address in the first place that lists it. One that fails is passed over."""
    own, project = client.settings, project_of(wheel_name)
    places = [(each, partial(_linked, client, each)) for each in own.find_links]
    places += ((each, partial(files, client, each, project)) for each in own.indexes)
    reasons = []
    for place, listing in places:
        try:
            listed = listing()
        except DownloadError as error:
            reasons.append(str(error))
            continue
        if url := next((file.url for file in listed if file.name == wheel_name), None):
            return url
        reasons.append(f"{place} does not list it")
    reasons += [] if own.indexes else ["pip's no-index is set, so only its find-links count"]
    raise DownloadError("\n  ".join([f"{wheel_name} is in none of pip's indexes:", *reasons]))


def _linked(client: Client, place: Url) -> list[IndexFile]:
    """One of pip's find-links: a folder, a page of links, or a wheel."""
    if place.name.endswith(".whl"):
        return [IndexFile(unquote(place.name), place)]
    if not place.is_local:
        return _from_html(client.get(place))
    path = place.local_path
    inside = sorted(path.glob("*")) if path.is_dir() else [path]
    pages = (each for each in inside if each.suffix in (".html", ".htm") and each.is_file())
    linked = (file for e in pages for file in _from_html(Page(Url.of(e), {}, e.read_bytes())))
    return [*(IndexFile(each.name, Url.of(each)) for each in inside), *linked]


def files(client: Client, index: Url, project: str) -> list[IndexFile]:
    url = index / f"{project}/"
    if url.is_local:
        listing = url.local_path / "index.html"
        return _from_html(Page(url, {}, listing.read_bytes())) if listing.exists() else []
    try:
        page = client.get(url, _ACCEPT)
    except DownloadError as error:
        if error.status == 404:
            return []
        raise
    return _from_json(page) if "json" in page.headers.get("Content-Type", "") else _from_html(page)


def _from_json(page: Page) -> list[IndexFile]:
    try:
        return [
            IndexFile(
                name=str(entry["filename"]),
                url=page.url.join(entry["url"]),
                sha256=str(entry.get("hashes", {}).get("sha256", "")).lower(),
                size=int(entry.get("size") or 0),
                yanked=bool(entry.get("yanked")),
            )
            for entry in json.loads(page.body)["files"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise DownloadError(f"{page.url} is not a package index page") from error


class _Anchors(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[dict[str, str | None]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            self.found.append(dict(attrs))


def _from_html(page: Page) -> list[IndexFile]:
    anchors = _Anchors()
    anchors.feed(page.body.decode("utf-8", "replace"))
    found = []
    for anchor in anchors.found:
        link, _, fragment = (anchor.get("href") or "").partition("#")
        url = page.url.join(link)
        algorithm, _, digest = fragment.partition("=")
        name = unquote(link.partition("?")[0].rpartition("/")[2])
        sha256 = digest.lower() if algorithm == "sha256" else ""
        found.append(IndexFile(name, url, sha256, yanked="data-yanked" in anchor))
    return found
