"""The direct packer: staged files go once into the compressor, and conda-build is not needed."""

import hashlib
import itertools
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.pack.compressors import StagedPackage, compressors
from gpu_recipes.pack.task import Task
from gpu_recipes.recipes.packages import Package
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.solve import tools
from gpu_recipes.stage.ahead import stage_ahead
from gpu_recipes.stage.collect import Collected, Lull
from gpu_recipes.stage.layout import licence_path
from gpu_recipes.stage.writer import stage
from gpu_recipes.util import disk, documents
from gpu_recipes.util.hashing import sha256_of

_NOTHING = (hashlib.sha256().hexdigest(), 0)


def pack(task: Task) -> list[Path]:
    plan, fetcher, compression = task.inputs.plan, task.fetcher, task.options.compression
    machine, root = tools.machine(fetcher, compression.jobs), task.work / "staged"
    early, guesses, lulls = task.work / "early", dict[str, Config](), itertools.count()

    def use_lull(collected: Collected) -> None:
        waiting = [each for each in task.packages if each.folder not in guesses]
        found = stage_ahead(plan, collected, waiting, own := early / str(next(lulls)), machine)
        cores.start([_staged(plan, e, found, own, early) for e in waiting if e.folder in found])
        guesses.update(found)

    with compressors(compression) as cores, closing(task.inputs.arrivals(fetcher)) as blobs:
        # All are staged, since one package's files help to tell which copy of another's is right.
        configs = stage(plan, blobs, root, machine, lull=Lull(fetcher.has, use_lull))
        done = [each for each in task.packages if guesses.get(each.folder) == configs[each.folder]]
        rest = (each for each in task.packages if each not in done)
        cores.start([_staged(plan, each, configs, root, task.packed) for each in rest])
        cores.finish()
    for package in done:
        os.renames(early / package.path, task.packed / package.path)
    shutil.rmtree(root)
    return [task.packed / package.path for package in task.packages]


def _staged(
    plan: Plan, package: Package, configs: Mapping[str, Config], root: Path, channel: Path
) -> StagedPackage:
    config, folder = configs[package.folder], root / package.folder
    for name, content in _info(plan, package, config, folder).items():
        (path := folder / "info" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return StagedPackage(
        folder, channel / package.path, sum(file.size for file in config.own_files)
    )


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
    """The entries of paths.json. As in conda-build, a link has the hash and size of its target."""
    root, own = disk.real(folder), folder / config.path
    content = {root / file.path: (file.sha256, file.size) for file in config.own_files}
    content[root / config.path] = (sha256_of(own), own.stat().st_size)
    found: list[dict[str, object]] = []
    for path in sorted([config.path, *(file.path for file in config.own_files)]):
        kind = "softlink" if (root / path).is_symlink() else "hardlink"
        sha256, size = content.get(disk.real(root / path), _NOTHING)
        found.append({"_path": path, "path_type": kind, "sha256": sha256, "size_in_bytes": size})
    return found


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _json(value: Mapping[str, object]) -> str:
    return json.dumps(value, indent=2, sort_keys=True)
