"""Telling the kinds of binary apart."""

import struct
from pathlib import Path
from typing import BinaryIO

from gpu_recipes.binaries.facts import Binary

_AR_MAGIC = b"!<arch>\n"
_AR_HEADER = 60


def identify(path: Path) -> Binary | None:
    """None for anything that is not a well-formed binary. Each parser is slow to import."""
    with path.open("rb") as file:
        magic = file.read(8)
        if magic.startswith(b"\x7fELF"):
            from gpu_recipes.binaries import elf

            file.seek(0)
            return elf.read(file)
        if magic == _AR_MAGIC:
            return _first_object(file)
    if magic.startswith(b"MZ"):
        from gpu_recipes.binaries import pe

        return pe.read(path)
    return None


def _first_object(file: BinaryIO) -> Binary | None:
    """A static library is for the processor of its first object."""
    while len(header := file.read(_AR_HEADER)) == _AR_HEADER and header[48:58].strip().isdigit():
        size = int(header[48:58])
        if header[:16].strip() in (b"/", b"//", b"/SYM64/"):
            file.seek(size + size % 2, 1)
            continue
        start = file.read(20).ljust(20, b"\0")
        if start.startswith(b"\x7fELF"):
            from gpu_recipes.binaries import elf

            return Binary("linux", elf.processor(start))
        from gpu_recipes.binaries import pe

        # Import stubs and "big" objects start with a marker, and have the machine further on.
        machine = struct.unpack_from("<H", start, 6 if start[:4] == b"\0\0\xff\xff" else 0)[0]
        return Binary("win", pe.PROCESSORS[machine]) if machine in pe.PROCESSORS else None
    return None
