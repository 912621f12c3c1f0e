"""Keeping the cores busy, within the jobs and the memory that the build may use."""

import random
import re
import sys
import threading
import time

import psutil
import pytest

from gpu_recipes.formats import conda_writer
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.inputs import Inputs
from gpu_recipes.pack import direct
from gpu_recipes.stage import staging
from gpu_recipes.util import memory
from support import real, wheels
from support.demo import demo_recipe
from support.folders import packages_in

BUILD = ("build", *wheels.CHOICE, "--no-test")
MB = 1 << 20


@pytest.fixture
def written(monkeypatch):
    """Each package file, once it is whole."""
    found, write = [], conda_writer.Writer.write

    def recording(writer, destination, *rest):
        write(writer, destination, *rest)
        found.append(destination.name.rsplit("-", 2)[0])

    monkeypatch.setattr(conda_writer.Writer, "write", recording)
    return found


@pytest.fixture
def slow_cublas(publish, site, written, monkeypatch):
    """Its wheel comes only when libcufft has been packed."""
    ((name, data),) = (item for item in publish().items() if "cublas" in item[0])
    monkeypatch.setattr(staging, "LARGE", 100)

    def hold(handler):
        deadline = time.monotonic() + 20
        while "libcufft" not in written and time.monotonic() < deadline:
            time.sleep(0.01)
        handler.serve(data) if "libcufft" in written else handler.reply(404)

    site.faults[f"/files/{name}"].append(hold)


def test_packages_are_compressed_while_other_blobs_download(slow_cublas, written, cli, tmp_path):
    cli(*BUILD, "--channel", "cold")
    assert written.count("libcufft") == 1
    cli(*BUILD, "--channel", "warm")
    assert packages_in(tmp_path / "cold") == packages_in(tmp_path / "warm")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_order_in_which_blobs_arrive_changes_no_package(
    publish, written, cli, monkeypatch, tmp_path, seed
):
    def one_at_a_time(inputs, fetcher):
        blobs = [*arrivals(inputs, fetcher)]
        random.Random(seed).shuffle(blobs)
        # The core comes first, since no other package can be staged without it.
        blobs.sort(key=lambda blob: not re.search("cuda_|jit|nvtx", blob.name))
        yield from sorted(blobs, key=lambda blob: seed == 2 and "cublas" in blob.name)

    components = wheels.contents()
    if seed == 2:  # cuBLAS is found only by a second reading, which must not change cuFFT.
        moved = components["cublas"].items()
        components["cublas"] = {k.replace("/lib/", "/samples/lib/"): v for k, v in moved}
        components["cufft"]["nvidia/cufft/samples/include/x.h"] = b"// x"
    publish(components)
    assert ("looking again" in cli(*BUILD, "--channel", "together").err) == (seed == 2)
    arrivals, batches, staged = Inputs.arrivals, [], direct.staged
    monkeypatch.setattr(Inputs, "arrivals", one_at_a_time)
    monkeypatch.setattr(Fetcher, "has", lambda *_: False)
    monkeypatch.setattr(staging, "LARGE", 1)
    monkeypatch.setattr(direct, "staged", lambda *a: (batches.append(b) or b for b in staged(*a)))
    cli(*BUILD, "--channel", "apart")
    assert len(batches) > 3
    assert packages_in(tmp_path / "apart") == packages_in(tmp_path / "together")


@pytest.mark.parametrize(("megabytes", "cores"), [(300, 1), (1400, 2), (4096, 6), (99999, 64)])
def test_only_so_many_cores_compress_as_there_is_memory_for(megabytes, cores, monkeypatch):
    monkeypatch.setattr(conda_writer, "usable", lambda: megabytes * MB)
    assert conda_writer.Compression(False, 64, None).cores == cores


def test_the_user_is_told_when_memory_leaves_cores_idle(quick_build, cli, monkeypatch):
    monkeypatch.setattr(conda_writer, "usable", lambda: 1500 * 10**6)
    said = "only 1,500 MB of memory can be counted on, so 2 of the 8 cores compress"
    assert cli(*quick_build, "--jobs", "8").err.count(said) == 1


@pytest.mark.parametrize(
    ("own", "limits"),
    [
        ("0::/slurm/job/task", {"slurm/job/task/memory.max": "max", "slurm/job/memory.max": MB}),
        ("0::/", {"memory.max": 2 * MB, "memory.high": MB}),
        ("4:memory:/docker/abc\n1:cpu,cpuacct:/\n0::/", {"memory/memory.limit_in_bytes": MB}),
    ],
    ids=["slurm", "container", "cgroups-1"],
)
def test_a_control_groups_limit_counts(own, limits, tmp_path):
    files = {"proc/self/cgroup": own} | {f"sys/fs/cgroup/{k}": v for k, v in limits.items()}
    for name, value in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    assert memory.usable(tmp_path) == MB


def test_a_ulimit_counts_by_half(tmp_path, monkeypatch):
    limits = {psutil.RLIMIT_AS: 200 * MB, psutil.RLIMIT_DATA: psutil.RLIM_INFINITY}
    monkeypatch.setattr(psutil.Process, "rlimit", lambda _, kind: (limits[kind], 0))
    assert memory.usable(tmp_path) == 100 * MB


def test_running_out_of_memory_is_an_ordinary_error(demo, site, tmp_path):
    demo_recipe(demo, site, {"demo/include/large.h": bytes(2 * MB)})
    build = [sys.executable, "-m", "gpu_recipes", "build", "demo", "--no-test", "--jobs", "1"]
    result = real.run("prlimit", f"--data={300 * MB}", *build, expect=1)
    assert "error: out of memory" in result.stderr
    assert not (tmp_path / "channel").exists()


def test_a_thread_that_the_system_refuses_is_an_ordinary_error(quick_build, cli):
    cli(*quick_build, "--channel", "warm")
    usual = threading.stack_size(1 << 60)
    try:
        assert "error: no more threads" in cli(*quick_build, expect=1).err
    finally:
        threading.stack_size(usual)
