"""A text has one reading, and what is ambiguous is refused with its line."""

import pytest
import yaml

from gpu_recipes.util import documents
from gpu_recipes.util.errors import DataError


@pytest.mark.parametrize(
    "text",
    [
        "{format: a}",
        'a: "b\tc"',
        "a: 'b\xa0c'",
        "a: b\xa0c  # d:\xa0e",
        "a: |\n  b\tc\n",
        "a: &a {b: c, d: e}\nf: &f {b: g, h: i}\nj: {<<: [*a, *f], d: k}\n",
        "a: {'<<': b}",
    ],
)
def test_as_pyyaml_reads_it(text):
    assert documents.parse(text.encode(), "file") == yaml.safe_load(text)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"a:\n  - pip:\n\t- b\n", "line 3: is indented with a tab"),
        (b"a: b\r\nc: caf\xe9\r\n", "line 2: the byte 0xe9 is not UTF-8"),
        (b"\xef\xbb\xbfa: b\n\xe9: c\n", "line 2: the byte 0xe9 is not UTF-8"),
        ("a: b\n".encode("utf-16-le"), "line 1: holds the control character '\\x00'"),
        ("a: b\n".encode("utf-32"), "line 1: holds the control character '\\x00'"),
        ("a: b\n".encode("utf-16")[:-1], "is damaged UTF-16"),
        (b"a: b\n\x1a", "line 2: holds the control character '\\x1a'"),
        (b"a: b\nc: \x07", "line 2: holds the control character '\\x07'"),
        ("é: é\na:\n\xa0\xa0b: c\n".encode(), "line 3: holds a no-break space"),
        ("a:\n- b\n-\xa0c\n".encode(), "line 3: holds a no-break space"),
        ("a: b\n  c\xa0# d\n".encode(), "line 2: holds a no-break space"),
        ("a:\xa0b\n".encode(), "line 1: holds a no-break space"),
        (b"a: b\nc: d\na: e\n", "line 3: the key 'a' is repeated"),
        (b"a: b\n---\nc: d\n", "line 3: there is more than one YAML document"),
        (b'{"a": "b",\n"c": "s3cret" "d"}', "line 2: cannot be parsed"),
    ],
)
def test_what_is_ambiguous_is_refused(data, said):
    with pytest.raises(DataError) as raised:
        documents.parse(data, "file")
    assert str(raised.value).startswith("file") and said in str(raised.value)
    assert "s3cret" not in str(raised.value)
