import gzip
import hashlib
import os
import tarfile
import tracemalloc
from functools import partial

import pytest

from gpu_recipes.formats import makeself
from gpu_recipes.formats.stream import Stream
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util.urls import Url
from support import real, wheels
from support.folders import read_config, snapshot
from support.installers import MARK, library, runfile, under
from support.packages import tarred
from support.toolkits import Box, runfile_tree

MUST_HOLD = """cublas cublasLt cudart cufft cufftw curand cusolver cusparse nppc nppial nppicc
    nppicom nppidei nppif nppig nppim nppist nppisu nppitc npps nvToolsExt nvblas nvgraph nvrtc
    nvrtc-builtins nvjpeg cupti nvvm"""


def check_flat(prefix, version):
    files, version = snapshot(prefix), {"10.2.89": "10.2.2.89"}.get(version, version)
    assert files[f"lib/libcublas.so.{version}"].endswith(b"real")
    assert files["lib/libcublas.so"] == f"libcublas.so.{version}"
    assert files["lib/libdevice.10.bc"] == b"BC"
    assert files["nvvm/libdevice/libdevice.10.bc"] == "../../lib/libdevice.10.bc"
    assert not [
        path for path in files if any(w in path for w in (".99", "debug", "stubs", "OpenCL"))
    ]


def test_the_stand_in_leaves_a_mark_when_it_is_run(tmp_path):
    real.run("sh", runfile(tmp_path / "a.run", {}), "--nox11", env={"HOME": tmp_path})
    assert (tmp_path / MARK).exists()


@pytest.mark.parametrize("old_header", [False, True])
@pytest.mark.parametrize("compression", ["--gzip", "--bzip2", "--xz", "--zstd", "--nocomp"])
def test_flat_layout(unpack, prefix, tmp_path, compression, old_header):
    real.system_tool({"--nocomp": "tar"}.get(compression, compression[2:]))
    unpack(
        "10.2.89",
        "linux-64",
        runfile(tmp_path / "cuda", runfile_tree(), compression, old_header=old_header),
    )
    check_flat(prefix, "10.2.89")
    config = read_config(prefix)
    assert set(config["cuda_libraries"]) == {*MUST_HOLD.split(), "cusolverMg"}
    assert (config["cuda_static_libraries"], config["source"]) == (["cudadevrt"], "runfile")
    assert [absence["name"] for absence in config["absent"]] == [
        "cuda_10.2.1_linux.run",
        "cuda_10.2.2_linux.run",
    ]


@pytest.mark.parametrize("version", ["9.2.148", "10.0.130", "10.2.89"])
def test_nested_layout(unpack, prefix, tmp_path, version):
    old = partial(runfile, old_header=True)
    unpack(version, "linux-64", Box(old, runfile_tree(version, nested=True)).write(tmp_path / "a"))
    check_flat(prefix, version)
    (member,) = [f["member"] for f in read_config(prefix)["files"] if f.get("library") == "cudart"]
    assert member.startswith(f"run_files/cuda-linux.{version}-1.run!/")


@pytest.mark.parametrize(
    ("platform", "machine", "arch"),
    [
        ("linux-64", "x86_64", "x86_64"),
        ("linux-aarch64", "aarch64", "sbsa"),
        ("linux-ppc64le", "ppc64le", "ppc64le"),
    ],
)
def test_component_layout(unpack, prefix, tmp_path, platform, machine, arch):
    tree = runfile_tree("12.4.1", machine, arch)
    unpack("12.4.1", platform, runfile(tmp_path / "cuda.run", tree), flags=["--dev"])
    files, lib = snapshot(prefix), f"targets/{arch}-linux/lib"
    assert files[f"{lib}/libcublas.so.12.4.5.8"].endswith(b"real")
    assert files["lib/libcublas.so"] == f"../{lib}/libcublas.so.12.4.5.8"
    assert [path for path in sorted(files) if "libcuda.so" in path] == [
        "lib/stubs/libcuda.so",
        f"{lib}/stubs/libcuda.so",
    ]


def test_the_newest_patch_wins_as_a_number_and_its_links_follow(unpack, prefix, tmp_path):
    patches = [
        runfile(
            tmp_path / f"patch{n}.run", under("builds/cublas/lib64", library("cublas", version))
        )
        for n, version in enumerate(["10.2.3.254", "10.2.3.9"])
    ]
    unpack("10.2.89", "linux-64", runfile(tmp_path / "cuda.run", runfile_tree()), *patches)
    files = {path: target for path, target in snapshot(prefix).items() if "libcublas.so" in path}
    assert sorted(files) == [
        "lib/libcublas.so",
        "lib/libcublas.so.10",
        "lib/libcublas.so.10.2.3.254",
    ]
    assert files["lib/libcublas.so"] == files["lib/libcublas.so.10"] == "libcublas.so.10.2.3.254"


def test_blobs_with_no_pin_are_checked_against_the_vendors_list(cli, site, prefix, tmp_path):
    patch = under("builds/cublas/lib64", library("cublas", "10.2.3.254"))
    for name, tree in {"rhel6.run": runfile_tree(), "one.run": patch, "two.run": patch}.items():
        site.files[f"/{name}"] = runfile(tmp_path / name, tree).read_bytes()
    lines = (
        f"{hashlib.md5(site.files['/' + n]).hexdigest()} {n}\r\n" for n in ("rhel6.run", "one.run")
    )
    site.files["/md5sum.txt"] = "".join(lines).encode()
    blobs = [
        Pin(n, url=Url(f"{site.url}/{n}"), patch=n != "rhel6.run")
        for n in ("rhel6.run", "one.run", "two.run")
    ]
    listing = f"{site.url}/md5sum.txt"
    wheels.write_pins(
        tmp_path / "pins", blobs, "runfile", "10.2.89", checksums=listing, alternative=True
    )
    choice = [
        "cudatoolkit",
        "--version",
        "10.2",
        "--platform",
        "linux-64",
        "--installer",
        "rhel6.run",
    ]
    cli("fetch", *choice, "--to", "carried")
    site.requests.clear()
    for flags in ([], ["--offline", "--cache", "empty", "--blob-dir", "carried"]):
        cli("extract", *choice, "--prefix", prefix, *flags)
        config = read_config(prefix)
        assert [blob["vouched_by"] for blob in config["blobs"]] == [f"checksums {listing}"] * 2
        assert [absence["name"] for absence in config["absent"]] == ["two.run"]
    assert os.readlink(prefix / "lib/libcublas.so") == "libcublas.so.10.2.3.254"
    assert not site.requests


def header(*sizes):
    return f'#!/bin/sh\n# Makeself\nfilesizes="{" ".join(map(str, sizes))}"\nskip="4"\n'.encode()


def test_several_payloads_follow_one_another():
    payloads = [gzip.compress(tarred({"a": b"1"})), tarred({"b": b"2"})]
    data = header(*map(len, payloads)) + b"".join(payloads)
    files = {m.path: b"".join(m.chunks) for m in makeself.members(Stream([data], len(data)))}
    assert files == {"a": b"1", "b": b"2"}


def test_a_payload_over_4_gib_streams_in_little_memory():
    big, tail, zeros = tarfile.TarInfo("big"), tarred({"last": b"here"}), bytes(1 << 20)
    big.size = 4100 << 20
    size = 512 + big.size + len(tail)
    stream = Stream([header(size), big.tobuf(), *[zeros] * 4100, tail], len(header(size)) + size)
    tracemalloc.start()
    last = [b"".join(m.chunks) for m in makeself.members(stream) if m.path == "last"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert last == [b"here"]
    assert peak < 20 << 20
