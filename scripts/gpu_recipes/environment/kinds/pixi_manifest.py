"""A pixi.toml, or pixi's tables in a pyproject.toml: its environments, from their features."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from packaging.utils import canonicalize_name

from gpu_recipes.environment.kinds import pyproject, toml
from gpu_recipes.environment.kinds.declared import Choice, Declared, File, PipPart, lacks_platform
from gpu_recipes.environment.kinds.pip_only import specifiers
from gpu_recipes.environment.kinds.requirement import location, parsed, pip_requirement
from gpu_recipes.solve import virtual_packages
from gpu_recipes.solve.virtual_packages import ARCHSPEC, CUDA, CUDA_ARCH, GLIBC, LINUX, WIN
from gpu_recipes.util import schema, versions
from gpu_recipes.util.errors import DataError, UnknownChoiceError, first_few
from gpu_recipes.util.urls import NO_URL
from gpu_recipes.util.versions import name_in

DEFAULT = "default"
_USUAL_GLIBC = "2.28"
_CONDA_TABLES = ("build-dependencies", "host-dependencies", "dependencies")
_VIRTUAL = {"cuda": CUDA, "libc": GLIBC, "glibc": GLIBC, "linux": LINUX, "windows": WIN}
_VIRTUAL |= {"archspec": ARCHSPEC} | {name: name for name in (*_VIRTUAL.values(), CUDA_ARCH)}


@dataclass(frozen=True)
class Channel:
    channel: str
    priority: Any = 0
    SHORT_FOR, OTHER_KEYS = "channel", ""


@dataclass(frozen=True)
class _Platform:
    """A conda platform, or a table that also gives it a name and virtual packages."""

    platform: str = ""
    name: str = ""
    virtual: Mapping[str, Any] = field(default_factory=dict)
    SHORT_FOR, OTHER_KEYS = "platform", "virtual"

    @property
    def subdir(self) -> str:
        return self.platform or self.name

    def is_called(self, word: str) -> bool:
        """pixi names a table that has no name after its platform and its virtual packages."""
        is_made_up = self.virtual and not self.name and word.startswith(f"{self.subdir}-")
        return word in (self.name, self.subdir) or bool(is_made_up)


@dataclass(frozen=True)
class _Lists:
    channels: tuple[Channel, ...] = ()
    platforms: tuple[_Platform, ...] = ()
    OTHER_KEYS = ""


@dataclass(frozen=True)
class Environment:
    features: tuple[str, ...] = ()
    no_default_feature: bool = False
    solve_group: str = ""
    OTHER_KEYS = ""


@dataclass(frozen=True)
class _Dependency:
    version: str = "*"
    build: str = ""
    build_number: str = ""
    channel: str = ""
    extras: tuple[str, ...] = ()
    index: str = ""
    path: str = ""
    url: str = ""
    git: str = ""
    env_markers: str = ""
    workspace: bool = False
    SHORT_FOR, OTHER_KEYS = "version", ""


@dataclass(frozen=True)
class _Link:
    path: str = ""
    url: str = ""


@dataclass(frozen=True)
class _PypiOptions:
    index_url: str = ""
    extra_index_urls: tuple[str, ...] = ()
    find_links: tuple[_Link, ...] = ()
    index_strategy: str = ""
    prerelease_mode: str = ""
    dependency_overrides: Mapping[str, _Dependency] = field(default_factory=dict)
    OTHER_KEYS = ""


Keys = tuple[str, ...]
"""The way to a table."""


class Manifest:
    def __init__(self, file: File) -> None:
        self.file, self._folder = file, file.path.parent
        is_pyproject = "pixi" in toml.table(file, "tool") and "workspace" not in file.document
        self.root: Keys = ("tool", "pixi") if is_pyproject else ()
        has_workspace = "workspace" in toml.table(file, *self.root)
        self.workspace = (*self.root, "workspace" if has_workspace else "project")
        self._project = pyproject.Project(file) if is_pyproject else None
        self._lists = toml.decode(_Lists, file, *self.workspace)

    @cached_property
    def environments(self) -> dict[str, Environment]:
        listed = {DEFAULT: [], **toml.table(self.file, *self.root, "environments")}
        return {
            name: schema.decode(
                Environment,
                toml.with_underscores(value if isinstance(value, dict) else {"features": value}),
                toml.where(self.file, ["environments", name]),
            )
            for name, value in listed.items()
        }

    def read(self, choice: Choice) -> list[Declared]:
        """Each environment that has the platform, or those that are named."""
        names = chosen(choice, [*self.environments])
        declared = [one for name in names for one in self._on_platform(name, choice.platform)]
        for name in choice.environments:
            if all(one.environment_name != name for one in declared):
                raise DataError(self.file.path, f"{name} has nothing for {choice.platform}")
        if not declared:
            listed = [platform.subdir for platform in self._lists.platforms]
            raise lacks_platform(self.file, choice.platform, listed)
        return declared

    def _features(self, name: str) -> dict[str, Keys]:
        environment, known = self.environments[name], toml.table(self.file, *self.root, "feature")
        for feature in environment.features:
            is_group = self._project and self._project.has_group(feature)
            if feature not in (*known, DEFAULT) and not is_group:
                where = toml.where(self.file, ["environments", name])
                raise DataError(where, f"names the feature {feature!r}, and there is none")
        features = [*environment.features, *[DEFAULT] * (not environment.no_default_feature)]
        return {f: self.root if f == DEFAULT else (*self.root, "feature", f) for f in features}

    def channels(self, name: str) -> list[Channel]:
        """In pixi's order. A feature that has no channels has the workspace's."""
        lists = (self._of_feature(keys).channels for keys in self._features(name).values())
        listed = [channel for channels in lists for channel in channels or self._lists.channels]
        if any(not isinstance(channel.priority, int) for channel in listed):
            raise DataError(self.file.path, "a channel's priority must be a whole number")
        return sorted(listed or self._lists.channels, key=lambda channel: -channel.priority)

    def _of_feature(self, keys: Keys) -> _Lists:
        return self._lists if keys == self.root else toml.decode(_Lists, self.file, *keys)

    def _on_platform(self, name: str, subdir: str) -> Iterator[Declared]:
        """A workspace may have several platforms of one subdir, such as with CUDA and without."""
        features = self._features(name)
        limits = [self._of_feature(keys).platforms for keys in features.values()]
        known = self._lists.platforms or [platform for limit in limits for platform in limit]
        fitting = [
            platform
            for platform in known
            if platform.subdir == subdir
            and all(self._allows(keys, platform) for keys in features.values())
        ]
        for number, platform in enumerate(fitting, 1):
            part = f"{name}+{platform.name or number}" if len(fitting) > 1 else name
            if (declared := self._declared(name, part, features, platform)).specs:
                yield self._in_its_group(name, declared, platform)

    def _in_its_group(self, name: str, declared: Declared, platform: _Platform) -> Declared:
        """pixi solves a solve-group as one, so what the others ask of a package counts here too."""
        group = self.environments[name].solve_group
        members = [
            n for n, other in self.environments.items() if group and other.solve_group == group
        ]
        if len(members) < 2:
            return declared
        every = {f: keys for n in members for f, keys in self._features(n).items()}
        features = {f: keys for f, keys in every.items() if self._allows(keys, platform)}
        whole, names = self._declared(name, "", features, platform), {*map(name_in, declared.specs)}
        asked = (named for named in map(parsed, whole.pip.requirements) if named and not named.url)
        limits = (f"{r.name}{r.specifier} ; {r.marker}".removesuffix(" ; None") for r in asked)
        return replace(
            declared,
            specs=[spec for spec in whole.specs if name_in(spec) in names],
            pip=declared.pip + PipPart(constraints=(*limits,)),
            virtual=whole.virtual,
        )

    def _allows(self, feature: Keys, platform: _Platform) -> bool:
        limit = self._of_feature(feature).platforms
        return not limit or any(platform.is_called(p.name or p.subdir) for p in limit)

    @property
    def cut_off(self) -> object:
        """The date after which pixi takes no package, if there is one."""
        return toml.table(self.file, *self.workspace).get("exclude-newer")

    def _declared(
        self, name: str, part: str, features: Mapping[str, Keys], platform: _Platform
    ) -> Declared:
        specs, left_out, pip = list[str](), list[str](), self._pypi_options(self.workspace)
        for feature, keys in features.items():
            conda = self._dependencies(keys, _CONDA_TABLES, platform)
            left_out += (n for n, spec in conda.items() if spec.path or spec.git or spec.url)
            specs += (self._spec(n, spec) for n, spec in conda.items() if n not in left_out)
            pypi = self._dependencies(keys, ["pypi-dependencies"], platform)
            pip = sum((self._requirement(*item) for item in pypi.items()), pip)
            pip += self._pypi_options(keys)
            if project := self._project:
                pip += project.dependencies() if feature == DEFAULT else project.group(feature)
        if (pip or self._project) and "python" not in map(name_in, specs):
            requires = self._project.table.requires_python if self._project else ""
            specs.append(f"python {specifiers(self.file, requires)}".strip())
        notes = [f"left out, since no channel has it: {first_few(left_out)}"] * bool(left_out)
        if any(toml.table(self.file, *keys, "constraints") for keys in features.values()):
            notes.append("its `constraints` are left out of our solve")
        if self.cut_off:
            pip += PipPart(uv_settings=(("exclude-newer", str(self.cut_off)),))
            notes.append("its `exclude-newer` is left out of our solve of conda's part")
        if self.file.path.with_name("pixi.lock").exists():
            notes.append("it is solved afresh; to keep the locked versions, give pixi.lock instead")
        channels = [*dict.fromkeys(self._channel(c.channel) for c in self.channels(name))]
        virtual = self._virtual(features, platform)
        return Declared(specs, channels, pip=pip, notes=notes, part=part, virtual=virtual)

    def _dependencies(
        self, feature: Keys, tables: Sequence[str], platform: _Platform
    ) -> dict[str, _Dependency]:
        """Within a feature, a target's entry replaces the general one."""
        system = platform.subdir.partition("-")[0]
        selectors = [*["unix"] * (system != "win"), system, platform.subdir, platform.name]
        places = [feature, *((*feature, "target", selector) for selector in selectors if selector)]
        merged: dict[str, _Dependency] = {}
        for keys in ((*place, table) for place in places for table in tables):
            for name, value in toml.table(self.file, *keys).items():
                if isinstance(value, dict) and value.get("workspace") is True:
                    value = toml.table(self.file, *self.workspace, keys[-1]).get(name, value)
                given = toml.with_underscores(value) if isinstance(value, dict) else value
                merged[name] = schema.decode(
                    _Dependency, given, toml.where(self.file, [*keys, name])
                )
        return merged

    def _channel(self, word: str) -> str:
        return os.path.abspath(self._folder / word) if word.startswith(".") else word

    def _spec(self, name: str, spec: _Dependency) -> str:
        channel = f"{self._channel(spec.channel)}::" if spec.channel else ""
        number = f"[build_number='{spec.build_number}']" if spec.build_number else ""
        words = [name, spec.version.replace(", ", ","), spec.build]
        return channel + " ".join(filter(None, words)).removesuffix(" *") + number

    def _requirement(self, name: str, spec: _Dependency) -> PipPart:
        if spec.git:
            return PipPart(unread=(name,))
        text = f"{name}[{','.join(spec.extras)}]".removesuffix("[]")
        if place := spec.path or spec.url:
            text += f" @ {location(place, self._folder).reveal()}"
        text += "" if place or spec.version == "*" else spec.version
        text += f" ; {spec.env_markers}" if spec.env_markers else ""
        part = pip_requirement(text, self._folder, str(self.file.path), pyproject.of_project)
        index = (canonicalize_name(name), "", location(spec.index, self._folder))
        return part + PipPart(sources=(index,) if spec.index else ())

    def _pypi_options(self, keys: Keys) -> PipPart:
        options, folder = toml.decode(_PypiOptions, self.file, *keys, "pypi-options"), self._folder
        settings = {"index-strategy": options.index_strategy, "prerelease": options.prerelease_mode}
        overrides = (self._requirement(*item) for item in options.dependency_overrides.items())
        return PipPart(
            overrides=sum(overrides, PipPart()).requirements,
            index=location(options.index_url, folder) if options.index_url else NO_URL,
            extra_indexes=tuple(location(url, folder) for url in options.extra_index_urls),
            find_links=tuple(
                location(link.path or link.url, folder) for link in options.find_links
            ),
            uv_settings=tuple((key, value) for key, value in settings.items() if value),
            is_uvs=True,
        )

    def _virtual(self, features: Mapping[str, Keys], platform: _Platform) -> dict[str, str]:
        """pixi solves with these whatever the machine has. Of two versions, the higher counts."""
        tables = [toml.table(self.file, *keys, "system-requirements") for keys in features.values()]
        usual, stated = virtual_packages.baseline(platform.subdir, _USUAL_GLIBC), dict[str, str]()
        for key, value in (item for table in (*tables, platform.virtual) for item in table.items()):
            parts = value if isinstance(value, dict) else {"version": value}
            given = {_VIRTUAL.get(key, ""): parts.get("version") or parts.get("driver")}
            for name, version in (given | {CUDA_ARCH: parts.get("arch")}).items():
                if version and name in (*usual, CUDA, CUDA_ARCH):
                    where = f"{self.file.path}'s {key}"
                    checked = virtual_packages.parse_value(
                        name, str(version), platform.subdir, where
                    )
                    stated[name] = versions.newest([checked, stated.get(name, "")])
        return usual | stated


def chosen(choice: Choice, known: Sequence[str]) -> Sequence[str]:
    for name in (name for name in choice.environments if name not in known):
        raise UnknownChoiceError("environment", name, known)
    return [*dict.fromkeys(choice.environments)] or known
