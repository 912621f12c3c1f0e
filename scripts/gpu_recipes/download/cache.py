"""The content-addressed blob cache. docs/reference.md has the layout, which is version 1."""

import hashlib
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gpu_recipes import disk
from gpu_recipes.catalog.pins import Pin
from gpu_recipes.download.leases import Leases
from gpu_recipes.hashing import Digests, Hasher, sha256_of
from gpu_recipes.urls import Url

log = logging.getLogger(__name__)


class Cache:
    def __init__(self, folder: Path) -> None:
        self.root = folder / "v1"
        self.blobs = self.root / "blobs"
        self.partials = self.root / "partial"
        self.work = self.root / "work"
        self.leases = Leases(self.root)
        self._notes = self.root / "hashes"

    def find(self, pin: Pin) -> tuple[Path, Digests] | None:
        """The cached file, hashed again so that damage is noticed. Needs no write access."""
        sha256 = pin.sha256 or self._note(f"{pin.md5}.sha256", 64)
        path = self.blobs / sha256
        if not sha256:
            return None
        self.leases.take(path)
        if not path.is_file():
            return None
        if sha256_of(path) != sha256:
            log.warning("the cached copy of %s is damaged and will be replaced", pin.name)
            return None
        md5 = self._note(f"{sha256}.md5", 32)
        # The two notes vouch for each other, which saves the slow md5 pass.
        if not md5 or self._note(f"{md5}.sha256", 64) != sha256:
            md5 = Hasher().read(path).digests().md5
        with suppress(OSError):
            os.utime(path)  # Pruning goes by last use.
        return path, Digests(path.stat().st_size, md5, sha256)

    def has(self, pin: Pin) -> bool:
        return (self.blobs / (pin.sha256 or self._note(f"{pin.md5}.sha256", 64))).is_file()

    @contextmanager
    def partial(self, pin: Pin) -> Iterator[Path]:
        """The file to download into, held against other processes."""
        path = self.partials / (pin.sha256 or pin.md5)
        self.partials.mkdir(parents=True, exist_ok=True)
        with disk.locked(self.lock_of(path), f"downloading {pin.name}"):
            yield path

    def lock_of(self, partial: Path) -> Path:
        return self.root / "locks" / partial.name

    def admit(self, partial: Path, digests: Digests) -> Path:
        self.leases.take(self.blobs / digests.sha256)
        self.blobs.mkdir(exist_ok=True)
        disk.write(self._notes / f"{digests.sha256}.md5", digests.md5)
        disk.write(self._notes / f"{digests.md5}.sha256", digests.sha256)
        return partial.replace(self.blobs / digests.sha256)

    def document(self, url: Url) -> Path:
        """Where a checksum list is kept."""
        return self.entry("lists", hashlib.sha256(os.fsencode(url.typed)).hexdigest())

    def entry(self, folder: str, name: str) -> Path:
        """A path that pruning leaves alone for as long as this object lives."""
        self.leases.take(path := self.root / folder / name)
        return path

    def _note(self, name: str, length: int) -> str:
        try:
            text = (self._notes / name).read_text("ascii", "replace")
        except FileNotFoundError:
            return ""
        return text if re.fullmatch(f"[0-9a-f]{{{length}}}", text) else ""
