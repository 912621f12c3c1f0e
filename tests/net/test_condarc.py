"""conda's own settings hold for all that is taken from a conda channel."""

import json
import ssl
from pathlib import Path

import pytest
import trustme

from gpu_recipes.net import condarc
from gpu_recipes.util.errors import DataError
from support import real
from support.demo import edit
from support.folders import snapshot
from support.packages import make_package, publish_files
from support.server import Site

LOGIN = "Basic YW5uOnMzY3JldA=="
LAYERS = {
    ".config/conda/condarc.d/site.yml": """
channel_alias: http://127.0.0.1:1/locked  #!final
channels: [site]
custom_channels: {lab: 'http://127.0.0.1:2', lab/label/dev: 'http://127.0.0.1:3/x'}
proxy_servers: {http: 'http://127.0.0.1:4', https: 'http://127.0.0.1:4'}
""",
    ".condarc": """
channel_alias: http://127.0.0.1:1/mine
channels: [mine, defaults]
default_channels: ['http://127.0.0.1:5/$SHELF']
custom_multichannels: {both: [lab, 'http://127.0.0.1:6/b']}
proxy_servers: {https: 'http://127.0.0.1:7'}
verify_ssl: false
auto_activate: false
""",
}
PLACES = {
    "conda-forge": ["1/locked/conda-forge"],
    "lab": ["2/lab"],
    "lab/label/dev": ["3/x/lab/label/dev"],
    "defaults": ["5/main"],
    "both": ["1/locked/lab", "6/b"],
}


@pytest.fixture
def layered(isolated, home, monkeypatch):
    for name, text in LAYERS.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    monkeypatch.setenv("SHELF", "main")
    monkeypatch.setenv("CONDA_CHANNELS", "first,mine")
    return condarc.load()


def test_files_and_variables_are_merged(layered):
    assert layered.channels == ("first", "mine", "defaults", "site")
    assert layered.proxy_servers == {"http": "http://127.0.0.1:4", "https": "http://127.0.0.1:7"}
    assert not layered.verifies
    for name, places in PLACES.items():
        assert [*map(str, layered.urls_of(name))] == [
            f"http://127.0.0.1:{place}" for place in places
        ]


@pytest.mark.slow
def test_conda_reads_them_alike(conda, layered):
    script = (
        "import json, sys; from conda.base.context import context; context.__init__();"
        "from conda.models.channel import Channel;"
        "places = {n: Channel(n).base_urls for n in sys.argv[1:]};"
        "print(json.dumps([context.channels, context.proxy_servers, context.ssl_verify, places]))"
    )
    said = json.loads(real.run(conda.with_name("python"), "-c", script, *PLACES).stdout)
    places = {name: [*map(str, layered.urls_of(name))] for name in PLACES}
    assert said == [[*layered.channels], layered.proxy_servers, layered.verifies, places]


@pytest.mark.parametrize(
    ("text", "place", "word"),
    [
        ("", "conda-forge", "conda-forge"),
        ("# nothing yet\n", "conda-forge", "conda-forge"),
        ("changeps1: true\nchangeps1: false", "conda-forge", "conda-forge"),
        ("channels:\nchannel_alias: null", "conda-forge", "conda-forge"),
        ("custom_channels: {conda-forge: 'http://m/c/'}", "http://m/c/conda-forge", "conda-forge"),
        ("mirrored_channels: {conda-forge: ['http://m/f']}", "http://m/f", "conda-forge"),
        ("channels: ['http://m/conda-forge/']", "http://m/conda-forge", "http://m/conda-forge"),
    ],
)
def test_where_conda_forge_is(isolated, home, text, place, word):
    (home / ".condarc").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert (str(condarc.load().forge()), condarc.load().forge_for_conda()) == (place, word)


def test_a_file_that_conda_would_refuse(isolated, home):
    (home / ".condarc").write_text("channels: {a: b}")
    with pytest.raises(DataError, match=r"\.condarc, channels"):
        condarc.load()
    (home / ".condarc").write_text("a: b\nchannel_alias: http://ann:s3cret@m: [")
    with pytest.raises(DataError, match=r"\.condarc, line 2: cannot be parsed") as raised:
        condarc.load()
    assert "s3cret" not in str(raised.value)
    (home / ".condarc").write_text("ssl_verify: true\nverify_ssl: false")
    with pytest.raises(DataError, match=r"\.condarc, line 2: ssl_verify is set twice"):
        condarc.load()


def test_mambas_files_count_only_where_there_is_no_conda(home, monkeypatch):
    (home / ".mambarc").write_text("channels: [lab]")
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("CONDA_EXE")
    assert condarc.load().channels == ("lab",)
    monkeypatch.setenv("CONDA_EXE", str(home / "miniforge/bin/conda"))
    (home / "miniforge").mkdir()
    (home / "miniforge/.condarc").write_text("channels: [base]")
    assert condarc.load().channels == ("base",)


def serve_forge(site, folder):
    if not (folder / "forge").exists():
        publish_files([make_package(folder, "base")], folder / "forge")
    site.files |= {f"/conda-forge/{n}": data for n, data in snapshot(folder / "forge").items()}


@pytest.fixture
def bundle(cli, home, tmp_path):
    def run(settings, expect=0):
        (home / ".condarc").write_text(settings)
        result = cli("bundle", "conda-forge::base", "--platform=linux-64", "--to=b", expect=expect)
        assert (tmp_path / "b/linux-64/base-1-0.conda").exists() == (expect == 0)
        assert "s3cret" not in result.err + result.out + repr(snapshot(tmp_path / "b"))
        return result.err

    return run


@pytest.mark.parametrize("key", ["http", "http://127.0.0.1"])
def test_its_proxy_wins_over_the_variables(bundle, site, tmp_path, monkeypatch, key):
    serve_forge(site, tmp_path)
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    proxy = site.url.replace("//", "//ann:s3cret@")
    bundle(f"channel_alias: http://127.0.0.1:9\nproxy_servers: {{'{key}': '{proxy}'}}")
    assert "http://127.0.0.1:9/conda-forge/linux-64/base-1-0.conda" in site.paths()
    assert {
        headers.lower().count("proxy-authorization") for headers in map(repr, site.requests)
    } == {1}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asks_for_one", "settings", "said"),
    [
        (False, "", "cannot get"),
        (False, "ssl_verify: ca.pem", None),
        (False, "ssl_verify: false", None),
        (False, "ssl_verify: gone.pem", "gone.pem, which does not exist"),
        (False, "ssl_verify: me.key", "me.key cannot be used"),
        (True, "ssl_verify: me.key\nclient_ssl_cert: me.pem", "me.key cannot be used"),
        (False, "client_ssl_cert: gone.pem", "gone.pem, which does not exist"),
        (True, "ssl_verify: ca.pem", "cannot get"),
        (True, "ssl_verify: ca.pem\nclient_ssl_cert: me.pem\nclient_ssl_cert_key: me.key", None),
        (True, "client_ssl_cert: me.pem\nclient_ssl_cert_key: me.key", "is not trusted"),
    ],
)
@pytest.mark.filterwarnings("ignore:Unverified HTTPS")
def test_its_certificates(bundle, tmp_path, asks_for_one, settings, said):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path("ca.pem")
    mine = authority.issue_cert("ann.test")
    mine.cert_chain_pems[0].write_to_path("me.pem")
    mine.private_key_pem.write_to_path("me.key")
    if asks_for_one:
        authority.configure_trust(tls)
        tls.verify_mode = ssl.CERT_REQUIRED
    with Site(tls) as secure:
        serve_forge(secure, tmp_path)
        secure.login = LOGIN
        alias = secure.url.replace("//", "//ann:s3cret@")
        printed = bundle(f"channel_alias: {alias}\n{settings}", 0 if not said else (1, 2))
    assert (said or "") in printed
    assert "Traceback" not in printed


def test_build_for_with_nothing_but_the_sites_three_files(demo, cli, site, home, monkeypatch):
    edit(demo / "rules.yaml", "kinds: [library]", "kinds: [library], depends: [base]")
    theirs = [
        make_package(Path(), "demo", version="1.2.3"),
        make_package(Path(), "app", depends=["demo"]),
        make_package(Path(), "base"),
    ]
    publish_files(theirs, Path("forge"))
    Path("e.yml").write_text("channels: [conda-forge, defaults]\ndependencies: [app]\n")
    with Site() as mirror, Site() as elsewhere:
        serve_forge(mirror, Path())
        site.login = mirror.login = LOGIN
        (home / ".condarc").write_text(f"channel_alias: {mirror.url}\n")
        (home / ".netrc").write_text("machine 127.0.0.1 login ann password s3cret\n")
        (home / ".config/pip").mkdir(parents=True)
        (home / ".config/pip/pip.conf").write_text(
            f"[global]\nindex-url = {site.url}/simple\nextra-index-url =\nfind-links =\n"
        )
        for name in ("PIP_CONFIG_FILE", "PIP_INDEX_URL", "GPU_RECIPES_CONDA_CHANNEL"):
            monkeypatch.delenv(name)
        # A request for any other host would end up here.
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, elsewhere.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        result = cli("build", "--for", "e.yml", "--json")
        bundled = cli("bundle", "--for", "e.yml", "--to", "b", "--json").json["packages"]
    assert result.json["ours"] == ["demo"] and "version gave 1203" in result.err
    assert {record["name"]: record["build"][:5] for record in bundled} == {
        "app": "0",
        "base": "0",
        "demo": "wheel",
    }
    assert "/conda-forge/linux-64/base-1-0.conda" in mirror.paths()
    assert elsewhere.requests == []
    assert "s3cret" not in result.out + result.err + repr(snapshot(Path("cache")))
