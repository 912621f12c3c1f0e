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
_LIST = "mirror+file:"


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
    """The first of apt's sources that is Debian's main archive, under this APT_CONFIG."""
    known = {each["Repo-URI"]: each for each in _sources()}
    found = [uri for uri, e in known.items() if e.get("Origin") == e.get("Label") == "Debian"]
    if not found:
        # Before `apt update`, only its key and its address tell a vendor's repository from it.
        every = [each for each in _sources("--no-release-info") if each["Repo-URI"] not in known]
        # A vendor seldom has the suite of Debian's updates.
        every.sort(key=lambda each: not each.get("Release", "").endswith("-updates"))
        keys = {e["Repo-URI"]: _key(e) for e in every if not _SECURITY.search(e["Base-URI"])}
        found = [uri for uri, key in keys.items() if "debian-archive-" in key]
        found += (uri for uri, key in keys.items() if not key and _is_like_debians(uri))
    return next(filter(None, map(_reachable, found)), "")


def _sources(*flags: str) -> list[Mapping[str, str]]:
    """apt's enabled sources, in its own order."""
    if not (program := shutil.which("apt-get")):
        return []
    command = [program, "indextargets", *flags]
    said = subprocess.run(command, capture_output=True, errors="replace", check=False)
    if said.returncode:
        # Its message may quote a line with a password.
        raise DownloadError("apt cannot read its sources; `apt-get indextargets` shows why")
    return [dict(re.findall(r"(?m)^([\w-]+): (.*)", each)) for each in _stanzas(said.stdout)]


def _stanzas(text: str) -> list[str]:
    """python-debian is not among what a recipe's build step may import."""
    return [*filter(str.strip, re.split(r"\n\s*\n", re.sub(r"(?m)^#.*\n?", "", text)))]


def _key(source: Mapping[str, str]) -> str:
    """A source's Signed-By. apt does not print that, so it is read from the file that apt names."""
    name, _, number = source["Sourcesentry"].rpartition(":")
    text = Path(name).read_text(errors="surrogateescape")
    entries = _stanzas(text) if name.endswith(".sources") else text.split("\n")
    return "".join(re.findall(r"(?i)signed-by[:=].*", "".join(entries[int(number) - 1 :][:1])))


def _is_like_debians(uri: str) -> bool:
    """Docker's and other vendors' repositories end in /linux/debian."""
    return bool(re.search(r"(?<!/linux)/debian(\.list)?/$", uri))


def _reachable(uri: str) -> str:
    """Debian's cloud images keep their mirrors in a list."""
    if uri.startswith(_LIST):
        path = Url(uri.removeprefix("mirror+").rstrip("/")).local_path
        listed = path.read_text(errors="surrogateescape")
        uri = next(iter(re.findall(r"(?m)^\w+:\S+", listed)), "")
    uri = re.sub("^file:/+", "file:///", uri).rstrip("/")
    return uri if Url(uri).is_http or Url(uri).is_local else ""
