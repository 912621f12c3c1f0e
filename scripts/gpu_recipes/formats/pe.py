"""Windows DLLs, through pefile."""

from pathlib import Path

import pefile

from gpu_recipes.formats.binaries import Binary

PROCESSORS = {0x8664: "x86_64", 0x14C: "x86", 0xAA64: "aarch64"}
_IMPORT_TABLE = 1


def read(path: Path) -> Binary | None:
    try:
        with pefile.PE(str(path), fast_load=True) as image:
            image.parse_data_directories([_IMPORT_TABLE], import_dllnames_only=True)
            imports = getattr(image, "DIRECTORY_ENTRY_IMPORT", [])
            machine = image.FILE_HEADER.Machine
            return Binary(
                "win",
                PROCESSORS.get(machine, f"machine {machine:#x}"),
                dynamic=True,
                needed=tuple(entry.dll.decode(errors="replace") for entry in imports),
            )
    except pefile.PEFormatError:
        return None
