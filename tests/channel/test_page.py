"""index.html as a browser with no JavaScript gets it. test_browser.py drives the real one."""

import shlex
from dataclasses import replace

import pytest

from gpu_recipes.channel import descriptions, page, requests
from gpu_recipes.formats import package_metadata
from support import real
from support.packages import make_package, publish_files
from support.page import Page

MARKUP = "</p></li><script>alert(1)</script><img src=//example.org/a> {{ 7 * 7 }} &amp;"


@pytest.fixture
def channel(isolated, tmp_path):
    return tmp_path / "channel"


def test_it_has_each_package_with_its_download_and_follows_each_change(quick_build, cli, channel):
    cli(*quick_build)
    shown = Page.of(channel)
    assert "demo 1.2.3 linux-64" in shown.text
    assert "demo 1.2.3 A demo" in shown.text
    assert "Part of demo 1.2.3, from demo-1.2.3-py3-none-manylinux2014_x86_64.whl" in shown.text
    files = {channel / link for link in shown.links if not link.startswith(("#", "data:"))}
    assert files == {*channel.glob("*/*.conda")}
    cli("remove", "demo")
    assert "with 0 packages" in Page.of(channel).text


def test_an_environments_command_installs_it_and_a_copy_is_marked(micromamba, groups, tmp_path):
    groups.add_on_theirs("jit-127")
    groups.core("12.9")
    shown = Page.of(groups.channel)
    assert "Copied from conda-forge" in shown.text
    (command,) = (text for text in shown.commands if text.startswith("conda create"))
    variables = {"MAMBA_ROOT_PREFIX": tmp_path / "root"}
    real.run(micromamba, *shlex.split(command)[1:], "-y", env=variables)
    assert [*tmp_path.glob("root/envs/jit-127/conda-meta/jit-127-*")]


def test_text_from_packages_and_folders_stays_text(isolated, tmp_path):
    channel, name = tmp_path / "it's <b> $(here)", "<i>\"name'#?"
    made = make_package(tmp_path / "made", name, info={"about": {"summary": MARKUP}})
    publish_files([made], channel)
    shown = Page.of(channel)
    assert MARKUP in shown.text and name in shown.text and channel.name in shown.text
    assert shown.tags.count("script") == 1 and not {"img", "b", "i"} & {*shown.tags}
    assert shown.links[-1] == "./linux-64/%3Ci%3E%22name%27%23%3F-1-0.conda"
    (command,) = (text for text in shown.commands if text.startswith("conda install"))
    assert channel.as_uri() in shlex.split(command)


def test_it_says_who_signed_and_when_that_no_longer_holds(quick_build, cli, channel, key):
    cli(*quick_build)
    assert "This channel is not signed" in Page.of(channel).text
    fingerprint = cli("sign", "--key", key.private, "--json").json["key"]
    text = Page.of(channel).text
    assert "Signed by the team on 20" in text and fingerprint in text and "has changed" not in text
    cli("remove", "demo-dev")
    assert "has changed since it was signed" in Page.of(channel).text


def test_a_page_of_the_users_own_stays(quick_build, cli, channel):
    channel.mkdir()
    (channel / "index.html").write_text("<h1>Ours</h1>")
    cli(*quick_build)
    assert (channel / "index.html").read_text() == "<h1>Ours</h1>"


def test_a_change_opens_only_its_new_packages(cli, channel, tmp_path, monkeypatch):
    publish_files([make_package(tmp_path / "made", "a", info={"about": {"summary": "A"}})], channel)
    opened, read = [], package_metadata.read
    monkeypatch.setattr(package_metadata, "read", lambda p: opened.append(p.name) or read(p))
    publish_files([make_package(tmp_path / "made", "b")], channel)
    assert opened == ["b-1-0.conda"]
    before = (channel / page.FILE).read_bytes()
    (channel / page.FILE).unlink()
    (channel / descriptions.FILE).write_text("damaged")
    cli("index")
    assert (channel / page.FILE).read_bytes() == before


@pytest.mark.parametrize("other", ["b==2", "b==2 --hash=sha256:2"])
def test_pips_part_keeps_its_hashes_only_where_pip_would_take_them(groups, cli, other):
    groups.add("demo")
    recorded = requests.read(groups.channel)
    with_pip = replace(recorded.environments[0], pip=("a==1 --hash=sha256:1", other))
    (groups.channel / requests.FILE).write_text(requests.render(recorded.having(with_pip)))
    cli("index")
    expected = "\n".join(with_pip.pip) if "hash" in other else "a==1\nb==2"
    *_, listed, command = Page.of(groups.channel).commands
    assert listed == expected
    assert command.startswith("conda run -n demo python -m ensurepip && ")
