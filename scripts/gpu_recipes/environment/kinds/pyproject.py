"""A pyproject.toml's dependencies, with uv's settings for them."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from gpu_recipes.environment.kinds import toml
from gpu_recipes.environment.kinds.declared import Choice, Declared, File, Kind, PipPart, Served
from gpu_recipes.environment.kinds.pip_only import conda_then_pip, constraints_file, declared_for
from gpu_recipes.environment.kinds.requirement import location, parsed, pip_requirement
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
        own = f"{self.table.name or 'project'}[{','.join(extras)}]"
        return self._part([*self.table.dependencies, *[own] * bool(extras and self.table.name)])

    def has_group(self, name: str) -> bool:
        return canonicalize_name(name) in {*self._extras, *self._groups}

    def group(self, name: str) -> PipPart:
        """The optional dependencies and the dependency group of that name."""
        key = canonicalize_name(name)
        return self._part([*self._extras.get(key, ()), *self._in_group(key, ())])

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

    def _part(self, texts: Sequence[str]) -> PipPart:
        """A project may name itself, as in `mine[gpu]`, for the dependencies of its extras."""
        part, waiting, extras = PipPart(), [*texts], set[str]()
        for text in waiting:
            named = parsed(text)
            if named and canonicalize_name(named.name) == canonicalize_name(self.table.name):
                new = {*map(canonicalize_name, named.extras)} - extras
                waiting += (entry for extra in sorted(new) for entry in self._extras.get(extra, ()))
                extras |= new
            else:
                part += self._requirement(text)
        return part

    def _requirement(self, text: str) -> PipPart:
        named, where = parsed(text), str(self._file.path)
        name = canonicalize_name(named.name) if named else ""
        listed = (s for k, v in self._uv.sources.items() if canonicalize_name(k) == name for s in v)
        sources = [source for source in listed if not (source.extra or source.group)]
        indexes = {index.name: location(index.url, self._folder) for index in self._uv.index}
        for source in sources:
            if source.git or source.workspace:
                return PipPart(unread=(name,)) if source.git else PipPart(folders=(name,))
            if named and not source.index:
                named.url = location(source.path or source.url, self._folder).reveal()
                text = f"{name}[{','.join(named.extras)}] @ {named.url}"
            elif source.index not in indexes:
                raise DataError(where, f"{name}'s source is {source.index!r}, which is no index")
        own = PipPart(sources=tuple((name, s.marker, indexes[s.index]) for s in sources if s.index))
        return own + pip_requirement(text, self._folder, where, self._of_other)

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
            constraints=_named(self._uv.constraint_dependencies),
            overrides=_named(self._uv.override_dependencies),
            index=location(default, self._folder) if default else NO_URL,
            extra_indexes=tuple(location(u, self._folder) for u in (*extras, *uv.extra_index_url)),
            find_links=tuple(location(url, self._folder) for url in (*flat, *uv.find_links)),
            uv_settings=tuple(settings.items()),
            is_uvs=bool(table or self._uv.sources) or (self._folder / "uv.lock").exists(),
        )


def _named(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(str(named) for named in map(parsed, texts) if named and not named.url)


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
    declared = declared_for(file, pip, choice.python, project.table.requires_python, notes)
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
