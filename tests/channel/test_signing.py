"""`sign`, and `verify` of a channel, a bundle or a package file against the signed list."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager

import pytest
import zstandard

from gpu_recipes.formats import config_yaml
from gpu_recipes.solve import tools
from support import real
from support.folders import made_up_config, snapshot
from support.packages import install, make_package, paths_json, publish_files
from support.signing import Key, forge


@pytest.fixture
def channel(demo, quick_build, cli, key, tmp_path):
    """Two packages of ours, and one of another tool's."""
    cli(*quick_build)
    publish_files([make_package(tmp_path / "parts", "other")], tmp_path / "channel")
    cli("sign", "--key", key.private)
    return tmp_path / "channel"


@pytest.fixture
def findings(cli, key):
    def run(path, *flags, signers=key.signers):
        flags = [*flags, *(["--signers", signers] if signers else [])]
        report = cli("verify", path, "--json", *flags, expect=1).json
        return {(f["kind"], f["path"]): f["detail"] for f in report["findings"]}

    return run


def demo_in(channel):
    return next(channel.glob("linux-64/demo-1*"))


def test_ssh_keygen_alone_checks_the_list_and_the_list_has_every_served_file(groups, cli, key):
    groups.add("jit-128")
    cli("sign", "--key", key.private)
    words = ["-Y", "verify", "-f", key.signers, "-I", "team@example.org", "-n", "gpu-recipes"]
    text = (groups.channel / "signed.json").read_text()
    real.run("ssh-keygen", *words, "-s", groups.channel / "signed.json.sig", input=text)
    listed = json.loads(text)
    served = {name for name in snapshot(groups.channel) if not name.startswith((".", "signed"))}
    assert {*listed["files"], *listed["packages"]} == served - {"index.html"}
    assert {"channel.yaml", "locks/jit-128-linux-64.lock"} < listed["files"].keys()


def test_a_channel_and_each_of_its_packages_pass(channel, cli, key, tmp_path):
    report = cli("verify", channel, "--signers", key.signers, "--json").json
    assert report["notes"][0].startswith("signed by team@example.org at 20")
    assert report["notes"][-1] == "only their hashes were checked (not ours): other-1-0"
    assert len(report["checked"]) == 2
    cli("verify", demo_in(channel), "--signers", key.signers)
    moved = shutil.copy(demo_in(channel), tmp_path / "download.conda")
    cli("verify", moved, "--signers", key.signers)
    assert "only --signers tells" in cli("verify", channel).out


def test_the_list_is_read_from_a_url(channel, cli, key, site, findings):
    flags = ["--channel", f"{site.url}/c/index.html"]
    assert "has no such file" in findings(demo_in(channel), *flags)["signature", "signed.json"]
    site.files |= {f"/c/{path.name}": path.read_bytes() for path in channel.glob("signed*")}
    cli("verify", demo_in(channel), "--signers", key.signers, *flags)


def test_another_key(channel, cli, findings, tmp_path):
    cli("sign", "--key", Key(tmp_path, "intruder").private)
    for path in (channel, demo_in(channel)):
        assert "does not allow" in findings(path)["signature", "signed.json"]


@pytest.mark.parametrize(
    ("options", "why"), [('namespaces="git"', "namespace"), ('valid-before="20200101"', "expired")]
)
def test_a_key_that_is_allowed_for_something_else(channel, key, findings, tmp_path, options, why):
    (tmp_path / "signers").write_text(f"team {options} {key.public.read_text()}")
    assert why in findings(channel, signers="signers")["signature", "signed.json"]


def test_a_list_that_is_cut_or_has_lost_its_signature(channel, findings):
    whole = (path := channel / "signed.json").read_text()
    shorter = json.loads(whole)
    shorter["packages"].popitem()
    for text in (whole[:-1], whole[: len(whole) // 2], "", json.dumps(shorter)):
        path.write_text(text)
        for checked in (channel, demo_in(channel)):
            assert "not the list that was signed" in findings(checked)["signature", "signed.json"]
    path.write_text(whole)
    (channel / "signed.json.sig").unlink()
    assert ("signature", "signed.json.sig") in findings(channel, signers=None)
    path.unlink()
    assert ("signature", "signed.json") in findings(channel)


def test_a_swapped_package_even_with_a_new_index(channel, cli, findings):
    swapped = make_package(channel, "other", {"a": b"forged"})
    assert ("changed", "linux-64/other-1-0.conda") in findings(channel, signers=None)
    cli("index")
    assert {("stale", f"linux-64/{name}") for name in (swapped.name, "repodata.json")} < {
        *findings(channel)
    }
    assert "the signed sha256 is" in findings(swapped)["unsigned", swapped.name]
    dev = shutil.copy(demo_in(channel), next(channel.glob("linux-64/demo-dev-*")))
    assert ("unsigned", dev.name) in findings(dev)


@pytest.mark.parametrize(
    "name",
    [
        "linux-64/current_repodata.json",
        "linux-64/repodata_shards.msgpack.zst",
        "osx-arm64/repodata.json",
        "locks/new-linux-64.lock",
        "notices.json",
        "bundle.yaml",
    ],
)
def test_a_file_that_a_client_would_read_is_added(channel, findings, name):
    (channel / name).parent.mkdir(exist_ok=True)
    (channel / name).write_text("{}")
    assert findings(channel)["stale", name] == "the signed list does not have it"


def test_a_lock_may_change_its_address_and_nothing_else(groups, cli, key, findings):
    groups.add("jit-128")
    cli("sign", "--key", key.private)
    text, own = (lock := groups.lock("jit-128")).read_text(), groups.channel.as_uri()
    lock.write_text(text.replace(own, "https://example.org/gpu"))
    said = cli("verify", "channel", "--signers", key.signers).out
    assert "by their hashes, from: https://example.org/gpu" in said
    for forged in (
        text.replace(own, "https://example.org/other.conda?"),
        text.replace(groups.forge.as_uri(), "https://example.org/other"),
        text[:-2] + "\n",
        text.rpartition("#")[0] + "\n",
    ):
        lock.write_text(forged)
        assert ("stale", "locks/jit-128-linux-64.lock") in findings("channel")


def test_a_change_makes_the_signature_stale_until_it_is_signed_again(channel, cli, key, findings):
    assert "stale" not in cli("index").err + cli("build", "demo", "--no-test").err
    cli("verify", channel)
    assert "signature is now stale" in cli("remove", "other").err
    assert "no longer in" in findings(channel, signers=None)["stale", "linux-64/other-1-0.conda"]
    assert "gone linux-64/other-1-0.conda" in cli("sign", "--key", key.private).out
    cli("verify", channel, "--signers", key.signers)


def test_a_file_that_is_kept_for_old_locks_stays_signed(channel, cli, key):
    cli("remove", "demo", "--keep-files")
    cli("sign", "--key", key.private)
    cli("verify", demo_in(channel), "--signers", key.signers)
    cli("verify", channel, "--signers", key.signers)


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        ("unlisted", lambda channel: make_package(channel, "planted")),
        ("changed", lambda channel: make_package(channel, "other", {"a": b"b"})),
        ("missing", lambda channel: (channel / "linux-64/other-1-0.conda").unlink()),
        (
            "record",
            lambda c: (c / "linux-64/repodata.json.zst").write_bytes(
                zstandard.compress(b"[" * 9999)
            ),
        ),
    ],
)
def test_a_channel_that_disagrees_with_itself_is_not_signed(
    channel, cli, key, findings, kind, damage
):
    for path in channel.glob("signed*"):
        path.unlink()
    assert "the channel is not signed" in cli("verify", channel).out
    damage(channel)
    assert [found for found, _ in findings(channel, signers=None)] == [kind]
    before = snapshot(channel)
    assert "nothing was signed" in cli("sign", "--key", key.private, expect=1).err
    assert snapshot(channel) == before


def test_a_lock_that_names_what_the_channel_lacks(groups, findings):
    groups.add("jit-128")
    lock = groups.lock("jit-128")
    lock.write_text(lock.read_text() + f"{groups.channel.as_uri()}/linux-64/gone-1-0.conda\n")
    assert [*findings("channel", signers=None)] == [("missing", "locks/jit-128-linux-64.lock")]


def test_a_bundle_by_its_own_list_and_by_its_channels(channel, cli, key, findings, tmp_path):
    publish_files([make_package(tmp_path / "parts", "zlib")], tmp_path / "forge")
    said = cli("bundle", "demo", "zlib", "--channel", channel, "--to", "bundle").err
    assert "a signature of its own" in said
    assert ("signature", "signed.json") in findings("bundle")
    said = cli("verify", "bundle", "--signers", key.signers, "--channel", channel).out
    assert "index and locks, and 1 of its 2 packages" in said
    cli("sign", "--key", key.private, "--channel", "bundle")
    real.run("sha256sum", "-c", "SHA256SUMS", cwd=tmp_path / "bundle")
    cli("verify", "bundle", "--signers", key.signers)
    with (tmp_path / "bundle/explicit.lock").open("a") as lock:
        lock.write("# more\n")
    assert {*findings("bundle")} == {("changed", "explicit.lock"), ("stale", "explicit.lock")}
    cli("remove", "demo")
    cli("sign", "--key", key.private)
    name = f"linux-64/{demo_in(tmp_path / 'bundle').name}"
    assert ("unsigned", name) in findings("bundle", "--channel", channel)


@contextmanager
def agent(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        monkeypatch.setenv("SSH_AUTH_SOCK", socket := f"{folder}/agent")
        command = [real.tool("ssh-agent", "openssh"), "-D", "-a", socket]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                while not os.path.exists(socket) and process.poll() is None:
                    time.sleep(0.01)
                yield
            finally:
                process.terminate()


@pytest.mark.parametrize("kind", ["ed25519", "ecdsa"])
def test_a_key_that_only_the_agent_has(channel, cli, tmp_path, monkeypatch, kind):
    held, before = Key(tmp_path, "held", kind), snapshot(channel)
    with agent(monkeypatch):
        private = held.private.rename(tmp_path / "elsewhere")
        assert "ssh-add -l" in cli("sign", "--key", held.public, expect=1).err
        assert snapshot(channel) == before
        real.run(real.tool("ssh-add", "openssh"), private)
        cli("sign", "--key", held.public)
    assert "signed by held@example.org" in cli("verify", channel, "--signers", held.signers).out


def test_an_ssh_keygen_that_cannot_sign_is_passed_over(channel, cli, key, tmp_path, monkeypatch):
    recent = real.tool("ssh-keygen", "openssh")
    (old := tmp_path / "old/ssh-keygen").parent.mkdir()
    old.write_text("#!/bin/sh\necho 'unknown option -- Y' >&2; exit 1\n")
    old.chmod(0o755)
    monkeypatch.setenv("PATH", str(old.parent), prepend=":")
    monkeypatch.setattr(tools, "install_once", lambda *_: recent.parents[1])
    cli("verify", channel, "--signers", key.signers)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_signers_as_windows_saves_it(channel, cli, key, tmp_path, encoding):
    text = f'a@example.org,b@example.org namespaces="gpu-recipes" {key.public.read_text()}\n# x\n'
    (tmp_path / "signers").write_text(text, encoding, newline="\r\n")
    assert "signed by a@example.org" in cli("verify", channel, "--signers", "signers").out


def test_wrong_files_are_named(channel, cli, key, tmp_path):
    (tmp_path / "empty").write_text("# nobody\n")
    for signers, said in (
        (key.public, "line 1: invalid key; expected a name and then a public key"),
        ("empty", "names no signer"),
        ("absent", "cannot be read"),
    ):
        assert said in cli("verify", channel, "--signers", signers, expect=1).err
    secret = key.private.read_text().splitlines()[2]
    assert secret not in repr(cli("verify", channel, "--signers", key.private, expect=1))
    assert "is not one ssh key" in cli("sign", "--key", "empty", expect=1).err
    assert "is not a channel" in cli("sign", "--key", key.private, "--channel=pins", expect=2).err
    assert "goes with --signers" in cli("verify", "a", "--channel", channel, expect=2).err
    channel.rename("elsewhere")
    assert "--channel" in cli("verify", "pins", "--signers", key.signers, expect=2).err


PLACEHOLDER = "/build/" + "placehold_" * 24


@pytest.fixture
def compiled_package(isolated, cli, key, prefix, tmp_path):
    """Its config yaml lists no file, and an installer writes the prefix into two.

    One has that text already, as #!/usr/bin/env has /env.
    """
    config = made_up_config("own", "1", "upstream")
    files = {
        config.path: config_yaml.render(config).encode(),
        "lib/own.pc": f"prefix={PLACEHOLDER}\nlibdir={PLACEHOLDER}/lib\n# {prefix}\n".encode(),
        "lib/own.bin": f"\0a{PLACEHOLDER}/x:{PLACEHOLDER}/y\0\0\0b\0{PLACEHOLDER}\0c".encode(),
        "lib/plain": b"plain",
        "lib/link": "plain",
    }
    paths = paths_json(files)
    for entry, mode in zip(paths["paths"][1:], ("text", "binary"), strict=False):
        entry |= {"prefix_placeholder": PLACEHOLDER, "file_mode": mode}
    paths["paths"][-1] = paths["paths"][-2] | paths["paths"][-1]  # A link has its target's hash.
    made = make_package(tmp_path / "parts", "own", files, info={"paths": paths})
    publish_files([made], tmp_path / "site")
    cli("sign", "--key", key.private, "--channel", "site")
    return tmp_path / "site"


@pytest.fixture(
    scope="module", params=["micromamba", pytest.param("conda", marks=pytest.mark.slow)]
)
def installer(request):
    return real.tool(request.param)


def test_a_compiled_package_is_checked_through_the_installers_changes(
    installer, compiled_package, cli, key, findings, prefix
):
    variables = {"CONDA_PKGS_DIRS": prefix.with_name("pkgs"), "CONDA_REGISTER_ENVS": "false"}
    words = ["create", "-y", "-p", prefix, "--override-channels", "-c", compiled_package.as_uri()]
    real.run(installer, *words, "own", env=variables)
    assert str(prefix).encode() in (prefix / "lib/own.bin").read_bytes()
    cli("verify", prefix, "--signers", key.signers)
    for name in ("lib/own.pc", "lib/own.bin", "lib/plain"):
        sound = (prefix / name).read_bytes()
        undone = sound.replace(str(prefix).encode(), PLACEHOLDER.encode())
        for data in {sound + b"x", undone} - {sound}:
            forge(prefix, name, data)
            cli("verify", prefix)
            assert [*findings(prefix)] == [("unsigned", name)]
        forge(prefix, name, sound)
    (prefix / "lib/link").unlink()
    (prefix / "lib/link").symlink_to("own.pc")
    assert [*findings(prefix)] == [("unsigned", "lib/link")]


def test_a_compiled_package_that_has_lost_all_its_records(
    compiled_package, demo, cli, key, findings, prefix
):
    cli("build", "demo", "--no-test", "--channel=site")
    cli("sign", "--key", key.private, "--channel=site")
    install(compiled_package.glob("linux-64/*.conda"), prefix)
    for name in ("lib/own_config.yaml", "conda-meta/own.json"):
        (prefix / name).unlink()
    assert ("unlisted", "lib/plain") in findings(prefix, "--channel=site")
