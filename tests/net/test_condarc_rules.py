"""conda's rules for merging its settings, with and without a conda to ask."""

import json
import os
import sys

import pytest

from gpu_recipes.net import condarc
from support import real

BASE, SITE, USER, ENV = "base/.condarc", ".conda/condarc.d/site.yml", ".condarc", "env/condarc"
HOST = "http://127.0.0.1:1"
# A name in capitals is a variable. The last part is what conda makes of the settings.
CASES = {
    "final": ({SITE: "channels: #!final\n- é\n", USER: "channels: [b]"}, {"channels": ["é"]}),
    "final after the value": (
        {SITE: "'channels': [a,\n  b]  #!final\n", USER: "channels: [c]"},
        {"channels": ["a", "b"]},
    ),
    "final in a string or in prose": (
        {
            SITE: "client_cert: 'a #!final'\nchannels: [a]  # not #!final\n",
            USER: "client_cert: b\nchannels: [b]",
        },
        {"client_ssl_cert": "b", "channels": ["b", "a"]},
    ),
    "final in a map": (
        {
            SITE: "proxy_servers:\n  http: é  #!final\n  https: a\n",
            USER: "proxy_servers: {http: b, https: b}",
        },
        {"proxy_servers": {"http": "é", "https": "b"}},
    ),
    "lists in a map": (
        {
            BASE: "custom_multichannels: {defaults: [a], group: [a]}",
            SITE: "custom_multichannels:\n  defaults:  #!final\n    - b\n",
            USER: "custom_multichannels: {defaults: [c], group: [c]}",
        },
        {"defaults": [f"{HOST}/b"], "group": [f"{HOST}/c", f"{HOST}/a"]},
    ),
    "top and bottom": (
        {
            SITE: "channels:\n- a  #!bottom\n- b\n- c  #!top\n",
            USER: "channels:\n- d  #!bottom\n- a\n- e\n- f  #!top\n",
            "CONDA_CHANNELS": "g, ,c",
        },
        {"channels": [*"cfgebda"]},
    ),
    "merge keys": (
        {
            SITE: "x: &x\n  channels: [a]  #!final\n  client_cert: a\n"
            "y: &y {http: a, https: a}\n<<: *x\n"
            "proxy_servers:\n  <<: [{http: b}, *y]\n  https: c\n",
            USER: "channels: [b]",
        },
        {
            "channels": ["b", "a"],
            "client_ssl_cert": "a",
            "proxy_servers": {"http": "b", "https": "c"},
        },
    ),
    "defaults as a group": (
        {USER: "default_channels: [a]\ncustom_multichannels: {defaults: [b]}"},
        {"defaults": [f"{HOST}/b"]},
    ),
    "other spellings": (
        {"CONDA_VERIFY_SSL": "no", "CONDA_CLIENT_CERT": "a", "CONDA_CLIENT_CERT_KEY": "b"},
        {"ssl_verify": False, "client_ssl_cert": "a", "client_ssl_cert_key": "b"},
    ),
    "null": ({SITE: "client_cert: a", USER: "client_cert: null"}, {"client_ssl_cert": None}),
    "base is active": (
        {BASE: "client_cert: a", USER: "client_cert: b", "CONDA_PREFIX": "{home}/base"},
        {"client_ssl_cert": "b"},
    ),
    "another is active": (
        {ENV: "client_cert: a", USER: "client_cert: b", "CONDA_PREFIX": "{home}/env"},
        {"client_ssl_cert": "a"},
    ),
    **{
        f"CONDARC={named}": (
            {path: "channels: [a]", "CONDARC": f"~/{named}"},
            {"channels": ["a"] if is_read else []},
        )
        for named, path, is_read in [
            ("d/condarc", "d/condarc", True),
            ("d/a.yaml", "d/a.yaml", True),
            ("d/my.condarc", "d/my.condarc", False),
            ("d", "d/a.yml", True),
            ("d/", "d/condarc", False),
        ]
    },
}
ASK_CONDA = """
import json, os, sys
from conda.base.context import context, reset_context
from conda.models.channel import Channel

usual = dict(os.environ)
for variables, keys in json.load(sys.stdin):
    os.environ.clear()
    os.environ.update(usual | variables)
    reset_context()
    groups = {name: Channel(name).base_urls for name in ("defaults", "group")}
    print(json.dumps({k: groups.get(k) or getattr(context, k) for k in keys}, default=dict))
"""


def laid_out(home, given):
    """Write the files, and return the variables."""
    variables = {"HOME": str(home), "CONDA_ROOT": str(home / "base"), "CONDA_CHANNEL_ALIAS": HOST}
    for name, text in given.items():
        if name.isupper():
            variables[name] = text.format(home=home)
        else:
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text, "utf-8")
    return variables


@pytest.fixture
def load(home, monkeypatch):
    monkeypatch.setenv("CONDA_EXE", str(home / "base/bin/conda"))

    def run(given):
        for name, value in laid_out(home, given).items():
            monkeypatch.setenv(name, value)
        return condarc.load()

    return run


@pytest.mark.parametrize("case", CASES)
def test_without_conda(load, case):
    given, expected = CASES[case]
    settings = load(given)
    actual = {
        **vars(settings),
        **{name: [*map(str, settings.urls_of(name))] for name in ("defaults", "group")},
        "channels": [*settings.channels],
        "ssl_verify": settings.verifies,
        "client_ssl_cert": settings.client_ssl_cert or None,
    }
    assert {key: actual[key] for key in expected} == expected


@pytest.mark.slow
def test_conda_has_the_same_rules(conda, home):
    asked = [
        (laid_out(home / str(n), case[0]), [*case[1]]) for n, case in enumerate(CASES.values())
    ]
    said = real.run(conda.with_name("python"), "-c", ASK_CONDA, input=json.dumps(asked)).stdout
    answers = dict(zip(CASES, map(json.loads, said.splitlines()), strict=True))
    assert answers == {case: expected for case, (_, expected) in CASES.items()}


def test_links_are_followed_and_what_is_passed_over_is_named_once(load, home, caplog):
    laid_out(home, {"elsewhere/a.txt": "channels: [a]", "rc.txt": "channels: [b]"})
    (home / "elsewhere/linked.yml").symlink_to("a.txt")
    (home / "elsewhere/gone.yml").symlink_to("nowhere")
    (home / ".conda").mkdir()
    (home / ".conda/condarc.d").symlink_to("../elsewhere")
    assert load({"CONDARC": "~/rc.txt"}).channels == condarc.load().channels == ("a",)
    gone, misnamed = caplog.messages
    assert "gone.yml: it cannot be read" in gone and "rc.txt: it is not named" in misnamed


@pytest.mark.parametrize("closed", [".conda", ".conda/condarc.d", SITE])
def test_what_may_not_be_read_is_named(load, home, closed):
    load({SITE: "channels: [a]"})
    (home / closed).chmod(0)
    # Without its capabilities, root is held to permissions like anyone else.
    flags = ["--bounding-set=-all", "--inh-caps=-all"]
    start = [] if os.geteuid() else [real.system_tool("setpriv"), *flags]
    script = "from gpu_recipes.net import condarc; condarc.load()"
    said = real.run(*start, sys.executable, "-c", script, expect=int(closed == SITE)).stderr
    (home / closed).chmod(0o700)
    assert f"{home / closed}: " in said and "Permission denied" in said


@pytest.fixture
def wrapper(home):
    """Put a script where conda is looked for, and return the file that counts its runs."""

    def make(command):
        (home / "base/bin").mkdir(parents=True)
        (home / "base/bin/conda").write_text(f'#!/bin/sh\necho run >> "$0.runs"\n{command}\n')
        (home / "base/bin/conda").chmod(0o755)
        return home / "base/bin/conda.runs"

    return make


@pytest.mark.slow
def test_an_installed_conda_is_asked_once(conda, load, wrapper, home, caplog):
    login, token = "http://ann:s3%40cret@127.0.0.1:2", "http://127.0.0.1:3/t/t0ken/a"
    given = {
        USER: f"channels: ['{token}', b]\n"
        f"custom_channels: {{lab: '{login}/x', far: '{token}'}}\n"
        f"custom_multichannels: {{group: [a, '{login}/b/c', 'file:///d/e']}}\n"
        f"proxy_servers: {{http: '{login}', https: null}}\n"
        "ssl_verify: false\nchannel_priority: disabled\n"
    }
    alone = load(given)
    # Only conda knows of the variable that its wrapper sets.
    runs = wrapper(f'CONDA_CHANNEL_PRIORITY=strict exec "{conda}" "$@"')
    asked = condarc.load()
    assert asked == condarc.load() and runs.read_text() == "run\n" and not caplog.messages
    assert asked.channel_priority == "strict"
    assert (asked.channels, asked.proxies, asked.verifies) == ((token, "b"), alone.proxies, False)
    for name in ("conda-forge", "defaults", "lab", "far", "group"):
        assert asked.urls_of(name) == alone.urls_of(name)


def test_a_conda_that_fails_gives_nothing_away(load, wrapper, caplog, capfd):
    wrapper('cat "$HOME/.condarc"; cat "$HOME/.condarc" >&2; exit 1')
    given = {USER: "channels: [s3cret]"}
    settings = load(given)
    assert settings.channels == ("s3cret",)
    assert "config --show` fails" in caplog.text
    assert "s3cret" not in caplog.text + "".join(capfd.readouterr())


def test_conda_is_not_started_where_nothing_is_set(load, wrapper, home):
    runs = wrapper("exit 1")
    (home / "base/conda-meta").mkdir()
    assert condarc.load() == condarc.CondaSettings() and not runs.exists()
