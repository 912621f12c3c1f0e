"""What a user asks of conda: the specs and channels of a file of any kind, or bare specs."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

from gpu_recipes.channel import needs
from gpu_recipes.channel.packages import Record
from gpu_recipes.environment.kinds import detection, pixi_lock, pixi_workspace, pyproject
from gpu_recipes.environment.kinds.declared import Choice, Declared, File, Kind
from gpu_recipes.environment.stack import cuda_of
from gpu_recipes.net import condarc
from gpu_recipes.net.condarc import DEFAULTS, FORGE, LOCAL
from gpu_recipes.solve import solver
from gpu_recipes.solve.virtual_packages import CUDA, Nodes
from gpu_recipes.util import documents, urls
from gpu_recipes.util.errors import DataError, UsageError, first_few, printable
from gpu_recipes.util.targets import PROCESSORS
from gpu_recipes.util.urls import NO_URL, Url

_NOWHERE = {
    DEFAULTS: "the channel `defaults` is left out, since no `default_channels` says where it is, "
    "and Anaconda's own needs a licence. List `nodefaults`, so that conda leaves it out too",
    LOCAL: "the channel `local` is left out; list conda-build's folder by its path",
}
_MOVE = "move the channel before that one"
_NOTHING = Declared(())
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

    @property
    def version(self) -> str:
        """If it names one version and a build, as NAME=VERSION=BUILD does."""
        match = re.fullmatch(r"[\w.+-]+==?([\w.+!]+)=[\w.+*]+", self.spec)
        return match[1] if match else ""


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
    declared: Declared = _NOTHING
    source: File | None = None
    kind: Kind | None = None
    is_pinned: bool = False
    """Whether the solver takes a lock file's own records, and not those of the indexes."""
    name: str = ""
    """What a channel records it as. Bare specs have none."""
    variables: Sequence[str] = ()
    """The environment variables that its channels were written with."""

    @property
    def file(self) -> Path | None:
        return self.source.path if self.source else None

    @property
    def title(self) -> str:
        """For messages."""
        if self.declared.part:
            return f"{self.file} ({self.declared.part})"
        return str(self.file or self.name) or " ".join(spec.shown for spec in self.specs)

    @property
    def has_own_nodes(self) -> bool:
        """Whether its file or its record decides between CPU and CUDA builds, and no flag."""
        is_recorded = bool(self.name and not self.source)
        return is_recorded or self.declared.is_lock or self.declared.virtual is not None

    @property
    def pinned(self) -> list[Record]:
        exact = {spec.name for spec in self.specs if spec.version and self.is_pinned}
        return [record for record in self.declared.locked if record["name"] in exact]

    def nodes(self, given: Nodes) -> Nodes:
        """pixi's are in its manifest. A lock's have a driver if it has CUDA and none is given."""
        if (stated := self.declared.virtual) is not None:
            return Nodes(given.platform, stated, {CUDA: stated.get(CUDA, "")})
        if self.declared.is_lock and CUDA not in {**given.values, **given.named}:
            cuda = cuda_of({spec.name: {"version": spec.version} for spec in self.specs})
            return replace(given, named={**given.named, CUDA: cuda})
        return given

    def with_specs(self, added: Sequence[str]) -> "Environment":
        return replace(self, specs=[*self.specs, *(_spec(s, s, (), ()) for s in added)])

    def with_any_build_of(self, names: Collection[str]) -> "Environment":
        """For a lock: these packages keep their versions, and may come from any channel."""

        def loosened(spec: Spec) -> Spec:
            text = f"{spec.name}=={spec.version}"
            return Spec(spec.name, text, text) if spec.name in names and spec.version else spec

        return replace(self, specs=[*map(loosened, self.specs)])

    def shareable(self, channel: Url) -> str:
        """Its URL with no login. A variable in its path stays one, since that may be a token."""
        if not channel.is_http:
            return str(channel)
        scheme, _, rest = identity(channel).partition("://")
        host, slash, path = rest.partition("/")
        return f"{scheme}://{host}{slash}{urls.with_variables(path, self.variables)}"


def load_all(
    files: Sequence[Path], specs: Sequence[str], ours: Sequence[Url], choice: Choice, name: str = ""
) -> list[Environment]:
    """The environments of each distinct file or, if there is no file, one of the bare specs."""
    distinct = [*{os.path.realpath(file): file for file in files}.values()]
    if name and len(distinct) > 1:
        raise UsageError("--name goes with one file; without it, each is named after its file")
    loaded = [
        replace(environment, name=_with_part(name or default, environment.declared.part))
        for file, default in zip(distinct, _default_names(distinct), strict=True)
        for environment in of_file(file, ours, choice)
    ]
    has_parts = (pixi_workspace.KIND, pixi_lock.KIND, pyproject.KIND)
    if choice.environments and not any(environment.kind in has_parts for environment in loaded):
        raise UsageError("--environment goes with a file of pixi's, or with a pyproject.toml")
    if choice.python and not any(environment.declared.is_pips for environment in loaded):
        raise UsageError("--python goes with a file that is all for pip; any other names its own")
    return loaded or [of_specs(specs, ours)]


def _with_part(name: str, part: str) -> str:
    suffix = re.sub(r"[^A-Za-z0-9_.+-]", "_", f"-{part}")[:50] if part else ""
    return name[: 100 - len(suffix)] + suffix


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


def of_file(path: Path, ours: Sequence[Url], choice: Choice) -> list[Environment]:
    """The environments that the file describes on the platform."""
    file, kind, guessed = detection.open_file(path)
    environments, usual = [], identity(solver.channel_url(Url(FORGE)))
    for declared in kind.read(file, choice):
        # A lock file has conda-forge's own address, and this site may have a mirror.
        listed = [
            FORGE if declared.locked and name == usual else name for name in declared.channels
        ]
        listed += condarc.load().channels if declared.takes_condas_channels else ()
        listed = [name for name in listed if name != "nodefaults"]
        try:
            read = _environment(declared.specs, listed, ours, [*guessed, *declared.notes])
        except UsageError as error:
            raise DataError(path, str(error)) from error
        if declared.is_lock:  # We write it again, with our channel first.
            read = replace(read, notes=[note for note in read.notes if _MOVE not in note])
        variables = [*read.variables, *declared.pip.variables]
        environments.append(
            replace(read, declared=declared, source=file, kind=kind, variables=variables)
        )
    return environments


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
        notes.append(f"conda would take {all_urls[0]}'s packages: {_MOVE}")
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
    return channel.without_secrets
