"""Downloads against servers that misbehave."""

import base64
import gzip
import hashlib
import random
import ssl
import time
from dataclasses import replace

import pytest
import trustme

from gpu_recipes.net.cache import Cache
from gpu_recipes.net.client import Client
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.pip_settings import NetworkSettings
from gpu_recipes.util.errors import ChecksumError, DownloadError, Error
from gpu_recipes.util.urls import Url
from support.server import Site
from support.wheels import pin

DATA = random.Random(1).randbytes(1 << 20)
OTHER = random.Random(2).randbytes(1 << 20)
HALF = len(DATA) // 2
LOGIN = "Basic " + base64.b64encode(b"ann:s3cr@t").decode()


@pytest.fixture
def cache(tmp_path, isolated):
    return Cache(tmp_path / "cache")


@pytest.fixture
def fetch(site, cache):
    site.files["/blob"] = DATA

    def run(*faults, wanted=None, **settings):
        site.faults["/blob"] += faults
        wanted = wanted or pin("blob", DATA, url=f"{site.url}/blob")
        network = NetworkSettings(**{"retries": 2, "backoff": 0, "timeout": 5, **settings})
        path, digests = Fetcher(cache, network=network).fetch_all([wanted])[wanted]
        assert path.read_bytes() == DATA
        assert digests.md5 == hashlib.md5(DATA).hexdigest()
        return path

    return run


def cut(handler):
    handler.serve(DATA, cut=HALF)


def ranges(site):
    return [headers.get("Range") for _, headers in site.requests]


def test_a_warm_cache_opens_no_connection(fetch, site):
    assert fetch() == fetch()
    assert len(site.requests) == 1


def test_a_cut_connection_resumes_where_it_stopped(fetch, site):
    fetch(cut)
    assert ranges(site) == [None, f"bytes={HALF}-"]


def test_a_cut_reply_with_no_length_resumes_too(fetch, site):
    fetch(lambda handler: handler.reply(200, DATA, {"Content-Length": None}, cut=HALF))
    assert ranges(site) == [None, f"bytes={HALF}-"]


def test_a_later_run_resumes(fetch, site, cache):
    with pytest.raises(DownloadError, match="connection lost"):
        fetch(cut, retries=0)
    assert not list(cache.blobs.glob("*"))
    fetch()
    assert ranges(site)[-1] == f"bytes={HALF}-"


def test_tries_that_make_headway_are_not_counted(fetch, site):
    fetch(*[lambda handler: handler.serve(DATA, cut=1 << 18)] * 3, retries=1)
    assert len(site.requests) == 4


def test_a_stall_times_out_and_resumes(fetch, site):
    def stall(handler):
        cut(handler)
        time.sleep(1.5)

    fetch(stall, timeout=0.3)
    assert ranges(site)[-1] == f"bytes={HALF}-"


@pytest.mark.parametrize(
    "answer",
    [
        lambda handler: handler.reply(200, DATA),
        lambda handler: handler.reply(
            206, DATA[9:], {"Content-Range": f"bytes 9-{len(DATA) - 1}/*"}
        ),
        lambda handler: handler.reply(
            206, DATA[:HALF], {"Content-Range": f"bytes {HALF}-{len(DATA) - 1}/*"}
        ),
        lambda handler: handler.reply(416),
    ],
    ids=["ignored", "other range", "other bytes", "refused"],
)
def test_a_range_answered_wrongly_starts_again(fetch, answer):
    assert fetch(cut, answer).exists()


def test_a_file_that_changes_between_tries_is_fetched_whole(fetch, site):
    fetch(lambda handler: handler.serve(OTHER, cut=HALF))
    assert ranges(site) == [None, f"bytes={HALF}-", None]


def test_404_is_not_tried_again(fetch, site):
    with pytest.raises(DownloadError, match="HTTP 404"):
        fetch(lambda handler: handler.reply(404))
    assert len(site.requests) == 1


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_obeyed(fetch, status, monkeypatch):
    waits = []
    monkeypatch.setattr("gpu_recipes.net.client.checkpoint", waits.append)
    fetch(lambda handler: handler.reply(status, headers={"Retry-After": "7"}))
    assert waits == [7]


def test_waits_double_and_tries_end(fetch, monkeypatch):
    waits = []
    monkeypatch.setattr("gpu_recipes.net.client.checkpoint", waits.append)
    with pytest.raises(DownloadError, match=r"HTTP 500.*after 4 tries"):
        fetch(*[lambda handler: handler.reply(500)] * 4, retries=3, backoff=1)
    assert waits == [1, 2, 4]


def test_a_redirect_loop_is_named(fetch):
    with pytest.raises(DownloadError, match="redirects in a loop"):
        fetch(*[lambda handler: handler.reply(302, headers={"Location": "/blob"})] * 20)


def test_a_login_page_is_named_and_not_cached(fetch, cache):
    with pytest.raises(ChecksumError, match="HTML page"):
        fetch(lambda handler: handler.reply(200, b"<!DOCTYPE html><p>Sign in"))
    assert not [*cache.blobs.glob("*"), *cache.partials.glob("*")]


def test_a_gzip_content_encoding_is_undone(fetch):
    assert fetch(lambda h: h.reply(200, gzip.compress(DATA), {"Content-Encoding": "gzip"})).exists()


def test_a_tar_gz_called_gzip_encoded_is_kept_as_it_is(fetch, site):
    wanted = pin("source.tar.gz", DATA, url=f"{site.url}/blob")
    assert fetch(lambda h: h.reply(200, DATA, {"Content-Encoding": "gzip"}), wanted=wanted).exists()


def test_a_body_longer_than_the_pin_is_refused(fetch, cache):
    with pytest.raises(ChecksumError, match="a longer file"):
        fetch(lambda handler: handler.reply(200, DATA * 3))
    assert not list(cache.partials.glob("*"))


@pytest.mark.parametrize("algorithm", ["md5", "sha256"])
def test_a_hash_that_differs_in_its_last_digit_names_both_and_the_origin(
    fetch, site, cache, algorithm
):
    actual = hashlib.new(algorithm, DATA).hexdigest()
    expected = actual[:-1] + ("0" if actual[-1] != "0" else "1")
    wanted = replace(pin("cuda.run", DATA, url=f"{site.url}/blob"), **{algorithm: expected})
    with pytest.raises(ChecksumError) as raised:
        fetch(wanted=wanted)
    assert all(word in str(raised.value) for word in ("cuda.run", expected, actual, site.url))
    assert not list(cache.blobs.glob("*"))


def test_a_damaged_cache_entry_is_replaced(fetch, site):
    fetch().write_bytes(OTHER)
    fetch()
    assert len(site.requests) == 2


def test_a_pin_with_only_an_md5_is_cached_too(fetch, site):
    wanted = replace(
        pin("blob", DATA, url=f"{site.url}/blob"), sha256="", md5=hashlib.md5(DATA).hexdigest()
    )
    assert fetch(wanted=wanted) == fetch(wanted=wanted)
    assert len(site.requests) == 1


@pytest.mark.parametrize("setting", ["pip", "environment"])
def test_a_proxy_is_used(fetch, site, monkeypatch, setting):
    with Site() as proxy:
        proxy.files["/blob"] = DATA
        if setting == "environment":
            monkeypatch.setenv("http_proxy", proxy.url)
        fetch(proxy=Url(proxy.url if setting == "pip" else ""))
    assert (proxy.paths(), site.paths()) == ([f"{site.url}/blob"], [])


def test_a_private_authority_is_trusted_only_when_named(fetch, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with Site(tls) as secure:
        secure.files["/blob"] = DATA
        wanted = pin("blob", DATA, url=f"{secure.url}/blob")
        with pytest.raises(DownloadError, match="certificate is not trusted"):
            fetch(wanted=wanted)
        fetch(wanted=wanted, ca_bundles=(str(tmp_path / "ca.pem"),))


def test_connections_do_not_load_a_certificate_again_into_the_shared_context(tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(bundle := tmp_path / "ca.pem")
    mine = authority.issue_cert("ann.test").private_key_and_cert_chain_pem
    mine.write_to_path(certificate := tmp_path / "me.pem")
    client = Client(NetworkSettings(ca_bundles=(str(bundle),), client_certificate=str(certificate)))
    # Two servers, so that the second request needs a new connection.
    with Site(tls) as first, Site(tls) as second:
        first.files["/a"] = second.files["/a"] = b"a"
        assert client.answers(Url(f"{first.url}/a"))
        certificate.write_text("read already")
        assert client.answers(Url(f"{second.url}/a"))


def test_a_ca_bundle_must_exist_and_is_read_only_for_https(fetch, site, tmp_path):
    bundles = (str(tmp_path / "ca.pem"),)
    with pytest.raises(Error, match=r"the CA bundle \S+/ca.pem does not exist"):
        fetch(ca_bundles=bundles)
    (tmp_path / "ca.pem").write_text("no certificate")
    secure = pin("blob", DATA, url=f"{site.url.replace('http', 'https')}/blob")
    with pytest.raises(Error, match=r"the CA bundle \S+/ca.pem cannot be used"):
        fetch(wanted=secure, ca_bundles=bundles)
    fetch(ca_bundles=bundles)


@pytest.mark.parametrize("html", [False, True])
def test_an_index_login_reaches_its_files_but_no_other_host(fetch, site, html):
    name = "a_b-1-py3-none-any.whl"
    site.publish({name: DATA}, html=html)
    site.login = LOGIN
    with Site() as other:
        other.files["/moved"] = DATA
        moved = {"Location": f"{other.url}/moved"}
        site.faults[f"/files/{name}"].append(lambda handler: handler.reply(302, headers=moved))
        index = site.url.replace("//", "//ann:s3cr%40t@") + "/simple"
        fetch(wanted=pin(name, DATA), indexes=(Url(index),))
    assert [headers.get("Authorization") for _, headers in other.requests] == [None]


def test_an_extra_index_is_asked_after_the_first(fetch, site):
    name = "a_b-1-py3-none-any.whl"
    site.publish({name: DATA})
    fetch(wanted=pin(name, DATA), indexes=(Url(f"{site.url}/empty"), Url(f"{site.url}/simple")))
    assert site.paths()[:2] == ["/empty/a-b/", "/simple/a-b/"]
