"""A downloaded or local file, and the check of its hashes against its pin."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util import documents
from gpu_recipes.util.errors import ChecksumError
from gpu_recipes.util.hashing import Digests


@dataclass(frozen=True)
class Blob:
    name: str
    path: Path
    digests: Digests
    url: str
    """The public address, whichever mirror or folder the file really came from."""
    vouched_by: str


def in_order(blobs: Iterable[Blob], pins: Iterable[Pin]) -> list[Blob]:
    by_name = {blob.name: blob for blob in blobs}
    return [by_name[pin.name] for pin in pins]


def difference(pin: Pin, digests: Digests) -> tuple[str, str] | None:
    """The expected and the actual value of the first of sha256, md5 and size that differs.

    Whatever the pin has is compared. None if the file matches.
    """
    for what in ("sha256", "md5", "size"):
        expected, actual = getattr(pin, what), getattr(digests, what)
        if expected and expected != actual:
            return f"{what} {expected}", f"{what} {actual}"
    return None


def check(pin: Pin, path: Path, digests: Digests, origin: object) -> None:
    if mismatch := difference(pin, digests):
        raise ChecksumError(pin.name, origin, *mismatch, _hint(pin, path, digests))


def _hint(pin: Pin, path: Path, digests: Digests) -> str:
    with path.open("rb") as file:
        start = file.read(2048)
    if documents.is_html(start):
        return "It is an HTML page, probably a login or proxy page. Nothing was cached."
    if digests.size < pin.size:
        return f"It is cut short: {digests.size} of {pin.size} bytes. Nothing was cached."
    return ""
