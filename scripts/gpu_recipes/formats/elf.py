"""ELF files, through pyelftools."""

import re
import struct
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from elftools.common.exceptions import ELFError
from elftools.common.utils import parse_cstring_from_stream
from elftools.construct import ConstructError
from elftools.elf.elffile import ELFFile

from gpu_recipes.formats.binaries import Binary

_PROCESSORS = {
    (2, 1, 62): "x86_64",
    (2, 1, 183): "aarch64",
    (2, 1, 21): "ppc64le",
    (1, 1, 3): "x86",
}
"""By the header's class, byte order and machine."""
_ABSOLUTE = re.compile(r"/|\$ORIGIN\b|\$\{ORIGIN\}")
"""A run-path entry that does not depend on the working directory, as an empty one does."""


def processor(header: bytes) -> str:
    bits, order, machine = struct.unpack_from("<4xBB12xH", header.ljust(20, b"\0"))
    return _PROCESSORS.get((bits, order, machine), f"{bits * 32}-bit ELF machine {machine}")


def read(file: BinaryIO) -> Binary | None:
    machine = processor(file.read(20))
    try:
        sections: dict[str, Any] = {
            section["sh_type"]: section for section in ELFFile(file).iter_sections()
        }
        if "SHT_DYNAMIC" not in sections:
            return Binary("linux", machine)
        tags = list(sections["SHT_DYNAMIC"].iter_tags())
        paths = _values(tags, "runpath") or _values(tags, "rpath")
        every_entry = _entries((*_values(tags, "runpath"), *_values(tags, "rpath")))
        needs = _versions(sections.get("SHT_GNU_verneed"))
        definitions = _versions(sections.get("SHT_GNU_verdef"))
    except (ELFError, ConstructError, AttributeError, ValueError, OverflowError):
        return None
    return Binary(
        "linux",
        machine,
        dynamic=True,
        soname="".join(_values(tags, "soname")[:1]),
        needed=_values(tags, "needed"),
        runpath=tuple(filter(_ABSOLUTE.match, _entries(paths))),
        searches_working_folder=not all(map(_ABSOLUTE.match, every_entry)),
        old_style_runpath=bool(paths) and not _values(tags, "runpath"),
        versions_needed={entry.name: tuple(names) for entry, names in needs},
        versions_defined=tuple(names[0] for _, names in definitions if names),
    )


def drop_relative_runpaths(path: Path) -> None:
    """Remove the entries that depend on the working directory, in place. No other byte moves."""
    with path.open("r+b") as file:
        elf = ELFFile(file)
        table: Any = next(elf.iter_sections("SHT_DYNAMIC"))
        strings = elf.get_section(table["sh_link"])["sh_offset"]
        tags, edits = [], {}
        for tag in table.iter_tags():
            if tag.entry.d_tag in ("DT_RPATH", "DT_RUNPATH"):
                start = strings + tag.entry.d_val
                text = parse_cstring_from_stream(file, start) or b""
                if not (shortened := _without_relative(text)):
                    continue
                shift, kept = shortened
                edits[start + shift] = kept + b"\0"
                tag.entry.d_val += shift
            tags.append(elf.structs.Elf_Dyn.build(tag.entry))
        # A run path with no entry left loses its tag, and the table then ends earlier.
        edits[table["sh_offset"]] = b"".join(tags).ljust(len(tags[0]) * table.num_tags(), b"\0")
        for position, data in edits.items():
            file.seek(position)
            file.write(data)


def _without_relative(runpath: bytes) -> tuple[int, bytes] | None:
    """The run path without its relative entries, and where in the old string to write it.

    It is aligned so that its last entry stays in place, since a linker may reuse the end of a
    string as a symbol's name. None if no entry is left.
    """
    entries = runpath.decode("latin-1").split(":")
    while entries and not _ABSOLUTE.match(entries[-1]):
        entries.pop()
    kept = ":".join(filter(_ABSOLUTE.match, entries))
    return (len(":".join(entries)) - len(kept), kept.encode("latin-1")) if kept else None


class Symbols(NamedTuple):
    defined: frozenset[str]
    undefined: frozenset[str]
    """Without the weak ones, which may stay unresolved."""


def symbols(path: Path) -> Symbols:
    with path.open("rb") as file:
        tables: list[Any] = list(ELFFile(file).iter_sections("SHT_DYNSYM"))
        named = [symbol for table in tables for symbol in table.iter_symbols() if symbol.name]
    undefined = (symbol for symbol in named if symbol["st_shndx"] == "SHN_UNDEF")
    return Symbols(
        frozenset(symbol.name for symbol in named if symbol["st_shndx"] != "SHN_UNDEF"),
        frozenset(symbol.name for symbol in undefined if symbol["st_info"].bind != "STB_WEAK"),
    )


def _entries(runpaths: tuple[str, ...]) -> list[str]:
    return [entry for runpath in runpaths for entry in runpath.split(":")]


def _versions(section: Any) -> list[tuple[Any, list[str]]]:
    entries = () if section is None else section.iter_versions()
    return [(entry, [version.name for version in auxiliary]) for entry, auxiliary in entries]


def _values(tags: list[Any], name: str) -> tuple[str, ...]:
    return tuple(getattr(tag, name) for tag in tags if tag.entry.d_tag == f"DT_{name.upper()}")
