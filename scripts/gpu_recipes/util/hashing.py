"""File digests, read in chunks so that memory stays flat."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.util.workers import checkpoint

CHUNK = 1 << 20


@dataclass(frozen=True)
class Digests:
    size: int
    md5: str
    sha256: str


class Hasher:
    def __init__(self) -> None:
        self.size = 0
        # FIPS systems refuse md5 unless told that it guards nothing secret.
        self._md5 = hashlib.md5(usedforsecurity=False)
        self._sha256 = hashlib.sha256()

    def update(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self._md5.update(chunk)
        self._sha256.update(chunk)

    def read(self, path: Path) -> "Hasher":
        """Hash a file's content. md5 is the slower hash, so it gets a thread to itself."""
        with path.open("rb", buffering=0) as file, ThreadPoolExecutor(1) as md5_thread:
            pending = md5_thread.submit(self._md5.update, b"")
            while chunk := file.read(4 * CHUNK):
                checkpoint()
                previous, pending = pending, md5_thread.submit(self._md5.update, chunk)
                self.size += len(chunk)
                self._sha256.update(chunk)
                previous.result()
        return self

    def digests(self) -> Digests:
        return Digests(self.size, self._md5.hexdigest(), self._sha256.hexdigest())


def digests_of(path: Path) -> Digests:
    return Hasher().read(path).digests()


def sha256_of(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(CHUNK):
            checkpoint()
            digest.update(chunk)
    return digest.hexdigest()
