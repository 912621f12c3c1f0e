"""One requirement of pip's, told apart by whether it can be resolved with no build."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import parse_wheel_filename

from gpu_recipes.environment.kinds.declared import PipPart, Wheel
from gpu_recipes.util import documents, urls
from gpu_recipes.util.errors import DataError, printable
from gpu_recipes.util.urls import Url

ProjectReader = Callable[[Path, Collection[str]], PipPart]
"""Gives the dependencies that a folder's project states, with those of some extras."""
_PROJECT_FILES = ("pyproject.toml", "setup.py")
_PLACE = re.compile(r"(?P<place>.+?)(\[(?P<extras>[\w\s,.-]*)\])?(\s*;\s+(?P<marker>.*))?")
_IS_PLACE = re.compile(r"[.~]|[^<>=!;]*[/\\]|[^<>=!;]*\.(whl|zip|tar\.\w+|tgz)\b", re.I)


def parsed(text: str) -> Requirement | None:
    try:
        return Requirement(text)
    except InvalidRequirement:
        return None


def without_urls(texts: Iterable[str]) -> tuple[str, ...]:
    """The requirements that name a project and no URL, and so can be constraints."""
    return tuple(str(named) for named in map(parsed, texts) if named and not named.url)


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
    elif place and _IS_PLACE.match(text) and urls.url_in(text).typed in ("", text):
        extras, marker = {*re.findall(r"[\w.-]+", place["extras"] or "")}, place["marker"]
        url = location(place["place"], folder)
    elif named:
        return PipPart(requirements=(str(named),))
    else:
        shown = documents.brief(text)
        raise DataError(where, f"{shown} is not a requirement of pip's, such as torch==2.10")
    if marker and not parsed(f"a ; {marker}"):
        raise DataError(where, "what follows the ; is not a marker of pip's")
    return only_if(marker or "", _at(url, extras, folder, where, read_project))


def _at(
    url: Url, extras: Collection[str], folder: Path, where: str, read_project: ProjectReader
) -> PipPart:
    if url.is_local:
        url = location(str(url.local_path), folder)
        path, shown = url.local_path, printable(str(url.local_path))
        if not path.exists():
            raise DataError(where, f"it names {shown}, and there is no such file or folder")
        if path.is_dir() and not any((path / name).exists() for name in _PROJECT_FILES):
            raise DataError(where, f"it names {shown}, which has no {' or '.join(_PROJECT_FILES)}")
        if path.is_dir():
            return read_project(path, extras)
    if not is_wheel(url):
        return PipPart(unread=(unquote(url.name) if url.is_local else str(url),))
    name = f"{url.name.partition('-')[0]}[{','.join(sorted(extras))}]".removesuffix("[]")
    if not parsed(text := f"{name} @ {url.reveal()}"):
        raise DataError(where, f"{documents.brief(url.name)} is not a wheel's name")
    return PipPart(requirements=(text,))


def only_if(marker: str, part: PipPart) -> PipPart:
    """The same requirements, for the platforms and Pythons for which the marker holds."""

    def marked(text: str, own: str) -> str:
        return f"{text} ; ({own}) and ({marker})" if own else f"{text} ; {marker}"

    def requirement(text: str) -> str:
        named = Requirement(text)
        own, named.marker = str(named.marker or ""), None
        return marked(str(named), own)

    if not marker:
        return part
    unread = (marked(*entry.partition(" ; ")[::2]) for entry in part.unread)
    return replace(part, requirements=(*map(requirement, part.requirements),), unread=(*unread,))


def is_wheel(url: Url) -> bool:
    try:
        return bool(parse_wheel_filename(unquote(url.name)))
    except ValueError:
        return False


def locked_wheel(name: str, url: Url, sha256: str) -> PipPart:
    """A lock file's entry, which may also be a source archive, a repository or a folder."""
    if is_wheel(url):
        project, version, *_ = parse_wheel_filename(unquote(url.name))
        return PipPart(locked=(Wheel(project, str(version), {url: sha256.lower()}),))
    return PipPart(unread=(name,)) if url.scheme and not url.is_local else PipPart(folders=(name,))
