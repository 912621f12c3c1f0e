"""What a file of any kind declares, and what its tool is given so that it installs ours."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from gpu_recipes.channel.packages import Record
from gpu_recipes.channel.requests import stem
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import NO_URL, Url

HEAD = "# Written by `gpu-recipes build --for`, which replaces it each time.\n"
PREFIX = "./env"
"""Where a printed command installs an environment that has no name."""


@dataclass(frozen=True)
class Wheel:
    """One project of pip's part, at the version that was resolved or locked."""

    name: str
    version: str
    files: Mapping[Url, str] = field(default_factory=dict)
    """The wheels that fit the platform, each with its sha256 if that is known."""


@dataclass(frozen=True)
class PipPart:
    """What an environment takes from pip's indexes."""

    requirements: tuple[str, ...] = ()
    """Each names a project, and may name a wheel's URL. So none of them needs a build."""
    constraints: tuple[str, ...] = ()
    overrides: tuple[str, ...] = ()
    locked: tuple[Wheel, ...] = ()
    """A lock file's wheels, which need no resolving."""
    hashes: tuple[tuple[str, str], ...] = ()
    """Projects, each with a sha256 that the file allows."""
    unread: tuple[str, ...] = ()
    """Repositories and source archives, whose dependencies only a build would tell.

    A marker follows after " ; ".
    """
    folders: tuple[str, ...] = ()
    """The user's own projects. The dependencies that they state are among the `requirements`."""
    requires_python: tuple[str, ...] = ()
    """What those projects ask of Python."""
    index: Url = NO_URL
    extra_indexes: tuple[Url, ...] = ()
    find_links: tuple[Url, ...] = ()
    sources: tuple[tuple[str, str, Url], ...] = ()
    """Projects that have an index of their own, each with the marker under which they do."""
    uv_settings: tuple[tuple[str, Any], ...] = ()
    """Further keys of uv.toml."""
    is_uvs: bool = False
    """Whether uv or pixi installs it. They take the first index that has a project."""
    is_complete: bool = False
    """Whether the requirements include all their dependencies."""
    variables: tuple[str, ...] = ()
    """The environment variables that it was written with."""

    def __add__(self, other: "PipPart") -> "PipPart":
        """Lists are joined. Of two single values, the later one wins."""
        merged: dict[str, Any] = {}
        for name in (entry.name for entry in fields(self)):
            mine, theirs = getattr(self, name), getattr(other, name)
            merged[name] = mine + theirs if isinstance(mine, tuple) else theirs or mine
        return PipPart(**merged)

    def __bool__(self) -> bool:
        return bool(self.requirements or self.locked or self.unread or self.folders)

    def hashes_of(self, project: str) -> set[str]:
        return {digest for name, digest in self.hashes if name == project}


@dataclass(frozen=True)
class Declared:
    """One environment of a file, on one platform."""

    specs: Sequence[str]
    channels: Sequence[str] = ()
    takes_condas_channels: bool = False
    """Whether the channels in conda's settings follow its own."""
    pip: PipPart = PipPart()
    notes: Sequence[str] = ()
    part: str = ""
    """Its name in a file that can have several environments."""
    extras: Sequence[str] = ()
    """The optional dependencies and groups of a pyproject.toml that it includes."""
    is_named: bool = False
    """Whether the file gives it a name. If not, conda must be given a prefix."""
    is_lock: bool = False
    """Whether its specs name the builds of a solution."""
    locked: Sequence[Record] = ()
    """Those builds, if the file has their URLs."""
    virtual: Mapping[str, str] | None = None
    """The virtual packages that its tool solves with, whatever the machine has."""
    is_pips: bool = False
    """Whether the file is all for pip, so that the specs are ours."""

    @property
    def environment_name(self) -> str:
        """Its `part`, less the +PLATFORM that tells apart pixi's platforms of one subdir."""
        return self.part.partition("+")[0]


@dataclass(frozen=True)
class Choice:
    """What the flags select from a file."""

    platform: str
    environments: Sequence[str] = ()
    python: str = ""


@dataclass(frozen=True)
class File:
    path: Path
    text: str
    document: Any = None
    """The text as YAML or TOML, if it is either."""

    @property
    def lines(self) -> list[tuple[str, str]]:
        """Each line that is not blank, after the words that place it in a message."""
        numbered = enumerate(map(str.strip, self.text.split("\n")), 1)
        return [(f"{self.path}, line {number}", line) for number, line in numbered if line]

    def beside(self, platform: str, name: str = "") -> Path:
        """Where our version of it goes. Beside it, its relative paths still hold."""
        return self.path.with_name(f"gpu-recipes.{platform}.{name or self.path.name}")


@dataclass(frozen=True)
class Served:
    """What the channel supplies to one environment of a file."""

    declared: Declared
    platform: str
    channel: Path
    other_channels: Sequence[str]
    """As words for conda's `-c`."""
    lists_channels: bool
    """Whether the file lists our channel first, and conda-forge too."""
    records: Mapping[str, Record]
    """By name and in install order: our packages, and what they need that a lock file lacks."""
    stand_ins: Mapping[str, str]
    """Each stand-in's version."""
    pins: Sequence[str]
    """Those versions as requirements, where pip might else take later wheels."""
    python: str
    """The pattern for the stand-ins' build strings."""
    lock: Path
    """The channel's explicit lock file for it."""

    @property
    def specs(self) -> dict[str, str]:
        """By name: the conda specs that replace the file's, or are added to them."""
        if self.declared.is_lock:
            return {name: exact_spec(record) for name, record in self.records.items()}
        return {name: f"{name}={version}={self.python}" for name, version in self.stand_ins.items()}

    def conda_create(self, file: Path) -> str:
        """Without --override-channels, conda would take `nodefaults` for a channel's name."""
        words = ["conda", "create", "--file", str(file), *self.place, "--override-channels"]
        channels = (self.channel.as_uri(), *self.other_channels)
        return shlex.join([*words, *(word for name in channels for word in ("-c", name))])

    @property
    def place(self) -> list[str]:
        return [] if self.declared.is_named else ["-p", PREFIX]


@dataclass(frozen=True)
class Kind:
    title: str
    read: Callable[[File, Choice], list[Declared]]
    rewrite: Callable[[File, Sequence[Served]], dict[Path, str]]
    """Our versions of the file, by their paths. There are none if its tool can take it as it is."""
    command: Callable[[File, Served], str]
    """The command with which its tool installs the environment."""


def exact_spec(record: Record) -> str:
    return "{name}={version}={build}".format(**record)


def record_at(url: Url, where: str, **known: Any) -> Record:
    """A locked package's record, from its URL."""
    subdir, _, file_name = unquote("/".join(str(url).split("/")[-2:])).partition("/")
    parts = stem(Path(file_name)).rsplit("-", 2)
    if len(parts) != 3 or not file_name.endswith((".conda", ".tar.bz2")):
        raise DataError(where, f"{url} is not a conda package's URL")
    named = dict(zip(("name", "version", "build"), parts, strict=True))
    given = {key: value for key, value in known.items() if value}
    return {**named, "subdir": subdir, "fn": file_name, "url": url.reveal(), **given}


def of_lock(records: Sequence[Record], **more: Any) -> Declared:
    channels = [*dict.fromkeys(record["url"].rsplit("/", 2)[0] for record in records)]
    return Declared([*map(exact_spec, records)], channels, is_lock=True, locked=records, **more)


def lacks_platform(file: File, platform: str, listed: Sequence[str]) -> DataError:
    others = ", ".join(sorted({*listed})) or "none"
    return DataError(file.path, f"has nothing for {platform}; --platform can be: {others}")
