"""The content-addressed blob cache, and the leases that keep pruning off what is in use.

docs/reference.md has the layout, which is format 1.
"""

import hashlib
import logging
import os
import re
import secrets
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, Timeout

from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util import disk
from gpu_recipes.util.errors import Error
from gpu_recipes.util.hashing import Digests, digests_of, sha256_of
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)

_OTHER_CACHE_HINT = "Another folder can be named in GPU_RECIPES_CACHE or with --cache."


class Cache:
    def __init__(self, folder: Path) -> None:
        self.root = folder / "v1"
        self.blobs = self.root / "blobs"
        self.partials = self.root / "partial"
        self.leases = Leases(self.root)
        self._hashes = self.root / "hashes"

    @property
    def work(self) -> Path:
        """Where scratch folders go."""
        return self.writable(self.root / "work")

    def sweep(self) -> None:
        """Remove the scratch folders of processes that were killed."""
        disk.sweep(self.root / "work", "*-")

    def writable(self, folder: Path) -> Path:
        """Make the folder, or raise an error that says why it cannot be written."""
        if reason := disk.why_unwritable(folder / "new"):
            raise Error(f"the cache cannot be changed: {reason}.\n{_OTHER_CACHE_HINT}")
        disk.make_folders(folder)
        return folder

    def write(self, path: Path, content: bytes) -> None:
        with disk.replacing(self.writable(path.parent) / path.name) as temporary:
            temporary.write_bytes(content)
            disk.share(temporary, path.parent)

    def user_folder(self, name: str) -> str:
        """The name of this user's folder for installed programs, such as `tools` or `tools-1001`.

        conda's installers cannot share a folder between users, so only its owner gets the plain
        name.
        """
        with suppress(OSError):
            disk.make_folders(self.root)
            (self.root / name).mkdir()
        if sys.platform == "win32" or not os.access(self.root, os.W_OK):
            return name
        return (
            name if (self.root / name).stat().st_uid == os.geteuid() else f"{name}-{os.geteuid()}"
        )

    def find(self, pin: Pin) -> tuple[Path, Digests] | None:
        """The cached file, hashed again so that damage is noticed. Needs no write access."""
        sha256 = pin.sha256 or self._other_hash(f"{pin.md5}.sha256", 64)
        path = self.blobs / sha256
        if not sha256:
            return None
        self.leases.take(path)
        if not path.is_file():
            return None
        if sha256_of(path) != sha256:
            log.warning("the cached copy of %s is damaged and will be replaced", pin.name)
            return None
        md5 = self._other_hash(f"{sha256}.md5", 32)
        # If hashes/ maps each of the two hashes to the other, the slow md5 pass is skipped.
        if not md5 or self._other_hash(f"{md5}.sha256", 64) != sha256:
            md5 = digests_of(path).md5
        with suppress(OSError):
            os.utime(path)  # Pruning goes by last use.
        return path, Digests(path.stat().st_size, md5, sha256)

    def has(self, pin: Pin) -> bool:
        return (self.blobs / (pin.sha256 or self._other_hash(f"{pin.md5}.sha256", 64))).is_file()

    @contextmanager
    def partial(self, pin: Pin) -> Iterator[Path]:
        """Yield the file to download into, locked against other processes."""
        path = self.partials / (pin.sha256 or pin.md5)
        for folder in (self.partials, self.blobs, self._hashes, self.lock_of(path).parent):
            self.writable(folder)
        with disk.locked(self.lock_of(path), f"downloading {pin.name}"):
            if not os.access(path, os.R_OK | os.W_OK):
                path.unlink(missing_ok=True)  # Another user's download, which was cut short.
            yield path

    def lock_of(self, partial: Path) -> Path:
        return self.root / "locks" / partial.name

    def add(self, partial: Path, digests: Digests) -> Path:
        """Move a verified download into the cache, and return its new path."""
        self.leases.take(self.blobs / digests.sha256)
        self.write(self._hashes / f"{digests.sha256}.md5", digests.md5.encode())
        self.write(self._hashes / f"{digests.md5}.sha256", digests.sha256.encode())
        disk.share(partial, self.blobs)
        disk.sync(partial)
        blob = partial.replace(self.blobs / digests.sha256)
        disk.sync(self.blobs)
        return blob

    def document(self, url: Url) -> Path:
        """Where the checksum list from this URL is cached."""
        return self.entry("lists", hashlib.sha256(os.fsencode(url.typed)).hexdigest())

    def entry(self, folder: str, name: str) -> Path:
        """A path in the cache, with a lease on it: it is not pruned while this object lives."""
        self.leases.take(path := self.root / folder / name)
        return path

    def _other_hash(self, name: str, length: int) -> str:
        """Read hashes/MD5.sha256 or hashes/SHA256.md5. Empty if it is missing or damaged."""
        try:
            text = (self._hashes / name).read_text("ascii", "replace")
        except FileNotFoundError:
            return ""
        return text if re.fullmatch(f"[0-9a-f]{{{length}}}", text) else ""


class Leases:
    """Which cache entries running processes are using, so that pruning leaves them alone.

    Each process lists its entries in leases/ID.txt and holds leases/ID.lock. The system frees that
    lock if the process dies, which ends the lease.
    """

    def __init__(self, root: Path) -> None:
        self._root, self._folder = root, root / "leases"
        self._file: Path | None = None
        self._thread_lock = threading.Lock()

    def take(self, entry: Path) -> None:
        """Mark an entry as in use, before looking for it. A read-only cache gives no lease."""
        with self._thread_lock, suppress(OSError, Error), self._guard():
            if not self._file:
                path = self._folder / f"{secrets.token_hex(8)}.txt"
                lock = disk.lock_file(path.with_suffix(".lock"), thread_local=False)
                lock.acquire()
                weakref.finalize(self, _release, path, lock)
                path.touch()
                disk.share(path, self._folder)
                self._file = path
            with self._file.open("a", encoding="utf-8") as file:
                print(entry.relative_to(self._root).as_posix(), file=file)

    @contextmanager
    def frozen(self) -> Iterator[set[Path]]:
        """Yield the entries in use. No process can take a lease until the block ends."""
        with self._guard():
            used: set[Path] = set()
            for path in self._folder.glob("*.txt"):
                lock = disk.lock_file(path.with_suffix(".lock"), timeout=0)
                try:
                    lock.acquire()
                except (Timeout, PermissionError):
                    with suppress(FileNotFoundError):
                        used |= {self._root / name for name in path.read_text("utf-8").split("\n")}
                else:
                    _release(path, lock)
            yield used

    def _guard(self) -> AbstractContextManager[None]:
        return disk.locked(self._folder / "guard", "pruning the cache")


def _release(path: Path, lock: BaseFileLock) -> None:
    with suppress(OSError):
        path.unlink(missing_ok=True)
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
