"""channel.yaml: the builds and environments that a channel was asked for, and their packages."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar, Self

from gpu_recipes.util import documents, schema
from gpu_recipes.util.errors import DataError, LaterFormatError
from gpu_recipes.util.schema import Like
from gpu_recipes.util.targets import PROCESSORS

FILE, FORMAT = "channel.yaml", 1
NAME = Like(
    r"(?!(null|Null|NULL)$)[A-Za-z0-9][A-Za-z0-9_.+-]{0,99}",
    "a name of letters, digits and _ . + -, other than null",
)
_LOCKED = Like(r"[^#]+/[^/#]+/[^/#]+#([0-9a-f]{32}){0,2}", "CHANNEL/SUBDIR/FILE#HASH")
_HEAD = "# What this channel was asked for. gpu-recipes writes it, and `list --channel` shows it.\n"


def _package_path(value: object, _: object = None) -> Path:
    path = Path(Like(r"(?s)[\w-]+/.+\.(conda|tar\.bz2)", "a package's SUBDIR/FILE")(value))
    if len(path.parts) != 2:
        raise ValueError(f"must be a package's SUBDIR/FILE, found {documents.brief(value)}")
    return path


PackagePath = Annotated[Path, _package_path]
Key = tuple[str, str]
"""A request's name and platform."""


def _among(paths: Iterable[Path], present: Collection[Path]) -> tuple[Path, ...]:
    return tuple(path for path in paths if path in present)


@dataclass(frozen=True, kw_only=True)
class Build:
    """The packages that one release of one recipe gave. Another tool's package has no recipe."""

    recipe: str = ""
    release: str = ""
    packages: tuple[PackagePath, ...]

    def only(self, present: Collection[Path]) -> Self:
        return replace(self, packages=_among(self.packages, present))


@dataclass(frozen=True, kw_only=True)
class _Named:
    name: str
    platform: str

    @property
    def key(self) -> Key:
        return self.name, self.platform


@dataclass(frozen=True, kw_only=True)
class BuildRequest(Build, _Named):
    """It has the name of its main package's file, without the suffix."""

    kind: ClassVar[str] = "build"
    variants: Mapping[str, str] = field(default_factory=dict)
    """The variants that the flags set."""

    @property
    def wanted(self) -> tuple[Path, ...]:
        return self.packages

    @property
    def main(self) -> list[Path]:
        return [path for path in self.packages if stem(path) == self.name]

    def also_wanting(self, paths: Iterable[Path]) -> Self:
        return replace(self, packages=tuple(dict.fromkeys([*self.packages, *paths])))


@dataclass(frozen=True, kw_only=True)
class Mend:
    """Packages that were added so that other packages would not harm an environment."""

    packages: tuple[PackagePath, ...]
    because: tuple[PackagePath, ...] = ()
    """Those others. When one of them leaves, the environment is tried without the mend."""


@dataclass(frozen=True, kw_only=True)
class EnvironmentRequest(_Named):
    kind: ClassVar[str] = "environment"
    name: Annotated[str, NAME]
    platform: Annotated[str, schema.one_of(PROCESSORS)]
    specs: tuple[str, ...]
    channels: tuple[str, ...]
    """The others, without their secrets. A folder is relative to this channel."""
    nodes: Mapping[str, str]
    """The nodes' virtual packages, such as __cuda."""
    locked: tuple[Annotated[str, _LOCKED], ...] = ()
    """The packages of a lock file that its channels' indexes no longer solve."""
    pip: tuple[str, ...] = ()
    """pip's part as it was resolved, less the stand-ins: the lines of a requirements.txt."""
    variants: Mapping[str, str] = field(default_factory=dict)
    builds: tuple[Build, ...] = ()
    uses: tuple[PackagePath, ...] = ()
    """The other packages of this channel that its lock file names, with their families."""
    mends: tuple[Mend, ...] = ()

    def __post_init__(self) -> None:
        if not (self.specs and self.channels and self.nodes):
            raise ValueError("specs, channels and nodes may not be empty")

    @property
    def key(self) -> Key:
        return self.name.lower(), self.platform  # Some file systems ignore a lock file's case.

    @property
    def definition(self) -> tuple[object, ...]:
        """All that decides its solution."""
        nodes = sorted(self.nodes.items())
        return self.platform, self.specs, self.channels, nodes, self.locked, self.pip

    @property
    def wanted(self) -> tuple[Path, ...]:
        parts: list[Build | Mend] = [*self.builds, *self.mends]
        return tuple(dict.fromkeys([*(p for part in parts for p in part.packages), *self.uses]))

    def moved(self, old: Path, new: Path) -> Self:
        """With its relative folders starting from the channel `new`, in place of `old`."""

        def rebased(word: str) -> str:
            is_folder = word.startswith(("./", ".."))
            return folder_word(old.resolve() / word, new) if is_folder else word

        parts = (spec.rpartition("::") for spec in self.specs)
        specs = (rebased(channel) + colons + spec for channel, colons, spec in parts)
        channels, locked = (tuple(map(rebased, words)) for words in (self.channels, self.locked))
        return replace(self, specs=(*specs,), channels=channels, locked=locked)

    def also_wanting(self, paths: Iterable[Path]) -> Self:
        return replace(self, uses=tuple(dict.fromkeys([*self.uses, *paths])))

    def only(self, present: Collection[Path]) -> Self:
        builds = (build.only(present) for build in self.builds)
        mends = (replace(mend, packages=_among(mend.packages, present)) for mend in self.mends)
        return replace(
            self,
            builds=tuple(build for build in builds if build.packages),
            uses=_among(self.uses, present),
            mends=tuple(mend for mend in mends if mend.packages),
        )


Request = BuildRequest | EnvironmentRequest


@dataclass(frozen=True, kw_only=True)
class Requests:
    """The whole file. No key has a default, so that a file that was cut short is noticed."""

    format: int
    environments: tuple[EnvironmentRequest, ...]
    builds: tuple[BuildRequest, ...]
    copies: Mapping[PackagePath, str]
    """The packages that are not ours, each with the channel that a mend copied it from."""
    unused: tuple[PackagePath, ...]
    """Listed packages that no request wants any more. One that is not named here is wanted."""
    unlisted: tuple[PackagePath, ...]
    """The files that `remove --keep-files` took out of the index."""

    def __post_init__(self) -> None:
        if len({(request.kind, request.key) for request in self.all}) < len(self.all):
            raise ValueError("two requests have the same name and platform")

    @property
    def all(self) -> tuple[Request, ...]:
        return (*self.environments, *self.builds)

    @cached_property
    def wanted_by(self) -> Mapping[Path, list[Request]]:
        requests = defaultdict[Path, list[Request]](list)
        for request in self.all:
            for path in request.wanted:
                requests[path].append(request)
        return dict(requests)

    def environment(self, key: Key) -> EnvironmentRequest | None:
        return next((request for request in self.environments if request.key == key), None)

    def having(self, *requests: Request) -> Self:
        """With these requests, each in place of any that has its name and platform."""
        environments = {request.key: request for request in self.environments}
        environments |= {r.key: r for r in requests if isinstance(r, EnvironmentRequest)}
        builds = {r.key: r for r in (*self.builds, *requests) if isinstance(r, BuildRequest)}
        return replace(self, environments=(*environments.values(),), builds=(*builds.values(),))

    def without(self, request: EnvironmentRequest) -> Self:
        return replace(self, environments=tuple(r for r in self.environments if r != request))

    def having_builds(self, builds: Iterable[BuildRequest]) -> Self:
        """With these builds. One that is there already also keeps the packages that it had."""
        by_key = {request.key: request for request in self.builds}
        for request in builds:
            earlier = by_key.get(request.key, request).also_wanting(request.packages)
            by_key[request.key] = replace(
                earlier, variants={**earlier.variants, **request.variants}
            )
        return replace(self, builds=(*by_key.values(),))

    def only(self, present: Collection[Path]) -> Self:
        """The requests for a channel that lists only these packages. Empty builds are dropped."""
        builds = (request.only(present) for request in self.builds)
        pruned = replace(
            self,
            environments=tuple(request.only(present) for request in self.environments),
            builds=tuple(request for request in builds if request.packages),
            unlisted=tuple(path for path in self.unlisted if path not in present),
        )
        held = {*present, *pruned.unlisted}
        copies = {path: origin for path, origin in self.copies.items() if path in held}
        unused = sorted(path for path in present if path not in pruned.wanted_by)
        return replace(pruned, copies=copies, unused=tuple(unused))


NONE = Requests(format=FORMAT, environments=(), builds=(), copies={}, unused=(), unlisted=())


def stem(path: Path) -> str:
    """NAME-VERSION-BUILD, of a package's file."""
    return path.name.removesuffix(".conda").removesuffix(".tar.bz2")


def folder_word(folder: Path, channel: Path) -> str:
    """How a request names another channel's folder, with no path of this machine. Its own is `.`"""
    relative = Path(os.path.relpath(folder.resolve(), channel.resolve())).as_posix()
    return relative if relative.partition("/")[0] in (".", "..") else f"./{relative}"


def read(channel: Path) -> Requests:
    path = channel / FILE
    return parse(documents.read_bytes(path), str(path)) if path.exists() else NONE


def parse(data: bytes, where: str) -> Requests:
    try:
        schema.format_of(document := documents.parse(data, where), where, FORMAT)
        return schema.decode(Requests, document, where)
    except LaterFormatError:
        raise
    except DataError as error:
        remedy = (
            "Nothing was changed. Restore the file. If you delete it, every package counts as "
            "wanted, and each environment must be recorded again with `build --for`."
        )
        raise DataError(error.where, f"{error.problem}. {remedy}") from error


def render(requests: Requests) -> str:
    return _HEAD + documents.dump(
        {f.name: _plain(getattr(requests, f.name)) for f in fields(requests)}
    )


def _plain(value: object) -> object:
    if is_dataclass(value):
        items = ((f.name, getattr(value, f.name)) for f in fields(value))
        return {name: _plain(item) for name, item in items if item}
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return value.as_posix() if isinstance(value, Path) else value
