import pytest

from gpu_recipes.recipes import checksums
from gpu_recipes.util.errors import DataError

MD5, NAME = "0123456789abcdef" * 2, "my cuda_linux.run"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line",
    [
        f"{MD5} {NAME}",
        f"{MD5}  {NAME}\r",
        f"{MD5.upper()}\t{NAME.upper()} ",
        f"{MD5} *{NAME}",
        f"  {MD5}  ./{NAME}",
        f"{MD5}  C:\\blobs\\{NAME}",
        f"MD5 ({NAME}) = {MD5}",
        f"MD5(./{NAME})= {MD5}",
    ],
)
def test_lists_as_people_save_them(line, encoding):
    text = f"# sums\n\n{'f' * 32} my cuda_linux_ppc64le.run\n{line}\n"
    listed = checksums.parse(text.encode(encoding), "list")
    assert listed.named(NAME).md5 == listed.named("my cuda_linux").md5 == MD5
    assert listed.named("my cuda") is None


def test_both_kinds_of_hash_count():
    entry = checksums.parse(f"{MD5} a\nSHA256 (a) = {MD5 * 2}".encode(), "list").named("a")
    assert (entry.md5, entry.sha256) == (MD5, MD5 * 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{MD5} a\n{'f' * 32} a", "twice"),
        (f"\n{MD5[1:]} a", "line 2"),
        ("<html>", "HTML page"),
        (MD5, "file name"),
    ],
)
def test_an_ambiguous_list_is_refused(text, message):
    with pytest.raises(DataError, match=message):
        checksums.parse(text.encode(), "list").named("a")


@pytest.mark.parametrize(("name", "cause"), [("café.run", "0xe9"), ("a.run\x1a", "control")])
def test_no_name_is_guessed(name, cause):
    with pytest.raises(DataError, match=f"list, line 2: .*{cause}"):
        checksums.parse(f"# sums\n{MD5}  {name}".encode("latin-1"), "list")


def test_lists_with_marks_that_were_joined():
    data = b"".join(f"{MD5}  {name}\n".encode("utf-8-sig") for name in ("a", "café"))
    assert [entry.name for entry in checksums.parse(data, "list").entries] == ["a", "café"]
