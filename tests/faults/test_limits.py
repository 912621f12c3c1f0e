"""Input past each stated limit is refused under a cap on memory and processor time."""

import gzip
import resource
import tarfile
import zipfile

import pytest
import zstandard

from gpu_recipes.formats import limits
from gpu_recipes.util import documents
from support import real
from support.binaries import ar
from support.installers import vouched
from support.packages import make_package, tarred

EXTRACT = [
    "extract",
    "cudatoolkit",
    "--version",
    "10.2.89",
    "--platform",
    "linux-64",
    "--prefix",
    "p",
]


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (600 << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (90, 90))


def refusal(*flags):
    return real.gpu_recipes(*EXTRACT, "--offline", *flags, expect=1, preexec_fn=cap).stderr


@pytest.fixture
def blob(isolated, tmp_path):
    def write(data):
        (tmp_path / "blob").write_bytes(data)
        return vouched(tmp_path / "blob")

    return write


def test_nesting(blob):
    data = b""
    for _ in range(limits.NESTING + 2):
        data = ar({"debian-binary": b"2.0\n", "data.tar": tarred({"cuda-cudart-10-2_1.deb": data})})
    assert "nested deeper than the limit" in refusal(*blob(data))


@pytest.mark.slow
def test_expansion(blob):
    entry = tarfile.TarInfo("zeros")
    entry.size = 1 << 40
    data = zstandard.compress(entry.tobuf()) + zstandard.compress(bytes(1 << 26)) * (1 << 14)
    assert "expands more than the limit" in refusal(*blob(data))


@pytest.mark.slow
def test_member_count(blob):
    thousand = gzip.compress(b"".join(tarfile.TarInfo(str(n)).tobuf() for n in range(1000)))
    assert "more members than the limit" in refusal(*blob(thousand * (limits.MEMBERS // 1000 + 1)))


def test_a_header_that_asks_for_gigabytes(blob):
    entry = tarfile.TarInfo("name")
    entry.type, entry.size = tarfile.GNUTYPE_LONGNAME, 4 << 30
    assert "has a header of" in refusal(*blob(entry.tobuf(tarfile.GNU_FORMAT) * 4))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * (documents.MAX_BYTES + 1), "over the limit of 32 MiB"),
        ("a: " + "[" * 500, "nested deeper than the limit"),
        ('{"a": ' + "[" * 100_000, "cannot be parsed"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99)),
            "aliases that repeat more than the limit of 4 MiB",
        ),
        (
            f"a: &a [{'x,' * 10_000}]\nb: [{'*a, ' * 10_000}]\n",
            "aliases that repeat more than the limit of 4 MiB",
        ),
    ],
    ids=["size", "yaml depth", "json depth", "aliases", "wide aliases"],
)
def test_a_manifest(isolated, tmp_path, text, message):
    (tmp_path / "manifest").write_text(text)
    assert message in refusal("--manifest", "manifest")


@pytest.mark.parametrize(
    ("command", "part", "member"),
    [("verify", "pkg", "zeros"), ("sbom", "pkg", "zeros"), ("merge", "info", "info/index.json")],
)
def test_a_package_of_a_gibibyte_in_33_kb(isolated, tmp_path, command, part, member):
    entry = tarfile.TarInfo(member)
    entry.size = 1 << 30
    bomb = zstandard.compress(entry.tobuf()) + zstandard.compress(bytes(1 << 26)) * 17
    with zipfile.ZipFile(package := make_package(tmp_path / "parts")) as made:
        parts = {n: bomb if n.startswith(part) else made.read(n) for n in made.namelist()}
    with zipfile.ZipFile(package, "w") as changed:
        for name, data in parts.items():
            changed.writestr(name, data)
    path = "parts" if command == "merge" else package
    assert "than the limit" in real.gpu_recipes(command, path, expect=1, preexec_fn=cap).stderr
