"""No flag of any command loses a value when it is given twice."""

import argparse

import pytest

from gpu_recipes.cli.parser import make_parser

(COMMANDS,) = (a.choices for a in make_parser()._actions if a.dest == "command")
VALUES = {"python": ("3.1", "3.2"), "url": ("file:///1", "file:///2")}


def flags_with_a_value(command):
    return [a for a in COMMANDS[command]._actions if a.option_strings and a.nargs != 0]


def parse(command, flag, *values):
    positionals = (a for a in COMMANDS[command]._actions if not a.option_strings)
    words = ["x" for action in positionals if action.nargs not in ("?", "*")]
    others = (a for a in flags_with_a_value(command) if a.required and a is not flag)
    words += (f"{a.option_strings[0]}=x" for a in others)
    words += (f"{flag.option_strings[0]}={value}" for value in values)
    return getattr(COMMANDS[command].parse_args(words), flag.dest)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_flag_keeps_both_values_or_refuses_the_second(command, capsys):
    for flag in flags_with_a_value(command):
        first, second = (flag.choices or VALUES.get(flag.dest, "12"))[:2]
        if isinstance(flag, argparse._AppendAction):
            assert [*map(str, parse(command, flag, first, second))] == [first, second]
            continue
        assert str(parse(command, flag, first, first)) == first
        with pytest.raises(SystemExit, match="2"):
            parse(command, flag, first, second)
        said = f"{flag.option_strings[0]}: takes one value, but is given {first} and {second}"
        assert said in capsys.readouterr().err


def test_a_first_value_that_is_also_the_default_counts(cli):
    assert "takes one value" in cli("index", "--channel=channel", "--channel=b", expect=2).err


def test_the_refusal_shows_no_password(cli):
    for flag in ("--checksums", "--version"):
        words = (f"{flag}=http://ann:s3cret@127.0.0.1:9/{name}" for name in "ab")
        said = cli("fetch", "nccl", *words, expect=2).err
        assert "takes one value" in said and "s3cret" not in said


def test_doctor_verbs_takes_one_channel(cli):
    said = cli("doctor", "verbs", "--channel=a", "--channel=b", expect=2).err
    assert "takes one --channel, but is given a and b" in said


@pytest.mark.parametrize(
    "words",
    [
        ["--variant=nccl_version=2.27", "--variant=nccl_version=2.29"],
        ["--version=2.27", "--variant=nccl_version=2.29"],
        ["--source=wheel", "--variant=nccl_source=redist"],
        ["--platform=win-64", "--variant=target_platform=linux-64"],
        ["--runpath=origin", "--variant=runpath=none"],
        ["--core", "--variant=cudatoolkit_libraries=all"],
    ],
)
def test_a_variant_key_takes_one_value(cli, words):
    assert "is given twice" in cli("fetch", "nccl", "--offline", *words, expect=2).err
