"""What a build shows while it runs."""

import fcntl
import logging
import os
import pty
import re
import struct
import subprocess
import sys
import termios
import threading
from contextlib import suppress

from gpu_recipes.pack.task import Job
from gpu_recipes.util import progress, workers
from gpu_recipes.util.errors import Error
from gpu_recipes.util.progress import Progress
from support.demo import demo_recipe, demo_wheel
from support.solves import packages_of, plan_of

MB = 10**6


def test_with_no_terminal_the_total_comes_first_and_then_a_line_for_each_package(demo, cli, site):
    demo_recipe(demo.with_name("other"), site)
    size = sum(map(len, site.files.values()))
    said = cli("build", "demo", "other", "--no-test").err
    lines = [line for line in said.split("\n") if re.match("to download|downloading|packed", line)]
    assert lines[0] == f"to download: {-(-size // 1000)} kB in 2 files" and "\r" not in said
    counts = [line.partition(":")[0] for line in lines[1:] if not line.startswith("downloading")]
    assert sorted(counts) == [f"packed {number} of 4" for number in (1, 2, 3, 4)]
    assert "download" not in cli("build", "demo", "--no-test", "--channel", "other").err


def test_fetch_gives_one_total_for_all_its_recipes(demo, cli, site):
    demo_recipe(demo.with_name("other"), site)
    assert re.findall("to download: .* in (.*)", cli("fetch", "demo", "other").err) == ["2 files"]


def screen(printed):
    """The lines that a terminal would show, given that a carriage return overwrites."""
    lines = []
    for line in printed.split("\r\n"):
        shown = ""
        for part in line.split("\r"):
            shown = part + shown[len(part) :]
        lines.append(shown.rstrip())
    return lines


def test_in_a_terminal_log_lines_go_above_one_status_line_that_leaves_nothing(demo, site):
    (name,), seen = demo_wheel("demo"), threading.Event()
    site.faults[f"/files/{name}"].append(lambda handler: (seen.wait(30), handler.reply(503)))
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    command, printed = [sys.executable, "-m", "gpu_recipes", "build", "demo", "--no-test"], b""
    env = {**os.environ, "PIP_RETRIES": "1"}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                if b"package 1 of 2" in (printed := printed + chunk):
                    seen.set()
    os.close(ours)
    assert process.returncode == 0 and seen.is_set()
    assert max(len(part) for part in printed.decode().split("\r") if "1 of 2" in part) <= 77
    lines = screen(printed.decode())[1:]
    assert lines[0].startswith("to download: ") and not any("package 1" in line for line in lines)
    assert re.fullmatch(r"http\S+: HTTP 503 Service Unavailable; trying again in \S+ s", lines[2])
    assert lines[3].startswith("demo 1.2.3, linux-64, from wheel: 2 packages")


def test_the_time_left_is_that_of_the_slower_of_downloading_and_packing(caplog):
    shown = Progress()
    shown.expect_downloads({"a": 1000 * MB, "b": 1000 * MB})
    shown.expect_packages("xyz", is_timed=True)
    shown.work.expect("x", 100)
    assert shown.status() == ("package 1 of 3, 0 of 2,000 MB, 0:00 so far", None)
    # What an earlier run downloaded says nothing of the speed.
    shown.downloads.advance("a", 100 * MB, done=500 * MB)
    shown.downloads.seconds = 10
    # Until packing has a rate too, that is only the least that it can take.
    assert shown.status() == ("package 1 of 3, 500 of 2,000 MB, over 2:31 left", None)
    shown.work.advance("x", 5)
    shown.work.seconds = 990
    assert shown.status()[0].endswith("2:31 left")
    shown.work.advance("x", 15)
    shown.packed("x")
    assert shown.status()[0] == "package 2 of 3, 500 of 2,000 MB, 1:06:01 left"
    shown.expect_packages(["compiled"], is_timed=False)
    assert shown.status()[0] == "package 2 of 4, 500 of 2,000 MB, 0:00 so far"


def test_with_no_time_left_to_give_the_status_names_the_test_or_the_compile(demo, cli, monkeypatch):
    said = []

    def looking(*_):
        with progress.shown() as shown:
            said.append(shown.status()[0].rpartition(", ")[0])
        raise Error("seen")

    monkeypatch.setattr("gpu_recipes.pack.package_tests.Tester.test", looking)
    monkeypatch.setattr("gpu_recipes.pack.conda_build.pack", looking)
    for packer in ("direct", "conda-build"):
        cli("build", "demo", "--packer", packer, expect=1)
    assert said == ["testing demo, 2 of 2 packed", "building demo, 0 of 2 packed"]


def test_the_bar_keeps_its_place_and_words_that_need_the_room_stay_whole(monkeypatch, capfd):
    monkeypatch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((80, 24)))
    shown = Progress()

    def drawn():
        capfd.readouterr()
        shown._draw(shown.status()[0], share=0.5)
        return screen(capfd.readouterr().err)[-1]

    shown.expect_packages(map(str, range(38)), is_timed=True)
    place = drawn().index("|")
    for number in range(30):
        shown.packed(str(number))
    with shown.doing("testing cudatoolkit"):
        assert drawn().index("|") == place
        shown.expect_downloads({"a": 2882 * MB})
        shown.downloads.advance("a", 1900 * MB)
        line = drawn()
    shown._bar.close()
    assert line.startswith("testing cudatoolkit, 30 of 38 packed, 1,900 of 2,882 MB, ")
    assert line.endswith(" so far")


def test_a_compiled_package_is_shown_by_its_name_and_version():
    labels = {Job(None, [], None, False).label(p) for p in packages_of(plan_of("rdma-core"))}
    assert {re.sub(r" [\d.]+", " V", label) for label in labels} >= {
        "rdma-core V",
        "rdma-core V, the empty build",
    }


def test_files_of_unknown_size_are_counted_apart(caplog):
    with caplog.at_level(logging.INFO, progress.log.name):
        Progress().expect_downloads({"a": 5 * MB, "b": 0, "c": 0})
    assert caplog.messages == ["to download: 5 MB in 1 file and 2 files of unknown size"]


def test_a_package_that_is_named_as_a_recipe_leads_to_its_recipe(cli):
    for name, recipe in {"libcublas": "cudatoolkit", "LIBCUDNN-dev": "cudnn"}.items():
        assert f"is a package of the recipe {recipe}," in cli("build", name, expect=2).err
    assert "the nearest are: cudnn" in cli("build", "cudn", expect=2).err


def test_a_log_line_and_the_first_status_line_that_come_at_once_take_the_same_lock(monkeypatch):
    locks, both = [], threading.Barrier(2, timeout=20)
    monkeypatch.setattr("tqdm.tqdm.set_lock", lambda lock: (locks.append(lock), both.wait()))
    workers.run_all(lambda _: progress._tqdm(), range(2), jobs=2)
    assert locks[0] is locks[1]
