"""Staging from start to finish: blobs in, one folder with its config yaml for each package out."""

import logging
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes.formats import config_yaml
from gpu_recipes.formats.config_yaml import BlobRecord, Config
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes import extras
from gpu_recipes.recipes.conditions import holding
from gpu_recipes.recipes.facts import REVISION
from gpu_recipes.recipes.packages import Package, packages_of
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.rules import on_platform
from gpu_recipes.recipes.runpaths import COMPAT, VENDOR
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage import activation, layout
from gpu_recipes.stage.choose import Selection
from gpu_recipes.stage.collect import Candidate, Lull
from gpu_recipes.stage.layout import Placed
from gpu_recipes.stage.runpath import set_runpaths
from gpu_recipes.stage.search import search
from gpu_recipes.stage.unpackaged_files import UnpackagedFiles
from gpu_recipes.util import versions
from gpu_recipes.util.errors import Error, printable
from gpu_recipes.util.versions import name_in

log = logging.getLogger(__name__)


def stage(
    plan: Plan,
    arrivals: Iterable[Blob],
    root: Path,
    machine: Machine,
    together: bool = False,
    lull: Lull | None = None,
) -> dict[str, Config]:
    """Fill root/FOLDER for each package or, `together`, root/RECIPE with the files of all."""
    extras.warn_of_growth(plan)
    selection, inventory = search(plan, arrivals, scratch := root / ".members", machine, lull)
    unpackaged = UnpackagedFiles(plan, selection, inventory, together)
    for stray in (each.winner for each in selection.choices.values() if each.is_stray):
        log.warning(
            "warning: %s is taken, though it lies apart from the toolkit's other libraries",
            printable(stray.member),
        )
    for absence in dict.fromkeys(absence for _, absence in selection.absent):
        log.warning("absent: %s (%s)", absence.name, absence.reason)
    unpackaged.report()
    writer = PackageWriter(plan, selection, unpackaged, root, machine)
    if together:
        writer.fill_one_with_all()
    else:
        outputs = packages_of(plan)
        for package in outputs:
            check_bounds(plan, package, selection)
        for package in outputs:
            writer.fill(package)
    shutil.rmtree(scratch)
    return writer.configs


class PackageWriter:
    """The chosen files are moved out of the scratch folder, unless it `copies` them."""

    def __init__(
        self,
        plan: Plan,
        selection: Selection,
        unpackaged: UnpackagedFiles,
        root: Path,
        machine: Machine,
        copies: bool = False,
    ) -> None:
        self._plan, self._selection, self._unpackaged = plan, selection, unpackaged
        self._root, self._machine = root, machine
        self._placed = [e for c in selection.choices.values() for e in layout.place(plan, c)]
        self._placed += (each for name in plan.staged for each in layout.additions(plan, name))
        for path, count in Counter(each.record.path for each in self._placed).most_common(1):
            if count > 1:
                raise Error(f"the rules put {count} files at {printable(path)}")
        self._copy_from = {e.file: e.file for e in selection.candidates if e.file and copies}
        self.configs: dict[str, Config] = {}
        """By folder."""

    def fill_one_with_all(self) -> None:
        plan = self._plan
        name, packages = plan.recipe.name, [plan.with_family(plan.main)[0], *plan.staged]
        record = self._write_files(name, packages, self._placed)
        self._record(name, self._unpackaged.added_to(record, packages))

    def fill(self, package: Package) -> None:
        """A metapackage must come after its parts."""
        plan, name = self._plan, package.name
        if package.is_aside:
            record = _aside(plan, package)
        else:
            files, parts = (e for e in self._placed if e.package == name), plan.gathered(name)
            record = self._write_files(name, [name], (*files, *activation.scripts(plan, name)))
            check_glibc_floor(package, record)
            record = _listing(record, [self.configs[each] for each in parts])
            record = self._unpackaged.added_to(record, [name, *parts])
        release = plan.release_of(name)
        version = package.version if package.version != release else ""
        self._record(package.folder, replace(record, release=release, package_version=version))

    def _write_files(self, name: str, packages: Sequence[str], files: Iterable[Placed]) -> Config:
        plan, folder = self._plan, self._root / name
        own = [*files, *layout.licences(plan, name, _licences(self._selection, packages))]
        own.sort(key=lambda each: each.record.path)
        for each in own:
            _write(each, folder, self._copy_from)
        record = _describe(plan, name, plan.with_included(packages), self._selection, own)
        if plan.runpath == VENDOR:
            return record
        binaries = {each.record.path: each.binary for each in own if each.binary}
        drivers = plan.layout.get(COMPAT, ())
        return set_runpaths(folder, record, binaries, self._machine, drivers=drivers)

    def _record(self, folder: str, record: Config) -> None:
        self.configs[folder] = record
        write_config(record, self._root / folder)


def write_config(record: Config, prefix: Path) -> None:
    path = prefix / record.path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(config_yaml.render(record).encode())


def base_config(plan: Plan, package: str, blobs: Sequence[Blob]) -> Config:
    """What every package records, whether it is selected or compiled."""
    records = tuple(
        BlobRecord(
            name=b.name, **vars(b.digests), source=plan.source, url=b.url, vouched_by=b.vouched_by
        )
        for b in blobs
    )
    return Config(
        recipe=plan.recipe.name,
        package=package,
        release=plan.release,
        platform=plan.target.platform,
        arm_variant=plan.target.arm_variant,
        source=plan.source,
        blobs=records,
        runpath=plan.runpath,
        revision=REVISION,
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
    plan: Plan, name: str, included: list[str], selection: Selection, own: list[Placed]
) -> Config:
    every = (choice.winner.wanted for choice in selection.choices.values())
    found = [(w.library, w.version) for w in every if w.library and w.package in included]
    blobs = [b for b in selection.blobs if not {*included}.isdisjoint(plan.readers(b.name))]
    # A stub is never loaded, and a driver is for one board, whose glibc it fits.
    apart = tuple(f"{f}/" for place in ("stub", COMPAT) for f in plan.layout.get(place, ()))
    floors = [e.binary.glibc for e in own if e.binary and not e.record.path.startswith(apart)]
    return replace(
        base_config(plan, name, blobs),
        files=tuple(each.record for each in own),
        absent=tuple(dict.fromkeys(each for name, each in selection.absent if name in included)),
        cuda_libraries=tuple(sorted(each.name for each, _ in found if each.kind == "shared")),
        cuda_static_libraries=tuple(sorted(e.name for e, _ in found if e.kind == "static")),
        libdevice_versions=tuple(str(number[0]) for e, number in found if e.kind == "bitcode"),
        cuda=plan.pins.cuda,
        glibc=versions.newest(floors),
    )


def _licences(selection: Selection, packages: Sequence[str]) -> list[Candidate]:
    """The licence texts of several packages: the first one's, then each that differs from it."""
    texts = [text for name in packages for text in selection.licences.get(name, ())]
    others = {each.member: each for each in texts if each.sha256 != texts[0].sha256}
    return [*texts[:1], *{each.sha256: each for each in reversed(others.values())}.values()]


def _listing(record: Config, parts: Sequence[Config]) -> Config:
    """A metapackage's record, with the files that its parts hold."""
    listed = (replace(file, package=part.package) for part in parts for file in part.files)
    return replace(
        record,
        files=tuple(sorted((*record.files, *listed), key=lambda file: file.path)),
        glibc=versions.newest(each.glibc for each in (record, *parts)),
    )


def _aside(plan: Plan, package: Package) -> Config:
    needed = map(name_in, package.relations["depends"])
    owners = tuple(name for name in needed if name not in plan.definitions)
    return replace(base_config(plan, package.name, ()), provided_by=owners, cuda=plan.pins.cuda)


def check_glibc_floor(package: Package, record: Config) -> None:
    if versions.numbers(record.glibc) > versions.numbers(package.glibc):
        raise Error(
            f"{package.name} would promise __glibc >={package.glibc}, but its binaries need "
            f"{record.glibc}. Build with the variant glibc_floor={record.glibc}."
        )


def check_bounds(plan: Plan, package: Package, selection: Selection) -> None:
    """Fail if a constraint admits more than the header accepts. Warn if it admits less."""
    for bound in holding(plan.definitions[package.name].bounds, plan.case):
        name = on_platform(bound.package, plan.target.platform)
        choice = selection.choices.get(("header", bound.header))
        text = choice.winner.file.read_bytes() if choice and choice.winner.file else b""
        if not (stated := re.search(bound.newest.encode(), text)):
            raise Error(f"{plan} has no {bound.header} that gives the newest {name} for it")
        newest, constraints = int(stated[1]), " ".join(package.relations["constrains"])
        limit = re.search(rf"{re.escape(name)} <(\d+)", constraints)
        where = f"{bound.header} of {plan.release} takes {name} up to {newest}"
        remedy = f"Give it the constraint `<{newest + 1}.0a0` in {plan.recipe.folder}/rules.yaml."
        if not limit or int(limit[1]) > newest + 1:
            raise Error(f"{package.name} would admit too new a version: {where}. {remedy}")
        if int(limit[1]) <= newest:
            log.warning("warning: %s is held below %s, though %s", name, limit[1], where)
