"""`merge` takes every package below its folders, or says what it could not."""

import pytest

from gpu_recipes.channel import index as channels
from gpu_recipes.formats import limits
from support.packages import make_package
from support.users import as_ordinary_user


def test_links_are_followed_and_a_loop_ends(cli, tmp_path):
    make_package(tmp_path / "parts", "near")
    make_package(tmp_path / "elsewhere", "far")
    (tmp_path / "parts/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "parts")
    cli("merge", "parts")
    assert {*channels.records(tmp_path / "channel", "linux-64")} == {
        "near-1-0.conda",
        "far-1-0.conda",
    }


@pytest.mark.parametrize("fault", ["unreadable", "unsearchable", "dangling"])
def test_a_folder_that_cannot_be_read_is_named(isolated, tmp_path, fault):
    make_package(tmp_path / "parts", "near")
    if fault == "dangling":
        (tmp_path / "parts/second").symlink_to("unmounted")
    else:
        make_package(tmp_path / "parts/second", "far")
        (tmp_path / "parts/second").chmod(0o100 if fault == "unreadable" else 0o400)
    assert "parts/second" in as_ordinary_user("merge", "parts", expect=1).stderr
    assert not (tmp_path / "channel").exists()


def test_a_package_past_the_expansion_limit_is_refused(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", 1 << 20)
    make_package(tmp_path / "parts", files={"zeros": bytes(4 << 20)})
    assert "expands more than the limit" in cli("merge", "parts", expect=1).err
    assert "expands more than the limit" in cli("index", "--channel", "parts").err
    assert not channels.records(tmp_path / "parts", "linux-64")
