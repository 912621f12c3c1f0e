"""A change that would harm a recorded environment is mended, or else refused."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from gpu_recipes.change.changer import Changer
from support import pretend, real, tiny
from support.folders import snapshot
from support.groups import NODES
from support.packages import make_package
from support.sbom import valid_components


def mends(result):
    return {
        (each["environment"], each["action"]): {
            p.rpartition("/")[2].rsplit("-", 1)[0] for p in each["packages"]
        }
        for each in result.json["mended"]
    }


def recorded_by_hand(groups, **specs):
    """Environments that take all from conda-forge, though a recipe could serve them."""
    groups.channel.mkdir(exist_ok=True)
    pretend.record_environments(groups.channel, **specs)


@pytest.mark.slow
def test_the_release_that_another_group_needs_is_built_too(micromamba, groups):
    recorded_by_hand(groups, jit=["jit-128"])
    built = groups.core("12.9")
    assert {"cuda-nvrtc-12.8.93", "cuda-nvrtc-dev-12.8.93"} <= mends(built)["jit", "built"]
    assert mends(built).keys() == {("jit", "built")} and "so that jit is not harmed" in built.err
    solved = groups.solved(micromamba, "jit-128")
    assert solved["jit-128"][1] == "cuda_1" and solved["cuda-nvrtc"][1].startswith("wheel_")
    assert groups.versions("libnvjitlink") == {"12.9.86"}
    groups.remove("cudatoolkit-core")
    assert groups.packages() == set()


@pytest.mark.slow
def test_what_cannot_be_built_is_copied_and_marked_as_not_ours(micromamba, groups, cli):
    groups.add_on_theirs("jit-127")
    lock = groups.lock("jit-127").read_text()
    assert mends(groups.core("12.9")) == {("jit-127", "copied"): {"cuda-nvrtc-12.7.1"}}
    assert groups.lock("jit-127").read_text() == lock
    assert groups.solved(micromamba, "jit-127")["jit-127"][1] == "cuda_1"
    name = "linux-64/cuda-nvrtc-12.7.1-h0_0.conda"
    copy = groups.channel / name
    assert copy.read_bytes() == (groups.forge / name).read_bytes()
    (listed,) = (each for each in groups.listing()["packages"] if each["copied_from"])
    assert (listed["file"], listed["wanted_by"]) == (copy.name, ["jit-127"])
    assert "jit-127 (not ours: conda-forge's)" in cli("list", "--channel", groups.channel).out
    (examined,) = cli("doctor", "channel", "--json").json["environments"]
    assert (examined["name"], examined["ours"], examined["copies"]) == (
        "jit-127",
        [],
        ["cuda-nvrtc"],
    )

    why = "not ours, but copied into the channel from conda-forge"
    assert why in cli("verify", copy).out
    (mark,) = valid_components(cli("sbom", copy).out)["cuda-nvrtc"]["properties"]
    assert mark == {"name": "gpu-recipes:not_ours", "value": why}
    copy.write_bytes(copy.read_bytes() + b"more")
    assert "other bytes" in cli("verify", copy, expect=1).out


@pytest.mark.slow
def test_a_copy_is_taken_only_by_those_who_need_it(micromamba, groups):
    groups.add("any", "nccl", flags=["--variant=nccl_version=2.29.3"])
    groups.add("mine", "old-trainer")
    groups.remove("--for=any")
    assert groups.add("trainer").json["copies"] == ["nccl"]
    assert groups.solved(micromamba, "trainer")["nccl"] == ("2.99.0.1", "h0_0")
    assert groups.solved(micromamba, "nccl")["nccl"][1].startswith("wheel_")


@pytest.mark.slow
def test_a_copy_is_the_first_choice_if_that_is_what_the_environment_needs(micromamba, groups):
    groups.add_on_theirs("newest", "nccl")
    assert mends(groups.build("nccl", "--version=2.29.3")) == {
        ("newest", "copied"): {"nccl-2.99.0.1"}
    }
    assert groups.solved(micromamba, "nccl")["nccl"] == ("2.99.0.1", "h0_0")


@pytest.mark.slow
def test_a_version_that_only_the_specs_ask_for_is_not_hidden(micromamba, groups):
    groups.add_on_theirs("pinned", "nccl=2.29")
    assert mends(groups.build("nccl")) == {("pinned", "copied"): {"nccl-2.29.3.1"}}
    assert groups.solved(micromamba, "nccl=2.29")["nccl"][0] == "2.29.3.1"


@pytest.mark.slow
def test_the_doctor_offers_a_copy_before_a_removal(groups, cli):
    groups.core("12.9")
    examine = ["doctor", "channel", groups.file("jit-127"), *NODES, "--json"]
    remedy = cli(*examine, expect=1).json["findings"][0]["remedy"]
    assert remedy.startswith("gpu-recipes build --for jit-127.yml --")
    cli(*shlex.split(remedy)[1:])
    assert cli(*examine).json["copies"] == ["cuda-nvrtc"]


@pytest.mark.slow
def test_a_copy_with_other_bytes_than_its_record_changes_nothing(groups):
    groups.add_on_theirs("jit-127")
    before = snapshot(groups.channel)
    (file := groups.forge / "linux-64/cuda-nvrtc-12.7.1-h0_0.conda").write_bytes(
        file.read_bytes()[::-1]
    )
    assert "is not the expected file" in groups.core("12.9", expect=1).err
    assert snapshot(groups.channel) == before


def test_what_nothing_mends_is_refused_before_any_download(groups, site, monkeypatch):
    groups.add("picky", "conda-forge::cuda-nvrtc")
    before = snapshot(groups.channel)
    with monkeypatch.context() as patch:
        patch.setattr("gpu_recipes.pack.schedule.Schedule.running", None)
        for words in (
            ["cudatoolkit", "--core"],
            ["nccl", "cudatoolkit"],
            ["cudatoolkit", "--dry-run"],
        ):
            said = groups.build(*words, expect=1).err
            assert "this would harm picky on linux-64:\n  there is no solution (strict" in said
    assert snapshot(groups.channel) == before and not site.requests

    forced = groups.core("12.9", "--force")
    assert [(each["environment"], each["new"]) for each in forced.json["harmed"]] == [
        ("picky", True)
    ]
    later = groups.build("nccl")
    assert [each["new"] for each in later.json["harmed"]] == [False]
    assert "the channel harms picky already" in later.err
    groups.packages()


@pytest.mark.slow
def test_a_merge_is_mended_and_what_is_removed_never_comes_back_as_a_mend(groups, cli):
    groups.core("12.9", "--channel=part")
    recorded_by_hand(groups, jit=["jit-128"], other=["jit-127"])
    merged = cli("merge", "part", "--no-test", "--json")
    assert mends(merged).keys() == {("jit", "built"), ("other", "copied")}
    assert "would harm jit" in groups.remove("cuda-nvrtc=12.8", expect=1).err
    removed = groups.remove("cuda-nvrtc=12.8.93=wheel*")
    assert mends(removed) == {("jit", "copied"): {"cuda-nvrtc-12.8.93"}}
    groups.packages()


@pytest.mark.slow
def test_a_removal_keeps_what_an_environment_has_come_to_rely_on(micromamba, groups):
    groups.add_on_theirs("jit-128")
    groups.core("12.8"), groups.core("12.9")
    assert "cuda-nvrtc-12.8.93" in mends(groups.remove("cudatoolkit-core=12.8"))["jit-128", "kept"]
    assert groups.solved(micromamba, "jit-128")["jit-128"][1] == "cuda_1"
    assert groups.versions("cudatoolkit-core") == {"12.9.2"}
    groups.remove("cudatoolkit-core")
    assert groups.packages() == set()


@pytest.mark.slow
def test_a_package_that_only_we_have_is_not_removed_from_under_its_user(groups):
    groups.add("core", "cudatoolkit-core=12.9")
    before = snapshot(groups.channel)
    assert "would harm core" in groups.remove("cudatoolkit-core", expect=1).err
    assert snapshot(groups.channel) == before
    assert "core has no solution" in groups.remove("cudatoolkit-core", "--force").err
    assert not groups.lock("core").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("spec", "status"), [("jit-128", 0), ("conda-forge::cuda-nvrtc", 1)])
def test_an_environment_that_is_recorded_during_a_build_is_tried_too(
    groups, monkeypatch, spec, status
):
    supply, others = Changer._supply, [groups.file("late", spec)]

    def supply_while_another_process_adds(*arguments):
        supply(*arguments)
        while others:
            real.gpu_recipes("build", others.pop(), *NODES, "--source=upstream", cwd=groups.folder)

    monkeypatch.setattr(Changer, "_supply", supply_while_another_process_adds)
    groups.core("12.9", expect=status)
    assert groups.versions("cuda-nvrtc") == (set() if status else {"12.8.93", "12.9.86"})
    groups.packages()


@pytest.mark.slow
def test_a_package_that_comes_out_other_than_planned_is_tried_as_it_is(groups, monkeypatch):
    """As a compiled one does, whose dependencies come from its build."""
    groups.add_on_theirs("old-trainer")
    package = tiny.package
    monkeypatch.setattr(
        tiny, "package", lambda to, record: package(to, record | {"depends": ["gone"]})
    )
    built = groups.build("nccl", "--version=2.29.3")
    assert mends(built) == {("old-trainer", "copied"): {"nccl-2.29.3.1"}}


@pytest.mark.slow
def test_only_the_environments_of_the_changed_platform_are_solved(groups, cli):
    groups.add("picky", "conda-forge::cuda-nvrtc")
    built = cli(
        "build", "cudatoolkit", "--core", "--platform=win-64", "--source=wheel", "--no-test"
    )
    assert "picky" not in built.err


@pytest.mark.slow
def test_an_environment_that_has_no_solution_any_more_blocks_and_hides_nothing(groups, cli):
    recorded_by_hand(groups, gone=["withdrawn"], fine=["old-trainer"])
    said = groups.build("nccl", "--version=2.29.3").err
    assert "gone cannot be solved, so it is not protected: it has no solution" in said
    gone, fine = cli("doctor", "channel", "--json", expect=1).json["environments"]
    assert gone["findings"][0]["remedy"] == "gpu-recipes remove --for gone --channel channel"
    assert (fine["ok"], fine["ours"]) == (True, ["nccl"])


def needing_the_labs_nccl(groups, *flags):
    """Nothing mends our nccl for it, since only conda-forge's packages are copied."""
    records = [pretend.record("nccl", "2.98"), pretend.record("app", "1", depends=["nccl 2.98"])]
    pretend.write(groups.folder / "lab", records)
    file = groups.file("app", channels="./lab, conda-forge, nodefaults")
    groups.cli("build", file, *NODES, *flags)


@pytest.mark.slow
def test_a_recorded_folder_is_found_through_a_link_and_never_left_out(groups, cli):
    needing_the_labs_nccl(groups)
    Path("bob").mkdir(), Path("bob/channel").symlink_to(groups.channel)
    assert "there is no solution" in groups.build("nccl", "--channel=bob/channel", expect=1).err
    Path("lab").rename("unmounted")
    said = groups.build("nccl", expect=1).err
    assert "its lock file has nccl 2.98" in said and f"{groups.folder}/lab" in said
    assert "cannot be solved here cannot be mended" in said
    (examined,) = cli("doctor", "channel", "--json", expect=1).json["environments"]
    assert not examined["findings"][0]["remedy"]


@pytest.mark.slow
def test_an_environment_is_not_merged_into_a_channel_that_harms_it(groups, cli):
    needing_the_labs_nccl(groups, "--channel=theirs")
    groups.build("nccl")
    before = snapshot(groups.channel)
    assert "this would harm app" in cli("merge", "theirs", expect=1).err
    assert snapshot(groups.channel) == before
    cli("merge", "theirs", "--force")
    assert "harms app already" in cli("merge", "channel", "--channel=copy").err


@pytest.mark.slow
def test_an_old_downgrade_does_not_excuse_a_larger_one(groups, cli):
    pretend.write(groups.folder / "lab", [pretend.record("tool", "3")])
    cli("build", groups.file("tool", channels="./lab, conda-forge, nodefaults"), *NODES)
    make_package(Path("part"), "tool", version="1"), make_package(Path("part"), "tool", version="2")
    cli("merge", "part", "--force")
    assert "tool goes down from 3 to 1" in groups.remove("tool=2", expect=1).err
    groups.remove("tool=1")


@pytest.mark.slow
def test_any_indexer_keeps_a_copys_record(conda, groups, cli):
    groups.add_on_theirs("jit-127"), groups.core("12.9")
    index, patches = (
        groups.channel / "linux-64" / name for name in ("repodata.json", "patch_instructions.json")
    )
    for indexer in (
        [conda.with_name("python"), "-m", "conda_index"],
        [sys.executable, "-m", "gpu_recipes", "index", "--channel"],
    ):
        index.unlink()
        real.run(*indexer, groups.channel)
        copy = json.loads(index.read_text())["packages.conda"]["cuda-nvrtc-12.7.1-h0_0.conda"]
        assert copy["track_features"] == "gpu_recipes_copy"
    owners = {"remove": ["old-1-0.conda"]}
    patches.write_text(json.dumps(json.loads(patches.read_text()) | owners))
    groups.remove("cudatoolkit-core")
    assert {k: v for k, v in json.loads(patches.read_text()).items() if v} == owners | {
        "patch_instructions_version": 1
    }


def test_a_package_that_another_process_adds_during_the_trial_is_not_in_the_way(cli, monkeypatch):
    make_package(Path("part"))
    tried, others = Changer.tried, ["part"]

    def try_while_another_process_adds(*arguments):
        while others:
            real.gpu_recipes("merge", others.pop())
        return tried(*arguments)

    monkeypatch.setattr(Changer, "tried", try_while_another_process_adds)
    assert cli("merge", "part").out == "nothing new\n"
