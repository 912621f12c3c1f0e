"""Seeded property tests: damaged input is refused in words, and staging stays in the prefix."""

import os
import shutil
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from gpu_recipes.cli import main
from gpu_recipes.recipes import checksums
from gpu_recipes.util import versions
from support.installers import vouched
from support.packages import tarred
from support.parsers import PARSERS, REFUSALS
from support.toolkits import runfile_tree

TOKENS = st.sampled_from(
    [b"\n", b"\0", b'"', b"[", b"{", b": ", b"-1", b"9" * 30, b"../", b"\xff\xfe"]
)
EDITS = st.lists(
    st.tuples(st.integers(0, 4000), st.integers(0, 9), st.binary(max_size=4) | TOKENS), max_size=4
)


@pytest.mark.slow
@pytest.mark.parametrize("name", PARSERS)
@given(EDITS)
def test_a_damaged_sample_is_read_or_refused(name, edits):
    parse, data = PARSERS[name]
    assert parse(data)
    for position, length, new in edits:
        start = position % (len(data) + 1)
        data = data[:start] + new + data[start + length :]
    with suppress(*REFUSALS):
        parse(data)


@given(*[st.lists(st.integers(0, 999), min_size=1, max_size=4)] * 2)
def test_versions_order_as_numbers_and_match_by_whole_parts(first, second):
    one, other = (".".join(map(str, parts)) for parts in (first, second))
    assert (versions.numbers(one) < versions.numbers(other)) == (first < second)
    assert versions.matches(one, other) == (first[: len(second)] == second)


@given(
    st.from_regex(r"\w([\w .()=-]{0,20}\w)?", fullmatch=True), st.binary(min_size=16, max_size=16)
)
def test_any_listed_name_is_found(name, digest):
    for line in (f"{digest.hex()}  {name}", f"MD5 ({name}) = {digest.hex()}"):
        assert checksums.parse(line.encode(), "list").named(name).md5 == digest.hex()


PARTS = st.sampled_from(
    ["..", ".", "", "include", "lib", "stubs", "a.h", "libcudart.so.10.2.99", "C:", "..\\.."]
)
PATHS = st.lists(PARTS, min_size=1, max_size=5).map("/".join)


@pytest.mark.slow
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(
        PATHS.map("include/{}".format) | PATHS, st.just(b"x") | PATHS, min_size=1, max_size=3
    )
)
@example({"include/../../a.h": b"x"})
@example({"include/a.h": "../../../a.h", "include/a.h/b.h": b"x"})
def test_staging_never_leaves_the_prefix(isolated, tmp_path, members):
    outside = tmp_path / "a"
    shutil.rmtree(outside, ignore_errors=True)
    prefix = outside / "b/c/d/prefix"
    (tmp_path / "blob").write_bytes(tarred({**runfile_tree(), **members}))
    flags = ["--version", "10.2.89", "--platform", "linux-64", *vouched(tmp_path / "blob")]
    status = main(list(map(str, ["extract", "cudatoolkit", "--dev", "--prefix", prefix, *flags])))
    assert status in (0, 1)
    assert (prefix / "lib/libcudart.so").exists() == (status == 0)
    for path in outside.rglob("*"):
        assert path in prefix.parents or os.path.realpath(path).startswith(str(prefix))
