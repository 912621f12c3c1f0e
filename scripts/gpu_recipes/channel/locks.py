"""Each environment's explicit lock file, which conda and micromamba install as it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from gpu_recipes.channel import receipt
from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.requests import EnvironmentRequest
from gpu_recipes.util import documents, schema
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import PLAIN_MARKS

FOLDER, FORMAT = "locks", 1
OF_BUNDLE = "explicit.lock"
_EXPLICIT = "@EXPLICIT"
_FORMAT = re.compile(r"^# format: (\d+)", re.M)
_OWN = re.compile(r"^# channel: (\S+)", re.M)
_PLAIN_OWN = re.compile(rb"^# channel: ([a-z]+://[\w%s]*)$" % re.escape(PLAIN_MARKS.encode()), re.M)
_PACKAGE = r"[\w-]+/[^/#\s]+-[^/#\s]+-[^/#\s]+\.(?:conda|tar\.bz2)"
_LINE = re.compile(rf"(\S+)/({_PACKAGE})(?:#([0-9a-f]{{32}}|[0-9a-f]{{64}}))?")


@dataclass(frozen=True)
class Locked:
    channel: str
    """Its channel's URL. Empty for this channel, which may have moved since."""
    path: Path
    digest: str

    @classmethod
    def of(cls, record: Record, channel: str) -> "Locked":
        return cls(channel, Path(record["url"].split("/")[-2], record["fn"]), digest_of(record))


Lock = tuple[Locked, ...]
"""In install order."""


def digest_of(record: Record) -> str:
    """The md5 if there is one, since an older conda reads no other hash in a lock file."""
    return str(record.get("md5") or record.get("sha256") or "")


def path_of(request: EnvironmentRequest) -> Path:
    return Path(FOLDER, f"{request.name}-{request.platform}.lock")


def ours_in(lock: Lock) -> list[Path]:
    return [package.path for package in lock if not package.channel]


def are_alike(one: Lock, other: Lock) -> bool:
    """Whether they name the same files, from whichever mirror."""
    return {(not p.channel, p.path) for p in one} == {(not p.channel, p.path) for p in other}


def read(path: Path) -> Lock:
    """Empty if the file is missing or damaged, so that it is solved again."""
    try:
        text = documents.read_text(path)
    except DataError:
        return ()
    for number in _FORMAT.findall(text):
        schema.format_of({"format": number}, str(path), FORMAT)
    lines = [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]
    matches = [*filter(None, map(_LINE.fullmatch, lines))]
    if lines[:1] != [_EXPLICIT] or len(matches) != len(lines) - 1:
        return ()
    own = (".", *_OWN.findall(text))  # A bundle's paths are relative.
    return tuple(Locked("" if m[1] in own else m[1], _path(m[2]), m[3] or "") for m in matches)


def address_in(data: bytes) -> str:
    """Where a lock file says that its own channel is."""
    return next(iter(_PLAIN_OWN.findall(data)), b"").decode()


def moved(data: bytes, url: str) -> bytes:
    """The lock file, for the same channel at another address. No other byte changes."""
    if not (own := address_in(data)):
        return data
    old = re.escape(own.encode())
    # Another channel may lie below this one's address, so only SUBDIR/FILE may follow it.
    pattern = rb"(?m)(?<=^# channel: )%b$|^%b(?=/[^/\s]+/[^/\s]+$)" % (old, old)
    return re.sub(pattern, lambda _: url.encode(), data)


def _path(text: str) -> Path:
    return Path(*(unquote(part).replace("/", "%2F") for part in text.split("/")))


def render(
    lock: Sequence[Locked], platform: str, channel: Path, records: Mapping[Path, Record]
) -> str:
    own = receipt.address_of(channel)
    lines = [f"# format: {FORMAT}", f"# platform: {platform}", f"# channel: {own}", _EXPLICIT]
    for package in lock:
        listed = {} if package.channel else records.get(package.path, {})
        url = f"{package.channel or own}/{quote(package.path.as_posix(), safe='/+!')}"
        lines.append(f"{url}#{digest_of(listed) or package.digest}".removesuffix("#"))
    return "\n".join(lines) + "\n"
