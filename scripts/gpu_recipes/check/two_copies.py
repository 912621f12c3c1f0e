"""Finding NVIDIA libraries that an environment has twice: in a conda package, and in a wheel."""

import os
import re
import shlex
import site
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from zlib import crc32

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from gpu_recipes.check.subject import Subject, Verdict
from gpu_recipes.formats import conda_meta
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.pins import project_and_version
from gpu_recipes.util.errors import first_few
from gpu_recipes.util.urls import Url
from gpu_recipes.util.versions import name_in

_REQUIREMENTS = "gpu-recipes.requirements.txt"
_LIBRARY = re.compile(r"lib.+\.so(\.\d+)*|.+\.dll")


@dataclass(frozen=True)
class _Duplicate:
    wheel: str
    version: str
    libraries: Sequence[str]
    packages: Sequence[str]
    """The conda packages that hold them too."""


def site_packages(prefix: Path) -> list[Path]:
    """The folders from which the prefix's Python imports packages."""
    folders = [*prefix.glob("lib/python3*/site-packages"), prefix / "Lib/site-packages"]
    # conda-forge's lib/python3.1 is only a link to the real folder.
    own = [folder for folder in folders if folder.is_dir() and not folder.parent.is_symlink()]
    # Python reads the user's own folder too, if that is for its version.
    user = (Path(site.getuserbase(), folder.relative_to(prefix)) for folder in own)
    return [*own, *filter(Path.is_dir, user)]


def check(prefix: Path, subjects: Sequence[Subject]) -> Iterator[Verdict]:
    if not (folders := site_packages(prefix)):
        return
    records = subjects[0].records if subjects else conda_meta.installed_in(prefix)
    installed = [*metadata.distributions(path=[*map(str, folders)])]
    advisor = _Advisor(prefix, folders[0].parent.name, records, subjects, installed)
    names = {canonicalize_name(wheel.name or "") for wheel in installed}
    stand_ins = (subject for subject in subjects if subject.config.stands_in_for)
    if gone := {s.config.package: s for s in stand_ins if s.config.package not in names}:
        summary = f"pip has uninstalled what stands in for {', '.join(gone)}"
        versions = {name: subject.config.own_version for name, subject in gone.items()}
        yield Verdict("libraries", "warning", summary, advisor.install(versions, gone.values()))
    duplicates = [*_duplicates(installed, _holders(records, subjects))]
    swapped = [duplicate for duplicate in duplicates if advisor.stand_in_for(duplicate)]
    others = [duplicate for duplicate in duplicates if duplicate not in swapped]
    for group, advise in ((swapped, advisor.swap), (others, advisor.keep_one)):
        if not group:
            continue
        is_pixis = (prefix / "conda-meta/pixi").exists()
        remedy = "gpu-recipes build --for pixi.toml" if is_pixis else advise(group)
        pairs = (f"{d.wheel} {d.version} and {', '.join(d.packages)}" for d in group)
        files = first_few([name for duplicate in group for name in duplicate.libraries])
        summary = f"there are two copies of {files}, pip's and conda's: {'; '.join(pairs)}"
        yield Verdict("libraries", "warning", summary, remedy)


def _holders(records: Mapping[str, CondaRecord], subjects: Sequence[Subject]) -> dict[str, str]:
    """By a library's file name, the package that has it outside site-packages."""
    paths = [(name, path) for name, record in records.items() for path in record.files]
    paths += ((s.config.package, file.path) for s in subjects for file in s.config.own_files)
    paths.sort(key=lambda entry: entry[1].startswith("targets/"))
    outside = ((name, path) for name, path in paths if "site-packages/" not in path)
    return {file: name for name, path in outside if _LIBRARY.fullmatch(file := Path(path).name)}


def _duplicates(
    installed: Iterable[metadata.Distribution], holders: Mapping[str, str]
) -> Iterator[_Duplicate]:
    recipes = [recipe for recipe in catalog.shipped() if isinstance(recipe, VendorRecipe)]
    for wheel in sorted(installed, key=lambda wheel: wheel.name or ""):
        name = canonicalize_name(wheel.name or "")
        is_nvidias = any(r.rules.component_of(f"{name.replace('-', '_')}-") for r in recipes)
        if not is_nvidias or (wheel.read_text("INSTALLER") or "").strip() == "conda":
            continue
        files = (file for file in wheel.files or () if file.name in holders)
        if names := sorted({f.name for f in files if not os.path.islink(str(f.locate()))}):
            yield _Duplicate(name, wheel.version, names, sorted({holders[file] for file in names}))


def _channel_of(subject: Subject) -> Url:
    return Url(subject.record.origin if subject.record else "")


@dataclass(frozen=True)
class _Advisor:
    prefix: Path
    python_folder: str
    records: Mapping[str, CondaRecord]
    subjects: Sequence[Subject]
    installed: Sequence[metadata.Distribution]

    def stand_in_for(self, duplicate: _Duplicate) -> tuple[Subject, str] | None:
        """Our package and its wheel's version, if pip's other packages accept that version."""
        asked = [*self._requirements_on(duplicate.wheel)]
        ours = (s for s in self.subjects if s.config.package in duplicate.packages and s.record)
        for subject in (s for s in ours if s.config.target.os == "linux"):
            for blob in subject.config.blobs:
                name, version = project_and_version(blob.name) or ("", "")
                if name == duplicate.wheel and all(version in r.specifier for r in asked):
                    return subject, version
        return None

    def _requirements_on(self, project: str) -> Iterator[Requirement]:
        """Whatever their markers, since it is not recorded which extras were asked for."""
        for text in (text for wheel in self.installed for text in wheel.requires or ()):
            with suppress(InvalidRequirement):
                if canonicalize_name((requirement := Requirement(text)).name) == project:
                    yield requirement

    def swap(self, duplicates: Sequence[_Duplicate]) -> str:
        """Install the stand-ins in place of the wheels. Any that the channel lacks is built."""
        found = {d.wheel: pair for d in duplicates if (pair := self.stand_in_for(d))}
        versions = {name: version for name, (_, version) in found.items()}
        holders = [subject for subject, _ in found.values()]
        channel, python = _channel_of(holders[0]), self.python_folder.removeprefix("python")
        build = f"*_py{python.replace('.', '')}_*.conda"
        files = (f"{name}-{version}-{build}" for name, version in versions.items())
        steps = [self._uninstall(duplicates), self.install(versions, holders)]
        if channel.is_local and all(any(channel.local_path.glob(f"*/{f}")) for f in files):
            return " && ".join(steps)
        pins = shlex.join(["printf", "%s\\n", *(f"{n}=={v}" for n, v in versions.items())])
        words = ["gpu-recipes", "build", f"--for={_REQUIREMENTS}", f"--python={python}"]
        words += [f"--name=stand-ins-{crc32(bytes(self.prefix)):08x}"]
        words += [f"--channel={channel.local_path if channel.is_local else 'DIR'}"]
        words += (f"--runpath={entry}" for entry in holders[0].config.runpath)
        return " && ".join([f"{pins} > {_REQUIREMENTS}", shlex.join(words), *steps])

    def install(self, versions: Mapping[str, str], ours: Iterable[Subject]) -> str:
        """conda does not notice that pip has removed the files of a package that it lists."""
        words = ["conda", "install", "-p", str(self.prefix)]
        words += ["--force-reinstall"] * any(name in self.records for name in versions)
        words += (word for url in {*map(_channel_of, ours)} if url for word in ("-c", str(url)))
        return shlex.join([*words, *(f"{name}={version}" for name, version in versions.items())])

    def keep_one(self, duplicates: Sequence[_Duplicate]) -> str:
        """Remove whichever copy nothing needs. If both are needed, their versions must agree."""
        if not any(next(self._requirements_on(duplicate.wheel), None) for duplicate in duplicates):
            return self._uninstall(duplicates)
        packages = sorted({package for duplicate in duplicates for package in duplicate.packages})
        if not self._is_needed(packages):
            return shlex.join(["conda", "remove", "-p", str(self.prefix), *packages])
        return (
            "Both are needed. Name what you want in an environment.yml, with pip's packages under "
            "`pip:`. `gpu-recipes build --for environment.yml` then finds versions that agree."
        )

    def _is_needed(self, packages: Sequence[str]) -> bool:
        """Whether conda would remove more with them than NVIDIA's own libraries."""
        reached = [*packages]
        for name in reached:
            needing = (n for n, r in self.records.items() if name in map(name_in, r.depends))
            reached += [other for other in needing if other not in reached]
        records = [self.records[name] for name in reached if name in self.records]
        ours = {s.config.package for s in self.subjects if not s.config.stands_in_for}
        return not records or any(
            record.name not in ours
            and (record.build.startswith("wheel_") or "NVIDIA" not in record.licence)
            and record.name not in packages
            for record in records
        )

    def _uninstall(self, duplicates: Sequence[_Duplicate]) -> str:
        python = self.prefix / ("bin/python" if self.python_folder != "Lib" else "python.exe")
        wheels = (duplicate.wheel for duplicate in duplicates)
        return shlex.join([str(python), "-m", "pip", "uninstall", "-y", *wheels])
