"""A pyproject.toml's dependencies, with uv's settings for them."""

import glob
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gpu_recipes.environment.kinds import toml
from gpu_recipes.environment.kinds.declared import Choice, Declared, File, Kind, PipPart, Served
from gpu_recipes.environment.kinds.pip_only import (
    conda_then_pip,
    constraints_file,
    declared_for,
    specifiers,
)
from gpu_recipes.environment.kinds.requirement import (
    location,
    only_if,
    parsed,
    pip_requirement,
    without_urls,
)
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import NO_URL

NAME = "pyproject.toml"
_PASSED_ON = (
    *("no-index", "index-strategy", "prerelease", "resolution", "exclude-newer"),
    *("exclude-dependencies", "dependency-metadata", "allow-insecure-host"),
)
"""uv's settings that decide a resolution, and can neither name a folder nor start a build."""


@dataclass(frozen=True)
class _Index:
    url: str
    name: str = ""
    default: bool = False
    explicit: bool = False
    format: str = ""
    OTHER_KEYS = ""


@dataclass(frozen=True)
class _Source:
    index: str = ""
    path: str = ""
    url: str = ""
    git: str = ""
    workspace: bool = False
    marker: str = ""
    extra: str = ""
    group: str = ""
    OTHER_KEYS = ""


@dataclass(frozen=True)
class _Uv:
    index: tuple[_Index, ...] = ()
    index_url: str = ""
    extra_index_url: tuple[str, ...] = ()
    find_links: tuple[str, ...] = ()
    sources: Mapping[str, tuple[_Source, ...]] = field(default_factory=dict)
    constraint_dependencies: tuple[str, ...] = ()
    override_dependencies: tuple[str, ...] = ()
    OTHER_KEYS = ""


@dataclass(frozen=True)
class _Workspace:
    members: tuple[str, ...] = ()
    OTHER_KEYS = ""


@dataclass(frozen=True)
class _Table:
    name: str = ""
    requires_python: str = ""
    dependencies: tuple[str, ...] = ()
    optional_dependencies: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    dynamic: tuple[str, ...] = ()
    OTHER_KEYS = ""


class Project:
    def __init__(self, file: File, including: Sequence[str] = ()) -> None:
        """`including` are the folders of the projects that led to this one."""
        self._file, self._folder = file, file.path.parent
        self._including = (*including, os.path.realpath(self._folder))
        self.table = toml.decode(_Table, file, "project")
        self._uv = toml.decode(_Uv, file, "tool", "uv")
        self._extras = {
            canonicalize_name(k): v for k, v in self.table.optional_dependencies.items()
        }
        groups = toml.table(file, "dependency-groups")
        self._groups = {canonicalize_name(name): group for name, group in groups.items()}

    def dependencies(self, extras: Collection[str] = ()) -> PipPart:
        own = PipPart(requires_python=(specifiers(self._file, self.table.requires_python),))
        return sum(map(self._extra, sorted(extras)), own + self._part(self.table.dependencies))

    def has_group(self, name: str) -> bool:
        return canonicalize_name(name) in {*self._extras, *self._groups}

    def group(self, name: str) -> PipPart:
        """The optional dependencies and the dependency group of that name."""
        key = canonicalize_name(name)
        return self._extra(key) + self._part([*self._in_group(key, ())], [key])

    def _in_group(self, name: str, including: Sequence[str]) -> Iterator[str]:
        where = f"{self._file.path}, dependency-groups, {name}"
        if name in including:
            raise DataError(where, "the group includes itself")
        entries = self._groups.get(canonicalize_name(name), None if including else [])
        if not isinstance(entries, list):
            raise DataError(where, "must be a list")
        for entry in entries:
            if isinstance(entry, dict):
                other = canonicalize_name(str(entry.get("include-group")))
                yield from self._in_group(other, (*including, name))
            else:
                yield str(entry)

    def _extra(self, name: str, within: Sequence[str] = ()) -> PipPart:
        key = canonicalize_name(name)
        return PipPart() if key in within else self._part(self._extras.get(key, ()), [*within, key])

    def _part(self, texts: Sequence[str], within: Sequence[str] = ()) -> PipPart:
        """`within` are the extras or the group that led to these, the innermost last."""
        part = PipPart()
        for text in texts:
            named = parsed(text)
            # A project may name itself, as in `mine[gpu]`, for the dependencies of its extras.
            if named and canonicalize_name(named.name) == canonicalize_name(self.table.name):
                extras = (self._extra(extra, within) for extra in sorted(named.extras))
                part += only_if(str(named.marker or ""), sum(extras, PipPart()))
            elif named and (sources := self._sources(named.name, within)):
                part += self._from_sources(named, sources)
            else:
                part += pip_requirement(text, self._folder, str(self._file.path), self._of_other)
        return part

    def _sources(self, name: str, within: Sequence[str]) -> list[_Source]:
        listed = {canonicalize_name(key): sources for key, sources in self._uv.sources.items()}
        return [
            source
            for source in listed.get(canonicalize_name(name), ())
            if canonicalize_name(source.extra or source.group) in ("", *within[-1:])
        ]

    def _from_sources(self, named: Requirement, sources: Sequence[_Source]) -> PipPart:
        name, where, part = canonicalize_name(named.name), str(self._file.path), PipPart()
        indexes = {index.name: location(index.url, self._folder) for index in self._uv.index}
        for marker in (s.marker for s in sources if s.marker and not parsed(f"a ; {s.marker}")):
            raise DataError(where, f"{name}'s source has {marker!r}, which is no marker of pip's")
        for source in (source for source in sources if source.index):
            if source.index not in indexes:
                raise DataError(where, f"{name}'s source is {source.index!r}, which is no index")
            part += PipPart(sources=((name, source.marker, indexes[source.index]),))
        for source in (source for source in sources if not source.index):
            place = self._member(name) if source.workspace else source.path or source.url
            text = f"{name}[{','.join(named.extras)}] @ {location(place, self._folder).reveal()}"
            found = PipPart(unread=(name,))
            found = pip_requirement(text, self._folder, where, self._of_other) if place else found
            part += only_if(str(named.marker or ""), only_if(source.marker, found))
        is_from_index = all(source.index for source in sources)
        return part + PipPart(requirements=(str(named),) * is_from_index)

    def _member(self, name: str) -> str:
        """The folder of the project of that name in uv's workspace. Empty if there is none."""
        start = Path(os.path.abspath(self._folder))
        for root in (folder for folder in (start, *start.parents) if (folder / NAME).is_file()):
            members = toml.decode(_Workspace, toml.read(root / NAME), "tool", "uv", "workspace")
            folders = (f for like in members.members for f in glob.glob(like, root_dir=root))
            for path in filter(Path.is_file, (root / f / NAME for f in (".", *sorted(folders)))):
                if canonicalize_name(toml.decode(_Table, toml.read(path), "project").name) == name:
                    return str(path.parent)
        return ""

    def _of_other(self, folder: Path, extras: Collection[str]) -> PipPart:
        is_read = os.path.realpath(folder) in self._including
        return PipPart() if is_read else of_project(folder, extras, self._including)

    def settings(self) -> PipPart:
        """Those of [tool.uv], or of a uv.toml beside the file."""
        file, keys = self._file, ["tool", "uv"]
        if (path := self._folder / "uv.toml").is_file():
            file, keys = toml.read(path), []
        uv, table = toml.decode(_Uv, file, *keys), toml.table(file, *keys)
        general = [index for index in uv.index if not index.explicit]
        extras = [i.url for i in general if not i.default and i.format != "flat"]
        flat = [index.url for index in general if index.format == "flat"]
        default = next((index.url for index in general if index.default), uv.index_url)
        settings: dict[str, Any] = {key: table[key] for key in _PASSED_ON if key in table}
        return PipPart(
            constraints=without_urls(self._uv.constraint_dependencies),
            overrides=without_urls(self._uv.override_dependencies),
            index=location(default, self._folder) if default else NO_URL,
            extra_indexes=tuple(location(u, self._folder) for u in (*extras, *uv.extra_index_url)),
            find_links=tuple(location(url, self._folder) for url in (*flat, *uv.find_links)),
            uv_settings=tuple(settings.items()),
            is_uvs=bool(table or self._uv.sources) or (self._folder / "uv.lock").exists(),
        )


def of_project(folder: Path, extras: Collection[str], including: Sequence[str] = ()) -> PipPart:
    """What a project in a folder depends on, as far as its pyproject.toml states that."""
    own = PipPart(folders=(Path(os.path.abspath(folder)).name,))
    if not (folder / NAME).is_file():
        return own
    return own + Project(toml.read(folder / NAME), including).dependencies(extras)


def _read(file: File, choice: Choice) -> list[Declared]:
    project = Project(file)
    if "dependencies" in project.table.dynamic:
        problem = (
            "its dependencies are dynamic, so only a build would tell; give the file with them"
        )
        raise DataError(file.path, problem)
    others = [*project.table.optional_dependencies, *toml.table(file, "dependency-groups")]
    for name in (name for name in choice.environments if not project.has_group(name)):
        known = ", ".join(others) or "none"
        raise DataError(file.path, f"has no extra or group {name!r}; it has: {known}")
    pip = sum(map(project.group, choice.environments), project.dependencies() + project.settings())
    notes = [f"left out, unless --environment names them: {', '.join(others)}"]
    notes *= bool(others and not choice.environments)
    if file.path.with_name("uv.lock").exists():
        notes.append(
            "it is solved afresh; to keep uv.lock's versions, give what `uv export` writes"
        )
    declared = declared_for(file, pip, choice.python, notes)
    return [replace(declared, extras=choice.environments)]


def _command(file: File, served: Served) -> str:
    asked, groups = served.declared.extras, toml.table(file, "dependency-groups")
    in_groups = [n for n in asked if canonicalize_name(n) in map(canonicalize_name, groups)]
    extras = [name for name in asked if name not in in_groups]
    words = [word for name in in_groups for word in ("--group", f"{file.path}:{name}")]
    if served.declared.pip.is_uvs:
        words += ["-r", str(file.path), *(f"--extra={name}" for name in extras)]
    else:
        folder = os.path.join(".", file.path.parent, "").replace("././", "./")
        words.append(f"{folder}[{','.join(extras)}]".removesuffix("[]"))
    return conda_then_pip(file, served, *words)


KIND = Kind(NAME, _read, constraints_file, _command)
