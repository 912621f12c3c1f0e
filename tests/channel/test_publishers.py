"""Two channels that publish to one destination, each doing what the refusals say."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from gpu_recipes.channel import locks, requests
from gpu_recipes.channel.index import records, write_index
from gpu_recipes.channel.publish.rclone import Remote
from support import real
from support.folders import packages_in, snapshot
from support.packages import make_package, older_format, publish_files
from support.signing import Key
from support.truth import assert_channel_is_complete


@pytest.fixture
def follow(cli):
    """Run the commands that an error ends with."""

    def run(error):
        lines = (line for line in error.splitlines() if line.startswith(("  gpu-recipes ", "  /")))
        for program, *words in map(shlex.split, lines):
            cli(*words) if program == "gpu-recipes" else real.run(program, *words)

    return run


@pytest.fixture
def team(groups, push):
    """`channel` and `other` have both published the environment `team`."""
    groups.add("team", "demo")
    push()
    shutil.copytree("channel", "other")
    return groups


def environments(channel):
    """Each one's specs, which must also be the names in its lock."""
    found = {}
    for request in requests.read(channel).environments:
        locked = {
            p.path.name.rsplit("-", 2)[0] for p in locks.read(channel / locks.path_of(request))
        }
        assert locked == {*request.specs}
        found[request.name] = " ".join(request.specs)
    return found


def test_another_channels_packages_are_merged_first_and_can_then_be_removed(
    add, cli, push, www, follow
):
    add("theirs", channel="other")
    push("--channel=other")
    add("ours")
    before, said = snapshot(www), push(expect=1)
    assert "linux-64/theirs-1-0.conda" in said and snapshot(www) == before
    follow(said)
    cli("remove", "theirs")
    assert push()["retired"] == ["linux-64/theirs-1-0.conda"]
    assert "linux-64/ours-1-0.conda" in push("--channel=other", expect=1)


def test_a_copy_that_was_cut_short_does_not_count_as_merged(add, cli, push, www):
    add("a", "b", channel="other")
    push("--channel=other")
    (shutil.copytree(www, www.with_name("copy")) / "linux-64/b-1-0.conda").unlink()
    cli("merge", "copy")
    assert "linux-64/b-1-0.conda" in push(expect=1)


def test_another_publisher_who_gets_in_between_loses_nothing(rclone, add, push, www):
    def upload(self, folder, names, replace=True):
        whole(self, folder, names, replace)
        if not replace:
            add("theirs", channel="www")

    add("ours")
    whole = Remote.upload
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Remote, "upload", upload)
        assert "linux-64/theirs-1-0.conda" in push(to=":local:www", expect=1)
    assert "linux-64/theirs-1-0.conda" in assert_channel_is_complete(www)


def test_the_advice_for_a_signed_remote_works_as_it_is_printed(rclone, add, cli, key, push, follow):
    add("theirs", channel="other")
    cli("sign", "--key", key.private, "--channel=other")
    push("--channel=other", to=":local:www")
    add("ours")
    shutil.copy(key.signers, "allowed_signers")
    said = push(to=":local:www", expect=1)
    assert "gpu-recipes verify" in said
    follow(said)
    cli("sign", "--key", Key(Path(), "second").private)
    assert "the signer changes from SHA256:" in cli("publish", ":local:www").err
    assert len(assert_channel_is_complete(Path("www"))) == 2


def test_a_colleagues_edit_replaces_the_environment_on_both_sides(team, push, www, follow):
    team.add("team", "libgcc", flags=["--channel=other"])
    push("--channel=other")
    said = push(expect=1)
    assert "the environment team (linux-64)" in said
    follow(said)
    assert push()["updated"] == push("--channel=other")["updated"] == []
    assert environments(www) == environments(team.channel) == {"team": "libgcc"}


def test_our_own_edit_outlives_the_merge_of_a_colleagues_new_environment(team, push, www, follow):
    team.add("second", "pip", flags=["--channel=other"])
    push("--channel=other")
    team.add("team", "libgcc")
    follow(push(expect=1))
    push()
    assert environments(www) == {"team": "libgcc", "second": "pip"}


def test_of_two_edits_the_published_one_keeps_the_name(team, push, www, follow):
    team.add("team", "pip", flags=["--channel=other"])
    push("--channel=other")
    team.add("team", "libgcc")
    for flags in ([], ["--channel=other"]):
        follow(push(*flags, expect=1))
        push(*flags)
        assert environments(www) == {"team": "pip", "team-2": "libgcc"}
    push()
    assert environments(www) == {"team": "pip", "team-2": "libgcc"}


def test_a_colleagues_newer_lock_is_not_put_back(team, push, www, follow, tmp_path):
    publish_files([make_package(tmp_path / "made", "demo", version="2.0")], team.forge)
    team.add("team", "demo", flags=["--channel=other"])
    push("--channel=other")
    said = push(expect=1)
    assert "another lock of the environment team" in said
    follow(said)
    push()
    assert "/demo-2.0-" in (www / "locks/team-linux-64.lock").read_text()


def test_a_colleagues_removal_is_not_undone(groups, cli, push, www, follow):
    groups.add("jit-128")
    groups.add("blas-new")
    push()
    shutil.copytree("channel", "other")
    groups.remove("--for=blas-new", "--channel=other")
    push("--channel=other")
    said = push(expect=1)
    assert "the environment blas-new" in said
    assert push("--restore", "--dry-run")["relisted"]
    follow(said)
    assert push()["relisted"] == []
    assert records(www, "linux-64").keys() == records(Path("other"), "linux-64").keys()


def test_what_a_colleague_restores_is_theirs(add, cli, push):
    add("a", "b")
    push()
    shutil.copytree("channel", "other")
    cli("remove", "a")
    push()
    assert push("--channel=other", "--restore")["relisted"] == ["linux-64/a-1-0.conda"]
    assert "has what this channel lacks" in push(expect=1)


@pytest.mark.parametrize("differs_in", ["bytes", "dependencies"])
def test_a_package_that_differs_there_wins_in_a_joined_channel(
    add, cli, push, www, follow, differs_in
):
    add("a", channel="other")
    if differs_in == "dependencies":
        ((name, record),) = records(Path("other"), "linux-64").items()
        write_index(Path("other/linux-64"), {name: record | {"depends": ["zlib <2"]}})
    push("--channel=other")
    before = records(www, "linux-64")
    add("a", files={"a": b"b" if differs_in == "bytes" else b"a"})
    add("ours")
    cli("merge", www)
    said = push(expect=1)
    assert f"a-1-0.conda (other {differs_in})" in said
    follow(said)
    assert push("--channel=channel-joined")["uploaded"] == ["linux-64/ours-1-0.conda"]
    assert before.items() < records(www, "linux-64").items()


def test_a_job_that_starts_with_nothing_keeps_kept_files_notices_and_patches(
    groups, cli, push, www, follow, add, hours_later
):
    groups.add("jit-128")
    add("a")
    groups.remove("--for=jit-128", "--keep-files")
    (groups.channel / "notices.json").write_text('{"notices": []}')
    (groups.channel / "linux-64/patch_instructions.json").write_text(json.dumps({"remove": ["x"]}))
    push()
    before = snapshot(www)
    add("a", channel="job")
    follow(push("--channel=job", expect=1))
    for hours in (0, 25):
        hours_later(hours)
        result = push("--channel=job")
        assert result["deleted"] == result["retired"] == []
    assert snapshot(www).keys() == before.keys()
    assert requests.read(www).unlisted == requests.read(groups.channel).unlisted != ()
    assert packages_in(Path("job")) == packages_in(www)


def test_files_that_the_destination_does_not_serve_block_nothing(add, push, www, hours_later):
    add("a")
    shutil.copytree("channel", www)
    files = [older_format(make_package(www, "unindexed")), make_package(www, "bad")]
    (www / "linux-64/patch_instructions.json").write_text(json.dumps({"remove": [files[1].name]}))
    push()
    hours_later(25)
    assert push()["deleted"] == []
    assert all(file.exists() for file in files)
