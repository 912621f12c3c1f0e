"""From a pin to a verified file: a local folder first, then the cache, then the network."""

import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_recipes.net import blob, condarc, debian, pip_settings
from gpu_recipes.net.cache import Cache
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util import disk, locations, workers
from gpu_recipes.util.errors import ChecksumError, DownloadError, Error, UsageError
from gpu_recipes.util.hashing import Digests, Hasher
from gpu_recipes.util.urls import NO_URL, Url

if TYPE_CHECKING:
    from gpu_recipes.net.client import Client
    from gpu_recipes.net.transfer import Progress

_CONNECTIONS = 4


class Fetcher:
    """Gets pinned files. It imports the HTTP modules on first use, so a warm cache is quick."""

    def __init__(
        self,
        cache: Cache,
        blob_dirs: Sequence[Path] = (),
        offline: bool = False,
        network: pip_settings.NetworkSettings | None = None,
        mirror: Url = NO_URL,
    ) -> None:
        self.cache, self.offline, self._mirror = cache, offline, mirror
        self._blob_dirs, self._network = blob_dirs, network
        self._client: Client | None = None
        self._progress: Progress | None = None
        self._lock = threading.Lock()

    @classmethod
    def from_environment(
        cls, cache: Path | None = None, blob_dirs: Sequence[Path] = (), offline: bool = False
    ) -> "Fetcher":
        """A fetcher for these flags, plus GPU_RECIPES_CACHE and DEBUG_INSTALLER_PATH."""
        folders = list(blob_dirs)
        if named := os.environ.get("DEBUG_INSTALLER_PATH"):
            path = locations.folder_in(named, "DEBUG_INSTALLER_PATH")
            folders.append(path.parent if path.is_file() else path)
        for folder in folders:
            if not folder.is_dir():
                raise UsageError(f"{folder} (--blob-dir or DEBUG_INSTALLER_PATH) is not a folder")
        return cls(Cache(locations.cache(cache)), folders, offline)

    def client(self) -> "Client":
        from gpu_recipes.net.client import Client

        with self._lock:
            self._client = self._client or Client(
                self._network or pip_settings.from_user_configuration()
            )
            return self._client

    @cached_property
    def conda(self) -> condarc.CondaSettings:
        return condarc.load()

    @property
    def forge(self) -> Url:
        """conda-forge's URL, or that of the mirror that takes its place here."""
        return self._mirror or self.conda.forge()

    def with_forge(self, mirror: Url) -> "Fetcher":
        return Fetcher(self.cache, self._blob_dirs, self.offline, self._network, mirror)

    def for_conda(self) -> "Fetcher":
        """A fetcher for a conda channel's files, which uses conda's proxies and certificates."""
        network = self.conda.network_settings(self.client().settings)
        return Fetcher(self.cache, self._blob_dirs, self.offline, network)

    def require_ca_bundles(self) -> None:
        """Fail on a bad one of conda's or pip's, which a child process would not name."""
        if not self.offline:
            self._conda_client.require_ca_bundles()

    @cached_property
    def _conda_client(self) -> "Client":
        """Kept, so that the certificates are read once for all the solves of a command."""
        return self.for_conda().client()

    def fetch_all(self, pins: Sequence[Pin]) -> dict[Pin, tuple[Path, Digests]]:
        return dict(self.arrivals(pins))

    def arrivals(self, pins: Sequence[Pin]) -> Iterator[tuple[Pin, tuple[Path, Digests]]]:
        """Yield each file once it is verified, so that it can be used while the others download."""
        missing = [pin for pin in pins if not self.has(pin)]
        if missing and self.offline:
            raise self._offline_error([pin.name for pin in missing])
        disk.require_space(self.cache.root, sum(pin.size for pin in missing), "downloading")
        # The largest download starts first, since it decides the total time. Then come the files
        # that are here and the smallest downloads, so that staging soon has work.
        downloads = sorted(missing, key=lambda pin: pin.size)
        present = sorted((pin for pin in pins if pin not in missing), key=lambda pin: -pin.size)
        ordered = [*downloads[-1:], *present, *downloads[:-1]]
        try:
            yield from workers.as_ready(lambda pin: (pin, self._fetch(pin)), ordered, _CONNECTIONS)
        finally:
            if self._progress:
                self._progress.close()
                self._progress = None

    def has(self, pin: Pin) -> bool:
        return bool(self.local_copy(pin.name)) or self.cache.has(pin)

    def can_get(self, pins: Sequence[Pin]) -> bool:
        """Whether these files are at hand, or else a server answers for the first that is not."""
        if not (pin := next((pin for pin in pins if not self.has(pin)), None)):
            return True
        try:
            return not self.offline and self.client().answers(self._address(pin))
        except Error:
            return False

    def local_copy(self, name: str) -> Path | None:
        return next(filter(Path.is_file, (folder / name for folder in self._blob_dirs)), None)

    def _fetch(self, pin: Pin) -> tuple[Path, Digests]:
        if path := self.local_copy(pin.name):
            file = path, Hasher().read(path).digests()
        elif cached := self.cache.find(pin):
            file = cached
        elif self.offline:
            raise self._offline_error([pin.name])
        else:
            with self.cache.partial(pin) as partial:
                # Another process may have fetched it while this one waited for the lock.
                file = self.cache.find(pin) or self._download(pin, partial)
        blob.check(pin, *file, origin=str(file[0]))
        return file

    def _address(self, pin: Pin) -> Url:
        from gpu_recipes.net import pip_index

        return debian.address(pin.url) or pip_index.locate(self.client(), pin.name)

    def _download(self, pin: Pin, partial: Path) -> tuple[Path, Digests]:
        from gpu_recipes.net.transfer import Transfer

        url = self._address(pin)
        try:
            if url.is_local:
                digests = Hasher().read(shutil.copyfile(url.local_path, partial)).digests()
            else:
                transfer = Transfer(self.client(), url, pin, partial)
                digests = transfer.run(self._shared_progress())
                if transfer.resumed and blob.difference(pin, digests):
                    # The first part may be of another version of the file, so start afresh once.
                    partial.unlink()
                    transfer = Transfer(self.client(), url, pin, partial)
                    digests = transfer.run(self._shared_progress())
            blob.check(pin, partial, digests, url)
        except ChecksumError:
            partial.unlink()
            raise
        return self.cache.add(partial, digests), digests

    def _shared_progress(self) -> "Progress":
        from gpu_recipes.net.transfer import Progress

        with self._lock:
            self._progress = self._progress or Progress()
            return self._progress

    def _offline_error(self, names: list[str]) -> DownloadError:
        places = ", ".join(map(str, (*self._blob_dirs, self.cache.root.parent)))
        return DownloadError(
            f"--offline, but not found in {places}: {', '.join(names)}\n"
            "Run `gpu-recipes fetch --to DIR` where there is a network, then pass --blob-dir DIR."
        )
