"""Debian packages. One is an ar archive, of which only data.tar is read."""

from collections.abc import Iterator

from gpu_recipes.formats import limits, tar
from gpu_recipes.formats.member import FormatError, Member
from gpu_recipes.formats.stream import Stream

MAGIC = b"!<arch>\ndebian-binary"
_SIGNATURE, _HEADER = 8, 60


def members(stream: Stream) -> Iterator[Member]:
    stream.seek(_SIGNATURE)
    for _ in range(limits.MEMBERS):
        header = stream.read(_HEADER)
        if len(header) < _HEADER:
            break
        if not header.endswith(b"`\n") or not header[48:58].strip().isdigit():
            raise FormatError("is a corrupt deb: an ar header is damaged")
        size = int(header[48:58])
        if (end := stream.tell() + size) > stream.size:
            raise FormatError(f"is a truncated deb: it has {stream.size:,} of {end:,} bytes")
        if header.startswith(b"data.tar"):
            yield from tar.members(stream.part(size))
            return
        stream.seek(end + size % 2)
    raise FormatError("is a truncated deb: it has no data.tar")
