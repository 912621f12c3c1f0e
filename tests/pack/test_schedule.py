"""One schedule for all the recipes of a command."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import wait
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from gpu_recipes.formats import conda_reader, conda_writer
from gpu_recipes.formats.conda_writer import Compression, Writer
from gpu_recipes.pack import conda_build, flow, schedule
from gpu_recipes.pack.cores import Cores
from gpu_recipes.pack.package_tests import Tester as PackageTester
from gpu_recipes.recipes import catalog
from gpu_recipes.solve.child_process import ChildProcess
from gpu_recipes.util import disk, workers
from gpu_recipes.util.errors import Error
from gpu_recipes.util.hashing import sha256_of
from support.demo import demo_recipe, demo_wheel, edit

MB = 1 << 20
((DEMO_WHEEL, _),) = demo_wheel("demo").items()
BOTH = pytest.mark.parametrize("words", [["demo", "top"], ["--for=e.yml"]], ids=["named", "for"])


@pytest.fixture
def top(demo, site, home):
    """A second recipe, whose package depends on demo's."""
    folder = demo_recipe(demo.with_name("top"), site)
    edit(folder / "settings.yaml", "summary:", "needs: [demo]\nsummary:")
    edit(folder / "rules.yaml", "kinds: [library]", "kinds: [library], depends: [demo]")
    Path("e.yml").write_text("dependencies: [top]")
    return folder


@BOTH
def test_a_later_recipe_is_packed_while_the_first_still_downloads(
    top, cli, site, monkeypatch, words
):
    packed, write, path = threading.Event(), Writer.write, f"/files/{DEMO_WHEEL}"
    monkeypatch.setattr(Writer, "write", lambda *a: (write(*a), packed.set()))
    site.faults[path].append(
        lambda h: h.serve(site.files[path]) if packed.wait(20) else h.reply(404)
    )
    cli("build", *words)
    assert len([*Path("channel").glob("*/top-1*.conda")]) == 1


def test_a_named_recipe_is_kept_when_a_later_one_fails(top, cli, site):
    del site.files["/files/" + DEMO_WHEEL.replace("demo", "top")]
    assert "404" in cli("build", "demo", "top", expect=1).err
    assert [p["name"] for p in cli("list", "--channel=channel", "--json").json["packages"]] == [
        "demo",
        "demo-dev",
    ]
    assert not [*Path("cache/v1/work").iterdir()]


@BOTH
def test_the_tests_share_one_unpacked_copy_of_the_file_that_is_published(
    top, cli, monkeypatch, tmp_path, words
):
    unpack = PackageTester.unpack

    def marking(tester, package, file, *rest):
        unpack(tester, package, file, *rest)
        for library in tester.work.glob(f"unpacked/{file.stem}/lib/*.so.1"):
            os.utime(library, (7, 7))

    monkeypatch.setattr(PackageTester, "unpack", marking)
    look = f"stat -c %Y $PREFIX/lib/libdemo.so.1 > {tmp_path}/time"
    copy = f"cp $PREFIX/conda-meta/demo-1*.json {tmp_path}/record"
    edit(top / "rules.yaml", "[demo]", f"[demo], test: {{commands: ['{look}', '{copy}']}}")
    cli("build", *words)
    assert Path("time").read_text() == "7\n"
    (published,) = Path("channel").glob("*/demo-1*.conda")
    assert json.loads(Path("record").read_text())["sha256"] == sha256_of(published)


@pytest.mark.parametrize("is_installed", [True, False])
def test_the_test_sees_what_was_packed_and_not_what_was_staged(
    demo, cli, monkeypatch, is_installed
):
    write = Writer.write

    def damaging(writer, destination, *rest):
        staged = {p: p.read_bytes() for p in Path("cache").glob("v1/work/*/0/demo/lib/*.so.1")}
        for path, data in staged.items() if destination.name.startswith("demo-1") else ():
            path.write_bytes(data[:-1] + b"x")
            write(writer, destination, *rest)
            return path.write_bytes(data)
        return write(writer, destination, *rest)

    monkeypatch.setattr(Writer, "write", damaging)
    if not is_installed:
        monkeypatch.setattr("gpu_recipes.util.targets.host", lambda: "linux-aarch64")
    assert "expected sha256" in cli("build", "demo", "--platform=linux-64", expect=1).err
    assert not [*Path().glob("channel/*/*.conda")]


def test_an_environments_build_fails_as_soon_as_any_recipe_does(top, cli, site):
    ended, waited = threading.Event(), []
    site.faults[f"/files/{DEMO_WHEEL}"].append(lambda _: waited.append(ended.wait(20)))
    del site.files["/files/" + DEMO_WHEEL.replace("demo", "top")]
    said = cli("build", "--for=e.yml", expect=1).err
    assert "404" in said and not waited
    ended.set()


@pytest.fixture
def demo_by_conda_build(top, monkeypatch):
    """Sends demo to a conda-build that fails, and top to the direct packer."""

    def fail(*_):
        raise Error("conda-build was started")

    monkeypatch.setattr(flow, "packs_directly", lambda recipe, _: recipe.name != "demo")
    monkeypatch.setattr(
        conda_build, "conda_build", lambda _: nullcontext(SimpleNamespace(run=fail))
    )


def test_conda_build_takes_no_core_while_it_waits_for_a_download(
    demo_by_conda_build, cli, site, monkeypatch
):
    waiting, packed, path = threading.Event(), threading.Event(), f"/files/{DEMO_WHEEL}"
    pack, write, other = conda_build.pack, Writer.write, path.replace("demo", "top")
    monkeypatch.setattr(conda_build, "pack", lambda *a: (waiting.set(), pack(*a)))
    monkeypatch.setattr(Writer, "write", lambda *a: (write(*a), packed.set()))
    site.faults[other].append(lambda h: (waiting.wait(20), h.serve(site.files[other])))
    site.faults[path].append(
        lambda h: h.serve(site.files[path]) if packed.wait(20) else h.reply(404)
    )
    assert "conda-build was started" in cli("build", "demo", "top", expect=1).err


def test_conda_build_does_not_start_for_an_environment_whose_later_recipe_has_failed(
    demo_by_conda_build, cli, site, monkeypatch
):
    started, start, pack = [], schedule._Steps.start, conda_build.pack
    monkeypatch.setattr(
        schedule._Steps, "start", lambda *a: started.append(start(*a)) or started[0]
    )
    monkeypatch.setattr(conda_build, "pack", lambda *a: (wait(started), pack(*a)))
    del site.files["/files/" + DEMO_WHEEL.replace("demo", "top")]
    assert "404" in cli("build", "--for=e.yml", expect=1).err


def test_an_unpacked_package_stays_only_while_a_later_test_needs_it(top, cli, site, monkeypatch):
    demo_recipe(top.with_name("other"), site)
    seen, test = {}, PackageTester.test

    def looking(tester, task, *rest):
        entries = tester.work.glob("unpacked/[!.]*")
        seen[task.inputs.plan.recipe.name] = {entry.name.partition("-")[0] for entry in entries}
        test(tester, task, *rest)

    monkeypatch.setattr(PackageTester, "test", looking)
    monkeypatch.setattr(catalog, "with_needs", in_order(catalog.with_needs, "demo top other"))
    cli("build", "demo", "top", "other")
    assert seen["top"] >= {"demo", "top"} and seen["other"] == {"other"}


def in_order(function, names):
    return lambda chosen: sorted(function(chosen), key=lambda recipe: names.find(recipe.name))


def test_a_package_that_cannot_be_unpacked_is_named_and_no_mirror_is_blamed(demo, cli, monkeypatch):
    unpack = PackageTester.unpack
    monkeypatch.setattr(PackageTester, "unpack", lambda *a: (a[2].write_bytes(b"PK"), unpack(*a)))
    said = cli("build", "demo", expect=1).err
    assert "cannot unpack demo-" in said and "mirror" not in said


def test_no_environment_is_solved_twice(groups, monkeypatch):
    asked, ask = [], ChildProcess.ask

    def recording(child, question):
        if not question["prefix"]:
            folders = [c.removeprefix("file://") for c in question["channels"] if "/solve-" in c]
            files = [
                sorted(
                    json.loads(Path(folder, "linux-64/repodata.json").read_text())["packages.conda"]
                )
                for folder in folders
            ]
            asked.append(
                (child, repr({**question, "channels": (len(question["channels"]), files)}))
            )
        return ask(child, question)

    monkeypatch.setattr(ChildProcess, "ask", recording)
    for _ in ("new", "again"):
        groups.add("jit-128")
        children, problems = zip(*asked, strict=True)
        assert len({*problems}) == len(problems) and len({*children}) == 1
        asked.clear()


def test_ctrl_c_does_not_wait_for_a_download_that_has_stalled(demo, site):
    asked, ended = threading.Event(), threading.Event()
    site.faults[f"/files/{DEMO_WHEEL}"].append(lambda _: (asked.set(), ended.wait(60)))
    with subprocess.Popen(
        [sys.executable, "-m", "gpu_recipes", "build", "demo"],
        env={**os.environ, "PIP_TIMEOUT": "60"},
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert asked.wait(30)
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=20)[1]
        finally:
            ended.set()
    assert (process.returncode, said.splitlines()[-1]) == (130, "interrupted")
    assert not [*Path("cache/v1/work").iterdir(), *Path("cache/v1/leases").glob("*.txt")]


def test_after_ctrl_c_a_large_scratch_folder_is_removed_by_another_process(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "rmtree", None)
        with disk.scratch(tmp_path, "a-") as folder, (folder / "large").open("wb") as file:
            file.truncate(100 * MB)
            raise KeyboardInterrupt
    for _ in range(400):
        workers.checkpoint(0.05 * folder.exists())
    assert not [*tmp_path.iterdir()]


@pytest.fixture
def cores(monkeypatch):
    """Makes `Cores` on a machine of 16, and holds turns in other threads until the test ends."""
    monkeypatch.setattr(workers, "available_cores", lambda: 16)

    def make(jobs, megabytes=99999):
        monkeypatch.setattr(conda_writer, "usable", lambda: megabytes * MB)
        return Cores(Compression(False, jobs, None))

    with workers.pool(20) as pool:
        make.ask = lambda turn: pool.submit(lambda: (turn.__enter__(), turn))
        yield make


def is_waiting(future):
    return bool(wait([future], 0.2).not_done)


@pytest.mark.parametrize(("jobs", "tasks"), [(1, 1), (4, 4), (16, 17)])
def test_only_a_command_that_has_the_whole_machine_runs_a_task_more_than_its_jobs(
    cores, jobs, tasks
):
    shared = cores(jobs)
    held = [cores.ask(shared.one(0)).result(20) for _ in range(tasks)]
    assert is_waiting(more := cores.ask(shared.one(0)))
    held[0][1].__exit__(None, None, None)
    assert more.result(20)


def test_a_package_waits_for_most_of_the_threads_that_it_can_use_within_the_memory(cores):
    shared = cores(16, megabytes=4096)
    first, second = (cores.ask(shared.for_compressing((0,), n)).result(20) for n in (2, 2))
    assert is_waiting(large := cores.ask(shared.for_compressing((0,), 6)))
    first[1].__exit__(None, None, None)
    assert (second[0], large.result(20)[0]) == (2, 4)


def test_the_lowest_rank_goes_first(cores):
    shared = cores(1)
    with shared.one(0):
        assert is_waiting(later := cores.ask(shared.one(2)))
        assert is_waiting(earlier := cores.ask(shared.one(1)))
    assert earlier.result(20) and is_waiting(later)


def payload(folder, random_share):
    """4 MiB in two files, of which that share is random."""
    generator = random.Random(0)
    (folder / "lib").mkdir(parents=True)
    for name in ("a", "b"):
        noise = int(4096 * random_share)
        blocks = (generator.randbytes(noise).ljust(4096, b"\0") for _ in range(512))
        (folder / "lib" / name).write_bytes(b"".join(blocks))
    (folder / "lib/link").symlink_to("nowhere")
    (folder / "lib/z_config.yaml").write_text("")
    return folder


@pytest.mark.parametrize(("random_share", "effort"), [(0.55, "_THOROUGH"), (0.75, "_FOR_DENSE")])
def test_the_content_alone_decides_the_effort(tmp_path, monkeypatch, random_share, effort):
    monkeypatch.setattr(conda_writer, "_JOB_SIZE", MB)
    monkeypatch.setattr(conda_writer, "_SAMPLE_SIZE", 4096)
    used, compressor = [], conda_writer._compressor
    monkeypatch.setattr(conda_writer, "_compressor", lambda *a: used.append(a[2]) or compressor(*a))
    for jobs in (1, 3):
        writer = Writer(payload(tmp_path / str(jobs), random_share), Compression(False, jobs, None))
        writer.write(tmp_path / f"out{jobs}/a.conda", jobs)
    assert used[::2] == [getattr(conda_writer, effort)] * 2
    assert sha256_of(tmp_path / "out1/a.conda") == sha256_of(tmp_path / "out3/a.conda")
    names = [member.path for member in conda_reader.members(tmp_path / "out1/a.conda")]
    assert names == ["lib/z_config.yaml", "lib/a", "lib/b", "lib/link"]
