"""A secret in any URL reaches no output, log, package, lock file or SBOM."""

import argparse
import base64
import copy
import itertools
import json
import os
import pickle
import re
import shlex
import shutil
import subprocess
from contextlib import chdir
from pathlib import Path
from urllib.parse import quote

import pytest
from conda_package_streaming.extract import extract as unpack
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from gpu_recipes.cli.parser import make_parser
from gpu_recipes.util import documents
from gpu_recipes.util.urls import Url
from support import pip_site, wheels
from support.demo import demo_recipe, demo_wheel, edit
from support.folders import snapshot
from support.packages import make_package, publish_files
from support.parsers import DEB_NAME
from support.truth import listed_in

MARKS = ("Qx7kLm", "Zw9jRt", "Vb3mYp")
"""A secret is these, with awkward text between them. No one of them may show."""
PLAIN = "-".join(MARKS)
awkward = st.text("/ []@:#?%&=()'\"\\$`;,<>{}|é+*!~", max_size=3)
secrets = st.tuples(awkward, awkward).map(lambda t: f"{MARKS[0]}{t[0]}{MARKS[1]}{t[1]}{MARKS[2]}")
FORMS = {
    # The user is one that a parser which takes it for the host finds on this machine.
    "password": lambda url, secret: url.replace("//", f"//localhost:{secret}@", 1),
    "user": lambda url, secret: url.replace("//", f"//{quote(secret, safe='')}@", 1),
    "token": lambda url, _: re.sub(r"(?<=\d)(?=/|$)", f"/t/{PLAIN}", url, count=1),
    "query": lambda url, secret: f"{url}?name=a(1)&sig={secret}",
    "fragment": lambda url, secret: f"{url}#{secret}",
}
forms = st.sampled_from([*FORMS])


def assert_is_clean(text, where=""):
    assert not [mark for mark in MARKS if mark.lower() in text.lower()], (where, text[-2000:])


@given(secrets, forms, st.sampled_from(["http", "https", "ftp", "s3", "oci+https"]))
def test_a_url_prints_none(secret, form, scheme):
    url = Url(FORMS[form](f"{scheme}://127.0.0.1:8080/a/b.run", secret))
    for each in (url, url / "c", url + ".gz", copy.deepcopy(url)):
        assert_is_clean(f"{each} {each!r} {each.name} {each.problem} {pickle.dumps(each)}")


class Scene:
    """One folder, one loopback server, and URLs of it that hold the secret."""

    def __init__(self, cli, site, patch, hide):
        self.cli, self.site, self.patch, self.hide = cli, site, patch, hide
        self.statuses = []
        patch.setenv("GPU_RECIPES_CACHE", os.path.abspath("cache"))
        patch.setenv("GPU_RECIPES_PATH", os.path.abspath("given"))
        self.recipe = demo_recipe(Path("given/demo"), site)
        ((self.wheel, self.data),) = demo_wheel("demo").items()

    def url(self, path=""):
        return self.hide(self.site.url + path)

    def serve(self, path, data):
        self.site.files |= {path: data, f"/t/{PLAIN}{path}": data}
        return self.url(path)

    def serve_channel(self):
        publish_files([make_package(Path("given"), "base")], Path("given/forge"))
        for name, data in snapshot(Path("given/forge")).items():
            self.serve(f"/forge/{name}", data)
        return self.url("/forge")

    def pin(self, blob=None, **fields):
        """With no `blob`, the wheel has no hash."""
        found = wheels.pin(self.wheel, self.data)
        blob = {"sha256": found.sha256, **blob} if blob else {}
        entry = {"release": "1.2.3", "platform": "linux-64", **fields}
        entry["blobs"] = [{"name": self.wheel, **blob}]
        text = documents.dump({"format": 1, "source": "wheel", "pins": [entry]})
        (self.recipe / "pins/wheel.yaml").write_text(text)

    def checksums(self):
        line = f"{wheels.pin(self.wheel, self.data).sha256}  {self.wheel}\n"
        return self.serve("/sums.txt", line.encode())

    def run(self, *arguments):
        result = self.cli(*arguments, expect=(0, 1, 2))
        assert_is_clean(result.out + result.err, arguments)
        self.statuses.append(result.status)

    def package(self, *flags):
        self.run("fetch", "demo", "--json", "--to", "blobs", *flags)
        self.run("extract", "demo", "--prefix", "prefix", "--json", *flags)
        self.run("build", "demo", "--no-test", "--json", *flags)
        self.run("list", "demo", "--json")
        for path in (*Path().glob("prefix"), *Path().glob("channel/*/demo-1*.conda")):
            self.run("sbom", path)
            self.run("verify", path, "--no-run", "--json")

    def assert_files_are_clean(self):
        shutil.rmtree("given")
        # rattler records a channel's whole address in its own cache, as docs/trust.md says.
        shutil.rmtree("cache/v1/tools", ignore_errors=True)
        for number, package in enumerate([*Path().rglob("*.conda")]):
            unpack(package, f"unpacked-{number}")
        for index in Path().glob("*/*/*.json.zst"):
            assert_is_clean(repr(listed_in(index)), index)
        for name, data in snapshot(Path()).items():
            assert_is_clean(f"{name} {data}", name)


def in_a_pin(scene):
    scene.pin({"url": scene.serve("/blob.whl", scene.data)})
    scene.package()


def in_a_pins_checksum_list(scene):
    scene.pin(checksums=scene.checksums())
    scene.package()


def in_the_checksums_flag(scene):
    (blob := Path("given", scene.wheel)).write_bytes(scene.data)
    scene.package("--blob", blob, "--version", "1.2.3", "--checksums", scene.checksums())


def in_a_manifest(scene):
    entry = {"link": scene.serve(f"/{DEB_NAME}", b"deb"), "sha256": wheels.pin("", b"deb").sha256}
    Path("given/l4t_cuda.yaml").write_text(documents.dump({"cudart": entry}))
    scene.run("fetch", "cudatoolkit", "--core", "--manifest", "given/l4t_cuda.yaml", "--json")


def in_a_redirect(scene):
    target = {"Location": quote(scene.serve("/blob.whl", scene.data), safe=":/?#@[]&=()%")}
    scene.site.faults["/moved"] = [lambda handler: handler.reply(302, headers=target)] * 9
    scene.pin({"url": f"{scene.site.url}/moved"})
    scene.package()


def in_an_index_page(scene):
    link = scene.serve(f"/files/{scene.wheel}", scene.data)
    page = {"files": [{"filename": scene.wheel, "url": link, "hashes": {}}]}
    kind = {"Content-Type": "application/vnd.pypi.simple.v1+json"}
    scene.site.pages["/simple/demo/"] = (json.dumps(page).encode(), kind)
    scene.package()


def in_pips_index(scene):
    scene.patch.setenv("PIP_INDEX_URL", scene.url("/simple"))
    scene.package()


def in_pips_extra_index(scene):
    scene.patch.setenv("PIP_INDEX_URL", f"{scene.site.url}/empty")
    scene.patch.setenv("PIP_EXTRA_INDEX_URL", scene.url("/simple"))
    scene.package()


def in_a_proxy(variable):
    def place(scene):
        scene.patch.setenv(variable, scene.url())
        scene.pin({"url": f"{scene.site.url}/files/{scene.wheel}"})
        scene.package()
        scene.serve_channel()
        scene.patch.setenv("GPU_RECIPES_CONDA_CHANNEL", f"{scene.site.url}/forge")
        scene.run("bundle", "base", "--to", "bundle", "--json")

    place.__name__ = f"in_{variable}"
    return place


def in_debians_mirror(scene):
    scene.serve("/debian/pool/blob.whl", scene.data)
    scene.patch.setenv("GPU_RECIPES_DEBIAN_MIRROR", scene.url("/debian"))
    scene.pin({"url": "debian:pool/blob.whl"})
    scene.package()


def in_the_conda_channel(scene):
    scene.patch.setenv("GPU_RECIPES_CONDA_CHANNEL", scene.serve_channel())
    edit(scene.recipe / "rules.yaml", "kinds: [library]", "kinds: [library], depends: [base]")
    scene.run("build", "demo", "--json")
    scene.run("bundle", "base", "--to", "bundle", "--json")


def in_a_spec(scene):
    scene.patch.setenv("GPU_RECIPES_CONDA_CHANNEL", url := scene.serve_channel())
    scene.run("bundle", f"{url}::base", "--to", "bundle", "--json")


def in_an_environment_file(scene):
    python = make_package(Path("given"), "python", version="3.12.1")
    publish_files([python, make_package(Path("given"), "pip")], Path("given/forge"))
    ((name, data),) = pip_site.wheel("a", "1").items()
    wheel = scene.serve(f"/files/{name}", data)
    scene.site.publish(pip_site.wheel("b", "1"))
    index = shlex.quote(scene.url("/simple"))
    pip = [f"--extra-index-url {index}", f"a @ {wheel}", "b"]
    url = scene.serve_channel()
    scene.patch.setenv("GPU_RECIPES_CONDA_CHANNEL", f"{scene.site.url}/forge")
    wanted = {"channels": [url], "dependencies": [f"{url}::base", "python", {"pip": pip}]}
    Path("given/e.yml").write_text(documents.dump(wanted))
    scene.run("bundle", "--for", "given/e.yml", "--to", "bundle", "--json")
    scene.run("doctor", "channel", "--for", "given/e.yml", "--channel", url, "--json")


def in_condarc(scene):
    scene.serve_channel()
    settings = {"channel_alias": scene.url(), "ssl_verify": "false"}
    Path("given/condarc").write_text(documents.dump(settings))
    scene.patch.setenv("CONDARC", "given/condarc")
    scene.patch.setenv("GPU_RECIPES_CONDA_CHANNEL", "forge")
    scene.run("bundle", "base", "--to", "bundle", "--json")


def in_pips_find_links(scene):
    page = f'<a href="{scene.site.url}/files/{scene.wheel}">x</a>'
    scene.patch.setenv("PIP_FIND_LINKS", scene.serve("/links", page.encode()))
    scene.run("fetch", "demo", "--json")


def in_the_matrixs_channel(scene):
    entry = "{recipe: demo, platforms: linux-64}"
    Path("given/matrix.yaml").write_text(f"format: 1\nrunner: r\nbuilds: [{entry}]")
    flags = ["--matrix-file", "given/matrix.yaml", "--channel", scene.serve_channel()]
    scene.run("list", "--matrix", *flags)


def in_the_settings(scene):
    scene.serve("/redist/", b"<a href='redistrib_2.0.0.json'>redistrib_2.0.0.json</a>")
    file = {"relative_path": "demo-linux-x86_64-2.0.0-archive.tar.xz", "sha256": "a" * 64}
    manifest = {"release_label": "2.0.0", "demo": {"linux-x86_64": file}}
    scene.serve("/redist/redistrib_2.0.0.json", json.dumps(manifest).encode())
    # A home page may name one of its sections.
    home = scene.site.url if "#" in scene.url() else scene.url("/home")
    more = {"home": home, "indexes": {"redist": {"url": scene.url("/redist/")}}}
    with (scene.recipe / "settings.yaml").open("a") as settings_file:
        settings_file.write(documents.dump(more))
    scene.package()
    scene.run("update", "demo", "--json")
    for name in ("meta.yaml", "resolved/linux-64.json"):
        assert_is_clean(repr(snapshot(scene.recipe).get(name)), name)


PLACES = [
    in_a_pin,
    in_a_pins_checksum_list,
    in_the_checksums_flag,
    in_a_manifest,
    in_a_redirect,
    in_an_index_page,
    in_pips_index,
    in_pips_extra_index,
    in_a_proxy("PIP_PROXY"),
    in_a_proxy("HTTP_PROXY"),
    in_debians_mirror,
    in_the_conda_channel,
    in_a_spec,
    in_an_environment_file,
    in_condarc,
    in_pips_find_links,
    in_the_matrixs_channel,
    in_the_settings,
]


@pytest.fixture
def play(cli, site, tmp_path):
    numbers = itertools.count()

    def run(place, secret, form, is_refused=False):
        site.login = "nobody" if is_refused else None
        site.requests.clear()
        (folder := tmp_path / str(next(numbers))).mkdir()
        with chdir(folder), pytest.MonkeyPatch.context() as patch:
            scene = Scene(cli, site, patch, lambda url: FORMS[form](url, secret))
            place(scene)
            scene.assert_files_are_clean()
        return scene.statuses

    return run


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES, ids=lambda place: place.__name__)
def test_each_place_that_takes_a_url(play, site, place):
    # It is really used. requests takes no login from a redirect.
    assert set(play(place, PLAIN, "query" if place is in_a_redirect else "password")) == {0}
    login = base64.b64encode(f"localhost:{PLAIN}".encode()).decode()
    assert (PLAIN if place is in_a_redirect else login) in repr(site.requests)

    @settings(max_examples=int(os.environ.get("SECRETS", 5)), suppress_health_check=[*HealthCheck])
    # By every standard, what lies between an @ and a / is a host, and would be looked up.
    @given(secrets.filter(lambda text: not re.search(r"@.*[/?#\\]", text)), forms, st.booleans())
    @example(f"{MARKS[0]}/{MARKS[1]} {MARKS[2]}", "password", False)
    @example(f"{MARKS[0]}[{MARKS[1]}@{MARKS[2]}", "password", True)
    @example(f"{MARKS[0]}){MARKS[1]} {MARKS[2]}", "query", False)
    @example(PLAIN, "token", False)
    def check(secret, form, is_refused):
        play(place, secret, form, is_refused)

    check()


def test_a_signed_url_in_a_pin(publish, site, extract, prefix, tmp_path):
    signed = "?name=a(1)&sig=" + PLAIN
    blobs = [wheels.pin(n, data, f"{site.url}/files/{n}{signed}") for n, data in publish().items()]
    wheels.write_pins(tmp_path / "pins", blobs)
    assert_is_clean(repr(extract("--core")) + repr(snapshot(prefix)))
    assert site.paths()[-1].endswith(signed)


def words_with(url):
    """A command line for each argument that takes a value, with the URL as that value."""
    needed = {"extract": ["--prefix=p"], "bundle": ["--to=t"]}
    needed |= {"verify": ["--signers=s", "--vendor"], "sign": ["--key=k"]}
    for command, parser in make_parser()._subparsers._group_actions[0].choices.items():
        positional = [a for a in parser._actions if not a.option_strings]
        words = [(a.choices or ["demo"])[0] for a in positional]
        rest = [*needed.get(command, ()), *["--matrix"] * (command == "list")]
        yield [command, url, *rest]
        for action in parser._actions:
            if isinstance(action, argparse._StoreAction | argparse._AppendAction):
                yield from (
                    [command, *words, *rest, f"{flag}={url}"] for flag in action.option_strings
                )


@pytest.mark.parametrize("scheme", ["http", "ftp", "s3"])
def test_a_url_as_any_argument(demo, cli, site, tmp_path, scheme):
    secret = f"{MARKS[0]}/{MARKS[1]} {MARKS[2]}"
    url = FORMS["password"](site.url.replace("http", scheme), secret) + "/m.json"
    lines = [*words_with(url)]
    assert len(lines) > 60
    # `doctor verbs` looks at this machine first, which takes a second.
    for words in (line for line in lines if scheme == "http" or line[0] != "doctor"):
        result = cli(*words, expect=(0, 1, 2))
        assert_is_clean(result.out + result.err, words)
    assert_is_clean(repr(snapshot(tmp_path)))


@pytest.mark.parametrize(
    "variable",
    [
        "GPU_RECIPES_CACHE",
        "GPU_RECIPES_PATH",
        "GPU_RECIPES_PINS",
        "DEBUG_INSTALLER_PATH",
        "SOURCE_DATE_EPOCH",
        "PIP_CERT",
        "PIP_TIMEOUT",
    ],
)
def test_a_url_in_a_setting_that_takes_none(quick_build, cli, site, monkeypatch, variable):
    monkeypatch.setenv(variable, FORMS["password"](site.url, PLAIN))
    assert_is_clean(cli(*quick_build, expect=(1, 2)).err)


@pytest.mark.slow
@pytest.mark.parametrize("fails", [False, True], ids=["built", "failed"])
def test_what_conda_build_copies_and_logs(conda_build, play, fails):
    """Its test fails, since the channel has no Python."""

    def place(scene):
        scene.patch.setenv("GPU_RECIPES_CONDA_CHANNEL", scene.serve_channel())
        scene.patch.setenv("CONDA_PKGS_DIRS", os.path.abspath("given/pkgs"))
        scene.patch.setenv("PIP_INDEX_URL", scene.url("/simple"))
        scene.pin({"url": scene.serve("/blob.whl", scene.data) + f"?sig={PLAIN}"})
        commands, start = [], subprocess.Popen
        scene.patch.setattr(
            subprocess,
            "Popen",
            lambda words, **rest: commands.append(words) or start(words, **rest),
        )
        scene.run(
            "build", "demo", "--packer=conda-build", "--verbose", *["--no-test"] * (not fails)
        )
        assert "--croot" in repr(commands)
        assert_is_clean(repr(commands), "a command line")
        assert not fails or "/noarch/repodata.json" in " ".join(scene.site.paths())
        assert any(Path().glob("cache/v1/logs/*" if fails else "channel/*/*.conda"))

    play(place, f"{MARKS[0]}[{MARKS[1]} {MARKS[2]}", "password")


def test_a_url_that_has_lost_a_slash(cli):
    assert_is_clean(cli("index", "--channel", f"https:/ann:{PLAIN}@127.0.0.1/c", expect=2).err)
