"""The installer formats at full size, against conda-forge's packages of the same releases."""

import filecmp
import os
import sys

import pytest

from support import real
from support.binaries import compiled
from support.folders import read_config
from support.full_size import conda_forge_toolkit, toolkit_runfile
from support.installers import vouched
from support.probing import probe

pytestmark = pytest.mark.slow


def assert_same_libraries(prefix, toolkit):
    theirs = list((toolkit / "lib").glob("lib*"))
    assert len(theirs) > 80
    for path in theirs:
        ours = prefix / "lib" / path.name
        assert (ours.is_symlink(), ours.resolve().name) == (path.is_symlink(), path.resolve().name)
        assert path.is_symlink() or filecmp.cmp(ours, path, shallow=False), path.name


@pytest.fixture
def full_runfile(tmp_path, monkeypatch):
    """makeself gets ISA-L's gzip, since GNU's takes longer than all the rest of a test."""
    (gzip := tmp_path / "gzip").write_text(
        f"#!/bin/sh\nexec '{sys.executable}' -m isal.igzip -c -1\n"
    )
    gzip.chmod(0o755)

    def write(*arguments):
        with monkeypatch.context() as patch:
            patch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
            return toolkit_runfile(*arguments)

    return write


@pytest.fixture(scope="module")
def toolkit_11_8(work):
    return conda_forge_toolkit(work, "11.8.0")


def test_a_10_2_runfile_is_built_installed_and_compiles_a_kernel(tmp_path, full_runfile):
    toolkit = conda_forge_toolkit(tmp_path, "10.2.89")
    # The real installer has nvGRAPH, which conda-forge leaves out.
    compiled(toolkit / "lib/libnvgraph.so.10.2.89", "int stand_in;", "libnvgraph.so.10")
    blob = full_runfile(tmp_path / "cuda_10.run", toolkit, "10.2.89")
    flags = ["--version", "10.2.89", *vouched(blob), "--fast", "--no-test"]
    packages = real.build(tmp_path / "channel", "cudatoolkit", *flags)
    prefix, specs = tmp_path / "env", [real.spec(packages["cudatoolkit"]), "python=3.12"]
    real.create("conda", prefix, tmp_path / "channel", *specs)
    assert_same_libraries(prefix, toolkit)
    for said in (probe(prefix, prefix / "bin/python"), real.gpu_recipes("verify", prefix).stdout):
        assert "NVRTC 10.2 compiled a kernel" in said
        assert "against libdevice" in said


@pytest.mark.parametrize("source", ["runfile", "debian"])
def test_11_8_gives_conda_forges_bytes(tmp_path, toolkit_11_8, full_runfile, source):
    flags = (
        vouched(full_runfile(tmp_path / "cuda_11.run", toolkit_11_8, "11.8.0"))
        if source == "runfile"
        else []
    )
    prefix = tmp_path / source
    real.gpu_recipes(
        "extract",
        "cudatoolkit",
        "--version",
        "11.8",
        "--source",
        source,
        *flags,
        "--prefix",
        prefix,
    )
    assert_same_libraries(prefix, toolkit_11_8)
    assert read_config(prefix)["source"] == source
    assert b"End User License Agreement" in (prefix / "share/doc/cudatoolkit/EULA.txt").read_bytes()
