"""What a user asks of conda: the specs and channels of an environment.yml, or bare specs."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

from gpu_recipes.channel import needs
from gpu_recipes.net import condarc
from gpu_recipes.net.condarc import DEFAULTS, FORGE, LOCAL
from gpu_recipes.solve import solver
from gpu_recipes.util import documents, schema, urls
from gpu_recipes.util.errors import DataError, UsageError, first_few, printable
from gpu_recipes.util.targets import PROCESSORS
from gpu_recipes.util.urls import NO_URL, Url

_NO_DEFAULTS = "nodefaults"
_NOWHERE = {
    DEFAULTS: "the channel `defaults` is left out, since no `default_channels` says where it is, "
    "and Anaconda's own needs a licence. List `nodefaults`, so that conda leaves it out too",
    LOCAL: "the channel `local` is left out; list conda-build's folder by its path",
}
_SELECTORS = {
    "sel(linux)": ("linux",),
    "sel(osx)": ("osx",),
    "sel(unix)": ("linux", "osx"),
    "sel(win)": ("win",),
}
_CHANNEL_KEY = re.compile(r"""(?<=[\[,])\s*channel\s*=\s*["']?([^"',\]]+)["']?\s*,?""")
_SUBDIR = re.compile(f"/({'|'.join(PROCESSORS)}|noarch)/?$")


@dataclass(frozen=True)
class Spec:
    """One spec of an environment, such as conda-forge::pytorch=2.10."""

    name: str
    spec: str
    """The spec without its channel."""
    shown: str
    """The spec as it was typed, without any password or token."""
    channel: Url = NO_URL
    is_ours: bool = False
    """Whether that channel is the one that is being built or examined."""

    @property
    def for_solver(self) -> str:
        return f"{self.channel.reveal()}::{self.spec}" if self.channel else self.spec


@dataclass(frozen=True)
class Environment:
    """The specs and channels that a user asks for."""

    specs: Sequence[Spec]
    channels: Sequence[Url]
    """In order of priority, without the one that is being built or examined."""
    words: Sequence[str]
    """The same channels, as words for conda's `-c`."""
    forge: Url
    """The channel that is conda-forge or its mirror."""
    notes: Sequence[str]
    """Messages about what was left out of the file, or added to it."""
    is_complete: bool
    """Whether it lists our channel first, and conda-forge too, so conda can take it as it is."""
    file: Path | None = None
    is_named: bool = False
    """Whether the file has a `name`. If not, conda must be given a prefix."""
    name: str = ""
    """What a channel records it as. Bare specs have none."""
    variables: Sequence[str] = ()
    """The environment variables that its channels were written with."""

    @property
    def title(self) -> str:
        """For messages."""
        return str(self.file or self.name) or " ".join(spec.shown for spec in self.specs)

    def shareable(self, channel: Url) -> str:
        """Its URL with no login. A variable in its path stays one, since that may be a token."""
        if not channel.is_http:
            return str(channel)
        scheme, _, rest = identity(channel).partition("://")
        host, slash, path = rest.partition("/")
        values = {os.environ.get(name, ""): name for name in self.variables}
        if pattern := "|".join(map(re.escape, sorted(filter(None, values), key=len)[::-1])):
            path = re.sub(pattern, lambda value: f"${{{values[value[0]]}}}", path)
        return f"{scheme}://{host}{slash}{path}"


@dataclass(frozen=True)
class _File:
    name: str = ""
    prefix: str = ""
    channels: tuple[str, ...] = ()
    OTHER_KEYS = ""


def load_all(
    files: Sequence[Path], specs: Sequence[str], ours: Sequence[Url], platform: str
) -> list[Environment]:
    """One environment for each distinct file or, if there is no file, one of the bare specs."""
    distinct = [*{os.path.realpath(file): file for file in files}.values()]
    named = zip(distinct, _default_names(distinct), strict=True)
    loaded = [replace(of_file(file, ours, platform), name=name) for file, name in named]
    return loaded or [of_specs(specs, ours)]


def _default_names(files: Sequence[Path]) -> list[str]:
    """Each file's stem. If several have the same, a/env.yml and b/env.yml give a-env and b-env."""
    names = []
    for file in files:
        alike = [
            os.path.abspath(other) for other in files if other.stem.lower() == file.stem.lower()
        ]
        above = os.path.commonpath(map(os.path.dirname, alike))
        path = Path(os.path.abspath(file)).relative_to(above).with_suffix("")
        plain = re.sub(r"[^A-Za-z0-9_.+-]", "_", "-".join(path.parts))[-100:].lstrip("_.+-")
        if plain in documents.NULLS or not str(path).isascii():  # Keep such names apart.
            plain = f"{plain[-90:].lstrip('_.+-') or 'environment'}-{crc32(bytes(path)):08x}"
        names.append(plain)
    return names


def of_specs(
    specs: Sequence[str], ours: Sequence[Url], channels: Sequence[str] = (FORGE,)
) -> Environment:
    """None of the `channels` is left out, so a folder that is missing fails the solve."""
    return _environment(specs, channels, ours, [], required=channels)


def of_file(path: Path, ours: Sequence[Url], platform: str) -> Environment:
    """The environment that the file describes on that platform."""
    document = documents.read(path)
    if not (isinstance(document, dict) and isinstance(document.get("dependencies"), list)):
        raise DataError(path, "is not an environment file: it has no list under `dependencies`")
    head, notes = schema.decode(_File, document, str(path)), list[str]()
    specs = [*_specs(document["dependencies"], platform, notes, path)]
    if not specs:
        raise DataError(path, "has no conda package under `dependencies`")
    if others := [key for key in document if key not in (*vars(head), "dependencies")]:
        notes.append(f"left out, since it names no package: {printable(', '.join(others))}")
    listed = [os.path.expandvars(name) for name in head.channels if name]
    listed += () if _NO_DEFAULTS in listed else condarc.load().channels
    try:
        environment = _environment(
            specs, [name for name in listed if name != _NO_DEFAULTS], ours, notes
        )
    except UsageError as error:
        raise DataError(path, str(error)) from error
    variables = [*environment.variables, *urls.variables_in(" ".join(head.channels))]
    return replace(environment, file=path, is_named=bool(head.name), variables=variables)


def _specs(entries: Sequence[object], platform: str, notes: list[str], path: Path) -> Iterator[str]:
    for entry in filter(None, entries):
        if isinstance(entry, list):
            raise DataError(path, "`dependencies` holds a list where a spec belongs")
        if not isinstance(entry, dict):
            yield str(entry).strip()
            continue
        for key, value in entry.items():
            if key.startswith("sel("):
                yield from _selected(key, value, platform, path)
                continue
            inner = [item for item in (value if isinstance(value, list) else [value]) if item]
            named = first_few([documents.brief(item).strip("'") for item in inner]) or "nothing"
            if key != "pip":
                problem = f"`{printable(key)}: {named}` is no spec, and only `pip:` takes a list"
                raise DataError(path, problem)
            notes.append(f"pip's part is left out: {named}")
            yield "pip"


def _selected(selector: str, spec: object, platform: str, path: Path) -> list[str]:
    """mamba's `sel(linux): NAME`: the spec, if the selector holds for the platform."""
    if selector not in _SELECTORS:
        known = ", ".join(_SELECTORS)
        raise DataError(path, f"`{printable(selector)}` is no selector; mamba's are {known}")
    if not (spec and isinstance(spec, str)):
        raise DataError(path, f"`{selector}:` takes one spec; repeat it for each further one")
    return [spec.strip()] if platform.partition("-")[0] in _SELECTORS[selector] else []


def _environment(
    specs: Sequence[str],
    listed: Sequence[str],
    ours: Sequence[Url],
    notes: list[str],
    required: Collection[str] = (),
) -> Environment:
    settings, our_ids = condarc.load(), {identity(url) for url in ours}
    parts = [_without_channel(spec) for spec in specs]
    names = [*(_SUBDIR.sub("", name) for name in listed), *(name for name, _ in parts if name)]
    places = {name: [*map(solver.channel_url, settings.urls_of(name))] for name in names}
    notes += (note for name, note in _NOWHERE.items() if places.get(name) == [])
    all_urls = [url for located in places.values() for url in located]
    is_first = bool(all_urls) and identity(all_urls[0]) in our_ids
    if not is_first and any(identity(url) in our_ids for url in all_urls):
        notes.append(f"conda would take {all_urls[0]}'s packages: move the channel before that one")
    channels: dict[str, tuple[Url, str]] = {}
    for name, located in places.items():
        for url in [url for url in located if identity(url) not in our_ids]:
            if url.is_local and not url.local_path.is_dir() and name not in required:
                notes.append(f"the channel {url} is left out, since there is no such folder")
                located.remove(url)
            else:
                word = settings.forge_for_conda() if name == FORGE else urls.clean(name)
                channels.setdefault(identity(url), (url, word))
    usual = solver.channel_url(settings.forge())
    mirrors = [url for url, _ in channels.values() if url.name == FORGE]
    forge = usual if identity(usual) in channels or not mirrors else mirrors[0]
    if is_added := identity(forge) not in channels:
        notes.append(f"{FORGE} is not listed, and is added last, since our packages need it")
        channels[identity(forge)] = forge, settings.forge_for_conda()
    parsed, loose = list[Spec](), list[str]()
    for typed, (channel, spec) in zip(specs, parts, strict=True):
        parsed.append(entry := _spec(typed, spec, places.get(channel, []), our_ids))
        loose += [entry.shown] if channel and not entry.channel else []
    notes += [f"taken from any channel: {first_few(loose)}"] if loose else []
    sources, words = zip(*channels.values(), strict=True)
    words = tuple(dict.fromkeys(words))
    is_complete, variables = is_first and not is_added, settings.expanded_variables
    return Environment(parsed, sources, words, forge, notes, is_complete, variables=variables)


def _without_channel(typed: str) -> tuple[str, str]:
    """Split CHANNEL::SPEC, or SPEC[channel=CHANNEL], into the channel and the spec."""
    channel, _, spec = typed.rpartition("::")
    if key := _CHANNEL_KEY.search(spec):
        channel, spec = key[1], re.sub(r",?\s*\]$", "]", _CHANNEL_KEY.sub("", spec))
    return _SUBDIR.sub("", channel.strip()), spec.removesuffix("[]").strip()


def _spec(typed: str, spec: str, channel_urls: Sequence[Url], our_ids: Collection[str]) -> Spec:
    shown = solver.public_spec(typed)
    if not ((parsed := needs.parse(spec)) and re.fullmatch(r"[\w.+-]+", parsed.name.normalized)):
        raise UsageError(f"{printable(shown)!r} is not a conda spec, such as pytorch=2.10")
    channel = channel_urls[0] if len(channel_urls) == 1 else NO_URL
    return Spec(parsed.name.normalized, spec, shown, channel, identity(channel) in our_ids)


def identity(channel: Url) -> str:
    """A key that is the same for each way to write one channel."""
    if channel.is_local:
        return os.path.realpath(channel.local_path)
    return str(channel).rstrip("/").replace("/t/***", "")
