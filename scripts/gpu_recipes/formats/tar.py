"""Tar archives, compressed or not: redist archives, source tarballs, and the payload of others."""

import tarfile
from collections.abc import Iterator
from typing import IO, cast

from gpu_recipes.formats import limits
from gpu_recipes.formats.compression import decompressed
from gpu_recipes.formats.member import FormatError, Member, clean_path
from gpu_recipes.formats.stream import Stream


def members(packed: Stream) -> Iterator[Member]:
    """The archive's members. tarfile reads only their headers; content comes from the stream."""
    stream, count = decompressed(packed), 0
    try:
        with tarfile.TarFile(fileobj=cast(IO[bytes], stream)) as archive:
            while entry := archive.next():
                # tarfile would otherwise keep every header in memory.
                vars(archive)["members"].clear()
                count += 1
                limits.check_members(count)
                if member := _member(entry, stream):
                    yield member
    except (tarfile.TarError, ValueError, OverflowError, RecursionError) as error:
        raise FormatError(f"holds no whole tar archive ({error})") from error
    # tarfile takes a damaged header for the archive's end, so only zeros may follow. Reading to the
    # end also makes the decompressor compare its checksum.
    if any(chunk.strip(b"\0") for chunk in stream.rest()):
        raise FormatError("is corrupt: a tar header is damaged")


def _member(entry: tarfile.TarInfo, stream: Stream) -> Member | None:
    path = clean_path(entry.name)
    if entry.issym() or entry.islnk():
        return Member(path, "link" if entry.issym() else "hardlink", link_target=entry.linkname)
    if not entry.isreg():
        return None
    chunks = _refuse_sparse(path) if entry.issparse() else stream.take(entry.size)
    executable = bool(entry.mode & 0o100)
    return Member(path, "file", chunks, entry.size, executable=executable, mtime=int(entry.mtime))


def _refuse_sparse(path: str) -> Iterator[bytes]:
    raise FormatError(f"stores {path} as a sparse file, which is not supported")
    yield b""  # A generator, so that this is raised only if the member is wanted.
