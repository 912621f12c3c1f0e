"""Writing each package's folder, with its config yaml, from the files that were chosen."""

import os
import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes.formats import config_yaml
from gpu_recipes.formats.config_yaml import BlobRecord, Config
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.outputs import Output, Package
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.runpaths import COMPAT, VENDOR
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage import extract_scripts, layout, metadata_checks
from gpu_recipes.stage.choose import Selection
from gpu_recipes.stage.collect import Candidate
from gpu_recipes.stage.layout import Placed
from gpu_recipes.stage.runpath import set_runpaths
from gpu_recipes.stage.unpackaged_files import UnpackagedFiles
from gpu_recipes.util import versions
from gpu_recipes.util.errors import Error, printable
from gpu_recipes.util.versions import name_in


class PackageWriter:
    """Moves the chosen files out of the scratch folder or, with `copies`, copies them."""

    def __init__(
        self,
        release: VendorRelease,
        selection: Selection,
        unpackaged: UnpackagedFiles,
        root: Path,
        machine: Machine,
        copies: bool = False,
    ) -> None:
        self._release, self._selection, self._unpackaged = release, selection, unpackaged
        self._root, self._machine = root, machine
        self._placed = [p for c in selection.choices.values() for p in layout.place(release, c)]
        for output in map(release.outputs.__getitem__, release.chosen):
            self._placed += layout.generated(output) if release.dev or output.run_time else ()
            self._placed += layout.stubs(output, selection.choices) if release.dev else ()
        for path, count in Counter(placed.record.path for placed in self._placed).most_common(1):
            if count > 1:
                raise Error(f"the rules put {count} files at {printable(path)}")
        self._copy_from = {c.file: c.file for c in selection.candidates if c.file and copies}

    def write_all_as_one(self) -> Config:
        """For `extract`: root/RECIPE gets all the chosen files, and its own activation scripts."""
        release, name = self._release, self._release.first.recipe
        packages = [release.licence_source(release.main), *release.chosen]
        doc_folder, _, licence_name = release.first.about.licence_path.rsplit("/", 2)
        licence_path = f"{doc_folder}/{name}/{licence_name}"
        files = layout.without_dangling_links(self._placed)
        scripts = extract_scripts.files(release, {placed.record.path for placed in files})
        files += (layout.written(script, name) for script in scripts)
        config = self._write_files(name, licence_path, packages, files, self._root / name)
        return write_config(self._unpackaged.added_to(config, packages), self._root / name)

    def write(self, names: Collection[str], earlier: Mapping[str, Config]) -> dict[str, Config]:
        """Write these outputs' packages, except the `earlier` ones. Configs are by folder."""
        release, configs = self._release, dict(earlier)
        packages = [p for p in release.packages if p.name in names and p.folder not in earlier]
        for name in dict.fromkeys(package.name for package in packages):
            metadata_checks.check_bounds(release, release.outputs[name], self._selection)
        for package in packages:
            configs[package.folder] = self._write_package(package, configs)
        return {package.folder: configs[package.folder] for package in packages}

    def _write_package(self, package: Package, written: Mapping[str, Config]) -> Config:
        """A metapackage lists its parts' files, so those must be among the `written` folders."""
        output = self._release.outputs[package.name]
        name, parts, folder = output.name, output.gathers, self._root / package.folder
        if package.is_aside and not output.aside_keeps_files:
            needed = map(name_in, package.relations.depends)
            owners = tuple(other for other in needed if other not in self._release.outputs)
            config = replace(base_config(output, ()), provided_by=owners, cuda=output.cuda)
        else:
            files = [placed for placed in self._placed if placed.package == name]
            files += (layout.written(script, name) for script in output.generated.activation)
            config = self._write_files(name, output.about.licence_path, [name], files, folder)
            metadata_checks.check_glibc_floor(output, config)
            config = _with_files_of(config, [written[part] for part in parts])
            config = self._unpackaged.added_to(config, [name, *parts])
        version = output.version if output.version != output.release else ""
        config = replace(config, release=output.release, package_version=version)
        return write_config(config, folder)

    def _write_files(
        self,
        name: str,
        licence_path: str,
        packages: Sequence[str],
        files: Iterable[Placed],
        folder: Path,
    ) -> Config:
        release = self._release
        held = [*files, *layout.licences(licence_path, name, _licences(self._selection, packages))]
        held.sort(key=lambda placed: placed.record.path)
        for placed in held:
            _write(placed, folder, self._copy_from)
        config = _describe(release, name, release.with_included(packages), self._selection, held)
        if config.runpath == VENDOR:
            return config
        binaries = {placed.record.path: placed.binary for placed in held if placed.binary}
        drivers = release.layout.get(COMPAT, ())
        return set_runpaths(folder, config, binaries, self._machine, drivers=drivers)


def write_config(config: Config, prefix: Path) -> Config:
    path = prefix / config.path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(config_yaml.render(config).encode())
    return config


def base_config(output: Output, blobs: Sequence[Blob]) -> Config:
    """The fields that the config yamls of vendor and compiled packages have in common."""
    records = tuple(
        BlobRecord(
            name=b.name, **vars(b.digests), source=output.source, url=b.url, vouched_by=b.vouched_by
        )
        for b in blobs
    )
    return Config(
        recipe=output.recipe,
        package=output.name,
        release=output.release,
        platform=output.target.platform,
        arm_variant=output.target.arm_variant,
        source=output.source,
        blobs=records,
        runpath=output.runpath,
        revision=output.revision,
    )


def _write(entry: Placed, prefix: Path, copy_from: dict[Path, Path]) -> None:
    path = prefix / entry.record.path
    path.parent.mkdir(parents=True, exist_ok=True)
    if entry.content is None:
        path.symlink_to(entry.record.target)
        return
    if isinstance(entry.content, bytes):
        path.write_bytes(entry.content)
    elif entry.content in copy_from:
        shutil.copyfile(copy_from[entry.content], path)
    else:
        os.replace(entry.content, path)
        copy_from[entry.content] = path
    # conda-build makes everything below bin executable, and both packers must give the same.
    path.chmod(0o755 if entry.is_executable or entry.record.path.startswith("bin/") else 0o644)


def _describe(
    release: VendorRelease,
    name: str,
    included: list[str],
    selection: Selection,
    files: list[Placed],
) -> Config:
    staged = (choice.winner.wanted for choice in selection.choices.values())
    libs = [(w.library, w.version) for w in staged if w.library and w.package in included]
    blobs = [b for b in selection.blobs if not {*included}.isdisjoint(release.readers(b.name))]
    # Stubs and drivers do not raise the glibc floor. A stub is never loaded, and a driver runs
    # only on its own board, whose glibc it fits.
    exempt = tuple(f"{f}/" for place in ("stub", COMPAT) for f in release.layout.get(place, ()))
    floors = [f.binary.glibc for f in files if f.binary and not f.record.path.startswith(exempt)]
    return replace(
        base_config(release.first, blobs),
        package=name,
        release=release.version,
        files=tuple(file.record for file in files),
        absent=tuple(dict.fromkeys(a for name, a in selection.absent if name in included)),
        cuda_libraries=tuple(sorted(lib.name for lib, _ in libs if lib.kind == "shared")),
        cuda_static_libraries=tuple(sorted(lib.name for lib, _ in libs if lib.kind == "static")),
        libdevice_versions=tuple(str(v[0]) for lib, v in libs if lib.kind == "bitcode"),
        cuda=release.first.cuda,
        glibc=versions.newest(floors),
    )


def _licences(selection: Selection, packages: Sequence[str]) -> list[Candidate]:
    """The licence texts of several packages: the first one's, then each that differs from it."""
    texts = [text for name in packages for text in selection.licences.get(name, ())]
    others = {text.member: text for text in texts if text.sha256 != texts[0].sha256}
    return [*texts[:1], *{text.sha256: text for text in reversed(others.values())}.values()]


def _with_files_of(record: Config, parts: Sequence[Config]) -> Config:
    """A metapackage's config, which also lists the files that its parts hold."""
    listed = (replace(file, package=part.package) for part in parts for file in part.files)
    return replace(
        record,
        files=tuple(sorted((*record.files, *listed), key=lambda file: file.path)),
        glibc=versions.newest(config.glibc for config in (record, *parts)),
    )
