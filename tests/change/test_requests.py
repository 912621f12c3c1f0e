"""What a channel records, what `list` shows of it, and what `remove` takes."""

import shutil
from pathlib import Path

import pytest

from gpu_recipes.channel import requests
from support import pretend, real, tiny
from support.folders import snapshot
from support.groups import FLAGS, NODES
from support.packages import make_package

STORED = real.ROOT / "tests/stored/requests"


def forget_requests(channel):
    """As a channel of an earlier release."""
    (channel / "channel.yaml").unlink()
    shutil.rmtree(channel / "locks", ignore_errors=True)


@pytest.mark.parametrize("is_released", [False, True])
def test_removing_the_main_package_undoes_its_build(groups, is_released):
    groups.build("nccl")
    before = groups.packages()
    groups.core("12.9")
    if is_released:
        forget_requests(groups.channel)
    groups.remove("cudatoolkit-core")
    assert groups.packages() == before


@pytest.mark.slow
@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize("flags", [[], ["--core"]])
@pytest.mark.parametrize("releases", [("12.9.0", "12.9.1"), ("13.0.1", "13.0.2")])
def test_a_patch_release_is_rolled_back(groups, releases, flags, is_released):
    groups.build("cudatoolkit", f"--version={releases[0]}", *flags)
    before = groups.packages()
    groups.build("cudatoolkit", f"--version={releases[1]}", *flags)
    if is_released:
        forget_requests(groups.channel)
        assert len(groups.listing()["requests"]) == 2
    groups.remove(f"cudatoolkit{'-core' * bool(flags)}={releases[1]}")
    assert groups.packages() == before


@pytest.mark.slow
@pytest.mark.parametrize("is_released", [False, True])
def test_the_metapackages_names_stand_for_what_build_for_made(groups, is_released):
    groups.add("jit-128")
    before = groups.packages()
    groups.add("blas-new")
    if is_released:
        forget_requests(groups.channel)
    assert "nothing in" in groups.remove("libcufft=12.9", expect=1).err
    groups.remove("cudatoolkit=12.9", "cudatoolkit-core=12.9", "cudatoolkit-dev=12.9")
    assert groups.packages() == before


def test_a_spec_for_older_build_numbers_leaves_what_build_for_made(groups, cli):
    groups.add("jit-128")
    before = (groups.channel / "channel.yaml").read_bytes()
    assert "nothing in" in cli("remove", 'cudatoolkit*[build_number="<2"]', expect=1).err
    assert (groups.channel / "channel.yaml").read_bytes() == before


@pytest.mark.slow
def test_files_share_what_they_can_and_each_package_has_its_reason(conda, micromamba, groups, cli):
    files = [groups.file(name) for name in ("blas-new", "blas-old")]
    first, second = cli("build", *files, *NODES, *FLAGS, "--json").json["environments"]
    assert (first["name"], second["lock"]) == ("blas-new", str(groups.lock("blas-old")))
    assert {p["name"] for p in second["packages"] if not p["reused"]} == {
        "libcublas",
        "libcublas-dev",
    }
    listing = groups.listing()
    wanted_by = {(each["name"], each["version"]): each["wanted_by"] for each in listing["packages"]}
    assert wanted_by["libcublas", "12.9.1.4"] == ["blas-old"]
    assert wanted_by["cuda-nvrtc", "12.9.86"] == ["blas-new", "blas-old"]
    new, old = listing["requests"]
    assert (old["kind"], old["specs"], old["nodes"]["__cuda"]) == (
        "environment",
        ["blas-old"],
        "12.9",
    )
    assert old["own_size"] == sum(
        f.stat().st_size for f in groups.channel.glob("*/libcublas*-12.9.1.4-*")
    )
    assert listing["size"] == new["size"] + old["own_size"]
    for installer in (conda, micromamba):
        prefix = groups.installed(installer, groups.lock("blas-old"))
        assert (prefix / "share/libcublas").read_text().startswith("12.9.1.4 wheel_")

    said = cli("remove", "--for=blas-old").out
    assert (
        said.startswith("forgot blas-old (linux-64)\n") and "packages, wanted by blas-new" in said
    )
    assert groups.packages() == {*new["packages"]} and not groups.lock("blas-old").exists()
    assert "`remove --for blas-new` forgets" in cli("remove", "blas-new", expect=1).err
    assert "the nearest are: blas-new" in cli("remove", "--for=blas", expect=2).err


@pytest.mark.slow
def test_building_a_name_again_replaces_it_and_deletes_nothing(groups):
    groups.add("env", "jit-128")
    earlier = groups.packages()
    assert (
        "replaces the environment env, which asked for jit-128"
        in groups.add("env", "nccl=2.29").err
    )
    (request,) = groups.listing()["requests"]
    assert groups.packages() == earlier | {*request["packages"]}
    groups.add("env", "jit-128", flags=["--name=Other"])
    assert groups.remove("--unused").json["removed"] == []
    groups.add("env", "pip", flags=["--name=other"])
    groups.remove("--unused")
    assert groups.packages() == {*request["packages"]}


@pytest.mark.slow
def test_a_build_that_an_environment_shares_is_undone_and_its_packages_stay(groups):
    groups.add("old-trainer")
    before = groups.packages()
    groups.build("nccl", "--version=2.29.3")
    (wanted,) = groups.remove("nccl").json["wanted"]
    assert wanted["wanted_by"] == ["old-trainer"] and groups.packages() == before
    assert "old-trainer gets a new lock file" in groups.remove("nccl").err
    assert groups.packages() == set()


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["nccl", "*", "its name"])
def test_undoing_a_build_leaves_another_groups_version(groups, cli, spec):
    groups.add("old-trainer")
    before, lock = groups.packages(), groups.lock("old-trainer").read_text()
    groups.build("nccl")
    said = cli("remove", groups.listing()["requests"][-1]["name"] if " " in spec else spec).out
    assert (groups.packages(), groups.lock("old-trainer").read_text()) == (before, lock)
    assert ("kept 1 package, wanted by old-trainer" in said) == (" " not in spec)


@pytest.mark.slow
def test_a_lock_wants_both_builds_of_a_package_that_steps_aside(groups):
    groups.core("12.9")
    groups.add_on_theirs("core", "cudatoolkit-core")
    before = groups.packages()
    groups.remove("cudatoolkit-core")
    assert groups.packages() == before and any("_aside_" in path for path in before)


@pytest.mark.slow
def test_what_a_deletion_by_hand_breaks_is_named(groups, cli):
    groups.add("blas-new")
    next(groups.channel.glob("*/libcublas-12*")).unlink()
    assert "these need a deleted package: libcublas-dev-" in cli("index").err


@pytest.mark.slow
def test_kept_files_serve_old_locks_and_no_solver(micromamba, groups, cli, monkeypatch):
    groups.add("blas-new")
    before, lock = groups.packages(), groups.lock("blas-new")
    groups.remove("--for=blas-new", "--keep-files")
    assert not cli("index", "--json").json["added"] and groups.packages() == set()
    groups.installed(micromamba, lock)
    assert "own channel has removed them" in cli("merge", "channel", "--channel=copy").err
    assert not [*Path("copy").glob("*/*.conda")]
    with monkeypatch.context() as patch:
        patch.setattr(tiny, "package", None)
        groups.add("blas-new")
    assert groups.packages() == before
    groups.remove("--for=blas-new", "--keep-files")
    assert len(groups.remove("--unused").json["removed"]) == len(before)
    assert groups.packages() == set() and not [*groups.channel.glob("*/*.conda")]
    assert not lock.exists()


@pytest.mark.slow
def test_a_merge_carries_requests_and_loses_none_to_a_shared_name(micromamba, groups, cli):
    groups.add("env", "jit-128", flags=["--channel=theirs"])
    groups.build("nccl", "--channel=theirs")
    groups.add("env", "blas-new")
    before = groups.packages()
    assert cli("merge", "theirs", "--dry-run").out.endswith("would record env-2\n")
    assert groups.packages() == before
    merged = cli("merge", "theirs", "--json")
    assert merged.json["recorded"] == ["env-2"] and "another environment called env" in merged.err
    assert cli("merge", "theirs").out == "nothing new\n"
    shutil.rmtree("theirs")
    groups.installed(micromamba, groups.lock("env-2"))
    groups.remove("nccl", "--for=env-2")
    assert groups.packages() == before


@pytest.mark.slow
def test_a_moved_channels_locks_follow_it(micromamba, groups, cli):
    groups.add("blas-new", flags=["--channel=first"])
    Path("first").rename("channel")
    cli("index")
    groups.installed(micromamba, groups.lock("blas-new"))


@pytest.mark.slow
@pytest.mark.parametrize("is_cut", [False, True])
def test_a_lock_that_was_lost_or_damaged_is_solved_again(groups, is_cut):
    groups.add("blas-new"), groups.add("jit-128")
    before = snapshot(groups.channel / "locks")
    groups.lock("blas-new").unlink()
    damaged = groups.lock("jit-128").read_text().rpartition(".conda")[0] if is_cut else "<html>"
    groups.lock("jit-128").write_text(damaged)
    assert "is no explicit list" in groups.cli("index").err
    assert groups.lock("jit-128").read_text() == damaged
    assert "jit-128 gets a new lock file" in groups.remove("--unused").err
    assert snapshot(groups.channel / "locks") == before
    with groups.lock("jit-128").open("a") as lock:
        lock.write(f"{groups.forge.as_uri()}/linux-64/demo-1.0-h0_0.conda\n")
    before = snapshot(groups.channel / "locks")
    groups.remove("--unused")
    assert snapshot(groups.channel / "locks") == before
    groups.lock("jit-128").write_text("# format: 2\n")
    assert "upgrade gpu-recipes" in groups.remove("--unused", expect=1).err


@pytest.mark.slow
def test_the_locks_are_the_same_however_a_user_spells_the_channel(groups):
    groups.add("blas-new")
    before = snapshot(groups.channel / "locks")
    Path("link").symlink_to("channel"), Path("job").mkdir()
    for spelling in ("link", "job/../channel"):
        groups.remove("--unused", f"--channel={spelling}")
        assert snapshot(groups.channel / "locks") == before


@pytest.mark.slow
def test_a_merge_brings_an_environments_new_lock(groups, cli):
    for version in ("2.29.3", "2.32.3"):
        flags = [f"--variant=nccl_version={version}", f"--channel={version}"]
        groups.add("env", "nccl <2.99", flags=flags)
        assert cli("merge", version, "--json").json["recorded"] == ["env"]
    assert "/nccl-2.32.3" in groups.lock("env").read_text()


@pytest.mark.slow
def test_files_whose_names_cannot_be_recorded_are_kept_apart(groups):
    assert "other than null" in groups.add("pip", flags=["--name=null"], expect=2).err
    for name in ("null", "环境", "训练"):
        groups.add(name, "pip")
    names = [each["name"].partition("-")[0] for each in groups.listing()["requests"]]
    assert names == ["null", "environment", "environment"]


@pytest.mark.slow
def test_a_recorded_environment_is_bundled_and_the_bundle_records_it(micromamba, groups, cli):
    groups.add("blas-new"), groups.add("jit-128")
    made = cli("bundle", "--to=all", "--json").json["environments"]
    assert [Path(each["bundle"]).name for each in made] == ["blas-new-linux-64", "jit-128-linux-64"]
    cli("bundle", "--name=jit-128", "--to=one")
    real.run("sha256sum", "-c", "SHA256SUMS", cwd="one")
    shutil.rmtree(groups.channel), shutil.rmtree(groups.forge)
    cli("merge", "one")
    origins = {each["name"]: each["copied_from"] for each in groups.listing()["packages"]}
    assert (origins["cuda-nvrtc"], origins["jit-128"]) == (None, "conda-forge")
    groups.installed(micromamba, groups.lock("jit-128"))
    groups.remove("--for=jit-128")
    assert groups.packages() == set()


@pytest.mark.slow
def test_it_holds_no_secret_and_no_path_of_the_machine(groups, cli, site, tmp_path, monkeypatch):
    for name in ("lab", "private"):
        pretend.write(tmp_path / name, [pretend.record(f"{name}-app", "1")])
    site.files |= {
        f"/t/s3cret-token/private/{n}": data for n, data in snapshot(tmp_path / "private").items()
    }
    private = f"{site.url}/t/s3cret-token/private".replace("://", "://me:passw0rd@")
    specs = [f"{tmp_path}/lab::lab-app", f"{private}::private-app", "./channel::nccl=2.29"]
    file = groups.file(
        "env", *specs, channels=f"./channel, conda-forge, ./lab, '{private}', nodefaults"
    )
    cli("build", file, *NODES, *FLAGS, f"--blob-dir={tmp_path}")
    text = (groups.channel / "channel.yaml").read_text()
    assert str(tmp_path) not in text
    assert not [w for w in ("passw0rd", "s3cret") if w in text + groups.lock("env").read_text()]
    (request,) = requests.read(groups.channel).environments
    assert request.channels == ("conda-forge", "../lab", f"{site.url}/private")
    assert request.specs == ("../lab::lab-app", f"{site.url}/private::private-app", ".::nccl=2.29")
    Path.home().joinpath(".condarc").write_text(f"channels: ['{private}']")
    assert cli("doctor", "channel", "--json").json["environments"][0]["ours"] == ["nccl"]


@pytest.mark.slow
@pytest.mark.parametrize("is_in_condarc", [False, True])
def test_a_variable_in_a_channels_path_stays_one(groups, cli, site, monkeypatch, is_in_condarc):
    pretend.write(Path("private"), [pretend.record("app", "1")])
    site.files |= {f"/s3cret/lab/{n}": data for n, data in snapshot(Path("private")).items()}
    monkeypatch.setenv("TOKEN", "s3cret")
    word, condarc = site.url + "/${TOKEN}/lab", Path.home() / ".condarc"
    condarc.write_text(f"channels: ['{word}']" * is_in_condarc)
    channels = "conda-forge" if is_in_condarc else f"conda-forge, '{word}', nodefaults"
    said = cli("build", groups.file("app", channels=channels), *NODES).err
    assert (f"the login for {word} is not recorded" in said) != is_in_condarc
    assert requests.read(groups.channel).environments[0].channels == ("conda-forge", word)
    assert f"{word}/linux-64/app-1-" in (lock := groups.lock("app").read_text())
    site.requests.clear()
    assert ("app cannot be solved" in groups.build("nccl").err) != is_in_condarc
    assert ("s3cret" in str(site.requests)) == is_in_condarc
    if is_in_condarc:
        groups.lock("app").unlink()
        groups.remove("nccl")
        assert groups.lock("app").read_text() == lock


def test_a_channel_at_a_url_is_listed(groups, cli, site):
    groups.build("nccl")
    make_package(Path("parts"), "app", depends=["nccl"]), cli("merge", "parts")
    site.files |= {f"/c/{name}": data for name, data in snapshot(groups.channel).items()}
    site.faults["/c/win-64/repodata.json"].append(lambda handler: handler.reply(403))  # As S3 does.
    listed = cli("list", f"--channel={site.url}/c", "--json").json
    assert listed == groups.listing() | {"channel": f"{site.url}/c"}
    nccl, app = listed["requests"]
    assert (nccl["recipe"], nccl["variants"]["nccl_source"]) == ("nccl", "wheel")
    assert (app["name"], app["kind"], app["packages"]) == (
        "app-1-0",
        "build",
        ["linux-64/app-1-0.conda"],
    )


def test_packages_that_no_request_names_count_as_wanted(groups, cli):
    groups.build("nccl")
    make_package(groups.channel, "by-hand"), make_package(groups.channel, subdir="osx-arm64")
    assert cli("remove", "--unused").out == "nothing to remove\n"
    assert len(groups.packages()) == 3


DAMAGE = {
    "cut": lambda text: text[: text.index("builds:")],
    "empty": lambda _: "",
    "not YAML": lambda text: f"<<<<<<< HEAD\n{text}",
    "a later format": lambda text: text.replace("format: 1", "format: 2"),
    "a path outside": lambda text: text.replace("unlisted: []", "unlisted: [../a.conda]"),
    "a deeper path": lambda text: text.replace("unlisted: []", "unlisted: [noarch/../../a.conda]"),
    "an unknown key": lambda text: f"{text}pins: []\n",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_named_and_nothing_changes(cli, tmp_path, damage):
    make_package(Path("parts")), cli("merge", "parts"), make_package(Path("parts"), "other")
    (path := tmp_path / "channel/channel.yaml").write_text(DAMAGE[damage](path.read_text()))
    before = snapshot(tmp_path / "channel")
    commands = ["merge parts", "remove demo", "index", "build nccl", "list --channel=channel"]
    for command in (*commands, "doctor channel", "merge channel --channel=other"):
        said = cli(*command.split(), expect=1).err
        remedy = (
            "upgrade gpu-recipes" if damage == "a later format" else "Nothing was changed. Restore"
        )
        assert "channel.yaml" in said and remedy in said
    assert snapshot(tmp_path / "channel") == before


@pytest.mark.parametrize("start, ending", [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n\r\n")])
def test_format_1_opens_whole(tmp_path, start, ending):
    stored = (STORED / "channel.yaml").read_bytes()
    (tmp_path / "channel.yaml").write_bytes(start + stored.replace(b"\n", ending))
    assert requests.render(requests.read(tmp_path)).encode() == stored
