"""`publish` to a folder, by itself and through rclone. test_object_store.py has S3."""

import json
import shutil
import stat

import pytest

from gpu_recipes.channel import page
from gpu_recipes.channel.publish.destination import Folder
from support import real
from support.folders import packages_in, snapshot
from support.packages import make_package
from support.strikes import faults, strikes
from support.truth import (
    assert_channel_agrees,
    assert_channel_is_complete,
    assert_no_client_meets_a_missing_file,
)

URL = "https://conda.example.org/gpu"


def served(folder):
    return {name: data for name, data in snapshot(folder).items() if not name.startswith(".")}


def test_a_signed_channel_arrives_whole_and_its_locks_name_the_url(groups, cli, key, push, www):
    groups.add("jit-128")
    cli("sign", "--key", key.private)
    before = served(groups.channel)
    assert push("--url", URL, "--dry-run")["uploaded"] == sorted(packages_in(groups.channel))
    assert not www.exists()
    push("--url", f"{URL}/index.html")
    assert served(groups.channel) == before
    lock, there = "locks/jit-128-linux-64.lock", served(www)
    differing = {name for name in {*before, *there} if before.get(name) != there.get(name)}
    assert differing == {lock, "index.html", "publication.json"}
    assert there[lock] == before[lock].replace(groups.channel.as_uri().encode(), URL.encode())
    assert f"{URL}/{lock}" in there["index.html"].decode()
    assert str(groups.channel).encode() not in there["index.html"] + there["publication.json"]
    cli("verify", www, "--signers", key.signers)
    again = push()
    assert (again["url"], again["uploaded"], again["updated"]) == (URL, [], [])
    cli("index", "--channel", www)
    assert served(www) == there


def test_with_no_url_a_folders_lock_installs_from_that_folder(micromamba, groups, push, www):
    groups.add("jit-128")
    push()
    shutil.rmtree(groups.channel)
    groups.installed(micromamba, www / "locks/jit-128-linux-64.lock")


def test_a_remote_needs_a_url_for_its_locks(rclone, groups, push, www):
    groups.add("jit-128")
    assert "give --url" in push(to=f":local:{www}", expect=2)
    assert not www.exists()


@pytest.mark.parametrize("through", ["", ":local:", ":crypt,remote=.,password=PASSWORD:"])
def test_only_what_is_new_is_copied_and_what_left_is_deleted_a_day_later(
    rclone, add, cli, push, www, hours_later, through
):
    """A crypt remote keeps no md5, so its packages are downloaded to be read back."""
    password = real.run(rclone, "obscure", "a password").stdout.strip()
    to, listing = through.replace("PASSWORD", password) + "www", ["lsf", "-R", "--files-only"]
    add("a", "b")
    push(to=to)
    real.run(rclone, "rcat", f"{to}/linux-64/notes.txt", input="another's")
    add("c")
    cli("remove", "a")
    result = push(to=to)
    assert (result["uploaded"], result["deleted"]) == (["linux-64/c-1-0.conda"], [])
    assert result["retired"] == ["linux-64/a-1-0.conda"]
    hours_later(23)
    assert push(to=to)["deleted"] == []
    hours_later(25)
    assert push(to=to)["deleted"] == ["linux-64/a-1-0.conda"]
    names = {*real.run(rclone, *listing, to).stdout.split()} - {".lock", "publication.json"}
    assert names == {*served(www.with_name("channel")), "linux-64/notes.txt"}


def test_a_package_that_left_does_not_come_back_from_the_destination(add, cli, push, www):
    add("a", "b")
    push()
    cli("remove", "a")
    push()
    assert (www / "linux-64/a-1-0.conda").exists()
    assert "(no longer in the channel): a-1-0.conda" in cli("verify", www).out
    before = served(www)
    cli("merge", www, "--channel", "copy")
    cli("index", "--channel", www)
    assert served(www) == before
    for channel in (www, www.with_name("copy")):
        assert assert_channel_is_complete(channel) == {"linux-64/b-1-0.conda"}
    add("a")
    result = push()
    assert (result["uploaded"], result["relisted"]) == ([], ["linux-64/a-1-0.conda"])


def test_a_package_that_was_there_before_is_never_deleted(add, cli, push, www, hours_later):
    add("a", "b")
    shutil.copytree("channel", www)
    assert push()["uploaded"] == []
    cli("remove", "a")
    push()
    hours_later(25)
    assert push()["deleted"] == []
    assert (www / "linux-64/a-1-0.conda").exists()


def test_files_that_are_kept_for_old_locks_stay(groups, push, www, hours_later):
    groups.add("jit-128")
    groups.add("blas-new")
    push()
    groups.remove("--for=jit-128", "--keep-files")
    groups.remove("--for=blas-new")
    assert push()["deleted"] == ["locks/blas-new-linux-64.lock"]
    hours_later(25)
    push()
    assert assert_channel_agrees(www, ["jit-128-linux-64.lock"]) == set()
    assert packages_in(www) == packages_in(groups.channel) != {}


@pytest.mark.parametrize("content", [b"b", b"longer"])
@pytest.mark.parametrize("is_listed", [True, False])
def test_a_package_is_never_replaced(add, cli, push, www, content, is_listed):
    add("a", "b")
    push()
    cli("remove", "a")
    if not is_listed:
        push()
    add("a", files={"a": content})
    before = snapshot(www)
    said = push(expect=1)
    assert "never replaced" in said and "linux-64/a-1-0.conda" in said
    assert snapshot(www) == before


@pytest.mark.parametrize("through", ["", ":local:"])
def test_a_package_that_was_damaged_there_is_noticed(rclone, add, push, www, through):
    add("a")
    push(to=f"{through}www")
    (file := www / "linux-64/a-1-0.conda").write_bytes(file.read_bytes()[:-1] + b"?")
    assert "They are damaged" in push(to=f"{through}www", expect=1)
    file.unlink()
    assert push(to=f"{through}www")["uploaded"] == ["linux-64/a-1-0.conda"]


def test_an_address_that_has_another_channel_below_it(groups, cli, key, push, www, tmp_path):
    groups.add("jit-128")
    cli("sign", "--key", key.private)
    push("--url", tmp_path)
    assert (
        f"\n{groups.forge.as_uri()}/linux-64/" in (www / "locks/jit-128-linux-64.lock").read_text()
    )
    cli("verify", www, "--signers", key.signers)


def test_a_lock_with_a_name_that_could_not_be_recorded(add, push, www, tmp_path):
    add("a")
    (tmp_path / "channel/locks").mkdir()
    (tmp_path / "channel/locks/a:b.lock").write_text("@EXPLICIT\n./linux-64/a-1-0.conda\n")
    assert "a name that no server takes" in push(expect=1)
    assert served(www) == {}


def test_a_stale_forged_or_dropped_signature_is_refused(add, cli, key, push, www, tmp_path):
    add("a")
    cli("sign", "--key", key.private)
    push()
    before = snapshot(www)
    add("b")
    assert "is stale, so nothing was published" in push(expect=1)
    cli("sign", "--key", key.private)
    with (tmp_path / "channel/signed.json").open("a") as file:
        file.write("\n")
    assert "not the list that was signed" in push(expect=1)
    for path in tmp_path.glob("channel/signed*"):
        path.unlink()
    assert "is signed, and this channel is not" in push(expect=1)
    assert snapshot(www) == before


def test_a_damaged_package_is_not_copied(add, push, www, tmp_path):
    add("a")
    make_package(tmp_path / "channel", "a", {"a": b"b"})
    assert "other bytes than the index lists" in push(expect=1)
    assert served(www) == {}


@pytest.mark.parametrize("damaged", ["linux-64/b-1-0.conda", "linux-64/repodata.json.zst"])
def test_what_does_not_arrive_whole_is_noticed_and_copied_again(add, push, www, damaged):
    def upload(self, folder, names, replace=True):
        whole(self, folder, names, replace)
        if damaged in names:
            (www / damaged).write_bytes((www / damaged).read_bytes()[:-1] + b"?")

    add("a")
    push()
    add("b")
    whole = Folder.upload
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Folder, "upload", upload)
        assert damaged in push(expect=1)
    if damaged.endswith(".conda"):
        assert len(assert_channel_is_complete(www)) == 1
    push()
    assert len(assert_channel_is_complete(www)) == 2


def test_other_tools_files_at_the_destination(add, push, www):
    add("a")
    (www / "linux-64").mkdir(parents=True)
    (www / "index.html").write_text("<h1>The site's own</h1>")
    (stale := www / "linux-64/current_repodata.json").write_text("{}")
    assert "linux-64/current_repodata.json. Delete them there" in push(expect=1)
    stale.unlink()
    push()
    assert (www / "index.html").read_text() == "<h1>The site's own</h1>"
    (www / "index.html").write_text("<address>Updated: 2026 - Files: 1</address>")
    push()
    assert page.is_ours((www / "index.html").read_bytes())


def test_only_what_clients_read_is_copied(add, cli, key, push, www, tmp_path):
    add("a")
    for name in ("id_ed25519", "linux-64/notes.txt", "linux-64/current_repodata.json"):
        (tmp_path / "channel" / name).write_text("{}")
    cli("sign", "--key", key.private)
    push()
    assert not [name for name, data in snapshot(www).items() if data == b"{}"]
    cli("verify", www, "--signers", key.signers)


def test_a_channel_that_others_may_not_read_stays_so(add, push, www, tmp_path):
    add("a")
    (tmp_path / "channel").chmod(0o700)
    push()
    assert stat.S_IMODE(www.stat().st_mode) == 0o700


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["channel/www"], "inside it"),
        (["channel/channel.yaml"], "is a file"),
        (["s3://bucket/gpu"], "REMOTE:PATH"),
        ([""], "REMOTE:PATH"),
        (["store,acl=public-read:bucket"], "others could read the channel"),
        (["www", "--url=conda.example.org/gpu"], "expected an http, https or file URL"),
        (["www", "--channel=pins"], "is not a channel"),
    ],
)
def test_wrong_usage(add, cli, www, words, said):
    add("a")
    assert said in cli("publish", *words, expect=2).err
    assert not www.exists()


def test_no_secret_of_the_url_or_the_remote_is_printed_or_stored(rclone, groups, cli, www):
    groups.add("jit-128")
    url = "https://me:SECRET1@conda.example.org/t/SECRET2-0123456789/gpu?key=SECRET3"
    results = [
        cli("publish", f":local,description='SECRET4:x':{www}", "--url", url),
        cli("publish", ":s3,secret_access_key=SECRET5:bucket", "--url", url, expect=1),
        cli("publish", ":s3,secret_access_key=SECRET6", expect=2),
        cli("publish", www, ':s3,secret_access_key="SECRET7":bucket', expect=2),
        cli("sbom", www),
    ]
    assert "SECRET" not in repr([results, snapshot(www), snapshot(groups.channel)])
    assert json.loads((www / "publication.json").read_text())["url"] == URL


@faults
def test_after_a_fault_at_any_point_clients_are_served_and_the_next_run_finishes(
    groups, cli, key, push, www, how
):
    groups.add("team", "jit-128")
    cli("sign", "--key", key.private)
    push()
    groups.add("team", "blas-new")
    groups.remove("--unused")
    cli("sign", "--key", key.private)
    saved = {folder: shutil.copytree(folder, f"{folder}.saved") for folder in (www, groups.channel)}

    def reset():
        for folder, copy in saved.items():
            shutil.rmtree(folder)
            shutil.copytree(copy, folder)

    for _ in strikes(how, "/www/|publications", ["publish", www], reset):
        assert_no_client_meets_a_missing_file(www)
        assert packages_in(www).items() >= packages_in(www.with_name("www.saved")).items()
        push()
        cli("verify", www, "--signers", key.signers)
