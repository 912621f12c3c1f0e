"""Our version of a pixi workspace. pixi fixes its files' names, so it is a folder in the user's."""

import copy
import posixpath
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomli_w

from gpu_recipes.environment.kinds.declared import HEAD, Choice, Declared, File, Kind, Served
from gpu_recipes.environment.kinds.pixi_manifest import Manifest
from gpu_recipes.util.urls import Url
from gpu_recipes.util.versions import name_in

_PATHS = ("path", "readme", "license-file", "scripts", "conda-pypi-map", "cwd")
"""The keys below which a text is a path from the workspace's folder, unless it is a URL."""
_NAMED_BY_USER = ("dependencies", "feature", "environments", "tasks", "env")
"""The ends of the names of tables whose keys may be any word, such as `path`."""


def folder_for(file: File, platform: str) -> Path:
    return file.beside(platform, "pixi")


def from_subfolder(path: str) -> str:
    is_absolute = Url(path).scheme or path.startswith(("/", "~", "$")) or path[1:2] == ":"
    return path if is_absolute else posixpath.normpath(f"../{path}")


def manifest_text(manifest: Manifest, environments: Sequence[Served]) -> str:
    """Each environment gets one more feature, which has our channel first, and the stand-ins."""
    document = root = copy.deepcopy(manifest.file.document)
    for key in manifest.root:
        root = root[key]
    root |= _moved(root, "")
    for served in environments:
        name = served.declared.environment_name
        feature = root.setdefault("feature", {}).setdefault(key := f"gpu-recipes-{name}", {})
        priority = max((channel.priority for channel in manifest.channels(name)), default=0) + 1
        ours = {"channel": served.channel.as_uri(), "priority": priority}
        # Our packages are dated by their build, so a cut-off would leave them out.
        feature["channels"] = [ours | ({"exclude-newer": "0d"} if manifest.cut_off else {})]
        if specs := _dependencies(served):
            feature.setdefault("target", {})[served.platform] = {"dependencies": specs}
        entry = root.setdefault("environments", {}).get(name, [])
        entry = entry if isinstance(entry, dict) else {"features": entry}
        features = [*dict.fromkeys([*entry.get("features", []), key])]
        root["environments"][name] = {**entry, "features": features}
    return HEAD + tomli_w.dumps(document)


def _dependencies(served: Served) -> dict[str, object]:
    """The stand-ins, and the locked packages that only those which we replace depended on.

    pixi takes a lock for out of date if it has a package that nothing needs, such as cuda-version.
    """
    locked = {record["name"]: record for record in served.declared.locked}
    before, after = (
        {name_in(spec) for record in records.values() for spec in record.get("depends", ())}
        for records in (locked, {**locked, **served.records})
    )
    unneeded = sorted((before - after) & locked.keys())
    pinned = {n: {"version": f"=={v}", "build": served.python} for n, v in served.stand_ins.items()}
    return {**dict.fromkeys(unneeded, "*"), **pinned}


def _moved(value: Any, key: str) -> Any:
    """A value of the manifest, with its paths as they are from one folder further down."""
    if isinstance(value, list):
        return [_moved(item, key) for item in value]
    if isinstance(value, str):
        is_folder = key in ("channel", "channels") and value.startswith(".")
        value = re.sub(r"\$PIXI_PROJECT_ROOT\b|\$\{PIXI_PROJECT_ROOT\}", r"\g<0>/..", value)
        return from_subfolder(value) if key in _PATHS or is_folder else value
    if not isinstance(value, dict):
        return value
    if key == "tasks":
        value = {name: _with_cwd(task) for name, task in value.items()}
    inherited = key if key in _PATHS else "" if key.endswith(_NAMED_BY_USER) else None
    return {k: _moved(v, k if inherited is None else inherited) for k, v in value.items()}


def _with_cwd(task: Any) -> Any:
    """The task with an explicit `cwd`, for `_moved` to adjust.

    It loses its `inputs` and `outputs`, since pixi cannot watch files above its workspace.
    """
    task = {"cmd": task} if isinstance(task, str) else task
    if not (isinstance(task, dict) and "cmd" in task):
        return task
    return {"cwd": ".", **{key: task[key] for key in task if key not in ("inputs", "outputs")}}


def install_command(file: File, served: Served, *flags: str) -> str:
    words = ["pixi", "install", *flags, "--manifest-path", str(folder_for(file, served.platform))]
    return shlex.join([*words, "-e", served.declared.environment_name])


def name_of(manifest: Manifest) -> str:
    return "pyproject.toml" if manifest.root else "pixi.toml"


def _read(file: File, choice: Choice) -> list[Declared]:
    return Manifest(file).read(choice)


def _rewrite(file: File, environments: Sequence[Served]) -> dict[Path, str]:
    manifest, folder = Manifest(file), folder_for(file, environments[0].platform)
    return {folder / name_of(manifest): manifest_text(manifest, environments)}


KIND = Kind("pixi.toml", _read, _rewrite, install_command)
