"""Decompressing a stream in pieces of bounded size. Its magic bytes tell the format."""

import bz2
import lzma
from collections.abc import Callable, Iterator
from typing import Protocol

import zstandard
from isal import igzip_lib

from gpu_recipes.formats import limits, xz_blocks
from gpu_recipes.formats.member import FormatError
from gpu_recipes.formats.stream import Stream, in_background
from gpu_recipes.util.hashing import CHUNK

_ERRORS = (lzma.LZMAError, zstandard.ZstdError, igzip_lib.IsalError, OSError, EOFError)


class Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...


class _Zstd:
    """zstandard with the interface of the standard library's decompressors.

    zstandard cannot limit its output, so it is fed slices that expand to 64 MiB at most.
    """

    _SLICE = 2048

    def __init__(self) -> None:
        self._frame = zstandard.ZstdDecompressor().decompressobj()
        self._pending = memoryview(b"")
        self.eof, self.needs_input, self.unused_data = False, True, b""

    def decompress(self, data: bytes, max_length: int, /) -> bytes:
        self._pending, output = memoryview(data) or self._pending, bytearray()
        while self._pending and len(output) < max_length and not self._frame.eof:
            output += self._frame.decompress(self._pending[: self._SLICE])
            self._pending = self._pending[self._SLICE :]
        self.eof, self.needs_input = self._frame.eof, not self._pending
        self.unused_data = self._frame.unused_data + bytes(self._pending) if self.eof else b""
        return bytes(output)


_FORMATS: dict[bytes, Callable[[], Decompressor]] = {
    b"\x1f\x8b": lambda: igzip_lib.IgzipDecompressor(igzip_lib.DECOMP_GZIP),
    xz_blocks.MAGIC: lambda: lzma.LZMADecompressor(memlimit=limits.DICTIONARY),
    b"\x5d\0\0": lambda: lzma.LZMADecompressor(lzma.FORMAT_ALONE, memlimit=limits.DICTIONARY),
    b"BZh": bz2.BZ2Decompressor,
    b"\x28\xb5\x2f\xfd": _Zstd,
}


def is_compressed(start: bytes) -> bool:
    return start.startswith(tuple(_FORMATS))


def decompressed(stream: Stream) -> Stream:
    """The decompressed stream, or the stream itself if it is not compressed."""
    for magic, make in _FORMATS.items():
        if stream.peek(len(magic)) == magic:
            return xz_blocks.seekable(stream) or Stream(in_background(_pieces(stream, make)))
    return stream


def _pieces(stream: Stream, make: Callable[[], Decompressor]) -> Iterator[bytes]:
    """Decompress each of the streams in the input.

    Parallel compressors write several in a row, which may be padded with zeros.
    """
    decompressor, size = make(), 0
    for chunk in stream.rest():
        while chunk or not (decompressor.needs_input or decompressor.eof):
            if decompressor.eof:
                if not (chunk := chunk.lstrip(b"\0")):
                    break
                decompressor = make()
            try:
                piece = decompressor.decompress(chunk, CHUNK)
            except _ERRORS as error:  # type: ignore[misc]  # isal's stub calls its error a value.
                raise FormatError(
                    f"is corrupt: its compressed data is damaged ({error})"
                ) from error
            chunk = decompressor.unused_data if decompressor.eof else b""
            size += len(piece)
            limits.check_expansion(stream.tell(), size)
            yield piece
    if not decompressor.eof:
        raise FormatError("is truncated: its compressed data ends early")
