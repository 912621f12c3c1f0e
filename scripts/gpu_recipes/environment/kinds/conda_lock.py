"""conda-lock's conda-lock.yml."""

import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from gpu_recipes.channel.packages import Record
from gpu_recipes.environment.kinds import yaml_editing
from gpu_recipes.environment.kinds.declared import (
    PREFIX,
    Choice,
    Declared,
    File,
    Kind,
    PipPart,
    Served,
    lacks_platform,
    of_lock,
    record_at,
)
from gpu_recipes.environment.kinds.requirement import locked_wheel
from gpu_recipes.util import schema, urls
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import Url
from gpu_recipes.util.versions import name_in

_FORMAT = 1


@dataclass(frozen=True)
class _Package:
    name: str
    version: str
    manager: str
    platform: str
    url: str
    hash: Mapping[str, str] = field(default_factory=dict)
    dependencies: Mapping[str, str] = field(default_factory=dict)
    category: str = "main"
    OTHER_KEYS = ""

    @property
    def key(self) -> str:
        return canonicalize_name(self.name) if self.manager == "pip" else self.name


@dataclass(frozen=True)
class _Digests:
    md5: schema.Md5 = ""
    sha256: schema.Sha256 = ""


@dataclass(frozen=True)
class _Metadata:
    channels: tuple[Mapping[str, Any], ...]
    OTHER_KEYS = ""


@dataclass(frozen=True)
class _Lock:
    version: int
    metadata: _Metadata
    package: tuple[_Package, ...]
    OTHER_KEYS = ""


def _read(file: File, choice: Choice) -> list[Declared]:
    lock = schema.decode(_Lock, file.document, str(file.path))
    if lock.version != _FORMAT:
        raise DataError(file.path, f"has version {lock.version}, and only {_FORMAT} can be read")
    # A package that is in several categories has an entry for each.
    here = {(p.manager, p.key): p for p in lock.package if p.platform == choice.platform}.values()
    records, pip = list[Record](), PipPart(variables=(*urls.variables_in(file.text),))
    for package in here:
        url, hashes = Url(os.path.expandvars(package.url)), package.hash
        if package.manager == "pip":
            pip += locked_wheel(package.name, url, hashes.get("sha256", ""))
            continue
        depends = [f"{name} {spec}".strip() for name, spec in package.dependencies.items()]
        where = f"{file.path}, {package.name}"
        digests = vars(schema.decode(_Digests, hashes, where))
        records.append(record_at(url, where, depends=depends, **digests))
    if not records:
        raise lacks_platform(file, choice.platform, [p.platform for p in lock.package])
    return [of_lock(records, pip=pip)]


def _entry(record: Record, platform: str, category: str) -> dict[str, object]:
    depends = {name_in(spec): spec.partition(" ")[2] for spec in record.get("depends", ())}
    return {
        "name": record["name"],
        "version": record["version"],
        "manager": "conda",
        "platform": platform,
        "dependencies": depends,
        "url": record["url"],
        "hash": {key: record[key] for key in ("md5", "sha256") if record.get(key)},
        "category": category,
        "optional": category != "main",
    }


def _categories(served: Served, replaced: Sequence[_Package]) -> dict[str, list[str]]:
    """Ours have the categories of what they replace. What they need has those too."""
    categories = {name: {p.category for p in replaced if p.key == name} for name in served.records}
    for name, record in reversed([*served.records.items()]):
        for needed in {*map(name_in, record.get("depends", ()))} & categories.keys():
            categories[needed] |= categories[name]
    return {name: sorted(listed) or ["main"] for name, listed in categories.items()}


def _rewrite(file: File, environments: Sequence[Served]) -> dict[Path, str]:
    (served,) = environments
    packages = schema.decode(_Lock, file.document, str(file.path)).package
    replaced = [
        package
        for package in packages
        if package.platform == served.platform
        and package.key in (served.stand_ins if package.manager == "pip" else served.records)
    ]
    root, categories = yaml_editing.root_of(file), _categories(served, replaced)
    listed = yaml_editing.below(root, "package")
    kept = (node for node, p in zip(listed.value, packages, strict=True) if p not in replaced)
    added = [
        _entry(record, served.platform, category)
        for name, record in served.records.items()
        for category in categories[name]
    ]
    listed.value = [*kept, *yaml_editing.node_of(added).value]
    ours = {"url": served.channel.as_uri(), "used_env_vars": []}
    if ours not in file.document["metadata"]["channels"]:
        yaml_editing.below(root, "metadata", "channels").value.insert(0, yaml_editing.node_of(ours))
    return {file.beside(served.platform): yaml_editing.text_of(root)}


def _command(file: File, served: Served) -> str:
    return shlex.join(["conda-lock", "install", "-p", PREFIX, str(file.beside(served.platform))])


KIND = Kind("conda-lock.yml", _read, _rewrite, _command)
