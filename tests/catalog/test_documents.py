"""YAML and conda_build_config.yaml are read as their own tools read them."""

import pytest
import yaml

from gpu_recipes import documents
from support.demo import edit


@pytest.mark.parametrize(
    "text",
    [
        "{format: a}",
        'a: "b\tc"',
        "a: 'b\xa0c'",
        "a: |\n  b\tc\n",
        "a: &a {b: c, d: e}\nf: &f {b: g, h: i}\nj: {<<: [*a, *f], d: k}\n",
        "a: {'<<': b}",
    ],
)
def test_as_pyyaml_reads_it(text):
    assert documents.parse(text.encode(), "file") == yaml.safe_load(text)


def test_tabs_may_still_indent_around_a_quoted_one():
    assert documents.parse(b'a:\n\tb: "c\td"\n', "file") == {"a": {"b": "c\td"}}


@pytest.fixture
def release(checkout, cli):
    """Which toolkit a matrix gets, with these lines added to conda_build_config.yaml."""

    def run(lines, variants="{}"):
        edit(
            checkout / "conda_build_config.yaml",
            "cudatoolkit_source:",
            f"{lines}cudatoolkit_source:",
        )
        entry = f"{{recipe: cudatoolkit, platforms: linux-64, variants: {variants}}}"
        (checkout / "recipes/matrix.yaml").write_text(f"format: 1\nrunner: r\nbuilds: [{entry}]")
        return cli("list", "--matrix").json["include"][0]["version"]

    return run


@pytest.mark.parametrize(
    "lines",
    [
        "zip_keys:\n  - - c_compiler_version\n    - cxx_compiler_version\n",
        "pin_run_as_build:\n  python:\n    max_pin: x.x\n",
        "channel_targets:\n",
    ],
    ids=["zip_keys", "pin_run_as_build", "empty"],
)
def test_keys_that_are_no_variants(release, lines):
    assert release(lines).startswith("13.")


def test_a_zipped_key_follows_the_one_that_is_given(release, checkout):
    edit(checkout / "conda_build_config.yaml", "  - all\n", "  - all\n  - core\n")
    lines = "  - '12.9.1'\nzip_keys:\n  - cudatoolkit_version\n  - cudatoolkit_libraries\n"
    assert release(lines, "{cudatoolkit_libraries: core}") == "12.9.1"
