"""Reading .conda and .tar.bz2 packages, under the same size limits as a vendor's archives."""

import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipInfo

from gpu_recipes.formats import limits, tar
from gpu_recipes.formats import zip as zip_archive
from gpu_recipes.formats.member import FormatError, Member
from gpu_recipes.formats.stream import Stream
from gpu_recipes.util import disk
from gpu_recipes.util.errors import printable

SUFFIXES = (".conda", ".tar.bz2")
NOT_WHOLE = "is not a whole conda package: it "


def members(package: Path, parts: tuple[str, ...] = ("info", "pkg")) -> Iterator[Member]:
    """The members of these parts of a .conda, or all the members of a .tar.bz2."""
    size, total = package.stat().st_size, 0
    for count, member in enumerate(_members(package, parts), 1):
        total += member.size
        limits.check_members(count)
        limits.check_depth(member.path)
        limits.check_expansion(size, total)
        yield member


def _members(package: Path, parts: tuple[str, ...]) -> Iterator[Member]:
    if package.name.endswith(".tar.bz2"):
        yield from tar.members(Stream.of_file(package))
        return
    entries = _parts(package)
    with package.open("rb") as file:
        for entry in (entries[part] for part in parts):
            yield from tar.members(Stream(zip_archive.content(file, entry)))


def _parts(package: Path) -> dict[str, ZipInfo]:
    """The zip's `info` and `pkg` entries.

    A zip with any further entry is refused, since some installers unpack every tar in it.
    """
    entries = [entry for entry in zip_archive.entries(package) if entry.filename != "metadata.json"]
    parts = {
        entry.filename.partition("-")[0]: entry
        for entry in entries
        if entry.filename.endswith(".tar.zst")
    }
    if len(entries) != len(parts) or parts.keys() != {"info", "pkg"}:
        raise FormatError("does not consist of one info part and one pkg part")
    zip_archive.require_no_gaps(package)
    limits.check_expansion(package.stat().st_size, sum(entry.file_size for entry in entries))
    return parts


def check_payload(package: Path, decompress: bool) -> None:
    """Check the CRC of a .conda's payload and, with `decompress`, its members and the limits."""
    if package.name.endswith(".conda"):
        with package.open("rb") as file:
            deque(zip_archive.content(file, _parts(package)["pkg"]), maxlen=0)
        deque(members(package) if decompress else (), maxlen=0)


def unpack(package: Path, folder: Path) -> None:
    """Unpack into an empty folder. Links are made last, so that nothing is written through one."""
    root, links = disk.realpath(folder), list[Member]()
    try:
        for member in members(package):
            path = _make_parent(root, member.path)
            if "\0" in member.link_target:
                raise FormatError(f"holds {printable(member.path)}, a link to no possible name")
            if member.kind != "file":
                links.append(member)
                continue
            with path.open("xb") as file:
                file.writelines(member.chunks)
            path.chmod(0o755 if member.executable else 0o644)
        for member in sorted(links, key=lambda link: link.kind != "hardlink"):
            if member.kind == "link":
                _make_parent(root, member.path).symlink_to(member.link_target)
            else:
                os.link(_inside(root, member.link_target), _make_parent(root, member.path))
    except (FileExistsError, FileNotFoundError, NotADirectoryError, IsADirectoryError) as error:
        problem = f"holds {printable(member.path)} twice, below a file, or as a link to nothing"
        raise FormatError(problem) from error
    for member in links:
        _inside(root, member.path)


def _make_parent(root: Path, name: str) -> Path:
    _inside(root, os.path.dirname(name)).mkdir(parents=True, exist_ok=True)
    return root / name


def _inside(root: Path, name: str) -> Path:
    if not (path := disk.realpath(root / name)).is_relative_to(root):
        raise FormatError(f"holds {printable(name)}, which leads out of the package")
    return path
