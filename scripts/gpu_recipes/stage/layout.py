"""Where each chosen file goes, and the links and small files that go with it."""

import hashlib
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.formats.binaries import Binary
from gpu_recipes.formats.config_yaml import SAFE_PATH, FileRecord
from gpu_recipes.recipes.additions import additions_of
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.rules import Library
from gpu_recipes.recipes.runpaths import COMPAT
from gpu_recipes.stage.collect import Candidate
from gpu_recipes.stage.ranking import Choice
from gpu_recipes.util import versions
from gpu_recipes.util.errors import BlobError


@dataclass(frozen=True)
class Placed:
    record: FileRecord
    package: str
    content: Path | bytes | None = None
    """A scratch file, generated text, or nothing for a link."""
    binary: Binary | None = None
    is_executable: bool = False


def licences(plan: Plan, package: str, texts: Sequence[Candidate]) -> Iterator[Placed]:
    yield from (vendor_file(licence_path(plan, package), each, package) for each in texts[:1])
    folder = posixpath.dirname(licence_path(plan, package))
    yield from (vendor_file(f"{folder}/licences/{e.member}", e, package) for e in texts[1:])


def licence_path(plan: Plan, package: str) -> str:
    root = "Library/" if plan.target.os == "win" else ""
    return f"{root}share/doc/{package}/{plan.rules.licence_name}"


def place(plan: Plan, choice: Choice) -> Iterator[Placed]:
    for each in _with_links(plan, choice):
        yield replace(each, package=plan.holder(each.package, each.record.path))


def written(path: str, text: str, package: str) -> Placed:
    data = text.encode()
    return Placed(FileRecord(path, len(data), hashlib.sha256(data).hexdigest()), package, data)


def additions(plan: Plan, package: str) -> Iterator[Placed]:
    if not (plan.dev or plan.definitions[package].run_time):
        return
    own = additions_of(plan, package)
    yield from (
        written(path, f"{each.text}\n", package) for each in own.writes for path in each.paths
    )
    yield from (_link(each.path, each.to, package) for each in own.links)


def _link(path: str, to: str, package: str) -> Placed:
    target = posixpath.relpath(f"/{to}", f"/{posixpath.dirname(path)}")
    return Placed(FileRecord(path, target=target), package)


def _with_links(plan: Plan, choice: Choice) -> Iterator[Placed]:
    winner = choice.winner
    home, *others = plan.layout[winner.wanted.place]
    name, *aliases = _names(plan, choice)
    file = vendor_file(f"{home}/{name}", winner, winner.wanted.package)
    original = winner.member.rpartition("/")[2]
    if winner.wanted.place == COMPAT and original != name:
        file = Placed(FileRecord(file.record.path, target=original), file.package)
    yield file
    for folder in (home, *others):
        for path in (f"{folder}/{each}" for each in (name, *aliases)):
            if path == file.record.path:
                continue
            if plan.target.os == "win":
                yield replace(file, record=replace(file.record, path=path))
            else:
                yield _link(path, file.record.path, file.package)
    library = winner.wanted.library
    if library and library.kind == "shared" and plan.target.os == "linux" and plan.dev:
        yield from _pkg_config(plan, library, home)


def vendor_file(path: str, candidate: Candidate, package: str) -> Placed:
    if not SAFE_PATH.fullmatch(path):
        raise BlobError(candidate.blob.name, f"holds a file with an unsafe name: {path!r}")
    library = candidate.wanted.library
    record = FileRecord(
        path,
        candidate.size,
        candidate.sha256,
        candidate.blob.name,
        candidate.member,
        library=library.name if library else "",
    )
    runs = candidate.wanted.is_executable or bool(candidate.binary and candidate.binary.dynamic)
    return Placed(record, package, candidate.file, candidate.binary, runs)


def _names(plan: Plan, choice: Choice) -> list[str]:
    """The file's own name, then each other name that a loader or a linker may ask for."""
    wanted, binary = choice.winner.wanted, choice.winner.binary
    if plan.target.os == "win" or not (wanted.library and wanted.is_shared and binary):
        return [wanted.name]
    bare = wanted.name.partition(".so")[0] + ".so"
    soname = binary.soname or wanted.name
    if not re.fullmatch(re.escape(bare) + r"(\.\d+)*", soname):
        problem = f"{choice.winner.member} is not {bare}: its SONAME is {soname!r}"
        raise BlobError(choice.winner.blob.name, problem)
    own = soname if wanted.name == bare else wanted.name
    return list(dict.fromkeys([own, soname, bare, *choice.aliases]))


def _pkg_config(plan: Plan, library: Library, folder: str) -> Iterator[Placed]:
    """Written here because wheels have none, and a vendor's own name the system's folders."""
    name, package = library.name, plan.owner(library.component, "pkgconfig")
    if package not in plan.staged or library.package not in plan.with_included([package]):
        return
    headers = plan.layout.get(f"{library.place}_header") or plan.layout.get("header", ("include",))
    others = "".join(f" -I${{prefix}}/{each}" for each in plan.rules.other_headers_of(plan.case))
    text = (
        "prefix=${pcfiledir}/../..\n"
        f"libdir=${{prefix}}/{folder}\n"
        f"includedir=${{prefix}}/{headers[0]}\n\n"
        f"Name: {name}\n"
        f"Description: lib{name} from {plan.recipe.name}\n"
        f"Version: {plan.release_of(package)}\n"
        f"Libs: -L${{libdir}} -l{name}\n"
        f"Cflags: -I${{includedir}}{others}\n"
    )
    series = versions.leading(plan.release, 2)
    stems = [name, f"{name}-{series}", *(f"{each}-{series}" for each in library.pkgconfig)]
    yield from (written(f"lib/pkgconfig/{stem}.pc", text, package) for stem in stems)
