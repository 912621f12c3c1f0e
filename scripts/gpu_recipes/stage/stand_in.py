"""Staging a package that stands in for a wheel: that wheel, as pip would have installed it.

A member that one of its included packages holds becomes a link to that file. No link leads to a
folder, so `pip uninstall` removes the links and never reaches our files.
"""

import base64
import csv
import fnmatch
import hashlib
import io
import posixpath
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes.formats import zip as zip_archive
from gpu_recipes.formats.binaries import identify
from gpu_recipes.formats.config_yaml import SAFE_PATH, Config, FileRecord, Omission
from gpu_recipes.formats.member import FormatError, as_blob_error, clean_path
from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes.outputs import StandIn
from gpu_recipes.recipes.runpaths import VENDOR
from gpu_recipes.solve.tools import Machine
from gpu_recipes.stage.layout import link_record
from gpu_recipes.stage.runpath import set_runpaths
from gpu_recipes.stage.writer import base_config, write_config
from gpu_recipes.util import versions

_RECORD = "RECORD"
_REWRITTEN = "it lists the files, so we write our own"


def stage_stand_in(
    output: StandIn, wheel: Blob, holders: Sequence[Config], folder: Path, machine: Machine
) -> Config:
    """`holders` are the config yamls of the packages that it includes."""
    with as_blob_error(wheel.name):
        entries = (entry for entry in zip_archive.entries(wheel.path) if not entry.is_dir())
        modes = {clean_path(entry.filename): entry.external_attr >> 16 for entry in entries}
        dist_info = _dist_info(modes)
        ignored = [*_ignored(output, wheel, modes.keys(), f"{dist_info}/{_RECORD}")]
        members = modes.keys() - {member for omission in ignored for member in omission.members}
        held = {f.member: f.path for c in holders for f in c.own_files if f.blob == wheel.name}
        linked = {m: held[m] for m in members if m in held and not m.startswith(f"{dist_info}/")}
        files = [_link(f"{output.site_packages}/{m}", to, folder) for m, to in linked.items()]
        files += _unpack(output, wheel, {m: modes[m] for m in members - linked.keys()}, folder)
    files += _licence(output, files, folder)
    files.append(_write(f"{output.site_packages}/{dist_info}/INSTALLER", [b"conda"], folder))
    binaries = {f.path: b for f in files if not f.target and (b := identify(folder / f.path))}
    config = replace(
        base_config(output, [wheel]),
        package_version=output.version,
        stands_in_for=wheel.name,
        cuda=output.cuda,
        glibc=versions.newest(binary.glibc for binary in binaries.values()),
        files=tuple(files),
        ignored=tuple(ignored),
    )
    if config.runpath != VENDOR:
        # Its own binaries stay where the wheel has them, so they need no entry of --runpath.
        changed = set_runpaths(folder, replace(config, runpath=()), binaries, machine)
        config = replace(changed, runpath=config.runpath)
    record = _record(output.site_packages, f"{dist_info}/{_RECORD}", config.files, folder)
    files = sorted([*config.files, record], key=lambda file: file.path)
    return write_config(replace(config, files=tuple(files)), folder)


def _dist_info(members: Iterable[str]) -> str:
    tops = {member.partition("/")[0] for member in members}
    if any(top.endswith(".data") for top in tops):
        raise FormatError("installs files outside site-packages, so nothing can stand in for it")
    if len(folders := fnmatch.filter(tops, "*.dist-info")) != 1:
        raise FormatError(f"is no wheel: it has {len(folders)} .dist-info folders")
    return folders[0]


def _ignored(
    output: StandIn, wheel: Blob, members: Iterable[str], record: str
) -> Iterator[Omission]:
    for patterns, reason in [
        *((r.match, r.because) for r in output.ignore),
        ([record], _REWRITTEN),
    ]:
        if names := sorted({name for like in patterns for name in fnmatch.filter(members, like)}):
            yield Omission(wheel.name, reason, len(names), tuple(names))


def _unpack(
    output: StandIn, wheel: Blob, modes: dict[str, int], folder: Path
) -> Iterator[FileRecord]:
    for section in zip_archive.sections(wheel.path, modes.__contains__):
        for member in section.members:
            if member.kind != "file":
                raise FormatError(f"holds the link {member.path!r}, which no wheel may")
            file = _write(f"{output.site_packages}/{member.path}", member.chunks, folder)
            if modes[member.path] & 0o111:
                (folder / file.path).chmod(0o755)
            yield replace(file, blob=wheel.name, member=member.path)


def _licence(output: StandIn, files: Sequence[FileRecord], folder: Path) -> Iterator[FileRecord]:
    """A copy of the wheel's licence text, where every package has it."""
    by_name = {posixpath.basename(file.member): file for file in files if file.member}
    for text in [by_name[name] for name in output.search.licences if name in by_name][:1]:
        shutil.copyfile(folder / text.path, _new(output.about.licence_path, folder))
        yield replace(text, path=output.about.licence_path)


def _record(site: str, name: str, files: Sequence[FileRecord], folder: Path) -> FileRecord:
    """The list from which pip and uv uninstall. A link has no hash there."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for file in sorted(files, key=lambda file: file.path):
        if file.path.startswith(f"{site}/"):
            digest = base64.urlsafe_b64encode(bytes.fromhex(file.sha256)).decode().rstrip("=")
            content = (f"sha256={digest}", file.size) if digest else ("", "")
            writer.writerow([file.path.removeprefix(f"{site}/"), *content])
    writer.writerow([name, "", ""])
    return _write(f"{site}/{name}", [text.getvalue().encode()], folder)


def _write(path: str, chunks: Iterable[bytes], folder: Path) -> FileRecord:
    digest = hashlib.sha256()
    with _new(path, folder).open("wb") as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
        size = file.tell()
    (folder / path).chmod(0o644)
    return FileRecord(path, size, digest.hexdigest())


def _link(path: str, to: str, folder: Path) -> FileRecord:
    link = link_record(path, to)
    _new(path, folder).symlink_to(link.target)
    return link


def _new(path: str, folder: Path) -> Path:
    if not SAFE_PATH.fullmatch(path):
        raise FormatError(f"holds a file with an unsafe name: {path!r}")
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    return folder / path
