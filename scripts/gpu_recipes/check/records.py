"""Is each config yaml complete, and does it agree with itself and with conda's records?"""

from collections import Counter
from collections.abc import Iterator

from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.formats.conda_meta import CondaRecord
from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.recipes.catalog import AbsentRecipe
from gpu_recipes.util.wording import counted

Fault = tuple[str, str]
"""A path, and what is wrong with its record."""
_INDEX = "info/index.json"


def check_records(subject: Subject, catalog: bool) -> Iterator[Finding]:
    """Check the config yaml, and conda's index.json and paths.json against it.

    `catalog` is false in a package's own test, which has only a few of the recipe's files.
    """
    follows_our_naming = catalog and not isinstance(subject.recipe, AbsentRecipe)
    faults = [*_of_config(subject.config)]
    faults += () if subject.is_compiled else _of_vendors_files(subject.config)
    record = subject.record
    if subject.unpacked:
        faults += _of_index(subject, subject.unpacked, follows_our_naming)
        faults += _of_paths(subject, subject.unpacked)
    elif record and subject.config.path in record.paths:
        faults += _of_index(subject, record, follows_our_naming)
        faults += _without_hash(record) if subject.is_compiled else ()
    elif subject.is_compiled:
        faults.append((subject.config.path, "only conda lists its files, and has no record of it"))
    elif is_extraction(subject) and not subject.config.lacks:
        faults += _of_extraction(subject.config)
    return (subject.finding("record", *fault) for fault in faults)


def _of_config(config: Config) -> Iterator[Fault]:
    if config.lacks:
        yield config.path, f"it is cut short: it has no {', '.join(config.lacks)}"
    for blob in config.blobs:
        if not (blob.sha256 or blob.md5):
            yield blob.name, "the config yaml gives this blob no hash"
    for path, count in Counter(file.path for file in config.files).items():
        if count > 1:
            yield path, "the config yaml lists it more than once"
    for file in config.files:
        if bool(file.sha256) == bool(file.target):
            yield file.path, "the config yaml must give it either a sha256 or a link's target"
        if file.package == config.package:
            yield file.path, "the config yaml calls the package a part of itself"


def _of_vendors_files(config: Config) -> Iterator[Fault]:
    if not (config.files or config.provided_by or config.lacks) and config.blobs:
        yield config.path, "it lists downloads, and no file"
    blobs = {blob.name for blob in config.blobs}
    for file in config.own_files:
        if (file.blob or file.member) and file.blob not in blobs:
            yield file.path, "it is from a blob that the config yaml does not list"
        if file.changes and file.changes[-1].sha256_after != file.sha256:
            yield file.path, "its sha256 is not the one after its last change"


def is_extraction(subject: Subject) -> bool:
    """Whether `extract` made it.

    A missing conda record does not settle that: some container images delete conda-meta.
    """
    name = subject.config.package
    has_siblings = any(other.startswith(f"{name}-") for other in subject.beside)
    return name == subject.config.recipe and not (subject.record or has_siblings)


def _of_extraction(config: Config) -> Iterator[Fault]:
    """An extraction must hold each library that it names, whereas packages share them out."""
    if not any(file.blob for file in config.files):
        yield config.path, "it lists no file of a vendor's"
    listed = {*config.cuda_libraries, *config.cuda_static_libraries}
    if lost := sorted(listed - {file.library for file in config.files}):
        yield config.path, f"it names libraries and lists no file of them: {', '.join(lost)}"


def _of_index(subject: Subject, record: CondaRecord, follows_our_naming: bool) -> Iterator[Fault]:
    config, where = subject.config, _INDEX if subject.unpacked else "conda-meta"
    claims = {"name": config.package, "subdir": config.platform, "version": config.own_version}
    if not follows_our_naming:
        del claims["version"]
    for key, claimed in claims.items():
        if (given := getattr(record, key)) != claimed and (given or subject.unpacked):
            yield where, f"its {key} is {given!r}, and the config yaml's is {claimed!r}"
    if record.is_noarch:
        yield where, f"it says noarch, and the config yaml says {config.platform}"
    number = record.build.rpartition("_")[2]
    if subject.unpacked and str(record.build_number) != number and follows_our_naming:
        yield where, f"its build_number is {record.build_number}, and its build is {record.build}"
    stem = subject.file_name.removesuffix(".conda").removesuffix(".tar.bz2")
    if stem.count("-") > 1 and stem != record.stem:
        yield where, f"it describes {record.stem}, and the file is called {subject.file_name}"


def _of_paths(subject: Subject, record: CondaRecord) -> Iterator[Fault]:
    """Check paths.json, which installers follow. The other checks follow the config yaml."""
    files = {file.path: file for file in subject.files}
    for path in sorted(record.files - record.paths.keys()):
        yield path, "paths.json has this path, which is not one inside the prefix"
    for path in sorted({subject.config.path, *files} - record.paths.keys()):
        yield path, "paths.json does not list it, so it would not be installed"
    yield from _without_hash(record)
    for path, entry in record.paths.items():
        actual = subject.prefix / path
        if entry.kind not in ("hardlink", "softlink"):
            yield path, f"paths.json gives it the type {entry.kind!r}"
        elif entry.placeholder and path in files and files[path].blob and not subject.is_compiled:
            yield path, "paths.json has installers write the prefix into this vendor's file"
        elif entry.is_link != actual.is_symlink() and (actual.is_symlink() or actual.exists()):
            yield path, f"paths.json calls it a {'link' if entry.is_link else 'file'}"
        elif entry.is_link or not actual.is_file():
            continue
        elif entry.size != (size := actual.stat().st_size):
            yield path, f"it has {counted(size, 'byte')}, and paths.json gives {entry.size}"
        elif path in files and not subject.is_compiled and entry.sha256 != files[path].sha256:
            yield path, "paths.json and the config yaml give it different hashes"


def _without_hash(record: CondaRecord) -> Iterator[Fault]:
    for path, entry in record.paths.items():
        if not (entry.is_link or entry.sha256 or entry.sha256_in_prefix):
            yield path, "conda's record gives it no sha256"
