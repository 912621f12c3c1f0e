"""`update` against loopback servers that answer as NVIDIA's, apt's and GitHub's do."""

import bz2
import gzip
import hashlib
import json
import lzma
import re
import shutil
import time

import pytest

from gpu_recipes.recipes import catalog, pins
from support import real
from support.demo import demo_recipe
from support.folders import snapshot
from support.parsers import REDIST
from support.wheels import zipped
from support.workflow import Runner, with_this_python

SHA256, MD5 = "ab" * 32, "cd" * 16
RELEASES = "/repos/openucx/ucx/releases?per_page=100"


@pytest.fixture(autouse=True)
def _vendors_on_loopback(checkout, site, monkeypatch):
    monkeypatch.delenv("GPU_RECIPES_PINS")
    monkeypatch.setenv("GPU_RECIPES_DEBIAN_MIRROR", site.url)
    for path in checkout.glob("recipes/*/settings.yaml"):
        path.write_text(re.sub(r"https://[\w.]+", site.url, path.read_text()))
    # Each update plans every pinned release again, which takes seconds for all the components.
    for path in checkout.glob("recipes/cudatoolkit/pins/*.yaml"):
        kept = [s for s in pins.load(path) if not re.match(r"13\.[0-3]|12\.[^46]", s.release)]
        path.write_text(pins.render(path.stem, kept))


def pinned(recipe, source, release):
    pin_sets = catalog.find(recipe).pins
    return {str(s.target): s for s in pin_sets if (s.source, s.release) == (source, release)}


def serve_manifests(site, *labels):
    links = "".join(f"<a href='redistrib_{v}.json'>redistrib_{v}.json</a>" for v in labels)
    site.files["/compute/cuda/redist/"] = links.encode()
    manifest = json.dumps({**REDIST, "release_label": "11.9.0"}).encode()
    site.files["/compute/cuda/redist/redistrib_11.9.0.json"] = manifest


def test_a_redistrib_manifest_and_then_a_changed_hash(site, cli, checkout):
    serve_manifests(site, "11.4.2", "11.9.0")
    update = ["update", "cudatoolkit", "--source", "redist", "--version", "11.9"]
    assert cli(*update).out.splitlines()[1:] == ["  cuda_nvtx-linux-x86_64-11.8.89-archive.tar.xz"]
    assert {pin.sha256 for pin in pinned("cudatoolkit", "redist", "11.9.0")["linux-64"].blobs} == {
        "a" * 64
    }
    assert (
        '[11,9,0],"source":"redist"'
        in (checkout / "recipes/cudatoolkit/resolved/linux-64.json").read_text()
    )
    before, path = snapshot(checkout), "/compute/cuda/redist/redistrib_11.9.0.json"
    site.files[path] = site.files[path].replace(b"a" * 64, b"b" * 64)
    assert "A published file has changed" in cli(*update, expect=1).err
    assert snapshot(checkout) == before


@pytest.mark.slow
def test_md5sum_lists_give_new_installers_and_fill_in_missing_hashes(site, cli):
    serve_manifests(site, "14.0.0")
    names = ["700.1_linux.run", "700.1_linux_sbsa.run", "windows.exe", "windows_network.exe"]
    lists = {"14.0.0": names, "13.4.3": ["linux.run"]}
    for release, listed in lists.items():
        text = "".join(f"{MD5} cuda_{release}_{name}\r\n" for name in listed)
        site.files[f"/compute/cuda/{release}/docs/sidebar/md5sum.txt"] = text.encode()
    update = ["update", "cudatoolkit", "--source", "runfile", "--source", "exe"]
    assert len(cli(*update, "--json").json["changes"]) == 4
    (arm,) = pinned("cudatoolkit", "runfile", "14.0.0")["linux-aarch64"].blobs
    assert (
        str(arm.url)
        == f"{site.url}/compute/cuda/14.0.0/local_installers/cuda_14.0.0_700.1_linux_sbsa.run"
    )
    assert (
        pinned("cudatoolkit", "exe", "14.0.0")["win-64"].blobs[0].name == "cuda_14.0.0_windows.exe"
    )
    assert pinned("cudatoolkit", "runfile", "13.4.3")["linux-64"].blobs[0].md5 == MD5
    site.files["/compute/cuda/13.4.3/docs/sidebar/md5sum.txt"] = (
        f"{'0' * 32} cuda_13.4.3_linux.run".encode()
    )
    assert "A published file has changed" in cli(*update, expect=1).err


@pytest.mark.slow
def test_an_apt_index_is_followed_through_its_dependencies(site, cli, checkout):
    depends = {
        "cuda-toolkit-10-2": "absent | cuda-libraries-10-2 (>= 10),\n cuda-nvcc-10-2:arm64",
        "cuda-libraries-10-2": "cuda-cudart-10-2, cuda-nvrtc-10-2, cuda-nvtx-10-2, "
        "cuda-toolkit-10-2",
    }
    leaves = [f"cuda-{name}-10-2" for name in ("cudart", "nvcc", "nvrtc", "nvtx")]
    stanzas = [
        f"Package: {name}\nVersion: {version}\nDepends: {depends.get(name, 'libc6')}\nSize: 7\n"
        f"Filename: pool/{name}_{version}_arm64.deb\nSHA256: {SHA256}\n"
        for name in [*depends, *leaves, "cuda-cufft-10-2"]
        for version in ("10.2.500-1", "10.2.99-1")
    ]
    site.files["/jetson/common/dists/r32.4/main/binary-arm64/Packages.gz"] = gzip.compress(
        "\n".join(stanzas).encode()
    )
    settings = checkout / "recipes/cudatoolkit/settings.yaml"
    settings.write_text(
        re.sub(r"    - repository: \*jetson.*(?=  debian:)", "", settings.read_text(), flags=re.S)
    )
    cli("update", "cudatoolkit", "--source", "deb")
    (debs,) = pinned("cudatoolkit", "deb", "10.2.500").values()
    assert [pin.name for pin in debs.blobs] == [f"{name}_10.2.500-1_arm64.deb" for name in leaves]


def serve_sources(site):
    for suite, version in {
        "bookworm": "1.14.0",
        "trixie": "1.18.1+ds",
        "forky": "1.23.0~rc1",
    }.items():
        files = f" {'0' * 64} 9 ucx_{version}-1.dsc\n {SHA256} 7 ucx_{version}.orig.tar.xz"
        text = f"Package: ucx\nVersion: {version}-1\nChecksums-Sha256:\n{files}\n"
        text += "Directory: pool/main/u/ucx\n\nDirectory: pool/no-package/ucx\n"
        site.files[f"/dists/{suite}/main/source/Sources.xz"] = lzma.compress(text.encode())


def test_debians_sources_give_only_upstreams_own_releases(site, cli):
    serve_sources(site)
    changes = cli("update", "ucx", "--source", "debian", "--json").json["changes"]
    assert [change["release"] for change in changes] == ["1.14.0"]
    (pin,) = pinned("ucx", "debian", "1.14.0")["None"].blobs
    assert (str(pin.url), pin.size, pin.sha256) == (
        "debian:pool/main/u/ucx/ucx_1.14.0.orig.tar.xz",
        7,
        SHA256,
    )


def test_an_index_that_does_not_answer_is_named_and_fails_a_check(site, cli):
    serve_sources(site)
    assert "not checked: ucx, upstream" in cli("update", "ucx").out
    assert pinned("ucx", "debian", "1.14.0")
    assert cli("update", "ucx", "--check", "--json", expect=1).json["changes"] == []
    assert "HTTP 404" in cli("update", "ucx", "--source", "upstream", expect=1).err


def release(site, version, digest=None, url=None, assets=True, **flags):
    name = f"ucx-{version}.tar.gz"
    asset = {
        "name": name,
        "size": 7,
        "digest": digest,
        "browser_download_url": url or f"{site.url}/{name}",
    }
    entry = {"tag_name": f"v{version}", "html_url": f"{site.url}/ucx/releases/tag/v{version}"}
    return {**entry, "draft": False, "prerelease": False, "assets": [asset] * assets, **flags}


def test_githubs_releases_over_pages_and_through_a_rate_limit(site, cli, monkeypatch):
    waits, tarball = [], gzip.compress(b"source")
    monkeypatch.setattr("gpu_recipes.net.client.checkpoint", waits.append)
    monkeypatch.setenv("PIP_RETRIES", "1")
    monkeypatch.setenv("GITHUB_TOKEN", "t0ken")
    first = [release(site, "2.4.0", draft=True), release(site, "2.3.0", prerelease=True)]
    first += [release(site, "2.2.0", f"sha256:{SHA256}")]
    second = [release(site, "2.1.0"), release(site, "2.0.0", assets=False), release(site, "1.2.0")]
    link = f'<{site.url}{RELEASES}&page=2>; rel="next", <{site.url}{RELEASES}&page=2>; rel="last"'
    site.pages[RELEASES] = (json.dumps(first).encode(), {"Link": link})
    site.pages[f"{RELEASES}&page=2"] = (json.dumps(second).encode(), {})
    site.files |= dict.fromkeys(["/ucx-2.1.0.tar.gz", "/ucx/archive/v2.0.0.tar.gz"], tarball)
    limit = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": int(time.time()) + 100}
    site.faults[RELEASES.partition("?")[0]].append(lambda h: h.reply(403, headers=limit))

    changes = cli("update", "ucx", "--source", "upstream", "--json").json["changes"]
    hashes = {
        c["release"]: pinned("ucx", "upstream", c["release"])["None"].blobs[0].sha256
        for c in changes
    }
    computed = hashlib.sha256(tarball).hexdigest()
    assert hashes == {"2.2.0": SHA256, "2.1.0": computed, "2.0.0": computed}
    assert len(waits) == 1
    for path, headers in site.requests:
        assert headers.get("Authorization") == ("Bearer t0ken" if "/repos/" in path else None)


def test_a_replaced_release_asset_stops_the_update(site, cli):
    url = pinned("ucx", "upstream", "1.22.0")["None"].blobs[0].url.typed
    site.pages[RELEASES] = (
        json.dumps([release(site, "1.22.0", f"sha256:{SHA256}", url)]).encode(),
        {},
    )
    assert "A published file has changed" in cli("update", "ucx", expect=1).err


def test_a_gap_between_pins_is_filled(site, cli):
    listed = [release(site, tag, f"sha256:{SHA256}") for tag in ("1.17.5", "1.14.1")]
    site.pages[RELEASES] = (json.dumps(listed).encode(), {})
    changes = cli("update", "ucx", "--source", "upstream", "--json").json["changes"]
    assert [change["release"] for change in changes] == ["1.17.5"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "manifest",
    [
        {
            "fabricmanager": {
                "450.51.06": {"linux-x86_64": "a.tar.gz", "release_date": "2020-08-06"}
            }
        },
        {"fabricmanager": {"linux-x86_64": {"relative_path": "a.tar.xz", "sha256": SHA256}}},
    ],
    ids=["keyed by driver", "as later ones"],
)
def test_a_manifest_that_lists_no_toolkit_is_passed_over(site, cli, manifest):
    serve_manifests(site, "11.0.3", "11.9.0")
    path = "/compute/cuda/redist/redistrib_11.0.3.json"
    site.files[path] = json.dumps(manifest).encode()
    update = ["update", "cudatoolkit", "--source", "redist", "--version", "11"]
    assert "passed over: the manifest of 11.0.3" in cli(*update).err
    assert pinned("cudatoolkit", "redist", "11.9.0")
    site.files[path] = b'{"error": {"message": "sign in"}}'
    assert "is neither a redistrib manifest" in cli(*update, expect=1).err


@pytest.mark.slow
def test_the_weekly_workflow_proposes_what_is_new(site, checkout, tmp_path):
    """Beside the recipes are a folder that is none, and a recipe that is pinned by hand."""
    for name in ("scripts", "docs", ".github"):
        shutil.copytree(real.ROOT / name, checkout / name)
    demo_recipe(checkout / "recipes/demo", site)
    serve_manifests(site, "11.9.0")
    serve_sources(site)
    site.pages["/repos/linux-rdma/rdma-core/releases?per_page=100"] = (b"[]", {})
    site.publish({"nvidia_nccl_cu13-2.99.0-py3-none-manylinux2014_x86_64.whl": zipped({"a": "a"})})
    runner = Runner(checkout, tmp_path, with_this_python(checkout))
    runner.run(".github/workflows/update.yml")
    (body,) = runner.pull_requests
    new = re.findall(r"^new: (\S+) ([\d.]+)", body, re.M)
    assert new == [("cudatoolkit", "11.9.0"), ("nccl", "2.99.0"), ("ucx", "1.14.0")]
    for recipe, version in new:
        assert f'"{version}"' in (checkout / f"recipes/{recipe}/resolved/linux-64.json").read_text()
        assert f" {version} |" in (checkout / "docs/releases.md").read_text()


def test_a_projects_own_way_of_naming_tags_and_tarballs(site, cli):
    def listed(tag, *names):
        urls = ({"name": name, "browser_download_url": f"{site.url}/{name}"} for name in names)
        assets = [asset | {"digest": f"sha256:{SHA256}"} for asset in urls]
        return release(site, "0") | {"tag_name": tag, "assets": assets}

    tarball = "perftest-25.10.0-0.128.gd01b183.tar.gz"
    tags = [listed("25.10.0-0.128", "perftest-25.10.0.src.rpm", tarball)]
    tags += [listed("25.10.0-0.9", "perftest-25.10.0-0.9.tar.gz"), listed("v4.5-0.20")]
    site.pages["/repos/linux-rdma/perftest/releases?per_page=100"] = json.dumps(tags).encode(), {}
    changes = cli("update", "perftest", "--source", "upstream", "--json").json["changes"]
    assert [change["release"] for change in changes] == ["25.10.0"]
    assert pinned("perftest", "upstream", "25.10.0")["None"].blobs[0].name == tarball

    entry = listed("v3.0.0", "fabtests-3.0.0.tar.bz2", "libfabric-3.0.0.tar.bz2")
    entry["assets"][1]["digest"], site.files["/libfabric-3.0.0.tar.bz2"] = None, bz2.compress(b"")
    site.pages["/repos/ofiwg/libfabric/releases?per_page=100"] = json.dumps([entry]).encode(), {}
    cli("update", "libfabric", "--source", "upstream")
    (pin,) = pinned("libfabric", "upstream", "3.0.0")["None"].blobs
    assert pin.sha256 == hashlib.sha256(bz2.compress(b"")).hexdigest()


def test_a_new_recipe_that_debian_has_under_no_such_name(site, cli, checkout):
    serve_sources(site)
    shutil.rmtree(checkout / "recipes/perftest/pins")
    said = cli("update", "perftest", "--source", "debian", expect=2).err
    assert "Debian's source package must have the recipe's name" in said
