"""Windows installers: 7z self-extractors and MSI files, decoded by 7-Zip into a pipe.

No Python library decodes the BCJ2 filter that NVIDIA's installers use.
"""

import mmap
import re
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.formats import limits
from gpu_recipes.formats.member import FormatError, Member, clean_path
from gpu_recipes.formats.stream import Stream
from gpu_recipes.util.hashing import CHUNK

PROGRAMS = ("7zz", "7z")
SIGNATURE = b"7z\xbc\xaf\x27\x1c"
MSI_MAGIC = b"\xd0\xcf\x11\xe0"
_LARGEST_STUB = 64 << 20
_START_HEADER = struct.Struct("<8xIQQ4x")
# File names are literal and case-sensitive; no password is asked for; memory stays small.
_SWITCHES = ("-spd", "-ssc", "-sccUTF-8", "-scsUTF-8", "-p-")


@dataclass(frozen=True)
class Entry:
    name: str
    path: str
    size: int
    crc: str


def has_archive(path: Path) -> bool:
    """Whether the file holds a 7z archive, such as behind a self-extractor's program.

    That program's code holds the signature too, so the header after a match must pass its CRC.
    """
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        start = -1
        while (start := data.find(SIGNATURE, start + 1, _LARGEST_STUB)) >= 0:
            header = data[start : start + _START_HEADER.size].ljust(_START_HEADER.size, b"\0")
            crc, offset, size = _START_HEADER.unpack(header)
            if zlib.crc32(header[12:]) != crc:
                continue
            if (whole := start + _START_HEADER.size + offset + size) > len(data):
                raise FormatError(
                    f"is a truncated installer: it has {len(data):,} of {whole:,} bytes"
                )
            return True
    return False


def entries(program: Path, path: Path, wanted: Callable[[str], bool]) -> list[Entry]:
    type_switch = _type_switch(path)
    command = [str(program), "l", "-slt", *_SWITCHES, *type_switch, "--", str(path)]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if result.returncode > 1:
        raise _failure(result.stderr or result.stdout)
    listing = result.stdout.decode(errors="replace").replace("\r\n", "\n")
    blocks = listing.partition("\n----------\n")[2].split("\n\n")
    limits.check_members(len(blocks))
    chosen = []
    for fields in (dict(re.findall(r"^(\w+) = (.*)$", block, re.M)) for block in blocks):
        if "Path" not in fields or fields.get("Attributes", "").startswith("D"):
            continue
        member = clean_path(fields["Path"])
        if not type_switch:
            # In an MSI's cabinet each name has an identifier after its extension. Drop that.
            member = re.sub(r"(\.[A-Za-z]{1,3})[_.][\w.]+$", r"\1", member)
        if wanted(member):
            chosen.append(
                Entry(fields["Path"], member, int(fields.get("Size") or 0), fields.get("CRC", ""))
            )
    limits.check_expansion(path.stat().st_size, sum(entry.size for entry in chosen))
    return chosen


def members(program: Path, path: Path, chosen: list[Entry]) -> Iterator[Member]:
    """7-Zip writes the chosen files one after another, in the order of its listing."""
    if not chosen:
        return
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "errors").open("w+b") as errors:
        names = Path(folder) / "names"
        names.write_text("\n".join(entry.name for entry in chosen), "utf-8")
        switches = ["-so", "-mmt=off", f"-i@{names}", *_SWITCHES, *_type_switch(path)]
        with subprocess.Popen(
            [str(program), "x", *switches, "--", str(path)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
        ) as process:
            try:
                stream = Stream(
                    iter(lambda: (process.stdout and process.stdout.read(CHUNK)) or b"", b"")
                )
                for entry in chosen:
                    chunks = _checked(stream, entry)
                    yield Member(entry.path, "file", chunks, entry.size)
                    for _ in chunks:
                        pass
                if stream.peek(1) or process.wait() > 1:
                    errors.seek(0)
                    raise _failure(errors.read())
            finally:
                process.kill()


def _checked(stream: Stream, entry: Entry) -> Iterator[bytes]:
    crc, problem = 0, FormatError(f"is a corrupt installer: {entry.path} cannot be decoded")
    try:
        for chunk in stream.take(entry.size):
            crc = zlib.crc32(chunk, crc)
            yield chunk
    except FormatError:
        raise problem from None
    if entry.crc and crc != int(entry.crc, 16):
        raise problem


def _type_switch(path: Path) -> list[str]:
    """7-Zip's -t switch, without which it may list an exe's resources. An MSI needs none."""
    with path.open("rb") as file:
        return [] if file.read(len(MSI_MAGIC)) == MSI_MAGIC else ["-t7z"]


def _failure(output: bytes) -> FormatError:
    message = " ".join(output.decode(errors="replace").split())[-300:]
    return FormatError(f"is a corrupt installer; 7-Zip says: {message}")
