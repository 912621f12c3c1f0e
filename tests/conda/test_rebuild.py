"""When the wrapper builds again, and in which order."""

import shutil

import pytest
from conda_package_streaming.extract import extract

from gpu_recipes import locations
from support import wheels
from support.packages import make_package
from support.truth import assert_channel_is_true


@pytest.mark.parametrize("change", ["nothing", "pin", "recipe", "flag", "library", "package"])
def test_only_a_change_rebuilds(quick_build, checkout, cli, publish, tmp_path, monkeypatch, change):
    monkeypatch.setattr(
        locations, "LIBRARY", shutil.copytree(locations.LIBRARY, tmp_path / "library")
    )
    cli(*quick_build)
    if change == "pin":
        components = wheels.contents()
        components["nvtx"]["nvidia/nvtx/include/new.h"] = b""
        publish(components)
    elif change in ("recipe", "library"):
        path = (
            checkout / "recipes/cudatoolkit/build.sh"
            if change == "recipe"
            else tmp_path / "library/disk.py"
        )
        path.write_text(path.read_text() + "#")
    elif change == "package":
        next(tmp_path.glob("channel/*/*.conda")).unlink()
    flags = ["--fast"] if change == "flag" else []
    (package,) = cli(*quick_build, *flags, "--json").json["packages"]
    assert package["reused"] == (change == "nothing")


def test_ucx_is_built_after_and_against_the_rdma_core_just_built(quick_build, cli, site, tmp_path):
    for name in ("ucx", "rdma-core"):
        site.files[f"/{name}"] = name.encode()
        pin = wheels.pin(name, name.encode(), url=f"{site.url}/{name}")
        wheels.write_pins(tmp_path / "pins", [pin], "upstream", "99.0", recipe=name)
    first, second = cli("build", "ucx", "rdma-core", "--no-test", "--json").json["packages"]
    assert (first["name"], second["name"]) == ("rdma-core", "ucx")
    extract(second["path"], tmp_path / "ucx")
    assert "rdma_core_build:\n- '0'" in (tmp_path / "ucx/variants").read_text()


def test_merge_files_packages_by_their_own_platform_and_keeps_the_first(cli, tmp_path):
    first = make_package(tmp_path / "parts/a").read_bytes()
    make_package(tmp_path / "parts/b", files={"a": b"again"})
    make_package(tmp_path, "win", subdir="win-64").rename(tmp_path / "parts/win-1-0.conda")
    assert len(cli("merge", "parts", "--json").json["added"]) == 2
    assert assert_channel_is_true(tmp_path / "channel") == {"demo", "win"}
    assert (tmp_path / "channel/linux-64/demo-1-0.conda").read_bytes() == first
    assert (tmp_path / "channel/win-64/win-1-0.conda").exists()
    assert cli("merge", "parts").out == "nothing new\n"
    (tmp_path / "parts/cut-1-0.conda").write_bytes(first[:-30])
    assert "not a whole conda package" in cli("merge", "parts", expect=1).err
