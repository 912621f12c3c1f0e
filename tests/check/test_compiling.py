"""The kernel that `verify` compiles, and what `doctor` says of the nvcc on PATH."""

import shutil
from hashlib import sha256

import pytest

from gpu_recipes.formats.config_yaml import FileRecord
from gpu_recipes.stage.writer import write_config
from support.folders import made_up_config

WORKS = r'printf "\177ELF gpu_recipes_twice" > kernel.cubin'


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A PATH with a g++, and an nvcc that leaves a mark if it runs."""
    folder = program(tmp_path / "machine/nvcc", f"echo > {tmp_path}/ran; {WORKS}").parent
    program(folder / "g++", "")
    monkeypatch.setenv("PATH", str(folder))
    yield folder
    assert not (tmp_path / "ran").exists()


@pytest.fixture
def with_nvcc(isolated, prefix, machine):
    def run(script):
        data = program(prefix / "bin/nvcc", script).read_bytes()
        file = FileRecord("bin/nvcc", len(data), sha256(data).hexdigest(), blob="a")
        write_config(made_up_config("cudatoolkit", "13.0.2", "wheel", files=(file,)), prefix)
        return prefix

    return run


@pytest.mark.parametrize(
    ("script", "status", "said"),
    [
        (WORKS, 0, "bin/nvcc compiled a kernel, with "),
        ("echo a; echo 'cicc error: no'; echo b; exit 1", 1, "g++: cicc error: no\n"),
        ("exit 3", 1, "it ended with status 3"),
        ("echo text > kernel.cubin", 1, "it wrote no machine code"),
        ("echo '#error -- unsupported GNU version!'; exit 1", 0, "it does not support "),
    ],
)
def test_verify_reports_what_the_prefixs_nvcc_did(with_nvcc, cli, script, status, said):
    assert said in cli("verify", with_nvcc(script), expect=status).out


def test_nvcc_is_not_run_without_a_host_compiler_or_if_it_changed(with_nvcc, machine, cli):
    prefix = with_nvcc(WORKS)
    (machine / "g++").unlink()
    assert "nvcc was not run: it needs g++ on PATH" in cli("verify", prefix).out
    program(machine / "g++", "")
    shutil.copy(machine / "nvcc", prefix / "bin")
    assert "static checks only" in cli("verify", prefix, expect=1).out


@pytest.mark.parametrize(
    ("order", "has_own", "expected"),
    [
        (["prefix/bin", "machine"], True, ["ok: TMP/prefix/bin/nvcc"]),
        (["machine", "prefix/bin"], True, ["warning: TMP/machine/nvcc comes first on PATH"]),
        (["none"], True, ["note: TMP/prefix/bin/nvcc is not on PATH"]),
        (["machine"], False, ["note: the environment has no nvcc"]),
        (["none"], False, []),
    ],
)
def test_doctor_says_which_comes_first(with_nvcc, cli, monkeypatch, order, has_own, expected):
    prefix = with_nvcc(WORKS)
    if not has_own:
        (prefix / "bin/nvcc").unlink()
    monkeypatch.setenv("PATH", ":".join(str(prefix.parent / folder) for folder in order))
    findings = cli("doctor", "--prefix", prefix, "--json").json["findings"]
    said = ["{status}: {summary}".format(**f) for f in findings if f["topic"] == "nvcc"]
    assert [line.replace(str(prefix.parent), "TMP").partition(",")[0] for line in said] == expected
