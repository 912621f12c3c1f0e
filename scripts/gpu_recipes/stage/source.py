"""Unpacking a source tarball, without its top folder and with nothing outside the destination."""

import os
import posixpath
import re
import shutil
from pathlib import Path

from gpu_recipes.formats import tar
from gpu_recipes.formats.member import FormatError, Member, as_blob_error, clean_path
from gpu_recipes.formats.stream import Stream
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.release import CompiledRelease
from gpu_recipes.util import disk
from gpu_recipes.util.errors import BlobError, UsageError


def unpack(release: CompiledRelease, blobs: list[Blob], folder: Path) -> None:
    if len(blobs) != 1:
        raise UsageError(f"{release.first.recipe} is built from one tarball, not {len(blobs)}")
    links = []
    with as_blob_error(blobs[0].name):
        for member in tar.members(Stream.of_file(blobs[0].path)):
            if not (name := _inner(member.path)):
                continue
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if member.kind == "link":
                links.append((name, member.link_target))
            else:
                _write(member, folder / name, folder)
        # Links come last, so that no file is written through one.
        for name, target in links:
            if os.path.lexists(folder / name):
                raise FormatError(f"holds {name} both as a link and as something else")
            (folder / name).symlink_to(target)
        for name, target in links:
            if not disk.is_inside(folder / name, folder):
                raise FormatError(f"holds a link that leaves the source tree: {name} -> {target}")
    _check_release(release, blobs[0], folder)
    about = release.first.about
    for text in about.licence_path.split() if about else ():
        if not (folder / text).exists():
            raise BlobError(blobs[0].name, f"has no {text}, which outputs.yaml names as a licence")


def _inner(path: str) -> str:
    """The path without the tarball's top folder."""
    return posixpath.join("", *path.split("/")[1:])


def _write(member: Member, path: Path, folder: Path) -> None:
    if member.kind == "hardlink":
        shutil.copy2(folder / _inner(clean_path(member.link_target)), path)
        return
    with path.open("wb") as file:
        file.writelines(member.chunks)
    path.chmod(0o755 if member.executable else 0o644)
    # With other times, make would want to generate a release's configure script again.
    os.utime(path, (member.mtime, member.mtime))


def _check_release(release: CompiledRelease, blob: Blob, folder: Path) -> None:
    marker = release.version_marker
    path = folder / marker.file
    numbers = (
        re.findall(marker.pattern, path.read_text(errors="replace"), re.M) if path.is_file() else []
    )
    if not numbers:
        raise BlobError(blob.name, f"is not the source of {release.first.recipe}")
    if (version := ".".join(numbers)) != release.version:
        raise BlobError(
            blob.name,
            f"is of release {version}, not {release.version}. Pass the --version that it is.",
        )
