"""Runfiles: a shell header, which is parsed and never run, and then one or more tar archives."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from gpu_recipes.formats import tar
from gpu_recipes.formats.compression import is_compressed
from gpu_recipes.formats.member import FormatError, Member
from gpu_recipes.formats.stream import Stream

HEADER_LIMIT = 1 << 20


@dataclass(frozen=True)
class Header:
    length: int
    sizes: tuple[int, ...]
    md5s: tuple[str, ...]


def is_makeself(start: bytes) -> bool:
    return start.startswith(b"#!") and bool(re.search(rb"(?i)makeself|\nfilesizes=", start))


def label(start: bytes) -> str:
    return re.sub(r"[^ -~]", "", _value(start, "label"))[:200]


def _value(start: bytes, name: str) -> str:
    match = re.search(rb'^%b="?([^"\n]*)' % name.encode(), start, re.M)
    return match[1].decode("latin-1") if match else ""


def parse_header(start: bytes) -> Header:
    # Makeself 2.4.2 and later name the header's line count; earlier ones put it in a command.
    lines = re.search(rb'^skip="?([0-9]{1,6})\b|offset=`head -n ([0-9]{1,6}) ', start, re.M)
    sizes = _value(start, "filesizes").split()
    if not (lines and sizes and all(re.fullmatch("[0-9]{1,15}", size) for size in sizes)):
        called = f", labelled {label(start)!r}," if label(start) else ""
        raise FormatError(f"is a self-extracting script{called} but not a toolkit's runfile")
    *header, payload = start.split(b"\n", int(lines[1] or lines[2]))
    if len(header) < int(lines[1] or lines[2]):
        raise FormatError("is truncated: it ends inside its Makeself header")
    md5s = tuple(_value(start, "MD5").lower().split())
    return Header(len(start) - len(payload), tuple(map(int, sizes)), md5s)


def members(stream: Stream) -> Iterator[Member]:
    header = parse_header(stream.peek(HEADER_LIMIT))
    if (whole := header.length + sum(header.sizes)) > stream.size:
        raise FormatError(f"is a truncated runfile: it has {stream.size:,} of {whole:,} bytes")
    stream.seek(header.length)
    for number, size in enumerate(header.sizes):
        chunks = stream.take(size)
        # A compressed payload has a checksum of its own, which is far quicker than md5.
        md5 = "".join(header.md5s[number : number + 1])
        if md5.strip("0") and not is_compressed(stream.peek(8)):
            chunks = _checked(chunks, md5)
        yield from tar.members(Stream(chunks, size))


def _checked(chunks: Iterator[bytes], expected: str) -> Iterator[bytes]:
    digest = hashlib.md5(usedforsecurity=False)
    for chunk in chunks:
        digest.update(chunk)
        yield chunk
    if digest.hexdigest() != expected:
        raise FormatError("is a corrupt runfile: its payload does not have the header's MD5")
