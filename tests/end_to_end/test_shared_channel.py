"""Installers on a channel that conda-index made and we then added to, served over HTTP."""

import bz2
import json
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gpu_recipes.channel import page
from support import real
from support.clients import Conda, Pixi, versions
from support.packages import make_package, older_format, tarred
from support.truth import assert_channel_is_complete, assert_channel_is_true

pytestmark = pytest.mark.slow

PATCH = {
    "patch_instructions_version": 1,
    "packages.conda": {"app-1-0.conda": {"depends": ["base"]}},
    "remove": ["app-2-0.conda"],
}
FIRST = {"app": "1", "base": "1"}


@pytest.fixture
def served(tmp_path):
    """The channel's URL, and what was answered with 200."""
    answered = []

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            # pixi fails on a 304 that repeats no header, which is what this server would send.
            del self.headers["If-Modified-Since"]
            return super().send_head()

        def log_request(self, code, size=None):
            answered.extend([self.path] * (code == 200))

        def log_message(self, *_):
            pass

    handler = partial(Handler, directory=tmp_path / "channel")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", answered
        server.shutdown()


def test_every_installer_before_and_after(programs, served, quick_build, cli, tmp_path):
    (url, answered), channel = served, tmp_path / "channel"
    for version in ("1", "2"):
        make_package(channel, "app", {"app": version.encode()}, version=version)
    older_format(make_package(channel, "base", {"base": b"1"}))
    patches = {"linux-64/patch_instructions.json": json.dumps(PATCH).encode()}
    (tmp_path / "patches.tar.bz2").write_bytes(bz2.compress(tarred(patches)))
    options = "--channeldata --rss --bz2 --zst --run-exports --current-repodata --write-shards"
    indexer = [programs["conda"].with_name("python"), "-m", "conda_index", *options.split()]
    indexer += ["--patch-generator", tmp_path / "patches.tar.bz2"]
    real.run(*indexer, channel)
    derived = ["channeldata.json", "rss.xml", "index.html", "linux-64/index.html"]
    derived += ["linux-64/current_repodata.json", "linux-64/repodata_shards.msgpack.zst"]
    assert all((channel / name).exists() for name in derived)
    installers = [
        (Pixi if name == "pixi" else Conda)(program, url, tmp_path / name)
        for name, program in programs.items()
    ]
    for each in installers:
        prefix = each.solve("before", "app")
        assert versions(prefix) == FIRST
        each.lock(prefix)

    cli(*quick_build)
    make_package(tmp_path / "parts", "base", {"base": b"2"}, version="2")
    make_package(tmp_path / "parts", "app", {"app": b"again"}, version="2")
    cli("merge", "parts")
    assert len(assert_channel_is_complete(channel)) == 5
    assert [name for name in derived if (channel / name).exists()] == ["index.html"]
    assert page.is_ours((channel / "index.html").read_bytes())

    # micromamba asks for a sharded index only once a day.
    for path in tmp_path.glob("micromamba/cache/pkgs/cache/*.msgpack.zst"):
        os.utime(path, (0, 0))
    for each in installers:
        assert versions(each.from_lock("locked")) == FIRST
        answered.clear()
        after = each.solve("after", "app", "demo-dev")
        assert versions(after) == {"app": "1", "base": "2", "demo": "1.2.3", "demo-dev": "1.2.3"}
        assert "/linux-64/repodata.json.zst" in answered
        assert (after / "app").read_bytes() == b"1"
        cli("verify", after)

    # conda-index can take the channel back.
    real.run(*indexer, channel)
    assert len(assert_channel_is_true(channel)) == 4
