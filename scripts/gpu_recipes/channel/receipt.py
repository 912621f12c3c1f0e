"""publication.json: what `publish` has put at a destination. It lies there, and is not signed."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from gpu_recipes.channel import repodata
from gpu_recipes.channel.requests import PackagePath
from gpu_recipes.formats.config_yaml import SAFE_PATH
from gpu_recipes.util import schema
from gpu_recipes.util.schema import Like
from gpu_recipes.util.urls import PLAIN_MARKS

FILE, FORMAT = "publication.json", 1


@dataclass(frozen=True)
class Receipt:
    id: Annotated[str, Like("[0-9a-f]{32}", "32 hex digits")]
    """Names the destination, by whichever path or remote it is reached."""
    url: Annotated[str, Like(rf"[a-z]+://[\w{re.escape(PLAIN_MARKS)}]*", "a plain URL")] = ""
    put: tuple[Annotated[str, Like(SAFE_PATH.pattern, "a path in the channel")], ...] = ()
    """The files that `publish` has copied there, or begun to. It deletes no others."""
    unfinished: tuple[PackagePath, ...] = ()
    """The packages that it has begun to copy, and has not yet read back."""
    retired: Mapping[PackagePath, int] = field(default_factory=dict)
    """The packages that have left the channel and are still there. Each has the time in ms when the
    index there dropped it, or 0 until then."""
    format: int = FORMAT

    def render(self) -> bytes:
        document = vars(self) | {"retired": {p.as_posix(): t for p, t in self.retired.items()}}
        return json.dumps(document, default=Path.as_posix, indent=1, sort_keys=True).encode()


def read(folder: Path) -> Receipt | None:
    if not (path := folder / FILE).exists():
        return None
    remedy = "Restore it. If you delete it, `publish` takes the files there for another's."
    return schema.load_json(Receipt, path.read_bytes(), str(path), FORMAT, remedy)


def retired(folder: Path) -> tuple[Path, ...]:
    """In a published channel or a copy of it, the files that are no longer part of the channel."""
    paths = found.retired if (found := read(folder)) else {}
    listed = {
        subdir: repodata.read(folder / subdir).records for subdir in {p.parts[0] for p in paths}
    }
    return tuple(p for p in paths if p.name not in listed[p.parts[0]] and (folder / p).is_file())


def address_of(channel: Path) -> str:
    """Where clients find it: at the URL that it was published with, or else at its real path."""
    found = read(channel)
    return (found and found.url) or channel.resolve().as_uri()
