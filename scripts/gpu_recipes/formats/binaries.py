"""What an ELF file, a DLL or a static library is, read from its content without loading it."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from gpu_recipes.util import versions
from gpu_recipes.util.targets import Target

_AR_MAGIC = b"!<arch>\n"
_AR_HEADER = 60
_PE_PROCESSORS = {0x8664: "x86_64", 0x14C: "x86", 0xAA64: "aarch64"}
_PE_IMPORT_TABLE = 1


@dataclass(frozen=True)
class Binary:
    os: str
    processor: str
    dynamic: bool = False
    """False for a static library, and for a file that holds only debug information."""
    soname: str = ""
    needed: tuple[str, ...] = ()
    runpath: tuple[str, ...] = ()
    searches_working_folder: bool = False
    """Whether the run path has an empty or a relative entry, which `runpath` leaves out."""
    old_style_runpath: bool = False
    """DT_RPATH, which goes before LD_LIBRARY_PATH, as opposed to DT_RUNPATH."""
    versions_needed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    versions_defined: tuple[str, ...] = ()

    @property
    def glibc(self) -> str:
        """The oldest glibc that has every symbol version needed."""
        names = (name for needed in self.versions_needed.values() for name in needed)
        found = [name.removeprefix("GLIBC_") for name in names if name.startswith("GLIBC_2.")]
        return versions.newest(found)

    def is_for(self, target: Target) -> bool:
        return (self.os, self.processor) == (target.os, target.processor)

    @property
    def machine(self) -> str:
        return f"{'Windows' if self.os == 'win' else 'Linux'} {self.processor}"


def identify(path: Path) -> Binary | None:
    """None for anything that is not a well-formed binary. Each parser is slow to import."""
    with path.open("rb") as file:
        magic = file.read(8)
        if magic.startswith(b"\x7fELF"):
            from gpu_recipes.formats import elf

            file.seek(0)
            return elf.read(file)
        if magic == _AR_MAGIC:
            return _first_object(file)
    return _read_dll(path) if magic.startswith(b"MZ") else None


def _read_dll(path: Path) -> Binary | None:
    import pefile

    try:
        with pefile.PE(str(path), fast_load=True) as image:
            image.parse_data_directories([_PE_IMPORT_TABLE], import_dllnames_only=True)
            imports = getattr(image, "DIRECTORY_ENTRY_IMPORT", [])
            machine = image.FILE_HEADER.Machine
            return Binary(
                "win",
                _PE_PROCESSORS.get(machine, f"machine {machine:#x}"),
                dynamic=True,
                needed=tuple(entry.dll.decode(errors="replace") for entry in imports),
            )
    except pefile.PEFormatError:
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
            from gpu_recipes.formats import elf

            return Binary("linux", elf.processor(start))
        # Import stubs and "big" objects start with a marker, and have the machine further on.
        machine = struct.unpack_from("<H", start, 6 if start[:4] == b"\0\0\xff\xff" else 0)[0]
        return Binary("win", _PE_PROCESSORS[machine]) if machine in _PE_PROCESSORS else None
    return None
