"""Zip archives: wheels, and redist archives for Windows."""

import struct
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from isal import igzip_lib, isal_zlib

from gpu_recipes.formats import limits
from gpu_recipes.formats.member import FormatError, Member, Section, clean_path
from gpu_recipes.util.hashing import CHUNK

_LOCAL_HEADER = struct.Struct("<4s22xHH")
_DESCRIPTOR = 24
"""The largest data descriptor, which may follow a member's content with its sizes and CRC."""
_OWN_SECTION_FROM = 4 << 20


def entries(path: Path) -> list[zipfile.ZipInfo]:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise FormatError(f"is a truncated or corrupt zip archive ({error})") from error


def sections(path: Path, wanted: Callable[[str], bool]) -> list[Section]:
    """Each large member is a section of its own, since a zip can be read in any order."""
    listed = entries(path)
    limits.check_members(len(listed))
    chosen = [
        entry for entry in listed if not entry.is_dir() and wanted(clean_path(entry.filename))
    ]
    limits.check_expansion(path.stat().st_size, sum(entry.file_size for entry in chosen))
    groups = [[entry] for entry in chosen if entry.file_size >= _OWN_SECTION_FROM]
    groups.append([entry for entry in chosen if entry.file_size < _OWN_SECTION_FROM])
    sizes = [sum(entry.file_size for entry in group) for group in groups]
    return [
        Section(_members(path, group), size, size)
        for group, size in zip(groups, sizes, strict=True)
    ]


def _members(path: Path, group: list[zipfile.ZipInfo]) -> Iterator[Member]:
    with path.open("rb") as file:
        for entry in group:
            name, chunks = clean_path(entry.filename), content(file, entry)
            if entry.external_attr >> 28 == 0o12 and entry.file_size < 4096:
                yield Member(name, "link", link_target=b"".join(chunks).decode(errors="replace"))
            else:
                yield Member(name, "file", chunks, entry.file_size)


def content(file: BinaryIO, entry: zipfile.ZipInfo, step: int = CHUNK // 2) -> Iterator[bytes]:
    """A member's bytes. ISA-L inflates them several times faster than zipfile does."""
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError(
            f"{entry.filename} is encrypted, or packed with another method than deflate"
        )
    chunks = _packed(file, entry, step)
    crc = size = 0
    for chunk in _inflate(chunks) if entry.compress_type else chunks:
        crc, size = isal_zlib.crc32(chunk, crc), size + len(chunk)
        if size > entry.file_size:
            break
        yield chunk
    if (crc, size) != (entry.CRC, entry.file_size):
        raise FormatError(f"is corrupt: {entry.filename} fails its CRC")


def require_no_gaps(path: Path) -> None:
    """Refuse data between the listed members, which a streaming installer would unpack too."""
    with zipfile.ZipFile(path) as archive, path.open("rb") as file:
        listed = sorted(archive.infolist(), key=lambda entry: entry.header_offset)
        ends = [0, *(_seek_content(file, entry) + entry.compress_size for entry in listed)]
        starts = [*(entry.header_offset for entry in listed), archive.start_dir]
    if not all(0 <= start - end <= _DESCRIPTOR for start, end in zip(starts, ends, strict=True)):
        raise FormatError("holds data that its zip directory does not list")


def _seek_content(file: BinaryIO, entry: zipfile.ZipInfo) -> int:
    file.seek(max(0, entry.header_offset))
    header = file.read(_LOCAL_HEADER.size).ljust(_LOCAL_HEADER.size, b"\0")
    magic, name_length, extra_length = _LOCAL_HEADER.unpack(header)
    if magic != b"PK\3\4":
        raise FormatError(f"is corrupt: {entry.filename} has no header")
    return file.seek(name_length + extra_length, 1)


def _packed(file: BinaryIO, entry: zipfile.ZipInfo, step: int) -> Iterator[bytes]:
    _seek_content(file, entry)
    left = entry.compress_size
    while left and (chunk := file.read(min(left, step))):
        left -= len(chunk)
        yield chunk


def _inflate(chunks: Iterator[bytes]) -> Iterator[bytes]:
    inflater = igzip_lib.IgzipDecompressor(igzip_lib.DECOMP_DEFLATE)
    try:
        for chunk in chunks:
            while not inflater.eof and (chunk or not inflater.needs_input):
                yield inflater.decompress(chunk, CHUNK)
                chunk = b""
    except igzip_lib.IsalError as error:  # type: ignore[misc]  # Its stub calls it a value.
        raise FormatError(f"is corrupt: {error}") from error
