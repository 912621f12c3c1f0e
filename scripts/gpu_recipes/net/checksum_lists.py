"""Getting checksum lists: the user's from a path or a URL, the vendor's only once."""

from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes import checksums
from gpu_recipes.recipes.checksums import ChecksumList
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util import documents
from gpu_recipes.util.errors import DataError, DownloadError
from gpu_recipes.util.urls import Url


@dataclass(frozen=True)
class VendorList:
    checksums: ChecksumList
    name: str
    """Its name in a --blob-dir, such as 12.4.1-md5sum.txt. The vendor calls them all md5sum.txt."""
    path: Path


def users_list(fetcher: Fetcher, location: Url | Path) -> ChecksumList:
    if isinstance(location, Path):
        return checksums.parse(documents.read_bytes(location), location.name)
    # The user's list may change, so the cached copy serves only when there is no network.
    cached = fetcher.cache.document(location)
    path = cached if fetcher.offline and cached.exists() else _download(fetcher, location)
    return checksums.parse(documents.read_bytes(path), str(location))


def vendors_list(fetcher: Fetcher, pins: PinSet) -> VendorList:
    base = pins.checksums.name
    name = f"{pins.release}-{base}"
    local = fetcher.local_copy(name) or fetcher.local_copy(base)
    path = local or fetcher.cache.document(pins.checksums)
    if not (local or _is_whole(path)):
        _download(fetcher, pins.checksums)
    label = base if local and local.name == base else str(pins.checksums)
    return VendorList(checksums.parse(documents.read_bytes(path), label), name, path)


def _is_whole(cached: Path) -> bool:
    try:
        return bool(checksums.parse(documents.read_bytes(cached), cached.name))
    except DataError:
        return False


def _download(fetcher: Fetcher, url: Url) -> Path:
    if fetcher.offline:
        raise DownloadError(f"--offline, but {url} is not cached. Pass a copy as --checksums FILE.")
    body = fetcher.client().get(url).body
    checksums.parse(body, str(url))  # A login page must not enter the cache.
    fetcher.cache.write(fetcher.cache.document(url), body)
    return fetcher.cache.document(url)
