"""What a user asks of conda: the specs and channels of an environment.yml, or bare specs."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes import documents, schema
from gpu_recipes.channel import needs
from gpu_recipes.download import condarc, solver
from gpu_recipes.download.condarc import DEFAULTS, FORGE, LOCAL
from gpu_recipes.errors import DataError, UsageError, printable
from gpu_recipes.stage.inventory import first_few
from gpu_recipes.targets import PROCESSORS
from gpu_recipes.urls import NO_URL, Url

_NO_DEFAULTS = "nodefaults"
_CHANNEL_KEY = re.compile(r"""(?<=[\[,])\s*channel\s*=\s*["']?([^"',\]]+)["']?\s*,?""")
_SUBDIR = re.compile(f"/({'|'.join(PROCESSORS)}|noarch)/?$")


@dataclass(frozen=True)
class Wish:
    name: str
    spec: str
    """Without its channel."""
    shown: str
    channel: Url = NO_URL

    @property
    def for_solver(self) -> str:
        return f"{self.channel.reveal()}::{self.spec}" if self.channel else self.spec


@dataclass(frozen=True)
class Wishes:
    specs: Sequence[Wish]
    channels: Sequence[Url]
    """In order of priority, without the one that is being built or examined."""
    notes: Sequence[str] = ()
    """What was left out or added."""
    file: Path | None = None
    lists_ours_first: bool = False
    is_named: bool = False


@dataclass(frozen=True)
class _File:
    name: str = ""
    prefix: str = ""
    channels: tuple[str, ...] = ()
    OTHER_KEYS = ""


def of_specs(specs: Sequence[str], ours: Sequence[Url]) -> Wishes:
    return _wishes(specs, [FORGE], ours, [])


def of_file(path: Path, ours: Sequence[Url]) -> Wishes:
    document = documents.read(path)
    if not (isinstance(document, dict) and isinstance(document.get("dependencies"), list)):
        raise DataError(path, "is not an environment file: it has no list under `dependencies`")
    head, notes = schema.decode(_File, document, str(path)), list[str]()
    specs = [*_specs(document["dependencies"], notes, path)]
    if not specs:
        raise DataError(path, "has no conda package under `dependencies`")
    if others := [key for key in document if key not in (*vars(head), "dependencies")]:
        notes.append(f"left out, since it names no package: {printable(', '.join(others))}")
    listed = [os.path.expandvars(each) for each in head.channels if each]
    listed += () if _NO_DEFAULTS in listed else condarc.load().channels
    try:
        found = _wishes(specs, [each for each in listed if each != _NO_DEFAULTS], ours, notes)
    except UsageError as error:
        raise DataError(path, str(error)) from error
    return replace(found, file=path, is_named=bool(head.name))


def _specs(entries: Sequence[object], notes: list[str], path: Path) -> Iterator[str]:
    for entry in filter(None, entries):
        if isinstance(entry, list):
            raise DataError(path, "`dependencies` holds a list where a spec belongs")
        if not isinstance(entry, dict):
            yield str(entry).strip()
            continue
        for key, value in entry.items():
            inner = [each for each in (value if isinstance(value, list) else [value]) if each]
            named = first_few([documents.brief(each).strip("'") for each in inner]) or "nothing"
            if key != "pip":
                problem = f"`{printable(key)}: {named}` is no spec, and only `pip:` takes a list"
                raise DataError(path, problem)
            notes.append(f"pip's part is left out: {named}")
            yield "pip"


def _wishes(
    specs: Sequence[str], listed: Sequence[str], ours: Sequence[Url], notes: list[str]
) -> Wishes:
    settings, own = condarc.load(), {_identity(each) for each in ours}
    parts = [_without_channel(each) for each in specs]
    names = dict.fromkeys([*listed, *(channel for channel, _ in parts if channel)])
    places = {name: [*map(solver.located, settings.urls_of(name))] for name in names}
    every = [url for found in places.values() for url in found]
    is_first = bool(every) and _identity(every[0]) in own
    if not is_first and any(_identity(url) in own for url in every):
        notes.append(f"the channel is listed after {every[0]}; it is solved as if it came first")
    if places.get(DEFAULTS) == []:
        notes.append(
            "the channel `defaults` is left out, since no `default_channels` says where it is, and "
            "Anaconda's own needs a licence. List `nodefaults`, so that conda leaves it out too"
        )
    if places.get(LOCAL) == []:
        notes.append("the channel `local` is left out; list conda-build's folder by its path")
    for name, found in places.items():
        others = [url for url in found if _identity(url) not in own]
        gone = [url for url in others if url.is_local and not url.local_path.is_dir()]
        notes += (f"the channel {url} is left out, since there is no such folder" for url in gone)
        places[name] = [url for url in others if url not in gone]
    channels = {_identity(url): url for found in places.values() for url in found}
    if _identity(forge := solver.located(settings.forge())) not in channels:
        notes.append(f"{FORGE} is not listed, and is added last, since our packages need it")
        channels[_identity(forge)] = forge
    wishes, loose = list[Wish](), list[str]()
    for typed, (channel, spec) in zip(specs, parts, strict=True):
        wishes.append(wish := _wish(typed, spec, places.get(channel, [])))
        loose += [wish.shown] if channel and not wish.channel else []
    notes += [f"taken from any channel: {first_few(loose)}"] if loose else []
    return Wishes(wishes, [*channels.values()], notes, lists_ours_first=is_first)


def _without_channel(typed: str) -> tuple[str, str]:
    channel, _, spec = typed.rpartition("::")
    if key := _CHANNEL_KEY.search(spec):
        channel, spec = key[1], re.sub(r",?\s*\]$", "]", _CHANNEL_KEY.sub("", spec))
    return _SUBDIR.sub("", channel.strip()), spec.removesuffix("[]").strip()


def _wish(typed: str, spec: str, places: Sequence[Url]) -> Wish:
    shown = solver.public_spec(typed)
    if not ((parsed := needs.parse(spec)) and re.fullmatch(r"[\w.+-]+", parsed.name.normalized)):
        raise UsageError(f"{printable(shown)!r} is not a conda spec, such as pytorch=2.10")
    return Wish(parsed.name.normalized, spec, shown, places[0] if len(places) == 1 else NO_URL)


def _identity(channel: Url) -> str:
    """The same for each way to write one channel."""
    if channel.is_local:
        return os.path.realpath(channel.local_path)
    return str(channel).rstrip("/").replace("/t/***", "")
