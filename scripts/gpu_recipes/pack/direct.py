"""The direct packer: staged files go once into the compressor, and conda-build is not needed."""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from gpu_recipes import disk, documents
from gpu_recipes.config import Config
from gpu_recipes.download import tools
from gpu_recipes.hashing import sha256_of
from gpu_recipes.pack import archive
from gpu_recipes.pack.task import Task
from gpu_recipes.plan.model import Plan
from gpu_recipes.plan.packages import Package
from gpu_recipes.stage.folders import stage
from gpu_recipes.stage.layout import licence_path

_NOTHING = (hashlib.sha256().hexdigest(), 0)


def pack(task: Task) -> list[Path]:
    plan, root, compression = task.inputs.plan, task.work / "staged", task.options.compression
    # All are staged, since one package's files help to tell which copy of another's is right.
    with closing(task.inputs.arrivals(task.fetcher)) as blobs:
        configs = stage(plan, blobs, root, tools.machine(task.fetcher, compression.jobs))
    files = []
    for package in task.packages:
        folder = root / package.folder
        for name, content in _info(plan, package, configs[package.folder], folder).items():
            disk.write(folder / "info" / name, content)
        files.append(task.packed / package.subdir / package.file_name)
        archive.write(folder, files[-1], compression)
        shutil.rmtree(folder)
    shutil.rmtree(root)
    return files


def _info(plan: Plan, package: Package, config: Config, folder: Path) -> dict[str, str | bytes]:
    """The files below info/. Each follows from the package's facts, and so from its name."""
    settings, relations = plan.recipe.settings, package.relations
    terms = settings.licence_of(plan.release)
    about = _given(home=str(settings.home), license=terms, summary=settings.summary)
    index = {
        **package.record,
        "license": terms,
        "platform": plan.target.os,
        "arch": plan.target.processor,
    }
    paths = _paths(config, folder)
    exports = _given(weak=relations["run_exports"], strong=relations["strong_run_exports"])
    recipe = {
        "package": {"name": package.name, "version": package.version},
        "source": [_given(fn=b.name, url=b.url, sha256=b.sha256) for b in config.blobs],
        "build": {"number": package.number, "string": package.build}
        | _given(run_exports=exports, track_features=relations["track_features"]),
        "requirements": _given(run=index["depends"], run_constrained=relations["constrains"]),
        "about": about,
    }
    licence = folder / licence_path(plan, package.name)
    return {
        "index.json": _json(index),
        "paths.json": _json({"paths": paths, "paths_version": 1}),
        "files": "".join(f"{each['_path']}\n" for each in paths),
        "about.json": _json(about),
        **({"run_exports.json": _json(exports)} if exports else {}),
        **({f"licenses/{licence.name}": licence.read_bytes()} if licence.exists() else {}),
        "recipe/meta.yaml": documents.dump(recipe),
        "recipe/facts.yaml": documents.dump(package.facts),
    }


def _paths(config: Config, folder: Path) -> list[dict[str, object]]:
    """As conda-build has it, a link has the hash and the size of the file that it leads to."""
    root, own = Path(os.path.realpath(folder)), folder / config.path
    content = {root / file.path: (file.sha256, file.size) for file in config.own_files}
    content[root / config.path] = (sha256_of(own), own.stat().st_size)
    found: list[dict[str, object]] = []
    for path in sorted([config.path, *(file.path for file in config.own_files)]):
        kind = "softlink" if (root / path).is_symlink() else "hardlink"
        sha256, size = content.get(Path(os.path.realpath(root / path)), _NOTHING)
        found.append({"_path": path, "path_type": kind, "sha256": sha256, "size_in_bytes": size})
    return found


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _json(value: Mapping[str, object]) -> str:
    return json.dumps(value, indent=2, sort_keys=True)
