"""The archive members that every container's reader yields, and the filter that picks them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, Protocol

from gpu_recipes.util.errors import BlobError


class FormatError(Exception):
    """A damaged or unsupported archive. `as_blob_error` puts the file's name before the message."""


@contextmanager
def as_blob_error(name: str, lead: str = "") -> Iterator[None]:
    """Turn a FormatError into a BlobError that says `NAME: LEAD MESSAGE`."""
    try:
        yield
    except FormatError as error:
        raise BlobError(name, f"{lead}{error}") from error


@dataclass(frozen=True)
class Member:
    path: str
    """Relative, with forward slashes, inside the innermost container."""
    kind: Literal["file", "link", "hardlink"]
    chunks: Iterable[bytes] = ()
    """Valid only until the next member is asked for."""
    size: int = 0
    link_target: str = ""
    executable: bool = False
    mtime: int = 0
    containers: tuple[str, ...] = ()
    """The paths of the nested archives that it is in, the outermost first."""

    @property
    def full_path(self) -> str:
        return "!/".join((*self.containers, self.path))


@dataclass(frozen=True)
class Section:
    """Members that must be read in order. Different sections may be read at the same time."""

    members: Iterator[Member]
    size: int
    """Roughly how many bytes reading it takes."""
    output_size: int = 0
    """How many bytes it yields, where the container says so beforehand."""


class Filter(Protocol):
    def wants(self, path: str) -> bool:
        """Whether to yield this member."""

    def opens(self, path: str) -> bool:
        """Whether this member is a container to look into."""


def clean_path(name: str) -> str:
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]
    if ".." in parts or "\0" in name:
        raise FormatError(f"holds a member that points outside the archive: {name!r}")
    return "/".join(parts)
