"""Kills and other processes, while a change that needs a mend is made."""

import shutil
import subprocess
import sys

import pytest

from support import real
from support.groups import NODES
from support.packages import make_package
from support.strikes import strikes
from support.truth import assert_channel_is_true

pytestmark = pytest.mark.slow


def state(groups):
    """After a command that only reads."""
    listing = groups.listing()
    return {each["name"] for each in listing["requests"]}, groups.packages()


@pytest.mark.parametrize(
    ("how", "command"),
    [
        *(("SIGKILL", name) for name in ("build", "merge", "remove")),
        ("SIGINT", "remove"),
        ("ENOSPC", "merge"),
    ],
)
def test_an_interrupted_change_is_made_whole_or_not_at_all(groups, cli, how, command):
    """Our demo hides conda-forge's, so it comes with a copy of that, in two platforms' folders."""
    make_package(groups.folder / "part", "demo", version="2")
    make_package(groups.folder / "part", "pure", subdir="noarch")
    words = {
        "merge": ["merge", "part"],
        "build": ["build", groups.file("second", "demo-user"), *NODES],
        "remove": ["remove", "--for=demo-user", "pure"],
    }[command]
    groups.add("pip" if command == "build" else "demo-user")
    if command != "merge":
        cli("merge", "part")
    before = state(groups)
    shutil.copytree(groups.channel, "earlier")
    cli(*words)
    after = state(groups)
    assert len(before[1] ^ after[1]) == {"merge": 3, "build": 1, "remove": 2}[command]

    def reset():
        shutil.rmtree(groups.channel)
        shutil.copytree("earlier", groups.channel)

    for result in strikes(how, "/channel/", words, reset):
        assert_channel_is_true(groups.channel)
        assert state(groups) in ((before, after) if result.returncode else (after,))
        if state(groups) == before:
            cli(*words)
        assert state(groups) == after


def test_a_kill_among_the_deletions_lists_no_kept_file_again(groups, cli):
    make_package(groups.folder / "part", "one"), make_package(groups.folder / "part", "two")
    cli("merge", "part"), cli("remove", "one", "two", "--keep-files")
    assert real.struck("SIGKILL", "/two-1-0.conda", 1, "remove", "--unused").returncode == -9
    assert (groups.channel / ".journal.json").exists()
    assert state(groups) == (set(), set())


def test_processes_that_run_at_once_all_get_their_way(micromamba, groups):
    make_package(groups.folder / "part", "demo", version="2")
    groups.add("pip")
    commands = [
        ["build", groups.file("demo-user"), *NODES],
        ["build", groups.file("second", "demo=1"), *NODES],
        ["merge", "part"],
        ["remove", "--for=pip"],
    ]
    processes = [
        subprocess.Popen([sys.executable, "-m", "gpu_recipes", *words], stdout=subprocess.DEVNULL)
        for words in commands
    ]
    assert [process.wait() for process in processes] == [0] * 4
    packages = {"linux-64/demo-2-0.conda", "linux-64/demo-1.0-h0_0.conda"}
    assert state(groups) == ({"demo-user", "second", "demo-2-0"}, packages)
    assert groups.solved(micromamba, "demo-user")["demo"][0] == "1.0"
