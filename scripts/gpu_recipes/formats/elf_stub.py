"""Writing a stub: a shared library to link against, whose functions only return an error code."""

import struct
from collections.abc import Sequence

from gpu_recipes.util.errors import Error

_MACHINES = {"x86_64": 62, "aarch64": 183}

_ELF_HEADER, _SEGMENT = struct.Struct("<16sHHIQQQIHHHHHH"), struct.Struct("<IIQQQQQQ")
_SECTION, _SYMBOL = struct.Struct("<IIQQQQIIQQ"), struct.Struct("<IBBHQQ")
_IDENTIFICATION = b"\x7fELF\x02\x01\x01"
"""64 bits, little-endian, version 1."""
_PAGE = 1 << 16
"""The largest page size of these processors."""

# The ELF specification's names and numbers.
_ET_DYN, _GLOBAL_FUNCTION = 3, 0x12
_PT_LOAD, _PT_DYNAMIC, _PT_GNU_STACK = 1, 2, 0x6474E551
_PF_RX, _PF_RW = 5, 6
_SHT_PROGBITS, _SHT_STRTAB, _SHT_HASH, _SHT_DYNAMIC, _SHT_DYNSYM = 1, 3, 5, 6, 11
_SHF_WRITE, _SHF_ALLOC, _SHF_EXECINSTR = 1, 2, 4
_DT_HASH, _DT_STRTAB, _DT_SYMTAB, _DT_STRSZ, _DT_SYMENT, _DT_SONAME = 4, 5, 6, 10, 11, 14

# In the file's order: each section's type, flags, linked section and entry size. The first is
# number 1. The dynamic strings serve as the sections' names too.
_SECTIONS = {
    ".text": (_SHT_PROGBITS, _SHF_ALLOC | _SHF_EXECINSTR, 0, 0),
    ".dynstr": (_SHT_STRTAB, _SHF_ALLOC, 0, 0),
    ".dynsym": (_SHT_DYNSYM, _SHF_ALLOC, 2, _SYMBOL.size),
    ".hash": (_SHT_HASH, _SHF_ALLOC, 3, 4),
    ".dynamic": (_SHT_DYNAMIC, _SHF_ALLOC | _SHF_WRITE, 2, 16),
}


def write(processor: str, soname: str, functions: Sequence[str], returns: int) -> bytes:
    """The library. All its functions share one body, and it needs no other library."""
    if processor not in _MACHINES:
        raise Error(f"{soname} cannot be written for {processor}, only for {', '.join(_MACHINES)}")
    strings, names = bytearray(1), {}
    for name in (*_SECTIONS, soname, *functions):
        names[name] = len(strings)
        strings += name.encode() + b"\0"
    code, count = _returning(processor, returns), len(functions)
    start = _ELF_HEADER.size + 4 * _SEGMENT.size
    symbols = (_SYMBOL.pack(names[f], _GLOBAL_FUNCTION, 0, 1, start, len(code)) for f in functions)
    contents = {
        ".text": code,
        ".dynstr": bytes(strings),
        ".dynsym": bytes(_SYMBOL.size) + b"".join(symbols),
        # One bucket, whose chain leads from the last symbol down to the first.
        ".hash": struct.pack(f"<{count + 4}I", 1, count + 1, count, 0, *range(count)),
    }
    body, offsets = bytearray(start), {}
    for name, content in contents.items():
        offsets[name] = len(body)
        body += content + bytes(-len(content) % 8)
    tags = {
        _DT_SONAME: names[soname],
        _DT_HASH: offsets[".hash"],
        _DT_STRTAB: offsets[".dynstr"],
        _DT_STRSZ: len(strings),
        _DT_SYMTAB: offsets[".dynsym"],
        _DT_SYMENT: _SYMBOL.size,
        0: 0,
    }
    # The loader writes to this section, so it is mapped apart from the others, a page further on.
    dynamic = contents[".dynamic"] = b"".join(struct.pack("<QQ", *tag) for tag in tags.items())
    end = offsets[".dynamic"] = len(body)
    writable = (end, end + _PAGE, end + _PAGE, len(dynamic), len(dynamic))
    body[:start] = (
        _ELF_HEADER.pack(
            *(_IDENTIFICATION, _ET_DYN, _MACHINES[processor], 1, 0),
            *(_ELF_HEADER.size, end + len(dynamic), 0, _ELF_HEADER.size),
            *(_SEGMENT.size, 4, _SECTION.size, len(_SECTIONS) + 1, 2),
        )
        + _SEGMENT.pack(_PT_LOAD, _PF_RX, 0, 0, 0, end, end, _PAGE)
        + _SEGMENT.pack(_PT_LOAD, _PF_RW, *writable, _PAGE)
        + _SEGMENT.pack(_PT_DYNAMIC, _PF_RW, *writable, 8)
        + _SEGMENT.pack(_PT_GNU_STACK, _PF_RW, 0, 0, 0, 0, 0, 16)
    )
    body += dynamic + bytes(_SECTION.size)
    for name, (kind, flags, link, entry_size) in _SECTIONS.items():
        address = offsets[name] + _PAGE * bool(flags & _SHF_WRITE)
        first_global = int(kind == _SHT_DYNSYM)
        place = (address, offsets[name], len(contents[name]))
        body += _SECTION.pack(names[name], kind, flags, *place, link, first_global, 8, entry_size)
    return bytes(body)


def _returning(processor: str, value: int) -> bytes:
    """Machine code that moves the value into the result's register, and returns."""
    if processor == "x86_64":
        return b"\xb8" + struct.pack("<I", value) + b"\xc3"
    return struct.pack("<II", 0x52800000 | value << 5, 0xD65F03C0)
