"""Checksum lists: NVIDIA's md5sum.txt, and what md5sum, sha256sum and their BSD versions write."""

import re
from dataclasses import dataclass

from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util import documents
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.hashing import Digests

_DIGEST = r"(?P<digest>[0-9a-f]{64}|[0-9a-f]{32})"
_GNU = re.compile(rf"\\?{_DIGEST}\s+\*?(?P<name>\S.*)", re.I)
_BSD = re.compile(rf"\\?(?:MD5|SHA2?-?256) ?\((?P<name>.+)\) ?= ?{_DIGEST}", re.I)


@dataclass(frozen=True)
class ChecksumList:
    label: str
    """A file name or a public URL, for messages and the config yaml."""
    entries: tuple[Pin, ...]

    def named(self, name: str) -> Pin | None:
        """Old installers are served without the .run or .exe that the list gives them."""
        for spelling in (name, f"{name}.run", f"{name}.exe"):
            exact = [entry for entry in self.entries if entry.name == spelling]
            listed = exact or [pin for pin in self.entries if pin.name.lower() == spelling.lower()]
            md5s, sha256s = {p.md5 for p in listed} - {""}, {p.sha256 for p in listed} - {""}
            if len(md5s) > 1 or len(sha256s) > 1:
                raise DataError(self.label, f"lists {name} twice, with different hashes")
            if listed:
                return Pin(name, md5="".join(md5s), sha256="".join(sha256s))
        return None

    def holds(self, digests: Digests) -> bool:
        return any(pin.md5 == digests.md5 or pin.sha256 == digests.sha256 for pin in self.entries)


def parse(data: bytes, label: str) -> ChecksumList:
    entries = []
    for number, raw in enumerate(documents.decode(data, label).split("\n"), 1):
        # Lists that were joined with `cat` each bring their byte-order mark.
        line = raw.removeprefix("\ufeff").strip()
        if not line or line.startswith(("#", ";")):
            continue
        if not (match := _GNU.fullmatch(line) or _BSD.fullmatch(line)):
            if line.startswith("<"):
                raise DataError(label, "is an HTML page, not a checksum list")
            raise DataError(
                f"{label}, line {number}",
                f"expected an md5 or a sha256 and then a file name, found {documents.brief(line)}",
            )
        name, digest = re.split(r"[/\\]", match["name"])[-1], match["digest"].lower()
        entries.append(Pin(name, md5=digest) if len(digest) == 32 else Pin(name, sha256=digest))
    if not entries:
        raise DataError(label, "lists no checksums")
    return ChecksumList(label, tuple(entries))
