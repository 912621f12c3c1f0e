"""Telling a blob's format from its content, and handing it to that format's reader."""

import struct
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gpu_recipes.formats import deb, limits, makeself, sevenzip, tar
from gpu_recipes.formats import zip as zip_archive
from gpu_recipes.formats.compression import is_compressed
from gpu_recipes.formats.member import Filter, FormatError, Member, Section
from gpu_recipes.formats.stream import Stream
from gpu_recipes.util import documents

_STREAMED: dict[str, Callable[[Stream], Iterator[Member]]] = {
    "makeself": makeself.members,
    "deb": deb.members,
    "tar": tar.members,
}
_SNIFF_SIZE = 64 << 10


@dataclass(frozen=True)
class Reader:
    """Reads the wanted members of a blob, and of the containers that are nested in it."""

    wanted: Filter
    seven_zip: Callable[[], Path]
    """Called only if a Windows installer turns up."""
    passed: Callable[[tuple[str, ...]], None]
    """Called for each member that is skipped, with its containers' paths and then its own."""

    def sections(self, path: Path) -> list[Section]:
        kind, size = detect(path), path.stat().st_size
        if kind in ("wheel", "zip"):
            sections = zip_archive.sections(path, partial(self._is_needed, ()))
            return [
                replace(section, members=self._walk(section.members, ())) for section in sections
            ]
        if kind == "dll":
            members = iter([Member(path.name, "file", Stream.of_file(path).rest(), size)])
            return [Section(self._walk(members, ()), size, size)]
        if kind == "7z":
            members, output_size = self._via_7zip(path, ())
            return [Section(self._walk(members, ()), size, output_size)]
        return [Section(self._walk(_STREAMED[kind](Stream.of_file(path)), ()), size)]

    def _is_needed(self, containers: tuple[str, ...], path: str) -> bool:
        if not (is_needed := self.wanted.wants(path) or self.wanted.opens(path)):
            self.passed((*containers, path))
        return is_needed

    def _via_7zip(self, path: Path, containers: tuple[str, ...]) -> tuple[Iterator[Member], int]:
        program = self.seven_zip()
        chosen = sevenzip.entries(program, path, partial(self._is_needed, containers))
        return sevenzip.members(program, path, chosen), sum(entry.size for entry in chosen)

    def _walk(self, members: Iterator[Member], containers: tuple[str, ...]) -> Iterator[Member]:
        if len(containers) > limits.NESTING:
            raise FormatError(f"is nested deeper than the limit of {limits.NESTING} containers")
        for member in members:
            if member.kind == "file" and self.wanted.opens(member.path):
                try:
                    nesting = (*containers, member.path)
                    yield from self._walk(self._nested_members(member, nesting), nesting)
                except FormatError as error:
                    raise FormatError(f"holds {member.path}, which {error}") from error
            elif self.wanted.wants(member.path):
                yield replace(member, containers=containers)
            else:
                self.passed((*containers, member.path))

    def _nested_members(self, member: Member, nesting: tuple[str, ...]) -> Iterator[Member]:
        stream = Stream(member.chunks, member.size)
        start = stream.peek(_SNIFF_SIZE)
        if not start.startswith(sevenzip.MSI_MAGIC):
            yield from _STREAMED[_streamed_kind(start)](stream)
            return
        # An MSI cannot be read as a stream, so it is copied to disk. It is small.
        with tempfile.TemporaryDirectory() as folder:
            with (Path(folder) / "inner.msi").open("wb") as file:
                file.writelines(stream.rest())
            yield from self._via_7zip(Path(file.name), nesting)[0]


def detect(path: Path) -> str:
    """One of wheel, zip, 7z, dll, makeself, deb and tar."""
    start = _start(path)
    if start.startswith(b"PK"):
        names = (entry.filename for entry in zip_archive.entries(path))
        return "wheel" if any(".dist-info/" in name for name in names) else "zip"
    if not start.startswith((b"MZ", sevenzip.SIGNATURE)):
        return _streamed_kind(start)
    if sevenzip.has_archive(path):
        return "7z"
    if _is_dll(start):
        return "dll"
    raise FormatError(
        "is a Windows program with no 7z archive in it: a network installer, or a local "
        "installer that is cut short"
    )


def needs_seven_zip(path: Path) -> bool:
    if (kind := detect(path)) != "zip":
        return kind == "7z"
    return any(entry.filename.lower().endswith(".msi") for entry in zip_archive.entries(path))


def label(path: Path) -> str:
    """The label in a runfile's header, or "" for any other blob."""
    start = _start(path)
    return makeself.label(start) if makeself.is_makeself(start) else ""


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_SNIFF_SIZE)


def _streamed_kind(start: bytes) -> str:
    if makeself.is_makeself(start):
        return "makeself"
    if start.startswith(deb.MAGIC):
        return "deb"
    if is_compressed(start) or start[257:262] == b"ustar":
        return "tar"
    raise FormatError(f"is {_describe(start)}, not a wheel, runfile, deb, installer or archive")


def _describe(start: bytes) -> str:
    if not start:
        return "empty"
    if documents.is_html(start):
        return "an HTML page (probably a login or an error page)"
    if start.startswith(b"\x7fELF"):
        return "a bare ELF file"
    if start.startswith(b"#!"):
        return "a script"
    return "a file of an unknown kind" if b"\0" in start else "a text file"


def _is_dll(start: bytes) -> bool:
    padded = start.ljust(_SNIFF_SIZE + 24, b"\0")
    header = min(_SNIFF_SIZE, struct.unpack_from("<I", padded, 60)[0])
    signature, characteristics = struct.unpack_from("<4s18xH", padded, header)
    return bool(signature == b"PE\0\0" and characteristics & 0x2000)
