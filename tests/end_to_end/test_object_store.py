"""`publish` to a real S3 server, and real installers that read it meanwhile."""

import hashlib
import json
import os
import random
import shutil
import signal
import subprocess
import sys

import pytest
import requests
import zstandard

from support import object_store, real
from support.clients import Conda, Pixi, versions
from support.packages import make_package, publish_files
from support.page import Page
from support.strikes import POINTS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(work):
    with object_store.running(work) as store:
        yield store


@pytest.fixture
def store(server, rclone, monkeypatch):
    for name, value in server.variables.items():
        monkeypatch.setenv(name, value)
    server.writes.clear()
    yield server
    server.after_write = lambda: None


def unserved(url):
    """What some form of the index, or a lock, names, and a client would not get."""
    wanted = {}
    for subdir in ("linux-64", "noarch"):
        for suffix, unpack in (("", bytes), (".zst", zstandard.decompress)):
            index = json.loads(
                unpack(requests.get(f"{url}/{subdir}/repodata.json{suffix}").content)
            )
            listed = index["packages.conda"].items()
            wanted |= {f"{url}/{subdir}/{name}": record["md5"] for name, record in listed}
    lines = requests.get(f"{url}/locks/team-linux-64.lock").text.splitlines()
    wanted |= dict(line.split("#") for line in lines if line.startswith(url))
    assert wanted
    return [
        u for u, md5 in wanted.items() if hashlib.md5(requests.get(u).content).hexdigest() != md5
    ]


def test_each_installer_takes_a_signed_channel_from_a_private_bucket(
    programs, store, quick_build, cli, key, tmp_path
):
    cli(*quick_build)
    cli("sign", "--key", key.private)
    url = f"{store.url}/first/gpu"
    results = [cli("publish", "store:first/gpu", "--url", url)]
    assert requests.get(f"{url}/index.html").status_code == 403
    assert {headers["x-amz-acl"] for _, _, headers in store.writes} == {"private"}
    store.let_clients_read("first")
    assert requests.get(f"{url}/index.html").headers["Content-Type"].startswith("text/html")
    for name, program in programs.items():
        client = (Pixi if name == "pixi" else Conda)(program, url, tmp_path / name)
        prefix = client.solve("env", "demo-dev")
        assert versions(prefix).keys() == {"demo", "demo-dev"}
        results.append(cli("verify", prefix, "--signers", key.signers, "--channel", url))
        results.append(cli("sbom", prefix))

    store.writes.clear()
    results.append(cli("publish", "store:first/gpu"))
    assert store.writes == []
    publish_files([make_package(tmp_path / "made", "new")], tmp_path / "channel")
    cli("sign", "--key", key.private)
    results.append(cli("publish", "store:first/gpu"))
    uploaded = [path for _, path, _ in store.writes if path.endswith(".conda")]
    assert uploaded == ["/first/gpu/linux-64/new-1-0.conda"]

    refused = "store,secret_access_key=SECRET-wrong:first/gpu"
    results.append(cli("publish", refused, expect=1))
    assert "403" in results[-1].err
    pages = [requests.get(f"{url}/{name}").text for name in ("index.html", "publication.json")]
    assert "SECRET" not in repr([results, pages])


@pytest.fixture
def update(store, groups, cli, key, tmp_path):
    """Publishes a first state to a new folder of a bucket, and leaves a second to be published.

    In that, the environment has other packages, and those that it had are removed.
    """
    groups.add("team", "jit-128")
    cli("sign", "--key", key.private)
    shutil.copytree("channel", "first")
    groups.add("team", "blas-new")
    groups.remove("--unused")
    cli("sign", "--key", key.private)

    def publish_first(path):
        cli("publish", f"store:{path}", "--channel=first", "--url", url := f"{store.url}/{path}")
        shutil.copy("first/.publications.json", "channel")
        store.let_clients_read(path.partition("/")[0])
        store.writes.clear()
        return url

    return publish_first


def test_a_client_is_served_after_every_single_write(
    programs, store, update, groups, cli, tmp_path
):
    url, seen = update("second/gpu"), []

    def solve():
        try:
            seen.append(unserved(url))
            if "repodata" in store.writes[-1][1] or "libcublas-1" in store.writes[-1][1]:
                client = Conda(programs["micromamba"], url, tmp_path / f"client-{len(seen)}")
                client.solve("env", "-c", groups.forge.as_uri(), "cudatoolkit-version")
        except Exception as error:
            seen.append(error)

    store.after_write = solve
    cli("publish", "store:second/gpu")
    assert len(seen) > 12 and seen == [[]] * len(seen)

    # The page's command, as a colleague pastes it.
    command = Page(requests.get(f"{url}/index.html").text).commands[1]
    variables = {"PATH": f"{programs['conda'].parent}{os.pathsep}{os.environ['PATH']}"}
    variables |= {"CONDA_ENVS_PATH": tmp_path / "envs", "CONDA_PKGS_DIRS": tmp_path / "pkgs"}
    real.run("sh", "-c", command, input="y\n", env=variables | {"CONDA_REGISTER_ENVS": "false"})
    assert versions(tmp_path / "envs/team")["libcublas"] == "12.9.2.10"


def test_after_a_kill_clients_are_served_and_the_next_run_finishes(rclone, store, update, cli, key):
    update("third/whole")
    cli("publish", "store:third/whole")
    count = len(store.writes)
    for number in random.Random(0).sample(range(1, count + 1), min(count, POINTS + 1)):
        url = update(path := f"third/{number}")
        command = [sys.executable, "-m", "gpu_recipes", "publish", f"store:{path}"]
        with subprocess.Popen(command, start_new_session=True) as process:

            def kill(number=number):
                if len(store.writes) == number:
                    os.killpg(process.pid, signal.SIGKILL)

            store.after_write = kill
        store.after_write = lambda: None
        assert process.returncode == -signal.SIGKILL
        assert unserved(url) == []
        cli("publish", f"store:{path}")
        written = [name for _, name, _ in store.writes if name.endswith(".conda")]
        assert len(written) == len({*written})
        real.run(rclone, "copy", f"store:{path}", f"copy-{number}")
        cli("verify", f"copy-{number}", "--signers", key.signers)
