"""One requirement of pip's, told apart by whether it can be resolved with no build."""

import os
import re
from collections.abc import Callable, Collection
from pathlib import Path
from urllib.parse import unquote

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from gpu_recipes.environment.kinds.declared import PipPart, Wheel
from gpu_recipes.util import documents, urls
from gpu_recipes.util.errors import DataError, printable
from gpu_recipes.util.urls import Url

ProjectReader = Callable[[Path, Collection[str]], PipPart]
"""Gives the dependencies that a folder's project states, with those of some extras."""
_PLACE = re.compile(r"(?P<place>.+?)(\[(?P<extras>[\w\s,.-]*)\])?(\s*;\s+(?P<marker>.*))?")
_IS_PLACE = re.compile(r"[.~]|[^<>=!;]*[/\\]|[^<>=!;]*\.(whl|zip|tar\.\w+|tgz)\b", re.I)


def parsed(text: str) -> Requirement | None:
    try:
        return Requirement(text)
    except InvalidRequirement:
        return None


def location(text: str, folder: Path) -> Url:
    """A URL, or a path from that folder."""
    is_url = Url(text).scheme or Url(text).is_local
    return Url(text) if is_url else Url.of(Path(os.path.abspath(folder / os.path.expanduser(text))))


def pip_requirement(text: str, folder: Path, where: str, read_project: ProjectReader) -> PipPart:
    """Besides a project's name, pip takes a path or a URL, with or without a name before it."""
    named, place = parsed(text), _PLACE.fullmatch(text)
    if named and named.url:
        extras, marker = named.extras, str(named.marker or "")
        url = location(named.url, folder)
    elif place and _IS_PLACE.match(text):
        extras, marker = {*re.findall(r"[\w.-]+", place["extras"] or "")}, place["marker"]
        url = location(place["place"], folder)
    elif named:
        return PipPart(requirements=(str(named),))
    else:
        shown = documents.brief(urls.redact(text))
        raise DataError(where, f"{shown} is not a requirement of pip's, such as torch==2.10")
    if url.is_local:
        url = location(str(url.local_path), folder)
        if not url.local_path.exists():
            missing = printable(str(url.local_path))
            raise DataError(where, f"it names {missing}, and there is no such file or folder")
        if url.local_path.is_dir():
            return read_project(url.local_path, extras)
    if not url.name.endswith(".whl"):
        return PipPart(unread=(unquote(url.name) if url.is_local else str(url),))
    name = f"{url.name.partition('-')[0]}[{','.join(sorted(extras))}]".removesuffix("[]")
    return PipPart(requirements=(f"{name} @ {url.reveal()}" + f" ; {marker}" * bool(marker),))


def locked_wheel(name: str, version: str, url: Url, sha256: str) -> PipPart:
    """A lock file's entry, which may also be a source archive, a repository or a folder."""
    if url.name.endswith(".whl"):
        return PipPart(locked=(Wheel(canonicalize_name(name), version, {url: sha256.lower()}),))
    return PipPart(unread=(name,)) if url.scheme and not url.is_local else PipPart(folders=(name,))
