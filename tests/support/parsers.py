"""Each parser that we wrote, as a function of bytes, with a sample that it accepts."""

import json
import lzma
import tempfile
from pathlib import Path

from gpu_recipes.channel import requests
from gpu_recipes.formats import deb, makeself, tar
from gpu_recipes.formats.member import FormatError
from gpu_recipes.formats.stream import Stream
from gpu_recipes.recipes import catalog, checksums, manifests
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError
from support.binaries import ar
from support.packages import tarred

REFUSALS = (FormatError, DataError)
RECIPE = catalog.find("cudatoolkit")
TAR = tarred({"lib/a": b"content", "lib/b": "a"})[:2560]
DEB_NAME = "cuda-cudart-10-2_10.2.89-1_arm64.deb"
L4T = f"cudart:\n  link: https://vendor.example/{DEB_NAME}\n  md5: {'1' * 32}\n  name: {DEB_NAME}\n"
REDIST = {
    "release_label": "11.8.0",
    **{
        name: {
            "linux-x86_64": {
                "relative_path": f"{name}-linux-x86_64-11.8.89-archive.tar.xz",
                "sha256": "a" * 64,
                "size": "1",
            }
        }
        for name in ("cuda_cudart", "cuda_nvrtc", "cuda_nvcc", "cuda_nvtx")
    },
}


def read_all(reader):
    def read(data):
        return [(m.path, b"".join(m.chunks)) for m in reader(Stream([data], len(data)))]

    return read


def from_disk(data):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        return [b"".join(m.chunks) for m in tar.members(Stream.of_file(Path(file.name)))]


def manifest(data):
    return manifests.parse(RECIPE, data, "manifest")


def version(data):
    text = data.decode(errors="replace")
    return versions.matches("12.9.1", text), versions.nearest(text, ["9.2", "12.9.1"])


PARSERS = {
    "makeself": (read_all(makeself.members), b'#!/bin/sh\nfilesizes="2560"\nskip="3"\n' + TAR),
    "ar": (read_all(deb.members), ar({"debian-binary": b"2.0\n", "data.tar": TAR})),
    "xz": (from_disk, lzma.compress(TAR)),
    "checksums": (
        lambda data: checksums.parse(data, "list").named("a.run"),
        f"{'1' * 32}  a.run\nSHA256 (a.run) = {'2' * 64}\n".encode(),
    ),
    "l4t": (manifest, L4T.encode()),
    "redistrib": (manifest, json.dumps(REDIST).encode()),
    "channel.yaml": (
        lambda data: requests.parse(data, "channel.yaml"),
        (Path(__file__).parents[1] / "stored/requests/channel.yaml").read_bytes(),
    ),
    "versions": (version, b"12.9"),
}
