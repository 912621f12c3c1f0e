"""pixi.lock, which rattler reads."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w
import yaml
from rattler import Environment, LockFile, LockPlatform, exceptions

from gpu_recipes.channel.packages import Record
from gpu_recipes.environment.kinds import pixi_workspace, toml, yaml_editing
from gpu_recipes.environment.kinds.declared import (
    Choice,
    Declared,
    File,
    Kind,
    PipPart,
    Served,
    lacks_platform,
    of_lock,
)
from gpu_recipes.environment.kinds.pixi_manifest import Manifest, chosen
from gpu_recipes.environment.kinds.pixi_workspace import from_subfolder
from gpu_recipes.environment.kinds.requirement import location, locked_wheel
from gpu_recipes.recipes.pins import project_and_version
from gpu_recipes.util import documents, urls
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.urls import Url

_FIRST_EDITED = 6
"""An older lock file has another layout, so rattler first writes it again."""
_KEPT = ("build_number", "subdir", "noarch", "sha256", "md5", "depends", "constrains", "license")


@contextmanager
def _opened(file: File) -> Iterator[tuple[LockFile, Path]]:
    """rattler reads only a file, and only UTF-8 with no byte-order mark."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "pixi.lock")).write_bytes(file.text.encode())
        try:
            lock = LockFile.from_path(path)
        except exceptions.ParseCondaLockError as error:
            raise DataError(file.path, f"cannot be read: {urls.redact(str(error))}") from error
        yield lock, path


def _manifest(file: File) -> Manifest | None:
    for name in ("pixi.toml", "pyproject.toml"):
        if (path := file.path.with_name(name)).is_file():
            manifest = Manifest(toml.read(path))
            return manifest if name == "pixi.toml" or manifest.root else None
    return None


def _platforms(environment: Environment, subdir: str) -> list[LockPlatform]:
    fitting = (platform for platform in environment.platforms() if str(platform.subdir) == subdir)
    return sorted(fitting, key=lambda platform: platform.name)


def _read(file: File, choice: Choice) -> list[Declared]:
    with _opened(file) as (lock, _):
        environments, declared = dict(sorted(lock.environments())), list[Declared]()
        for name in chosen(choice, [*environments]):
            platforms = _platforms(environments[name], choice.platform)
            if choice.environments and not platforms:
                raise DataError(file.path, f"{name} has nothing for {choice.platform}")
            for platform in platforms:
                part = f"{name}+{platform.name}" if len(platforms) > 1 else name
                declared.append(_declared(file, environments[name], platform, part))
        if not (declared := [one for one in declared if one.specs]):
            listed = [str(platform.subdir) for platform in lock.platforms()]
            raise lacks_platform(file, choice.platform, listed)
    stated = manifest.read(Choice(choice.platform)) if (manifest := _manifest(file)) else []
    virtual = {one.part: one.virtual for one in stated}
    return [replace(one, virtual=virtual.get(one.part)) for one in declared]


def _declared(file: File, environment: Environment, platform: LockPlatform, part: str) -> Declared:
    records = [
        {**json.loads(record.to_json()), "fn": record.file_name, "url": record.url}
        for record in environment.conda_repodata_records_for_platform(platform) or ()
    ]
    pip = PipPart(is_uvs=True)
    for package in environment.pypi_packages_for_platform(platform) or ():
        url = location(package.location.removeprefix("direct+"), file.path.parent)
        sha256 = getattr(package.hashes, "sha256", None) or b""  # With no hash, rattler raises.
        pip += locked_wheel(package.name, url, sha256.hex())
    return of_lock(records, pip=pip, part=part)


def _entry(record: Record) -> dict[str, Any]:
    entry = {"conda": record["url"], **{key: record[key] for key in _KEPT if record.get(key)}}
    features = str(record.get("track_features", "")).replace(",", " ").split()
    entry |= {"track_features": features} if features else {}
    dated = {key: record[key] for key in ("size", "timestamp") if record.get(key)}
    return {**entry, "purls": record.get("purls", []), **dated}


def _place(node: yaml.Node) -> yaml.Node:
    """Where an entry's package is. That is its first value, under a key such as conda or pypi."""
    value: yaml.Node = node.value[0][1]
    return value


def _is_replaced(node: yaml.Node, served: Served) -> bool:
    file_name = Url(str(_place(node).value).removeprefix("direct+")).name
    if node.value[0][0].value == "conda":
        return file_name.rsplit("-", 2)[0] in served.records
    return (project_and_version(file_name) or [""])[0] in served.stand_ins


def _lock_text(file: File, environments: Sequence[Served]) -> str:
    with _opened(file) as (lock, path):
        known = dict(lock.environments())
        if int(file.document["version"]) < _FIRST_EDITED:
            lock.to_path(path)
            file = File(file.path, documents.decode(path.read_bytes(), str(file.path)))
    root, added = yaml_editing.root_of(file), dict[str, Record]()
    for served in environments:
        name, _, platform = served.declared.part.partition("+")
        platform = platform or _platforms(known[name], served.platform)[0].name
        listed = yaml_editing.below(root, "environments", name, "packages", platform)
        ours = yaml_editing.node_of([{"conda": r["url"]} for r in served.records.values()])
        listed.value = [*ours.value, *(n for n in listed.value if not _is_replaced(n, served))]
        added |= {record["url"]: record for record in served.records.values()}
        channels = yaml_editing.below(root, "environments", name, "channels")
        if (url := f"{served.channel.as_uri()}/") not in (_place(c).value for c in channels.value):
            channels.value.insert(0, yaml_editing.node_of({"url": url}))
    uses = [
        entry
        for _, environment in yaml_editing.below(root, "environments").value
        for _, listed in yaml_editing.below(environment, "packages").value
        for entry in listed.value
    ]
    packages, used = yaml_editing.below(root, "packages"), {_place(n).value for n in uses}
    packages.value = [node for node in packages.value if _place(node).value in used]
    known_urls = {_place(node).value for node in packages.value}
    new = [_entry(record) for url, record in added.items() if url not in known_urls]
    packages.value += yaml_editing.node_of(new).value
    for node in (*uses, *packages.value):
        if node.value[0][0].value in ("conda", "pypi"):
            _place(node).value = from_subfolder(_place(node).value)
    return yaml_editing.text_of(root)


def _bare_manifest(file: File, environments: Sequence[Served]) -> Manifest:
    """For a lock file that came alone: as much of a manifest as `pixi install --frozen` needs."""
    workspace = {
        "name": "locked",
        "channels": [*environments[0].other_channels],
        "platforms": [environments[0].platform],
    }
    named = {served.declared.environment_name: list[str]() for served in environments}
    text = tomli_w.dumps({"workspace": workspace, "environments": named})
    return Manifest(toml.parse(file.path.with_name("pixi.toml"), text))


def _rewrite(file: File, environments: Sequence[Served]) -> dict[Path, str]:
    folder = pixi_workspace.folder_for(file, environments[0].platform)
    manifest = _manifest(file)
    names = {served.declared.environment_name for served in environments}
    if not manifest or names - manifest.environments.keys():
        manifest = _bare_manifest(file, environments)
    text = pixi_workspace.manifest_text(manifest, environments)
    return {
        folder / pixi_workspace.name_of(manifest): text,
        folder / "pixi.lock": _lock_text(file, environments),
    }


def _command(file: File, served: Served) -> str:
    return pixi_workspace.install_command(file, served, "--frozen")


KIND = Kind("pixi.lock", _read, _rewrite, _command)
