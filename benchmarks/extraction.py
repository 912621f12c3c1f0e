"""`extract` against the shell commands that it replaces, and against the size of its input."""

import json
import shlex
import tarfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from isal import igzip

from gpu_recipes.formats.makeself import HEADER_LIMIT, parse_header
from measure import OURS, RELEASE, Row, measure
from support import real
from support.folders import read_config
from support.full_size import conda_forge_toolkit, toolkit_runfile
from support.installers import vouched
from support.packages import tarred
from support.toolkits import runfile_tree

_REPEAT = 3


def wheels(folder: Path) -> Iterator[Row]:
    flags = ["--source", "wheel"]
    yield from _compare(
        "extract wheels", flags, _blobs(flags), "unzip", 'unzip -qo "$blob" -d scratch', folder
    )


def debs(folder: Path) -> Iterator[Row]:
    flags = ["--source", "debian"]
    yield from _compare(
        "extract debs", flags, _blobs(flags), "dpkg -x", 'dpkg -x "$blob" scratch', folder, 1
    )


def runfile(folder: Path) -> Iterator[Row]:
    blob = toolkit_runfile(folder / "cuda.run", conda_forge_toolkit(folder, "11.8.0"), "11.8.0")
    with blob.open("rb") as file:
        start = parse_header(file.read(HEADER_LIMIT)).length + 1
    unpack = f'tail -c +{start} "$blob" | tar xz -C scratch'
    yield from _compare("extract runfile", vouched(blob), [str(blob)], "tar xz", unpack, folder)


def _blobs(flags: Sequence[str]) -> list[str]:
    """Fills the cache, and returns the files that `extract` will read."""
    listed = json.loads(real.gpu_recipes("fetch", *RELEASE, *flags, "--json").stdout)["blobs"]
    return [blob["path"] for blob in listed]


def _compare(
    work: str,
    flags: Sequence[object],
    blobs: list[str],
    tool: str,
    unpack: str,
    folder: Path,
    repeat: int = _REPEAT,
) -> Iterator[Row]:
    out = folder / "out"
    ours = [*OURS, "extract", *RELEASE, *flags, "--prefix", out]
    yield from measure(work, {"gpu-recipes": ours}, folder, out, repeat)
    config = read_config(out)
    read = {blob["sha256"] for blob in config["blobs"]}
    used = [path for path in blobs if Path(path).name in read] or blobs
    members = {f"scratch/{file['member']}" for file in config["files"] if "library" in file}
    script = (
        f'mkdir out scratch; for blob; do md5sum "$blob"; {unpack}; done; '
        f"cp {shlex.join(sorted(members))} out; rm -r scratch"
    )
    ways = {f"md5sum, {tool}, cp": ["bash", "-ec", script, "-", *used]}
    yield from measure(work, ways, folder, out, repeat)


def scaling(folder: Path) -> Iterator[Row]:
    """A small toolkit whose cuFFT grows, by repeating a stretch of the real NVRTC."""
    real.gpu_recipes("extract", *RELEASE, "--core", "--prefix", folder / "core")
    stretch = (folder / "core/lib/libnvrtc.so").read_bytes()[: 32 << 20]
    packed, tree, out = igzip.compress(stretch), runfile_tree(), folder / "out"
    name = next(path for path in tree if path.endswith("/libcufft.so.10.1.2.89"))
    head = tree.pop(name).ljust(1 << 12, b"\0")
    ways = {}
    for gigabytes in (0.5, 5.0):
        count, entry = round(gigabytes * 1e9 / len(packed)), tarfile.TarInfo(name)
        entry.size = len(head) + count * len(stretch)
        parts = [igzip.compress(entry.tobuf() + head), *[packed] * count]
        parts.append(igzip.compress(tarred(tree)))
        header = f'#!/bin/sh\nfilesizes="{sum(map(len, parts))}"\nskip="3"\n'
        (blob := folder / f"{gigabytes}/big.run").parent.mkdir()
        with blob.open("wb") as file:
            file.writelines([header.encode(), *parts])
        command = [*OURS, "extract", "cudatoolkit", "--version", "10.2.89", "--prefix", out]
        ways[f"a {gigabytes} GB runfile"] = [*command, *vouched(blob)]
    yield from measure("extract by size", ways, folder, out, _REPEAT)


def verify(folder: Path) -> Iterator[Row]:
    real.gpu_recipes("extract", *RELEASE, "--prefix", folder / "out")
    files = [
        path for path in (folder / "out").rglob("*") if path.is_file() and not path.is_symlink()
    ]
    ways = {"gpu-recipes": [*OURS, "verify", "out"], "sha256sum": ["sha256sum", *files]}
    yield from measure("verify", ways, folder, repeat=_REPEAT)
