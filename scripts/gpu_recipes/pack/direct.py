"""The direct packer: staged files go once into the compressor, and conda-build is not needed."""

import hashlib
import json
from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.pack.task import Job
from gpu_recipes.recipes.outputs import Package, VendorOutput, as_json
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.staging import stage
from gpu_recipes.util import disk, documents
from gpu_recipes.util.hashing import sha256_of

_NOTHING = (hashlib.sha256().hexdigest(), 0)


@dataclass(frozen=True)
class StagedPackage:
    package: Package
    folder: Path
    size: int


def staged(job: Job, root: Path, machine: Machine) -> Generator[list[StagedPackage], None, None]:
    """Yield the job's packages in batches, each as a folder that is ready to be compressed."""
    release = job.inputs.release
    assert isinstance(release, VendorRelease)
    with (
        closing(job.inputs.arrivals(job.fetcher)) as blobs,
        # Packages that the channel has are staged too, since their libraries show which copy of
        # another package's file is the toolkit's.
        closing(stage(release, blobs, root, machine, job.fetcher.has)) as batches,
    ):
        for configs in batches:
            yield [
                _with_info(p, configs[p.folder], root) for p in job.packages if p.folder in configs
            ]


def _with_info(package: Package, config: Config, root: Path) -> StagedPackage:
    folder = root / package.folder
    for name, content in _info(package, config, folder).items():
        (path := folder / "info" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    size = sum(file.size for file in config.own_files)
    return StagedPackage(package, folder, size)


def _info(package: Package, config: Config, folder: Path) -> dict[str, str | bytes]:
    """The files below info/. They depend only on the output, whose hash is in the file name."""
    output, relations = package.output, package.relations
    assert isinstance(output, VendorOutput)
    about = _given(
        home=output.about.home, license=output.about.licence, summary=output.about.summary
    )
    index = {
        **package.record,
        "license": output.about.licence,
        "platform": output.target.os,
        "arch": output.target.processor,
    }
    paths = _paths(config, folder)
    exports = _given(weak=relations.run_exports, strong=relations.strong_run_exports)
    recipe = {
        "package": {"name": package.name, "version": package.version},
        "source": [_given(fn=b.name, url=b.url, sha256=b.sha256) for b in config.blobs],
        "build": {"number": output.build_number, "string": package.build}
        | _given(run_exports=exports, track_features=relations.track_features),
        "requirements": _given(run=index["depends"], run_constrained=relations.constrains),
        "about": about,
    }
    licence = folder / output.about.licence_path
    return {
        "index.json": _json(index),
        "paths.json": _json({"paths": paths, "paths_version": 1}),
        "files": "".join(f"{entry['_path']}\n" for entry in paths),
        "about.json": _json(about),
        **({"run_exports.json": _json(exports)} if exports else {}),
        **({f"licenses/{licence.name}": licence.read_bytes()} if licence.exists() else {}),
        "recipe/meta.yaml": documents.dump(recipe),
        "recipe/output.json": as_json(output),
    }


def _paths(config: Config, folder: Path) -> list[dict[str, object]]:
    """The entries of paths.json. As in conda-build, a link has the hash and size of its target."""
    root, config_file = disk.realpath(folder), folder / config.path
    content = {root / file.path: (file.sha256, file.size) for file in config.own_files}
    content[root / config.path] = (sha256_of(config_file), config_file.stat().st_size)
    entries: list[dict[str, object]] = []
    for path in sorted([config.path, *(file.path for file in config.own_files)]):
        kind = "softlink" if (root / path).is_symlink() else "hardlink"
        sha256, size = content.get(disk.realpath(root / path), _NOTHING)
        entries.append({"_path": path, "path_type": kind, "sha256": sha256, "size_in_bytes": size})
    return entries


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _json(value: Mapping[str, object]) -> str:
    return json.dumps(value, indent=2, sort_keys=True)
