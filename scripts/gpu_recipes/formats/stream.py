"""Reading forward through a stream of chunks, so that containers can nest with no scratch copy."""

import queue
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gpu_recipes.formats.member import FormatError
from gpu_recipes.util.hashing import CHUNK
from gpu_recipes.util.workers import checkpoint

_LARGEST_READ = 16 << 20
_CHUNKS_AHEAD = 8


class FileOffset(NamedTuple):
    path: Path
    offset: int


class Stream:
    def __init__(
        self, chunks: Iterable[bytes], size: int = 0, on_disk: FileOffset | None = None
    ) -> None:
        self.size = size
        """Zero where it is not known."""
        self.on_disk = on_disk
        """Where the same bytes are in a file, if they are. That lets an xz reader skip blocks."""
        self._chunks = iter(chunks)
        self._buffer, self._start, self._position = b"", 0, 0

    @classmethod
    def of_file(cls, path: Path) -> "Stream":
        def chunks() -> Iterator[bytes]:
            with path.open("rb", buffering=0) as file:
                while chunk := file.read(CHUNK):
                    yield chunk

        return cls(chunks(), path.stat().st_size, FileOffset(path, 0))

    def part(self, size: int) -> "Stream":
        """The next bytes, as a stream of their own."""
        start = self.on_disk and self.on_disk._replace(offset=self.on_disk.offset + self._position)
        return Stream(self.take(size), size, start)

    def tell(self) -> int:
        return self._position

    def peek(self, size: int) -> bytes:
        """Shorter than asked for only at the end of the stream."""
        if not 0 <= size <= _LARGEST_READ:
            raise FormatError(f"is corrupt: it has a header of {size:,} bytes")
        while len(self._buffer) - self._start < size:
            if (chunk := next(self._chunks, None)) is None:
                break
            self._buffer, self._start = self._buffer[self._start :] + chunk, 0
        return self._buffer[self._start : self._start + size]

    def read(self, size: int) -> bytes:
        data = self.peek(size)
        self._start += len(data)
        self._position += len(data)
        return data

    def take(self, size: int) -> Iterator[bytes]:
        end = self._position + size
        while self._position < end:
            if not (chunk := self._next(end - self._position)):
                raise FormatError("is truncated: it ends in the middle of a member")
            yield chunk

    def rest(self) -> Iterator[bytes]:
        while chunk := self._next(CHUNK):
            yield chunk

    def seek(self, position: int) -> None:
        if position < self._position:
            raise FormatError("is corrupt: its members overlap")
        for _ in self.take(position - self._position):
            pass

    def _next(self, most: int) -> bytes:
        checkpoint()
        self.peek(1)
        return self.read(min(most, CHUNK, len(self._buffer) - self._start))


def in_background(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Produce on another thread, so that inflating overlaps hashing and writing."""
    ahead: queue.Queue[bytes | BaseException | None] = queue.Queue(_CHUNKS_AHEAD)
    abandoned = threading.Event()

    def produce() -> None:
        try:
            for chunk in chunks:
                ahead.put(chunk)
                if abandoned.is_set():
                    return
            ahead.put(None)
        except BaseException as error:
            ahead.put(error)

    threading.Thread(target=produce, daemon=True).start()
    try:
        while (item := ahead.get()) is not None:
            if isinstance(item, BaseException):
                raise item
            yield item
    finally:
        abandoned.set()
        while not ahead.empty():
            ahead.get()
