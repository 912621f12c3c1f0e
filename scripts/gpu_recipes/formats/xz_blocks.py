"""An xz file of many blocks, as dpkg-deb writes, read so that unwanted blocks are never decoded.

xz decodes slowly, and a development deb holds gigabytes of static libraries beside the one wanted.
"""

import bisect
import lzma
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from gpu_recipes.formats import limits
from gpu_recipes.formats.member import FormatError
from gpu_recipes.formats.stream import FileOffset, Stream
from gpu_recipes.util.hashing import CHUNK

MAGIC = b"\xfd7zXZ\0"
_HEADER = 12
_FOOTER = struct.Struct("<4xI2x2s")
_LARGEST_INDEX = 1 << 20


class Block(NamedTuple):
    offset: int
    packed_size: int
    start: int
    end: int


def seekable(packed: Stream) -> Stream | None:
    """A decompressed stream whose `seek` skips whole blocks.

    None unless the input is an xz file on disk whose index lists several blocks.
    """
    if not packed.on_disk or packed.peek(len(MAGIC)) != MAGIC:
        return None
    with packed.on_disk.path.open("rb") as file:
        blocks = _read_index(file, packed.on_disk.offset, packed.size)
    if len(blocks) < 2:
        return None
    limits.check_expansion(packed.size, blocks[-1].end)
    return _BlockStream(packed.on_disk, packed.peek(_HEADER), blocks)


def _read_index(file: BinaryIO, offset: int, size: int) -> list[Block]:
    if size < _HEADER + _FOOTER.size:
        return []
    file.seek(offset + size - _FOOTER.size)
    words, magic = _FOOTER.unpack(file.read(_FOOTER.size))
    length = 4 * (words + 1)
    index_offset = offset + size - _FOOTER.size - length
    if magic != b"YZ" or length > _LARGEST_INDEX or index_offset < offset:
        return []
    file.seek(index_offset)
    index, crc = file.read(length - 4), int.from_bytes(file.read(4), "little")
    if zlib.crc32(index) != crc:
        return []
    numbers, blocks, start = list(_varints(index[1:])), [], 0
    offset += _HEADER
    records = numbers[1 : 1 + 2 * sum(numbers[:1])]
    for unpadded, unpacked in zip(records[::2], records[1::2], strict=False):
        blocks.append(Block(offset, unpadded + -unpadded % 4, start, start + unpacked))
        offset, start = offset + blocks[-1].packed_size, start + unpacked
    return blocks if offset == index_offset else []


def _varints(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value, shift = value | (byte & 0x7F) << shift, min(shift + 7, 63)
        if byte < 0x80:
            yield value
            value = shift = 0


class _BlockStream(Stream):
    def __init__(self, on_disk: FileOffset, header: bytes, blocks: list[Block]) -> None:
        self._path, self._header, self._blocks = on_disk.path, header, blocks
        self._used_until = 0
        super().__init__(self._decode_from(0), blocks[-1].end)

    def take(self, size: int) -> Iterator[bytes]:
        self._used_until = self.tell() + size
        yield from super().take(size)

    def seek(self, position: int) -> None:
        current, wanted = map(self._block_at, (self.tell(), position))
        used_until = self._used_until
        if wanted > current:
            if used_until > self._blocks[current].start:
                # A member was read from this block, so decode it to the end, where its checksum is.
                super().seek(self._blocks[current].end)
                self.peek(1)
            self._chunks, self._buffer, self._start = self._decode_from(wanted), b"", 0
            self._position = self._blocks[wanted].start
        super().seek(position)
        self._used_until = used_until

    def _block_at(self, position: int) -> int:
        return bisect.bisect_right(self._blocks, position, key=lambda block: block.start) - 1

    def _decode_from(self, number: int) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            try:
                for block in self._blocks[number:]:
                    yield from self._decode(file, block)
            except (lzma.LZMAError, EOFError) as error:
                raise FormatError(f"is corrupt: an xz block is damaged ({error})") from error

    def _decode(self, file: BinaryIO, block: Block) -> Iterator[bytes]:
        decoder = lzma.LZMADecompressor(memlimit=limits.DICTIONARY)
        decoder.decompress(self._header)
        file.seek(block.offset)
        left, position = block.packed_size, block.start
        while (left or not decoder.needs_input) and position <= block.end:
            data = file.read(min(left, CHUNK)) if decoder.needs_input else b""
            if decoder.needs_input and not data:
                break
            left -= len(data)
            piece = decoder.decompress(data, CHUNK)
            position += len(piece)
            yield piece
        if position != block.end:
            raise FormatError("is corrupt: an xz block is not of the size that its index gives")
