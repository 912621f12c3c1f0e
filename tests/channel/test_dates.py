"""Which of several equal builds a solver takes, in a channel and in each copy of it."""

import asyncio
import json
import os
import shutil
import time
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
import rattler
from rattler.exceptions import SolverError

from gpu_recipes.channel import index as channels
from gpu_recipes.channel import listed, published
from support import real, solves
from support.demo import edit
from support.folders import snapshot
from support.packages import make_package, older_format

FLOORS = ("2.28", "2.29", "2.30", "2.31")
GLIBC = rattler.GenericVirtualPackage(
    rattler.PackageName("__glibc"), rattler.Version("2.40"), rattler.BuildString("0")
)


def taken(channel, spec="demo-dev", **options):
    """The files that rattler's solver takes, or None if there is no solution."""
    gateway = rattler.Gateway(channel.with_name("repodata-cache"))
    solving = rattler.solve(
        [channel.as_uri()],
        [spec],
        gateway=gateway,
        platforms=["linux-64", "noarch"],
        virtual_packages=[GLIBC],
        **options,
    )
    try:
        return {record.file_name for record in asyncio.run(solving)}
    except SolverError:
        return None


@pytest.fixture
def build(quick_build, cli):
    """Builds with different floors have one version and build number. Returns the files."""

    def run(floor, *flags):
        result = cli(*quick_build, "--variant", f"glibc_floor={floor}", *flags, "--json").json
        return {os.path.basename(package["path"]) for package in result["packages"]}

    return run


def delete_index(channel, pattern="repodata.json*"):
    for path in channel.glob(f"*/{pattern}"):
        path.unlink()


def forget_dates(channel):
    """Make it a channel as 99224e6 wrote it."""
    index = json.loads((channel / "linux-64/repodata.json").read_bytes())
    for record in index["packages.conda"].values():
        del record["timestamp"], record["indexed_timestamp"]
    delete_index(channel, "*.json.zst")
    delete_index(channel, published.FILE)
    (channel / "linux-64/repodata.json").write_text(json.dumps(index))


@pytest.mark.parametrize("epoch", ["", "1700000000"])
@pytest.mark.parametrize("order", [FLOORS[:2], FLOORS[1::-1]])
def test_the_last_build_wins_in_a_copy_and_after_a_new_index(
    build, cli, tmp_path, monkeypatch, order, epoch
):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch)
    channel, copy = tmp_path / "channel", tmp_path / "copy"
    for floor in (*order, order[0]):
        wanted = build(floor)
        cli("merge", channel, "--channel", copy)
        assert taken(channel) == taken(copy) == wanted
        for folder in (channel, copy):
            delete_index(folder)
            cli("index", "--channel", folder)
            assert taken(folder) == wanted
    before = snapshot(channel)
    build(order[0])
    assert snapshot(channel) == before


def test_the_files_own_times_decide_once_every_record_is_gone(build, cli, tmp_path):
    for floor in (*FLOORS[:3], FLOORS[1]):
        wanted = build(floor)
    cli("merge", "channel", "--channel", "copy")
    for channel in (tmp_path / "channel", tmp_path / "copy"):
        delete_index(channel, "*.json*")
        cli("index", "--channel", channel)
        assert taken(channel) == wanted


def test_winning_back_is_said_and_hides_nothing_from_a_cut_off(build, quick_build, cli, tmp_path):
    channel, first = tmp_path / "channel", build("2.28")
    assert taken(channel, exclude_newer=datetime.now(UTC) - timedelta(days=1)) is None
    cut_off = datetime.now(UTC)
    time.sleep(0.01)
    build("2.30")
    assert "dated anew" in cli(*quick_build, "--variant", "glibc_floor=2.28").err
    assert taken(channel, exclude_newer=cut_off) == first


def test_a_higher_build_number_wins_and_that_is_said(build, demo, quick_build, cli, tmp_path):
    edit(demo / "rules.yaml", "format: 2\n", "format: 2\nbuild_number: 1\n")
    higher = build("auto")
    edit(demo / "rules.yaml", "build_number: 1\n", "")
    assert f"higher build numbers: {min(higher)}" in cli(*quick_build).err
    assert taken(tmp_path / "channel") == higher


@pytest.mark.parametrize("command", ["index", "merge", "bundle"])
def test_a_released_channel_is_dated_and_loses_to_every_new_build(build, cli, tmp_path, command):
    old, channel, copy = build("2.28"), tmp_path / "channel", tmp_path / "copy"
    forget_dates(channel)
    assert taken(channel, exclude_newer=datetime.now(UTC)) is None
    if command == "index":
        cli("index", "--channel", shutil.copytree(channel, copy))
    elif command == "merge":
        cli("merge", channel, "--channel", copy)
    else:
        cli("bundle", "demo-dev", "--channel", channel, "--to", copy, "--glibc", "2.34")
    assert taken(copy, exclude_newer=datetime.now(UTC)) == old
    new = build("2.30", "--channel", "new")
    cli("merge", copy, "--channel", "new")
    assert taken(tmp_path / "new") == new


def test_a_bundle_keeps_the_dates(build, cli, tmp_path):
    build("2.28")
    cli("bundle", "demo-dev", "--channel", "channel", "--to", "bundle", "--glibc", "2.34")
    assert published.read(tmp_path / "bundle/linux-64").keys() == build("2.28")
    for name, record in channels.records(tmp_path / "channel", "linux-64").items():
        bundled = channels.records(tmp_path / "bundle", "linux-64")[name]
        assert all(bundled[key] == record[key] for key in ("timestamp", "indexed_timestamp"))


def test_a_copy_has_the_corrections_and_the_older_format(cli, tmp_path):
    older_format(make_package(tmp_path / "channel", "a"))
    make_package(tmp_path / "channel", "b")
    patch = {"packages.conda": {"b-1-0.conda": {"depends": ["a"]}}}
    (tmp_path / "channel/linux-64/patch_instructions.json").write_text(json.dumps(patch))
    cli("index")
    cli("merge", "channel", "--channel", "copy")
    assert taken(tmp_path / "copy", "b") == {"a-1-0.tar.bz2", "b-1-0.conda"}


@pytest.mark.parametrize(
    ("text", "said"), [("{", "not a JSON object"), ('{"format": 2}', "upgrade gpu-recipes")]
)
def test_dates_that_cannot_be_read_are_not_overwritten(build, cli, tmp_path, text, said):
    build("2.28")
    (path := tmp_path / "channel/linux-64/published.json").write_text(text)
    assert said in cli("index", expect=1).err
    assert path.read_text() == text


@pytest.mark.slow
@pytest.mark.parametrize("installer", ["conda", "micromamba"])
def test_installers_take_what_was_built_last(installer, request):
    program = os.path.dirname(real.tool(installer))
    build, tmp_path, monkeypatch = map(
        request.getfixturevalue, ("build", "tmp_path", "monkeypatch")
    )
    monkeypatch.setattr(real, "tool", lambda name: f"{program}/{name}")
    for floor in (*FLOORS[:2], FLOORS[0]):
        wanted = build(floor)
        solved = solves.solved(installer, tmp_path, tmp_path / "channel", ["demo-dev"])
        assert {f"{name}-{'-'.join(build)}.conda" for name, build in solved.items()} == wanted


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 6))))
def test_after_any_history_a_merged_copy_gives_the_same_answers(build, cli, tmp_path, seed):
    random, channel = Random(seed), tmp_path / "channel"

    def build_here():
        assert build(random.choice(FLOORS)) == taken(channel)

    def merge_a_part():
        build(random.choice(FLOORS), "--channel", part := f"part-{random.randrange(2)}")
        cli("merge", part)

    def index():
        before = answers(channel)
        delete_index(channel, random.choice(["repodata.json*", published.FILE, "none"]))
        cli("index")
        assert answers(channel) == before

    def remove():
        if len(names := sorted(channels.records(channel, "linux-64"))) > 2:
            cli("remove", random.choice(names), expect=(0, 1))

    def answers(folder):
        return [taken(folder, spec) for spec in ("demo", "demo-dev")]

    build_here()
    actions = [build_here, build_here, merge_a_part, index, remove]
    for step, action in enumerate(random.choices(actions, k=14)):
        action()
        cli("merge", channel, "--channel", copy := tmp_path / f"copy-{step}")
        assert answers(copy) == answers(channel)
        assert channels.records(copy, "linux-64") == channels.records(channel, "linux-64")


def test_channels_in_parts_are_examined_as_merge_would_join_them(build, cli, tmp_path):
    for floor, part in (("2.28", "a"), ("2.30", "a"), ("2.30", "b"), ("2.28", "b"), ("2.30", "b")):
        build(floor, "--channel", part)
    cli("merge", "a", "b")
    parts = [
        listed.for_solving(tmp_path / name, "linux-64", None) for name in ("a", "b", "channel")
    ]
    assert listed.joined(*parts[:2]) == parts[2] != parts[0]


def test_a_released_bundle_stays_whole_when_nothing_is_added(build, cli, tmp_path):
    build("2.28")
    cli("bundle", "demo-dev", "--channel", "channel", "--to", "bundle", "--glibc", "2.34")
    forget_dates(tmp_path / "bundle")
    before = (index := tmp_path / "bundle/linux-64/repodata.json").read_bytes()
    cli("merge", "bundle", "--channel", "bundle")
    assert index.read_bytes() == before
