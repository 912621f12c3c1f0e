"""Which outputs of a hand-written meta.yaml an edit changes."""

import pytest

from gpu_recipes.recipes.meta_sections import split

BLOCKS = """{% set v = "1" %}  # one
outputs:
  - name: a
    script: |
      # two
    test:
      commands:
{% set w = "3" %}
        - four
  - name: "b"  # five
    version: {{ w }}
"""
ALIAS = """outputs:
  - name: a
    requirements: &r
      run: [zlib >=1]
  - name: b
    requirements: *r
"""
FLOW = "outputs:\n  - {name: a, script: one.sh, test: {commands: [x]}}\n  - name: b\n"


def by_output(text):
    found = split(text, "meta.yaml")
    return {name: (found.shared, found.outputs.get(name)) for name in "ab"}


@pytest.mark.parametrize(
    ("text", "old", "new", "changed"),
    [
        (BLOCKS, "one", "1", ""),
        (BLOCKS, "two", "2", "a"),
        (BLOCKS, '"3"', '"4"', "ab"),
        (BLOCKS, "four", "4", ""),
        (BLOCKS, "five", "5", ""),
        (BLOCKS, "five", "[linux]", "b"),
        (ALIAS, ">=1", ">=2", "ab"),
        (FLOW, "one.sh", "two.sh", "ab"),
    ],
)
def test_an_edit(text, old, new, changed):
    before, after = by_output(text), by_output(text.replace(old, new))
    assert "".join(name for name in before if before[name] != after[name]) == changed


def test_what_is_yaml_only_once_rendered_counts_whole():
    text = 'outputs:\n  - name: {% if x %}"a"{% else %}"b"{% endif %}\n'
    assert split(text, "").outputs == {}
    assert split(text, "") != split(text.replace('"b"', '"c"'), "")


def test_jinja_is_read_as_jinja_reads_it():
    spec = """b {{ build_string( 'b' ) ~ "}} # 1" }}  {# build_string("c") #}"""
    run = f"      run:\n        - {spec}\n"
    text = f"outputs:\n  - name: a\n    requirements:\n{run}  - name: b\n"
    assert split(text, "").pins == {"a": ["b"], "b": []}
    assert by_output(text)["a"] != by_output(text.replace("# 1", "# 2"))["a"]


@pytest.mark.parametrize(("how", "pins"), [("exact=True", ["b"]), ('max_pin="x"', [])])
def test_an_exact_pin_subpackage_counts_as_a_pin(how, pins):
    run = f'      run:\n        - {{{{ pin_subpackage("b", {how}) }}}}\n'
    assert (
        split(f"outputs:\n  - name: a\n    requirements:\n{run}  - name: b\n", "").pins["a"] == pins
    )
