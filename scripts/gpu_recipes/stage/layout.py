"""Where each chosen file goes, and the links and small files that go with it."""

import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from gpu_recipes.formats import elf_stub
from gpu_recipes.formats.binaries import Binary
from gpu_recipes.formats.config_yaml import SAFE_PATH, FileRecord
from gpu_recipes.recipes.outputs import TextFile, VendorOutput
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.runpaths import COMPAT
from gpu_recipes.stage.collect import Candidate
from gpu_recipes.stage.ranking import Choice
from gpu_recipes.util.errors import BlobError


@dataclass(frozen=True)
class Placed:
    record: FileRecord
    package: str
    content: Path | bytes | None = None
    """A scratch file, generated text, or nothing for a link."""
    binary: Binary | None = None
    is_executable: bool = False


def place(release: VendorRelease, choice: Choice) -> Iterator[Placed]:
    """A chosen file with its links and pkg-config files, each in the package that holds it."""
    for placed in (*_with_links(release, choice), *_pkgconfig(release, choice)):
        takers = release.outputs[placed.package].hands_over.items()
        path = placed.record.path
        holders = (name for name, like in takers if any(fnmatchcase(path, p) for p in like))
        yield replace(placed, package=next(holders, placed.package))


def licences(path: str, package: str, texts: Sequence[Candidate]) -> Iterator[Placed]:
    """The main text goes to `path`, and the others into the folder licences/ beside it."""
    yield from (vendor_file(path, text, package) for text in texts[:1])
    folder = posixpath.dirname(path)
    yield from (vendor_file(f"{folder}/licences/{t.member}", t, package) for t in texts[1:])


def generated(output: VendorOutput) -> Iterator[Placed]:
    yield from (written(file, output.name) for file in output.generated.texts)
    yield from (_link(link.path, link.to, output.name) for link in output.generated.links)


def stubs(output: VendorOutput, choices: Mapping[tuple[str, str], Choice]) -> Iterator[Placed]:
    """The stubs that we write from the chosen headers, where the source has none of its own."""
    for stub in output.generated.stubs:
        headers = [choices.get(("header", name)) for name in stub.headers]
        if not headers[0]:
            continue
        files = (header.winner.file for header in headers if header)
        text = "\n".join(file.read_text("latin-1") for file in files if file)
        names = {
            name + suffix
            for pattern, suffix in stub.functions
            for name in re.findall(pattern, text)
        }
        data = elf_stub.write(output.target.processor, stub.soname, sorted(names), stub.returns)
        path, *links = stub.paths
        yield replace(_from_bytes(path, data, output.name), is_executable=True)
        yield from (_link(link, path, output.name) for link in links)


def without_dangling_links(files: Sequence[Placed]) -> list[Placed]:
    """For a plain folder, where no other package brings a link's target, such as bin."""
    paths = [PurePosixPath(placed.record.path) for placed in files]
    present = {str(place) for path in paths for place in (path, *path.parents)}
    targets = (
        posixpath.normpath(p.parent / f.record.target) for p, f in zip(paths, files, strict=True)
    )
    return [placed for placed, target in zip(files, targets, strict=True) if target in present]


def written(file: TextFile, package: str) -> Placed:
    return _from_bytes(file.path, file.text.encode(), package)


def _from_bytes(path: str, data: bytes, package: str) -> Placed:
    return Placed(FileRecord(path, len(data), hashlib.sha256(data).hexdigest()), package, data)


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


def _with_links(release: VendorRelease, choice: Choice) -> Iterator[Placed]:
    winner = choice.winner
    main_folder, *others = release.outputs[winner.wanted.package].layout[winner.wanted.place]
    name, *aliases = _names(release, choice)
    file = vendor_file(f"{main_folder}/{name}", winner, winner.wanted.package)
    original = winner.member.rpartition("/")[2]
    if winner.wanted.place == COMPAT and original != name:
        file = Placed(FileRecord(file.record.path, target=original), file.package)
    yield file
    for folder in (main_folder, *others):
        for path in (f"{folder}/{alias}" for alias in (name, *aliases)):
            if path == file.record.path:
                continue
            if release.target.os == "win":
                yield replace(file, record=replace(file.record, path=path))
            else:
                yield _link(path, file.record.path, file.package)


def _names(release: VendorRelease, choice: Choice) -> list[str]:
    """The file's own name, then each other name that a loader or a linker may ask for."""
    wanted, binary = choice.winner.wanted, choice.winner.binary
    if release.target.os == "win" or not (wanted.library and wanted.is_shared and binary):
        return [wanted.name]
    bare = wanted.name.partition(".so")[0] + ".so"
    soname = binary.soname or wanted.name
    if not re.fullmatch(re.escape(bare) + r"(\.\d+)*", soname):
        problem = f"{choice.winner.member} is not {bare}: its SONAME is {soname!r}"
        raise BlobError(choice.winner.blob.name, problem)
    real_name = soname if wanted.name == bare else wanted.name
    return list(dict.fromkeys([real_name, soname, bare, *choice.aliases]))


def link_record(path: str, to: str) -> FileRecord:
    """A relative link. Both paths are from the prefix."""
    return FileRecord(path, target=posixpath.relpath(f"/{to}", f"/{posixpath.dirname(path)}"))


def _link(path: str, to: str, package: str) -> Placed:
    return Placed(link_record(path, to), package)


def _pkgconfig(release: VendorRelease, choice: Choice) -> Iterator[Placed]:
    if release.dev and (library := choice.winner.wanted.library):
        for name in release.chosen:
            files = release.outputs[name].generated.pkgconfig.get(library.name, ())
            yield from (written(file, name) for file in files)
