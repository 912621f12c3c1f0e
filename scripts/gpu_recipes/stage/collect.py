"""One pass over the blobs, streaming each wanted member to scratch and hashing it on the way."""

import hashlib
import itertools
import posixpath
from collections.abc import Callable, Collection, Generator, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gpu_recipes.formats import containers, sevenzip
from gpu_recipes.formats.binaries import Binary, identify
from gpu_recipes.formats.member import Member, Section, as_blob_error
from gpu_recipes.net.blob import Blob, in_order
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.select import Inventory, Wanted
from gpu_recipes.util import disk, workers

_LONGEST_LINK_CHAIN = 16
_CACHED_AT_MOST = 16 << 20
# A compressed tar does not give its unpacked size. Twice its size is assumed, up to these limits.
_LARGEST_SHARED_LIBRARIES, _LARGEST_DEV_FILES = 4 << 30, 5 << 30


@dataclass(frozen=True)
class Candidate:
    """A wanted member of a blob, which is staged unless another copy ranks higher."""

    wanted: Wanted
    blob: Blob
    member: str
    """Its path after those of the containers around it, as in cuda.deb!/usr/lib/libcudart.so."""
    path: str
    containers: tuple[str, ...]
    file: Path | None = None
    """None for a link that leads to nothing wanted."""
    size: int = 0
    sha256: str = ""
    binary: Binary | None = None
    points_to: str = ""
    symbolic: bool = False
    """False for a hard link, which counts as the file itself."""


@dataclass(frozen=True)
class Collected:
    """The blobs read so far and their wanted members, both in the order that the blobs apply."""

    blobs: Sequence[Blob]
    candidates: Sequence[Candidate]
    inventory: Inventory
    is_complete: bool


def collect(
    release: VendorRelease,
    arrivals: Iterable[Blob],
    scratch: Path,
    machine: Machine,
    is_local: Callable[[Pin], bool] = lambda _: True,
    sought: Collection[str] = (),
) -> Generator[Collected, None, None]:
    """Read each blob as it arrives. The rules' `skip` list does not hide the `sought` files.

    Yields what has been read at the end, and before that whenever no remaining blob `is_local`, so
    that the next one must be waited for.
    """
    seven_zip = partial(machine.tool, sevenzip.PROGRAMS, ("7zip",))
    largest = _most_space(release)
    pins, blobs, names = release.blobs, dict[str, Blob](), itertools.count()
    inventory, readings = Inventory(release, sought), list[Future[list[Candidate]]]()

    def require_space(packed: int, unpacked: int = 0) -> None:
        disk.require_space(scratch, unpacked + min(2 * packed, largest), "extracting")

    def sections_of(blob: Blob) -> list[Section]:
        reader = containers.Reader(
            inventory.selector(blob), seven_zip, inventory.unread[blob].append
        )
        with as_blob_error(blob.name):
            sections = sorted(reader.sections(blob.path), key=lambda section: -section.size)
        unknown = sum(section.size for section in sections if not section.output_size)
        require_space(unknown, sum(section.output_size for section in sections))
        return sections

    def read(blob: Blob, section: Section) -> list[Candidate]:
        with machine.reading(section.size), as_blob_error(blob.name):
            return [
                _save(member, wanted, blob, scratch / str(next(names)), machine.rereads)
                for member in section.members
                if (wanted := inventory.selector(blob).classify(member.path))
            ]

    def collected() -> Collected:
        ordered = in_order(blobs.values(), (pin for pin in pins if pin.name in blobs))
        position = {blob.name: number for number, blob in enumerate(ordered)}
        saved = (candidate for listed in workers.results(readings) for candidate in listed)
        candidates = sorted(saved, key=lambda candidate: position[candidate.blob.name])
        return Collected(ordered, _follow_links(candidates), inventory, len(blobs) == len(pins))

    scratch.mkdir(parents=True)
    require_space(sum(pin.size for pin in pins))
    with workers.pool(machine.jobs) as pool:
        for blob in arrivals:
            blobs[blob.name] = blob
            readings += (pool.submit(read, blob, section) for section in sections_of(blob))
            awaited = [pin for pin in pins if pin.name not in blobs]
            if awaited and not any(map(is_local, awaited)):
                yield collected()
        yield collected()


def _most_space(release: VendorRelease) -> int:
    """The most scratch space that the chosen packages' files are expected to take."""
    chosen = sum(library.package in release.chosen for library in release.libraries)
    share = chosen / (len(release.libraries) or 1)
    return int(share * _LARGEST_SHARED_LIBRARIES) + bool(release.with_headers) * _LARGEST_DEV_FILES


def _save(member: Member, wanted: Wanted, blob: Blob, file: Path, rereads: bool) -> Candidate:
    candidate = Candidate(wanted, blob, member.full_path, member.path, member.containers)
    if member.kind != "file":
        start = posixpath.dirname(member.path) if member.kind == "link" else ""
        target = posixpath.normpath(posixpath.join("/", start, member.link_target)).lstrip("/")
        return replace(candidate, points_to=target or "/", symbolic=member.kind == "link")
    digest, size = hashlib.sha256(), 0
    with file.open("xb") as output:
        for chunk in member.chunks:
            workers.checkpoint()
            digest.update(chunk)
            size += output.write(chunk)
            if not rereads and size % _CACHED_AT_MOST < len(chunk):
                disk.drop_page_cache(output)
    binary = identify(file) if wanted.is_code else None
    return replace(candidate, file=file, size=size, sha256=digest.hexdigest(), binary=binary)


def _follow_links(candidates: list[Candidate]) -> list[Candidate]:
    """Give each link the content that it leads to, which may be in another blob."""
    by_path = {(candidate.blob, candidate.path): candidate for candidate in candidates}
    anywhere = {candidate.path: candidate for candidate in candidates}

    def follow(link: Candidate) -> Candidate:
        end = link
        for _ in range(_LONGEST_LINK_CHAIN):
            if end.file:
                content = {key: getattr(end, key) for key in ("file", "size", "sha256", "binary")}
                return replace(link, blob=end.blob, member=end.member, **content)
            end = by_path.get((end.blob, end.points_to)) or anywhere.get(end.points_to) or end
        return link

    return [follow(candidate) if candidate.points_to else candidate for candidate in candidates]
