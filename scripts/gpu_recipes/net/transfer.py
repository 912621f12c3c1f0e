"""Streaming one URL into a partial file, from where an earlier try stopped."""

import re
from collections.abc import Callable
from pathlib import Path

import requests

from gpu_recipes.net.client import Client, TransientError
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util import disk
from gpu_recipes.util.errors import ChecksumError, DownloadError
from gpu_recipes.util.hashing import Digests, Hasher
from gpu_recipes.util.urls import Url
from gpu_recipes.util.workers import checkpoint

_READ_SIZE = 256 << 10
_LARGEST_BLOB = 32 << 30
Report = Callable[[int, int, int], None]
"""Takes a chunk's length, and the file's size so far and in the end. The last is 0 if unknown."""


class Transfer:
    def __init__(self, client: Client, url: Url, pin: Pin, partial: Path) -> None:
        self._client, self._url, self._pin, self._partial = client, url, pin, partial
        self._hasher = Hasher().read(partial) if partial.exists() else Hasher()
        self._etag = ""
        self.resumed = self._hasher.size > 0
        """Whether the file joins several replies, between which the server's may have changed."""

    def run(self, report: Report) -> Digests:
        if not (self._pin.size and self._hasher.size >= self._pin.size):
            self._client.retrying(
                self._url, lambda: self._attempt(report), lambda: self._hasher.size
            )
        return self._hasher.digests()

    def _attempt(self, report: Report) -> None:
        headers = {"Accept-Encoding": "identity"}
        if self._hasher.size:
            headers["Range"] = f"bytes={self._hasher.size}-"
            if self._etag:
                headers["If-Range"] = self._etag
        with self._client.open(self._url, headers) as response:
            # Some servers send a .tar.gz as "Content-Encoding: gzip". It must not be decoded.
            encoded = response.headers.get("Content-Encoding", "identity") != "identity"
            encoded &= not self._pin.name.endswith((".gz", ".tgz"))
            total = self._continue_from(response, encoded)
            disk.require_space(self._partial.parent, total - self._hasher.size, self._pin.name)
            with self._partial.open("ab") as file:
                for chunk in response.raw.stream(_READ_SIZE, decode_content=encoded):
                    checkpoint()
                    self._refuse_excess(len(chunk))
                    file.write(chunk)
                    self._hasher.update(chunk)
                    report(len(chunk), self._hasher.size, total)
            # With no length from the server, a cut connection looks like the end of the file.
            announced = "Content-Length" in response.headers and response.status_code == 200
            if self._hasher.size < total and not announced and not _is_html(response):
                raise TransientError("the reply ended early")

    def _continue_from(self, response: requests.Response, encoded: bool) -> int:
        """Keep the partial file only if the reply starts where it ends. Returns the full size."""
        tag = response.headers.get("ETag", "")
        self._etag = "" if tag.startswith("W/") else tag
        if response.status_code == 200:
            self._start_again()
            length = response.headers.get("Content-Length", "")
            return self._pin.size or (int(length) if length.isdecimal() and not encoded else 0)
        span = re.fullmatch(r"bytes (\d+)-\d+/(\d+|\*)", response.headers.get("Content-Range", ""))
        if encoded or not span or int(span[1]) != self._hasher.size:
            self._start_again()
            raise TransientError("the server sent another range than was asked for")
        self.resumed = True
        return self._pin.size or int(span[2].replace("*", "0"))

    def _start_again(self) -> None:
        self._partial.write_bytes(b"")
        self._hasher, self.resumed = Hasher(), False

    def _refuse_excess(self, more: int) -> None:
        pin, size = self._pin, self._hasher.size + more
        if pin.size and size > pin.size:
            expected = f"{pin.size} bytes, sha256 {pin.sha256 or '(not pinned)'}"
            raise ChecksumError(pin.name, self._url, expected, "a longer file, not read to its end")
        if size > _LARGEST_BLOB:
            raise DownloadError(f"{self._url} is over the limit of {_LARGEST_BLOB >> 30} GiB")


def _is_html(response: requests.Response) -> bool:
    return response.headers.get("Content-Type", "").startswith("text/html")
