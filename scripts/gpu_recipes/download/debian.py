"""The user's Debian mirror, which `debian:PATH` addresses are relative to."""

import os
import re
from pathlib import Path

from gpu_recipes.errors import DownloadError
from gpu_recipes.urls import Url

SCHEME = "debian:"
_APT = Path("/etc/apt")


def address(url: Url) -> Url:
    """Any other address is returned as it is."""
    if not url.typed.startswith(SCHEME):
        return url
    mirror = os.environ.get("GPU_RECIPES_DEBIAN_MIRROR") or apt_mirror(_APT)
    if not mirror:
        raise DownloadError("apt names no Debian mirror here; set GPU_RECIPES_DEBIAN_MIRROR to one")
    if not Url(mirror).scheme:
        raise DownloadError(
            "GPU_RECIPES_DEBIAN_MIRROR must start with http://, https:// or file://"
        )
    return Url(mirror) / url.typed.removeprefix(SCHEME)


def apt_mirror(folder: Path) -> str:
    """The first source, in either of apt's formats, that is Debian's main archive."""
    files = [folder / "sources.list", *sorted((folder / "sources.list.d").glob("*"))]
    lines = r"^\s*(?:deb(?:-src)?\s+(?:\[[^]]*\]\s*)?|URIs:\s*)(https?://\S+)"
    found = [
        url
        for path in files
        if path.suffix in (".list", ".sources") and os.access(path, os.R_OK)
        for url in re.findall(lines, path.read_text(errors="replace"), re.M | re.I)
    ]
    # Docker's and other vendors' repositories end in /linux/debian.
    return next((url for url in found if re.search(r"(?<!/linux)/debian/?$", url)), "")
