"""All the checks of a prefix or of a package file, in order."""

import itertools
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from gpu_recipes.check import files, linkage, loading, other_channels
from gpu_recipes.check.records import check_records
from gpu_recipes.check.subject import Finding, Subject, lost_configs
from gpu_recipes.formats import conda_meta, config_yaml
from gpu_recipes.formats.binaries import Binary
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.nvidia import compiler
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import AbsentRecipe, Recipe
from gpu_recipes.recipes.runpaths import VENDOR
from gpu_recipes.util import targets
from gpu_recipes.util.documents import table
from gpu_recipes.util.errors import BlobError, DataError, Error, UsageError
from gpu_recipes.util.wording import counted


@dataclass
class Report:
    checked: dict[str, int] = field(default_factory=dict)
    """How many files and links, by package."""
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@contextmanager
def opened(path: Path, scratch: Path | None = None) -> Iterator[list[Subject]]:
    """Open our packages in a prefix, or the one in a package file, which is unpacked meanwhile.

    A package file is never taken for a prefix, whatever it holds, so its code never runs.
    """
    if path.is_file():
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            _unpack(path, Path(folder))
            yield _unpacked(Path(folder), path)
    elif not path.is_dir():
        raise UsageError(f"{path} is neither a package file nor a folder")
    elif (path / "info/index.json").exists() and not (path / "conda-meta").exists():
        yield _unpacked(path, path)
    else:
        yield subjects_in(path, catalog.find_or_absent)


def _unpack(package: Path, folder: Path) -> None:
    # Imported here, since a recipe's test environment has no decompressors.
    from gpu_recipes.formats import conda_reader
    from gpu_recipes.formats.member import as_blob_error

    with as_blob_error(package.name, conda_reader.NOT_WHOLE):
        conda_reader.unpack(package, folder)


def _unpacked(folder: Path, origin: Path) -> list[Subject]:
    for name in ("info/index.json", "info/paths.json"):
        if not (folder / name).is_file():
            raise BlobError(origin.name, f"is not a conda package: it has no {name}")
    record = conda_meta.of_unpacked(folder)
    subjects = _subjects(folder, catalog.find_or_absent, {record.name: record}, origin)
    file_name = origin.name if origin.is_file() else ""
    return [replace(subject, unpacked=record, file_name=file_name) for subject in subjects]


def subjects_in(prefix: Path, find_recipe: Callable[[str], Recipe]) -> list[Subject]:
    """Our packages in an environment, or in a folder that `extract` made."""
    return _subjects(prefix, find_recipe, conda_meta.installed_in(prefix), prefix)


def _subjects(
    folder: Path,
    find_recipe: Callable[[str], Recipe],
    records: dict[str, CondaRecord],
    origin: Path,
) -> list[Subject]:
    configs = {path: config_yaml.load(path) for path in config_yaml.paths_in(folder)}
    if not configs:
        lost = "".join(f"; {path} is gone or damaged" for _, path in lost_configs(records, ()))
        raise Error(f"{origin} holds no config yaml of gpu-recipes{lost}")
    for path, config in configs.items():
        if path != folder / config.path:
            where = f"{origin}, {path.relative_to(folder).as_posix()}"
            raise DataError(
                where, f"describes {config.package} for {config.platform}, not its own name"
            )
    recipes = {name: find_recipe(name) for name in {config.recipe for config in configs.values()}}
    names = {config.package for config in configs.values()}
    return [
        Subject(folder.absolute(), c, recipes[c.recipe], records, None, names)
        for c in configs.values()
    ]


def check(
    subjects: list[Subject],
    jobs: int,
    run: bool = True,
    catalog: bool = True,
    report: Report | None = None,
) -> Report:
    """Run the static checks and, if they find nothing, load the libraries and compile a kernel.

    With `catalog` false, as in a package's own test, nothing is compared with the catalog. A
    `report` of earlier checks is added to, and its findings too keep any code from being run.
    """
    report = report or Report()
    binaries: dict[str, Binary] = {}
    for subject in subjects:
        report.checked[subject.config.package] = len(files.expected_files(subject))
        report.findings += check_records(subject, catalog)
        report.findings += files.check_files(subject, jobs)
        report.findings += files.check_unlisted(subject)
        report.findings += files.check_blobs(subject) if catalog else ()
        its_binaries = linkage.binaries(subject)
        report.findings += linkage.check_linkage(subject, its_binaries)
        _check_runpaths(subject, its_binaries, report)
        binaries |= its_binaries
    report.findings += linkage.check_stubs(subjects[0])
    report.findings += files.check_configs(subjects[0])
    report.findings += other_channels.check_provided(subjects)
    report.notes += other_channels.notes(subjects)
    if reason := _why_not_run(subjects[0], report, run):
        report.notes.append(f"static checks only: {reason}")
        return report
    known = (s for s in subjects if not isinstance(s.recipe, AbsentRecipe))
    ordered = sorted(known, key=lambda subject: subject.recipe.name)
    groups = itertools.groupby(ordered, key=lambda subject: subject.recipe.name)
    loaded = [loading.load_and_probe(list(group), binaries) for _, group in groups]
    for outcome in (*loaded, compiler.compile_kernel(subjects)):
        report.findings += outcome.findings
        report.notes += outcome.notes
    return report


def _check_runpaths(subject: Subject, binaries: dict[str, Binary], report: Report) -> None:
    """An empty run-path entry is a finding, but only a note if the bytes are the vendor's own."""
    loose = [path for path, binary in binaries.items() if binary.searches_working_folder]
    if subject.config.revision and subject.config.runpath != VENDOR:
        detail = "its run path makes the loader search the working directory"
        report.findings += (subject.finding("runpath", path, detail) for path in loose)
    elif loose:
        report.notes.append(
            "an empty run-path entry makes the loader search the working directory for what these "
            f"need: {', '.join(Path(path).name for path in loose)}"
        )


def _why_not_run(subject: Subject, report: Report, run: bool) -> str:
    if subject.config.target.platform != targets.host():
        return f"{subject.config.target} code does not run on this machine"
    if not subject.installed:
        return "a package is run only once it is installed"
    if report.findings:
        # Loading one library runs those that it needs, so one bad file rules out all.
        return "nothing is run from a prefix with findings"
    return "" if run else "as asked"


def require_clean(report: Report, what: str) -> None:
    if report.findings:
        raise Error(f"{what} fails its checks:\n{describe(report)}")


def describe(report: Report) -> str:
    rows = [(f.package or "-", f.kind, f.path, f.detail) for f in report.findings]
    faulty = {finding.package for finding in report.findings}
    rows += [
        (name, "ok", "", counted(n, "file or link", "files and links"))
        for name, n in report.checked.items()
        if name not in faulty
    ]
    return "\n".join([table([("PACKAGE", "RESULT", "PATH", "DETAIL"), *rows]), *report.notes])
