"""The user's Debian mirror, which `debian:PATH` addresses are relative to."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.urls import Url

SCHEME = "debian:"
_SECURITY = re.compile(r"-security(\.list)?/dists/|(-security|/updates)/$")
_MIRROR_LIST = "mirror+file:"


def address(url: Url) -> Url:
    """Put the mirror in place of `debian:`. Any other address is returned as it is."""
    if not url.typed.startswith(SCHEME):
        return url
    mirror = os.environ.get("GPU_RECIPES_DEBIAN_MIRROR") or apt_mirror(os.environ.get("APT_CONFIG"))
    if not mirror:
        raise DownloadError("apt names no Debian mirror here; set GPU_RECIPES_DEBIAN_MIRROR to one")
    if not Url(mirror).scheme:
        raise DownloadError(
            "GPU_RECIPES_DEBIAN_MIRROR must start with http://, https:// or file://"
        )
    return Url(mirror) / url.typed.removeprefix(SCHEME)


@cache
def apt_mirror(configuration: str | None) -> str:
    """The first of apt's sources that is Debian's main archive.

    `configuration` is APT_CONFIG. apt reads that itself, so here it is only the cache's key.
    """
    known = {source["Repo-URI"]: source for source in _sources()}
    uris = [uri for uri in known if known[uri].get("Origin") == known[uri].get("Label") == "Debian"]
    if not uris:
        # Before `apt update` apt knows no Origin or Label. Only the signing key and the address
        # then tell Debian's archive from a vendor's repository.
        sources = _sources("--no-release-info")
        unfetched = [source for source in sources if source["Repo-URI"] not in known]
        # Try sources with a suite such as bookworm-updates first, since a vendor seldom has one.
        unfetched.sort(key=lambda source: not source.get("Release", "").endswith("-updates"))
        main = (source for source in unfetched if not _SECURITY.search(source["Base-URI"]))
        keys = {source["Repo-URI"]: _signed_by(source) for source in main}
        uris = [uri for uri, key in keys.items() if "debian-archive-" in key]
        uris += (uri for uri, key in keys.items() if not key and _looks_like_debian(uri))
    return next(filter(None, map(_mirror_url, uris)), "")


def _sources(*flags: str) -> list[Mapping[str, str]]:
    """apt's enabled sources, in its own order."""
    if not (program := shutil.which("apt-get")):
        return []
    command = [program, "indextargets", *flags]
    result = subprocess.run(command, capture_output=True, errors="replace", check=False)
    if result.returncode:
        # Its message may quote a line with a password.
        raise DownloadError("apt cannot read its sources; `apt-get indextargets` shows why")
    return [dict(re.findall(r"(?m)^([\w-]+): (.*)", stanza)) for stanza in _stanzas(result.stdout)]


def _stanzas(text: str) -> list[str]:
    """Split deb822 text into stanzas. A recipe's build step may not import python-debian."""
    return [*filter(str.strip, re.split(r"\n\s*\n", re.sub(r"(?m)^#.*\n?", "", text)))]


def _signed_by(source: Mapping[str, str]) -> str:
    """A source's Signed-By. apt does not print that, so it is read from the file that apt names."""
    name, _, number = source["Sourcesentry"].rpartition(":")
    text = Path(name).read_text(errors="surrogateescape")
    entries = _stanzas(text) if name.endswith(".sources") else text.split("\n")
    return "".join(re.findall(r"(?i)signed-by[:=].*", "".join(entries[int(number) - 1 :][:1])))


def _looks_like_debian(uri: str) -> bool:
    """Docker's and other vendors' repositories end in /linux/debian."""
    return bool(re.search(r"(?<!/linux)/debian(\.list)?/$", uri))


def _mirror_url(uri: str) -> str:
    """An apt source's http or file URL, or "" if it has another scheme.

    For `mirror+file:`, as in Debian's cloud images, it is the first URL in that file.
    """
    if uri.startswith(_MIRROR_LIST):
        path = Url(uri.removeprefix("mirror+").rstrip("/")).local_path
        listed = path.read_text(errors="surrogateescape")
        uri = next(iter(re.findall(r"(?m)^\w+:\S+", listed)), "")
    uri = re.sub("^file:/+", "file:///", uri).rstrip("/")
    return uri if Url(uri).is_http or Url(uri).is_local else ""
