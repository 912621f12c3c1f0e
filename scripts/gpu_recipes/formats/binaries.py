"""What an ELF file, a DLL or a static library is, read from its content without loading it."""

import mmap
import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from gpu_recipes.util import versions
from gpu_recipes.util.targets import Target

SHARED_LIBRARY = {
    "linux": re.compile(r"lib(?P<name>[\w-]+)\.so(?P<version>(\.\d+)*)"),
    "win": re.compile(r"(?P<name>[a-z][\w-]*?)(64)?(?P<version>(_\d[\d.]*)*)\.dll", re.I),
}
"""The file name of a shared library, by system."""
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
    """Whether the file's run path has an empty or a relative entry. `runpath` omits those."""
    old_style_runpath: bool = False
    """Whether it is DT_RPATH, which is searched before LD_LIBRARY_PATH, and not DT_RUNPATH."""
    versions_needed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    versions_defined: tuple[str, ...] = ()

    @property
    def glibc(self) -> str:
        """The oldest glibc that has every symbol version needed."""
        names = (name for needed in self.versions_needed.values() for name in needed)
        glibcs = [name.removeprefix("GLIBC_") for name in names if name.startswith("GLIBC_2.")]
        return versions.newest(glibcs)

    def is_for(self, target: Target) -> bool:
        return (self.os, self.processor) == (target.os, target.processor)

    @property
    def machine(self) -> str:
        return f"{'Windows' if self.os == 'win' else 'Linux'} {self.processor}"


def identify(path: Path) -> Binary | None:
    """Describe a binary. None for a file that is not a well-formed one.

    pyelftools and pefile are imported only for a file that needs them. Each is slow to import, and
    a compiled recipe's test environment has no pefile.
    """
    with path.open("rb") as file:
        magic = file.read(8)
        if magic.startswith(b"\x7fELF"):
            from gpu_recipes.formats import elf

            file.seek(0)
            return elf.read(file)
        if magic == _AR_MAGIC:
            return _read_static_library(file)
    return _read_dll(path) if magic.startswith(b"MZ") else None


def _read_dll(path: Path) -> Binary | None:
    import pefile

    try:
        # pefile gets our own map, since its `close` runs a full garbage collection.
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            image = pefile.PE(data=data, fast_load=True)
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


def _read_static_library(file: BinaryIO) -> Binary | None:
    """Read an ar archive's first object file, whose processor stands for the whole library."""
    while len(header := file.read(_AR_HEADER)) == _AR_HEADER and header[48:58].strip().isdigit():
        size = int(header[48:58])
        if header[:16].strip() in (b"/", b"//", b"/SYM64/"):
            file.seek(size + size % 2, 1)
            continue
        start = file.read(20).ljust(20, b"\0")
        if start.startswith(b"\x7fELF"):
            from gpu_recipes.formats import elf

            return Binary("linux", elf.processor(start))
        # In COFF the machine comes first, but import stubs and /bigobj objects have it at byte 6.
        machine = struct.unpack_from("<H", start, 6 if start[:4] == b"\0\0\xff\xff" else 0)[0]
        return Binary("win", _PE_PROCESSORS[machine]) if machine in _PE_PROCESSORS else None
    return None
