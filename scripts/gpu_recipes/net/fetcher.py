"""From a pin to a verified file: a local folder first, then the cache, then the network."""

import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_recipes.net import blob, condarc, connections, debian, pip_settings
from gpu_recipes.net.cache import Cache
from gpu_recipes.net.connections import Connections
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util import disk, locations, progress, workers
from gpu_recipes.util.errors import ChecksumError, DownloadError, Error, UsageError
from gpu_recipes.util.hashing import Digests, digests_of
from gpu_recipes.util.progress import Progress
from gpu_recipes.util.urls import NO_URL, Url
from gpu_recipes.util.wording import amount

if TYPE_CHECKING:
    from gpu_recipes.net.client import Client

Fetched = tuple[Path, Digests]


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
        self._started: dict[Pin, Future[Fetched]] = {}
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
        other = Fetcher(self.cache, self._blob_dirs, self.offline, self._network, mirror)
        other._started = self._started
        return other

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

    def fetch_all(self, pins: Sequence[Pin]) -> dict[Pin, Fetched]:
        return dict(self.arrivals(pins))

    def arrivals(self, pins: Sequence[Pin]) -> Iterator[tuple[Pin, Fetched]]:
        """Yield each file once it is verified, so that it can be used while the others download."""
        with self.fetching(pins):
            started = {self._started[pin]: pin for pin in pins}
            yield from ((started[done], done.result()) for done in workers.completed(started))

    @contextmanager
    def fetching(self, pins: Sequence[Pin]) -> Iterator[None]:
        """Get these files in this order, during the block, for any `arrivals` that asks in it."""
        new = [pin for pin in dict.fromkeys(pins) if pin not in self._started]
        if not new:
            yield
            return
        missing = [pin for pin in new if not self.has(pin)]
        if missing and self.offline:
            raise self._offline_error([pin.name for pin in missing])
        disk.require_space(self.cache.root, sum(pin.size for pin in missing), "downloading")
        with (
            progress.shown() as shown,
            workers.pools(connections.MOST, connections.MOST) as (downloading, checking),
        ):
            shown.expect_downloads({pin.name: pin.size for pin in missing})
            shared = Connections()
            try:
                for position, pin in enumerate(new):
                    fetch = partial(self._fetch, pin, _Download(pin, position, shared, shown))
                    pool = downloading if pin in missing else checking
                    self._started[pin] = pool.submit(workers.abandonable, fetch)
                yield
            finally:
                for pin in new:
                    self._started.pop(pin, None)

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

    def _fetch(self, pin: Pin, download: "_Download") -> Fetched:
        if path := self.local_copy(pin.name):
            file = path, digests_of(path)
        elif cached := self.cache.find(pin):
            file = cached
        elif self.offline:
            raise self._offline_error([pin.name])
        else:
            with self.cache.partial(pin) as part:
                # Another process may have fetched it while this one waited for the lock.
                file = self.cache.find(pin) or self._download(pin, part, download)
        blob.check(pin, *file, origin=str(file[0]))
        download.end(file[1].size)
        return file

    def _address(self, pin: Pin) -> Url:
        from gpu_recipes.net import pip_index

        return debian.address(pin.url) or pip_index.locate(self.client(), pin.name)

    def _download(self, pin: Pin, part: Path, download: "_Download") -> Fetched:
        from gpu_recipes.net.transfer import Transfer

        url = self._address(pin)
        try:
            if url.is_local:
                digests = digests_of(shutil.copyfile(url.local_path, part))
            else:
                with download.running():
                    transfer = Transfer(self.client(), url, pin, part)
                    digests = transfer.run(download.report)
                    if transfer.resumed and blob.difference(pin, digests):
                        # The first part may be of another version of the file, so start afresh.
                        part.unlink()
                        digests = Transfer(self.client(), url, pin, part).run(download.report)
            blob.check(pin, part, digests, url)
        except ChecksumError:
            part.unlink()
            raise
        return self.cache.add(part, digests), digests

    def _offline_error(self, names: list[str]) -> DownloadError:
        places = ", ".join(map(str, (*self._blob_dirs, self.cache.root.parent)))
        return DownloadError(
            f"--offline, but not found in {places}: {', '.join(names)}\n"
            "Run `gpu-recipes fetch --to DIR` where there is a network, then pass --blob-dir DIR."
        )


@dataclass(frozen=True)
class _Download:
    """One file's place in the order of downloads, and in the display."""

    pin: Pin
    position: int
    connections: Connections
    shown: Progress

    @contextmanager
    def running(self) -> Iterator[None]:
        name, size = self.pin.name, self.pin.size
        with self.connections.turn(self.position) if size > connections.LARGE else nullcontext():
            self.shown.plain(f"downloading {name}{f' ({amount(size)})' if size else ''}")
            with self.shown.downloads.running():
                yield

    def report(self, chunk: int, done: int, size: int) -> None:
        self.connections.received(chunk)
        self.shown.downloads.advance(self.pin.name, chunk, done, size)

    def end(self, size: int) -> None:
        """Also for a file that came from a folder, or that another process fetched."""
        if self.pin.name in self.shown.downloads.parts:
            self.shown.downloads.advance(self.pin.name, 0, size, size)
