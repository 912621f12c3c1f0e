from pathlib import Path

import pytest

from support import wheels
from support.folders import packages_in, snapshot
from support.packages import make_package
from support.truth import assert_channel_is_complete


def names(paths):
    return {Path(path).name.rsplit("-", 2)[0] for path in paths}


@pytest.fixture
def add(cli, tmp_path):
    def run(name, *depends, **fields):
        made = make_package(tmp_path / "parts", name, depends=depends, **fields)
        cli("merge", "parts")
        made.unlink()

    return run


def test_a_build_goes_but_for_what_another_package_needs(publish, add, cli, tmp_path):
    publish()
    cli("build", *wheels.CHOICE, "--no-test", "--fast")
    add("app", "cuda-nvrtc >=12")
    channel = tmp_path / "channel"
    before, published = snapshot(channel), packages_in(channel)
    said = cli("remove", "cudatoolkit-core", expect=1).err
    assert "cudatoolkit-12.9.99" in said and "needs cudatoolkit-core 12.9.99" in said
    planned = cli("remove", "cudatoolkit", "--dry-run", "--json").json
    assert snapshot(channel) == before

    done = cli("remove", "cudatoolkit", "--json").json
    assert done == planned | {"dry_run": False}
    assert {"cudatoolkit-dev", "cudatoolkit-core", "libcublas-dev"} <= names(done["removed"])
    kept = {names([entry["path"]]).pop(): names([entry["needed_by"]]) for entry in done["kept"]}
    assert (kept["cuda-nvrtc"], kept["cuda-nvrtc-dev"]) == ({"app"}, {"cuda-nvrtc"})
    assert not any(Path(path).exists() for path in done["removed"])
    assert names(assert_channel_is_complete(channel)) == {"app", *kept}
    cli("build", *wheels.CHOICE, "--no-test", "--fast")
    assert packages_in(channel) == published
    cli("remove", "cudatoolkit=12.9", "cudatoolkit-core=12.9", "cudatoolkit-dev=12.9")
    cli("remove", "app")
    assert assert_channel_is_complete(channel) == set()


@pytest.mark.parametrize("name", ["demo", "demo-dev"])
def test_a_package_takes_its_family_with_it(quick_build, cli, name):
    cli(*quick_build)
    assert names(cli("remove", name, "--json").json["removed"]) == {"demo", "demo-dev"}


def test_another_build_may_supply_what_stays_if_it_fits(add, cli):
    for version in ("1", "2"):
        add("release", version=version)
        add("base", f"release {version}.*", version=version)
    add("loose", "base")
    add("tied", "base", "release 2.*")
    assert "tied-1-0.conda needs base" in cli("remove", "base=2", expect=1).err
    cli("remove", "base=1")
    assert "loose-1-0.conda needs base" in cli("remove", "base", "tied", expect=1).err


def test_each_platform_has_its_own_needs(add, cli):
    add("base"), add("base", subdir="win-64"), add("top", "base")
    add("pure", "base", subdir="noarch")
    assert "noarch/pure-1-0.conda needs base" in cli("remove", "base[subdir=win-64]", expect=1).err
    removed = cli("remove", "pure", "base[subdir=win-64]", "--json").json["removed"]
    assert [Path(path).parent.name for path in removed] == ["noarch", "win-64"]


@pytest.mark.parametrize(
    "spec",
    [
        "a=1.2",
        "A 1.2.3 x_0",
        "a*<2",
        "a[build=x_*]",
        "a-1.2.3-x_0.conda",
        "linux-64/a-1.2.3-x_0.conda",
        "channel/linux-64/a-1.2.3-x_0.conda",
    ],
)
def test_the_ways_to_name_a_package(add, cli, tmp_path, spec):
    add("a", version="1.2.3", build="x_0"), add("a", version="2")
    assert cli("remove", spec).out == f"removed {tmp_path}/channel/linux-64/a-1.2.3-x_0.conda\n"


@pytest.mark.parametrize(
    ("spec", "status", "said"),
    [
        ("b", 1, "nothing in"),
        ("../a-1-0.conda", 1, "nothing in"),
        ("a[md5=00000000000000000000000000000000]", 1, "nothing in"),
        ("a >>1", 2, "neither a spec"),
        ("", 2, "neither a spec"),
        ("conda-forge::a", 2, "names a channel"),
    ],
)
def test_one_wrong_spec_removes_nothing(add, cli, tmp_path, spec, status, said):
    add("a")
    before = snapshot(tmp_path / "channel")
    assert said in cli("remove", "a", spec, expect=status).err
    assert snapshot(tmp_path / "channel") == before


def test_a_damaged_package_can_be_removed_and_blocks_other_removals(add, cli, tmp_path):
    add("a"), add("b", "a"), add("c")
    (tmp_path / "channel/linux-64/a-1-0.conda").write_bytes(b"damaged")
    assert "other bytes" in cli("remove", "c", expect=1).err
    cli("remove", "a")
    assert names(assert_channel_is_complete(tmp_path / "channel")) == {"b", "c"}
