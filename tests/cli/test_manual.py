import re
import shlex
from fnmatch import fnmatch

import pytest

from gpu_recipes.cli.parser import make_parser
from gpu_recipes.recipes import catalog
from support.real import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def test_every_command_in_the_manual_parses():
    blocks = [b for page in PAGES for b in page.read_text().replace("\\\n", "").split("```")[1::2]]
    commands = re.findall(
        r"gpu-recipes (.+?)(?: [#>].*)?(?:\n|$)",
        "\n".join(b for b in blocks if "pip wheel" not in b),
    )
    assert len(commands) > 25
    for command in commands:
        make_parser().parse_args(shlex.split(command))


def test_the_reference_has_every_command_and_flag(cli):
    reference = (ROOT / "docs/reference.md").read_text()
    commands = re.findall(r"^    (\w+) ", make_parser().format_help(), re.M)
    for command in (*commands, "doctor channel", "doctor fabric", "doctor verbs"):
        assert f"| `{command} " in reference
        for flag in set(re.findall(r"^  (--[\w-]+)", cli(*command.split(), "--help").out, re.M)):
            assert flag in reference


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        headings = re.findall(r"^#+ (.*)", (page.parent / name if name else page).read_text(), re.M)
        assert anchor in [
            "",
            *(re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings),
        ]


def test_a_spec_with_a_build_string_matches_a_release():
    """With a build string, conda takes 12.9 for exactly 12.9.0."""
    named = re.findall(r"cudatoolkit=([\d.*]+)=", "".join(page.read_text() for page in PAGES))
    assert named
    for version in named:
        assert any(fnmatch(pins.release, version) for pins in catalog.toolkit().pins), version
