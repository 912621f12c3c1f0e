"""What `gpu-recipes build` builds, in which order, and what it leaves alone."""

import os
import re
import shutil
from pathlib import Path

import pytest
from conda_package_streaming.extract import extract

from gpu_recipes.channel import index as channels
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack.prerequisites import linked
from gpu_recipes.solve import solver
from gpu_recipes.util.urls import Url
from support import real, wheels
from support.demo import demo_recipe, edit
from support.folders import packages_in, snapshot
from support.packages import make_package, publish_files
from support.solves import listing, packages_of, plan_of
from support.users import as_ordinary_user


def built(cli, *arguments):
    listed = cli("build", *arguments, "--json").json["packages"]
    return [package["name"] for package in listed if not package["reused"]]


def test_the_channel_alone_says_what_is_built(demo, cli, site, tmp_path):
    assert built(cli, "demo") == ["demo", "demo-dev"]
    before = snapshot(tmp_path / "channel")
    shutil.rmtree(tmp_path / "cache")
    site.requests.clear()
    assert built(cli, "demo") == []
    assert (site.requests, snapshot(tmp_path / "channel")) == ([], before)

    before = packages_in(tmp_path / "channel")
    next(tmp_path.glob("channel/*/demo-dev-*")).unlink()
    assert built(cli, "demo") == ["demo-dev"]
    assert packages_in(tmp_path / "channel") == before


def test_a_package_that_was_compressed_fast_stays_and_that_is_said(demo, cli, tmp_path):
    cli("build", "demo", "--fast", "--no-test")
    before = packages_in(tmp_path / "channel")
    assert "--fast" not in cli("build", "demo", "--fast").err
    assert "was compressed with --fast, and stays" in cli("build", "demo").err
    assert packages_in(tmp_path / "channel") == before


def test_a_solver_takes_the_build_that_was_published_last(demo, cli, tmp_path):
    problem = solver.Problem(["demo-dev"], [Url.of(tmp_path / "channel")])
    for summary in "abc":
        edit(demo / "settings.yaml", "summary: ", f"summary: {summary}")
        listed = cli("build", "demo", "--no-test", "--json").json["packages"]
        solved = solver.solve(Fetcher.from_environment(), problem, "")
        assert [package["build"] for package in solved] == [package["build"] for package in listed]


def test_needs_is_a_graph_and_only_what_a_test_lacks_is_built(demo, cli, site):
    for name, needed in (("middle", "demo"), ("top", "middle")):
        folder = demo_recipe(demo.with_name(name), site)
        edit(folder / "settings.yaml", "summary:", f"needs: [{needed}]\nsummary:")
        edit(folder / "rules.yaml", "kinds: [library]", f"kinds: [library], depends: [{needed}]")
    assert built(cli, "top") == [f"{n}{d}" for n in ("demo", "middle", "top") for d in ("", "-dev")]
    assert len(cli("build", "top", "--json").json["packages"]) == 2
    edit(demo / "settings.yaml", "summary:", "needs: [top]\nsummary:")
    assert "need each other" in cli("build", "top", expect=1).err


@pytest.mark.slow
def test_an_environments_recipes_are_tested_together_and_published_together(demo, cli, site, home):
    folder = demo_recipe(demo.with_name("top"), site)
    edit(folder / "settings.yaml", "summary:", "needs: [demo]\nsummary:")
    edit(folder / "rules.yaml", "kinds: [library]", "kinds: [library], depends: [demo]")
    Path("e.yml").write_text("dependencies: [top]")
    edit(folder / "rules.yaml", "depends: [demo]", "depends: [demo], test: {commands: [exit 1]}")
    assert "top fails its test" in cli("build", "--for=e.yml", expect=1).err
    assert not snapshot(Path("channel"))
    edit(folder / "rules.yaml", "exit 1", "exit 0")
    assert cli("build", "--for=e.yml", "--json").json["ours"] == ["demo", "top"]


def test_ucx_is_built_after_and_against_the_rdma_core_just_built(stand_in, cli, tmp_path):
    cli("build", "rdma-core", "--no-test")
    cli("build", "rdma-core", "--no-test", "--variant", "c_compiler_version=13")
    listed = cli("build", "ucx", "rdma-core", "--no-test", "--json").json["packages"]
    assert [(package["name"], package["reused"]) for package in listed[:4]] == [
        ("rdma-core", True),
        ("rdma-core", True),
        ("rdma-core-static", True),
        ("ucx", False),
    ]
    extract(listed[3]["path"], tmp_path / "ucx")
    assert f"rdma_core_build:\n- {listed[0]['build']}" in (tmp_path / "ucx/variants").read_text()


def test_a_package_counts_once_though_linking_changes_its_name(stand_in, cli):
    result = cli("build", "rdma-core", "ucx", "--no-test", "--json")
    totals = re.findall(r"packed \d+ of (\d+):", result.err)
    assert totals == [str(len(totals))] * len(result.json["packages"])


def test_conda_build_never_replaces_a_published_file(stand_in, cli, tmp_path):
    kept, _, lost = cli("build", "rdma-core", "--no-test", "--json").json["packages"]
    before = channels.records(tmp_path / "channel", "linux-64")
    os.unlink(lost["path"])
    assert built(cli, "rdma-core", "--no-test") == [lost["name"]]
    after = channels.records(tmp_path / "channel", "linux-64")
    assert [after[name] == before[name] for name in before] == [True, True, False]
    assert os.path.basename(kept["path"]) == next(iter(before))


def test_messages_cross_from_a_step_as_data_and_not_through_the_log(stand_in, cli, monkeypatch):
    said = cli("build", "rdma-core", "--no-test").err
    assert "a step's\nwarning" in said
    assert "a compiler's" not in said
    monkeypatch.setenv("FAIL", "1")
    said = cli("build", "ucx", "--no-test", expect=1).err
    assert "error: a step's\n    Traceback of a failure\nconda-build failed while packaging" in said
    assert "a compiler's" not in said


def test_the_direct_packer_is_refused_for_a_compiled_recipe(cli):
    assert "only conda-build" in cli("build", "ucx", "--packer", "direct", expect=2).err


def test_pruning_the_cache_changes_no_published_file(publish, cli, tmp_path):
    publish()
    cli("build", *wheels.CHOICE, "--core", "--no-test", "--fast")
    before = snapshot(tmp_path / "channel")
    cli("cache", "prune", "--older-than", "0")
    cli("build", *wheels.CHOICE, "--core", "--no-test")
    assert snapshot(tmp_path / "channel") == before


def test_half_a_file_under_a_wanted_name_is_not_taken_for_the_package(quick_build, cli, tmp_path):
    path = cli(*quick_build, "--json").json["packages"][1]["path"]
    cli("remove", "demo-dev")
    Path(path).write_bytes(b"PK")
    assert f"{path} is in the way" in cli(*quick_build, expect=1).err


def test_a_package_that_was_not_tested_is_tested_by_the_next_build(demo, cli):
    cli("build", "demo", "--no-test", "--channel", "part")
    cli("merge", "part")
    next(demo.parents[1].glob("channel/linux-64/repodata.json")).unlink()
    assert "testing" not in cli("build", "demo", "--no-test").err
    edit(demo / "rules.yaml", "function: version", "function: missing")
    assert "undefined symbol: missing" in cli("build", "demo", expect=1).err
    edit(demo / "rules.yaml", "function: missing", "function: version")
    assert "testing demo-dev, demo" in cli("build", "demo").err
    assert "testing" not in cli("build", "demo").err


def test_each_file_is_on_the_disk_before_a_name_points_to_it(demo, cli, tmp_path, monkeypatch):
    synced, renamed, rename = set(), [], os.replace
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))

    def replace(source, to):
        if re.search(r"/channel/[^.][^/]*/|/v1/(blobs|hashes)/", str(to)):
            assert os.stat(source).st_ino in synced
            synced.remove(os.stat(source).st_ino)
            if to.name == "repodata.json":
                assert to.parent.stat().st_ino in synced
            synced.discard(to.parent.stat().st_ino)
            renamed.append(to)
        rename(source, to)

    monkeypatch.setattr(os, "replace", replace)
    cli("build", "demo", "--no-test")
    assert {path.parent.name for path in renamed} == {"linux-64", "noarch", "blobs", "hashes"}
    assert {path.parent.stat().st_ino for path in renamed} <= synced


def test_a_channel_that_may_only_be_read_serves_until_a_build_must_win_back(demo, cli, tmp_path):
    other = ["build", "demo", "--variant", "glibc_floor=2.30"]
    cli("build", "demo", "--no-test")
    cli(*other, "--no-test")
    real.run("chmod", "-R", "a-w", tmp_path / "channel")
    assert "testing" in as_ordinary_user(*other).stderr
    assert "may not be written" in as_ordinary_user("build", "demo", "--no-test", expect=1).stderr
    real.run("chmod", "-R", "u+w", tmp_path / "channel")


def test_a_chain_is_compiled_from_the_source_that_was_named(cli):
    words = ["perftest", "--source=debian", "--dry-run", "--offline", "--json"]
    listed = cli("build", *words).json["packages"]
    assert [*dict.fromkeys((each["recipe"], each["source"]) for each in listed)] == [
        (name, "debian") for name in ("rdma-core", "pciutils", "perftest")
    ]


def test_the_empty_rdma_core_is_never_left_alone_in_a_channel(stand_in, cli, tmp_path):
    """There it would hide conda-forge's, and solvers would take it."""
    ordinary, host, _ = cli("build", "rdma-core", "--no-test", "--json").json["packages"]
    assert host["build"] == ordinary["build"].removesuffix("_0") + "_host_0"
    (tmp_path / "part/linux-64").mkdir(parents=True)
    shutil.copy(host["path"], tmp_path / "part/linux-64")
    assert "take it unasked" in cli("merge", "part", "--channel", "other", expect=1).err
    assert "take it unasked" in cli("index", "--channel", "part").err
    publish_files([make_package(tmp_path, "user", depends=["rdma-core"])], tmp_path / "channel")
    before = packages_in(tmp_path / "channel")
    assert "user" in cli("remove", real.spec(ordinary), "--force", expect=1).err
    assert packages_in(tmp_path / "channel") == before
    cli("remove", "user", real.spec(ordinary), "--force")
    assert not channels.records(tmp_path / "channel", "linux-64")


def test_nothing_is_linked_against_the_empty_rdma_core(isolated, tmp_path):
    ordinary, host, _ = packages_of(plan_of("rdma-core", c_compiler_version="13"))
    listing(tmp_path / "c", more=[ordinary.record, host.record | {"timestamp": 1 << 41}])
    assert linked(plan_of("ucx"), tmp_path / "c").variants["rdma_core_build"] == ordinary.build
