"""Looking into a wheel on an index, without downloading more of it than is needed."""

import io
import re
import tempfile
import zipfile
from pathlib import Path
from typing import BinaryIO, cast

from gpu_recipes.formats import zip as zip_archive
from gpu_recipes.formats.binaries import identify
from gpu_recipes.formats.member import FormatError
from gpu_recipes.net.client import Client
from gpu_recipes.stage.select import Selector
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.urls import Url

_RANGE = 16 << 20


def whole_wheel(client: Client, url: Url) -> bytes:
    """The bytes of a wheel that is small enough to hold in memory."""
    if not url.is_local:
        return client.get(url).body
    with open_wheel(client, url) as file:
        return file.read()


def open_wheel(client: Client, url: Url, size: int = 0) -> BinaryIO:
    """Open a wheel so that only what is read gets downloaded. A known `size` saves a request."""
    if not url.is_local:
        return cast(BinaryIO, _RemoteFile(client, url, size))
    try:
        return url.local_path.open("rb")
    except OSError as error:
        raise DownloadError(f"{url} cannot be read: {error.strerror}") from error


class _RemoteFile(io.RawIOBase):
    """Reads through Range requests."""

    def __init__(self, client: Client, url: Url, size: int) -> None:
        self._client, self._url, self._position = client, url, 0
        self.size = size or self._range(0, 1)[1]

    def _range(self, start: int, end: int) -> tuple[bytes, int]:
        def attempt() -> tuple[bytes, int]:
            with self._client.open(self._url, {"Range": f"bytes={start}-{end - 1}"}) as response:
                span = re.fullmatch(
                    rf"bytes {start}-\d+/(\d+)", response.headers.get("Content-Range", "")
                )
                if not span:
                    raise DownloadError(f"{self._url}: `update` needs an index that serves ranges")
                return response.content, int(span[1])

        return self._client.retrying(self._url, attempt)

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = (0, self._position, self.size)[whence] + offset
        return self._position

    def read(self, size: int = -1) -> bytes:
        start = self._position
        self._position = self.size if size < 0 else min(self.size, start + size)
        return self._range(start, self._position)[0] if self._position > start else b""


def glibc_needed(wheel: BinaryIO, name: str, selector: Selector) -> str:
    """The newest glibc symbol version that the wheel's wanted libraries need.

    Each library is read whole and parsed, since its version table may lie anywhere, and its data
    may hold strings that look like GLIBC_ versions.
    """
    needed: list[str] = []
    try:
        with tempfile.TemporaryDirectory() as folder:
            for entry in zipfile.ZipFile(wheel).infolist():
                if (wanted := selector.classify(entry.filename)) and (
                    wanted.is_shared or wanted.is_executable
                ):
                    with Path(folder, "library").open("wb") as file:
                        file.writelines(zip_archive.content(wheel, entry, _RANGE))
                    needed += [binary.glibc] if (binary := identify(Path(file.name))) else []
    except (zipfile.BadZipFile, FormatError) as error:
        raise DownloadError(f"{name} on the index is not a whole wheel: {error}") from error
    return versions.newest(needed)
