"""Is every file and link as it was packaged, and is every blob the catalog's?"""

import os
import re
from collections.abc import Iterator
from dataclasses import replace

from gpu_recipes.check.subject import Finding, Subject, lost_configs
from gpu_recipes.formats import config_yaml
from gpu_recipes.formats.config_yaml import FileRecord
from gpu_recipes.net.blob import difference
from gpu_recipes.recipes.catalog import AbsentRecipe
from gpu_recipes.util import listing, versions, workers
from gpu_recipes.util.hashing import Digests, sha256_of

_ANY_TARGET = "*"
_LIBRARY = re.compile(r"lib/lib([\w-]+)\.so[\d.]*")


def expected_files(subject: Subject) -> list[FileRecord]:
    """The files in the config yaml, then those that only conda lists.

    The latter are the config yaml itself, and the files of a compiled package.
    """
    files = {file.path: file for file in subject.files}
    for path, entry in subject.record.paths.items() if subject.record else ():
        # Not every installer records which files it put the prefix into.
        replaced = subject.installed and (entry.placeholder or entry.sha256_in_prefix)
        sha256 = entry.sha256_in_prefix if replaced else entry.sha256
        target = _ANY_TARGET if entry.is_link else ""
        files.setdefault(path, FileRecord(path, sha256=sha256, target=target))
        if subject.is_compiled:
            # The config yaml lists a file whose run path was changed, with its hash from before
            # conda put the prefix in. So conda's hash wins.
            files[path] = replace(files[path], sha256=sha256)
    return list(files.values())


def libraries_of(subject: Subject) -> dict[str, str]:
    """The path of each library's file, by the library's name."""
    if not subject.is_compiled:
        return {f.library: f.path for f in reversed(subject.files) if f.library}
    paths = (file.path for file in expected_files(subject) if not file.target)
    return {match[1]: path for path in paths if (match := _LIBRARY.fullmatch(path))}


def check_files(subject: Subject, jobs: int) -> list[Finding]:
    largest_first = sorted(expected_files(subject), key=lambda file: -file.size)
    findings = workers.run_all(lambda file: _check(subject, file), largest_first, jobs)
    return sorted(filter(None, findings), key=lambda finding: finding.path)


def _check(subject: Subject, file: FileRecord) -> Finding | None:
    path = subject.prefix / file.path
    if not os.path.lexists(path):
        return subject.finding(
            "missing", file.path, f"the {'link' if file.target else 'file'} is gone"
        )
    if file.target:
        actual = os.readlink(path) if path.is_symlink() else "no link"
        if file.target == actual and subject.config.stands_in_for and subject.installed:
            detail = f"pip takes it for a library, and it leads to nothing: {actual}"
            return None if path.is_file() else subject.finding("missing", file.path, detail)
        if file.target == actual or (file.target == _ANY_TARGET and path.is_symlink()):
            return None
        detail = f"expected a link to {file.target}, found {actual}"
    elif not path.is_file():
        detail = "expected a file, found something else"
    elif file.sha256 and (actual := sha256_of(path)) != file.sha256:
        detail = f"expected sha256 {file.sha256}, found {actual}"
    elif file.blob and not subject.is_compiled and file.size != (size := path.stat().st_size):
        return subject.finding("record", file.path, f"its size is {size}, not {file.size}")
    else:
        return None
    others = [
        name
        for name, record in subject.records.items()
        if file.path in record.paths and name != subject.config.package
    ]
    if others:
        return subject.finding("overwritten", file.path, f"by {', '.join(others)}; {detail}")
    return subject.finding("changed", file.path, detail)


def check_unlisted(subject: Subject) -> Iterator[Finding]:
    """Find files that an unpacked package does not list. A prefix has other software too."""
    if subject.installed:
        return
    files = expected_files(subject) if subject.is_compiled else subject.files
    listed = {file.path for file in files}
    for path in listing.files_below(subject.prefix):
        name = path.relative_to(subject.prefix).as_posix()
        if not (name in listed or name == subject.config.path or name.startswith("info/")):
            yield subject.finding("unlisted", name, "the package holds it but does not record it")


def check_configs(subject: Subject) -> Iterator[Finding]:
    present = [
        path.relative_to(subject.prefix).as_posix() for path in config_yaml.paths_in(subject.prefix)
    ]
    for package, path in lost_configs(subject.records, present):
        yield Finding(package, "missing", path, "the config yaml is gone or damaged")


def check_blobs(subject: Subject) -> Iterator[Finding]:
    """Compare each recorded blob with the catalog, unless the user's own list vouched for it."""
    if isinstance(subject.recipe, AbsentRecipe):
        return
    config = subject.config
    # A component records a minor release, such as 12.9, so the pins of any 12.9.x may match.
    sets = (s for s in subject.recipe.pins if versions.matches(s.release, config.release))
    pins = [pin for pin_set in sets for pin in pin_set.blobs]
    for blob in config.blobs:
        digests = Digests(blob.size, blob.md5, blob.sha256)
        if blob.vouched_by != "catalog" or any(
            p.has_hash and not difference(p, digests) for p in pins
        ):
            continue
        named = next((difference(pin, digests) for pin in pins if pin.name == blob.name), None)
        detail = f"the catalog has {named[0]}, the config yaml {named[1]}" if named else ""
        yield subject.finding(
            "blob", blob.name, detail or f"not in the catalog for {config.release}"
        )
