import re
import shlex

import pytest

from gpu_recipes import __version__
from gpu_recipes.cli.parser import make_parser

COMMANDS = re.findall(r"^    (\w+) ", make_parser().format_help(), re.M)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example_that_parses(cli, command):
    example = cli(command, "--help").out.rpartition("  gpu-recipes ")[2]
    assert make_parser().parse_args(shlex.split(example)).command == command


@pytest.mark.parametrize(
    ("form", "flags"),
    [
        ("doctor", "prefix"),
        ("doctor fabric", "prefix"),
        ("doctor verbs", "cflags libs build source channel cache"),
        (
            "doctor channel",
            "channel for environment python cuda cuda-arch glibc archspec platform cache",
        ),
    ],
)
def test_each_form_of_doctor_shows_only_its_own_flags(cli, form, flags):
    said = cli(*form.split(), "--help").out
    assert re.findall(r"^  --([\w-]+)", said, re.M) == ["json", *flags.split()]
    assert said == cli("doctor", "--json", *form.split()[1:], "-h").out
    example = said.rpartition("  gpu-recipes ")[2]
    assert example.startswith(f"{form} --") and make_parser().parse_args(shlex.split(example))


def test_plain_doctor_names_the_other_forms(cli):
    named = re.findall(r"^  doctor (\w+)", cli("doctor", "--help").out, re.M)
    assert named == ["channel", "fabric", "verbs"]


def test_version(cli):
    assert cli("--version").out == f"gpu-recipes {__version__}\n"


def test_list_shows_releases_as_a_table_and_as_json(cli):
    assert re.search(r"^12\.9\.1 +wheel", cli("list", "cudatoolkit").out, re.M)
    builds = cli("list", "--json").json["builds"]
    served = {b["platform"] for b in builds if (b["release"], b["source"]) == ("11.8.0", "wheel")}
    assert served == {"linux-64", "linux-aarch64", "win-64"}


def test_an_unknown_recipe_names_the_nearest(cli):
    assert "nearest are: cudatoolkit" in cli("list", "cuda-toolkit", expect=2).err


def test_json_is_alone_on_standard_output(publish, extract):
    publish()
    result = extract("--json")
    assert result.json["release"] == "12.9.99"
    assert "downloading nvidia_cublas" in result.err
    assert "\r" not in result.err
