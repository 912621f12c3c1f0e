"""Finding wheels in the user's package indexes, through the simple API in JSON or HTML."""

import json
from dataclasses import dataclass
from email.message import Message
from functools import partial
from html.parser import HTMLParser
from urllib.parse import unquote

from packaging.utils import canonicalize_name

from gpu_recipes.net import folders
from gpu_recipes.net.client import Client, Page
from gpu_recipes.util.errors import DownloadError, printable
from gpu_recipes.util.urls import Url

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
    """The wheel's URL in the first find-links or index that lists it. One that fails is skipped."""
    settings, project = client.settings, project_of(wheel_name)
    places = [(link, partial(_linked, client, link)) for link in settings.find_links]
    places += ((index, partial(files, client, index, project)) for index in settings.indexes)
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
    reasons += [] if settings.indexes else ["pip's no-index is set, so only its find-links count"]
    raise DownloadError("\n  ".join([f"{wheel_name} is in none of pip's indexes:", *reasons]))


def _linked(client: Client, place: Url) -> list[IndexFile]:
    """The files at one of pip's find-links, which is a folder, a page of links, or a wheel."""
    if place.name.endswith(".whl"):
        return [IndexFile(unquote(place.name), place)]
    if not place.is_local:
        return _from_html(client.get(place))
    inside, linked = list[IndexFile](), list[IndexFile]()
    for path in folders.files_at(place.local_path):
        inside.append(IndexFile(path.name, Url.of(path)))
        if path.suffix.lower() in (".html", ".htm"):
            try:
                linked += _from_html(Page(Url.of(path), {}, path.read_bytes()))
            except OSError as error:
                folders.warn_skipped(path, f"cannot be read ({error.strerror})")
            except DownloadError:
                folders.warn_skipped(path, "is not UTF-8")
    return [*inside, *linked]


def files(client: Client, index: Url, project: str) -> list[IndexFile]:
    url = index / f"{project}/"
    if url.is_local:
        try:
            return _from_html(Page(url, {}, (url.local_path / "index.html").read_bytes()))
        except FileNotFoundError:
            return []
        except OSError as error:
            raise DownloadError(f"{error.filename} cannot be read ({error.strerror})") from error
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
        self.links: list[dict[str, str | None]] = []
        self.base: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            self.links.append(dict(attrs))
        elif tag == "base" and self.base is None:
            self.base = dict(attrs).get("href")


def _from_html(page: Page) -> list[IndexFile]:
    """As pip reads a page: in the charset that its header names, and with its first <base>."""
    anchors, header = _Anchors(), Message()
    header["Content-Type"] = page.headers.get("Content-Type", "")
    charset = header.get_content_charset("utf-8")
    try:
        anchors.feed(page.body.decode(charset))
    except (UnicodeError, LookupError) as error:
        raise DownloadError(f"{page.url} is not a page of {printable(charset)} text") from error
    base, listed = page.url.join(anchors.base) if anchors.base else page.url, []
    for anchor in anchors.links:
        link, _, fragment = (anchor.get("href") or "").partition("#")
        url = base.join(link)
        algorithm, _, digest = fragment.partition("=")
        name = unquote(link.partition("?")[0].rpartition("/")[2])
        sha256 = digest.lower() if algorithm == "sha256" else ""
        listed.append(IndexFile(name, url, sha256, yanked="data-yanked" in anchor))
    return listed
