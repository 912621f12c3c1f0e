import json
import random
import shutil
import zipfile

import pytest
import zstandard
from conda_package_streaming.extract import extract

from gpu_recipes.formats import conda_writer
from support import real, wheels
from support.binaries import compiled
from support.demo import LICENCE, demo_recipe, edit, library
from support.folders import packages_in, snapshot
from support.packages import info


@pytest.mark.slow
def test_two_builds_are_the_same_bytes_with_no_variable_set(publish, tmp_path):
    publish()
    checkout = real.copy_of_checkout(tmp_path / "elsewhere")
    build = ["build", *wheels.CHOICE, "--no-test"]
    real.gpu_recipes(*build, "--jobs", "1", "--channel", "a", "--cache", "one")
    other = {"PYTHONPATH": checkout / "scripts", "TZ": "Asia/Tokyo", "PYTHONHASHSEED": 7}
    flags = ["--jobs", "5", "--channel", tmp_path / "b", "--cache", "two"]
    real.gpu_recipes(*build, *flags, cwd=checkout, env=other, umask=0o077)
    assert len(list(tmp_path.glob("a/*/*.conda"))) == 45
    assert packages_in(tmp_path / "a") == packages_in(tmp_path / "b")


def test_a_package_is_the_same_whatever_is_built_with_it(publish, cli, tmp_path):
    components = wheels.contents()
    components["cuda_runtime"]["nvidia/cuda_runtime/NOTES"] = b""
    components["cublas"]["nvidia/cublas/lib/libcudart.so.12"] = b"another"
    components["cuda_nvcc"]["nvidia/cuda_nvcc/lib/libcublas.so.12"] = b"another"
    publish(components)
    cli("build", *wheels.CHOICE, "--no-test", "--channel", "all")
    cli("build", *wheels.CHOICE, "--no-test", "--channel", "core", "--core")
    core, every = (packages_in(tmp_path / run / "linux-64") for run in ("core", "all"))
    assert len(core) == 19
    assert core.items() < every.items()


def test_many_compression_jobs_give_the_same_bytes_on_any_number_of_cores(tmp_path):
    (tmp_path / "tree/info").mkdir(parents=True)
    (tmp_path / "tree/info/index.json").write_text("{}")
    (tmp_path / "tree/large").write_bytes(random.Random(0).randbytes(1 << 20) * 140)
    (tmp_path / "tree" / ("c" * 120)).symlink_to("large")
    for jobs in (1, 3):
        compression = conda_writer.Compression(fast=True, jobs=jobs, epoch=1234)
        conda_writer.Writer(tmp_path / "tree", compression).write(
            tmp_path / f"{jobs}/a.conda", jobs
        )
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "3")
    extract(tmp_path / "1/a.conda", tmp_path / "out")
    assert snapshot(tmp_path / "out") == snapshot(tmp_path / "tree")
    assert info(tmp_path / "1/a.conda", "index") == {"timestamp": 1234000}
    assert (tmp_path / "out/large").stat().st_mtime == 1234


def test_it_builds_and_tests_offline_with_no_program_on_path(
    demo, cli, site, tmp_path, monkeypatch
):
    cli("fetch", "demo")
    site.requests.clear()
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    assert "demo: version gave 1203" in cli("build", "demo", "--offline").err
    assert site.requests == []
    assert [path.name for path in tmp_path.glob("cache/v1/tools/*")] in ([], [".rattler"])


def test_offline_it_names_what_its_test_lacks_and_asks_no_server(demo, cli, site, monkeypatch):
    cli("fetch", "demo")
    site.requests.clear()
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", f"{site.url}/forge")
    edit(demo / "rules.yaml", "[library]", "[library], depends: [libfoo]")
    assert "or pass --no-test" in cli("build", "demo", "--offline", expect=1).err
    assert site.requests == []


def test_a_package_has_its_licence_its_recipe_and_its_exports(demo, cli, tmp_path):
    first, second = cli("build", "demo", "--no-test", "--json").json["packages"]
    extract(second["path"], tmp_path / "dev")
    info = snapshot(tmp_path / "dev/info")
    index = json.loads(info["index.json"])
    assert (index["license"], index["depends"]) == ("MIT", [f"demo 1.2.3 {first['build']}"])
    assert json.loads(info["run_exports.json"]) == {"weak": ["demo >=1.2.3,<2"]}
    assert info["licenses/LICENSE.txt"] == LICENCE
    assert b"- fn: demo-1.2.3-py3" in info["recipe/meta.yaml"]
    assert json.loads(info["recipe/output.json"])["layout"]["header"] == ["include"]
    cli("verify", second["path"])


def test_programs_plugins_and_data_get_their_places_and_modes(demo, cli, site, tmp_path):
    more = {"demo/bin/tool": b"#!/bin/sh\n", "demo/lib/demo_plugin.so": library("plugin")}
    demo_recipe(demo, site, more | {"demo/share/tables/a/b.txt": b"b"})
    files = """    files:
      - {below: bin, match: '*', kind: program, place: program}
      - {match: '*_plugin.so', kind: plugin, place: plugin}
      - {below: share, match: 'tables/*', kind: data, place: tables}
layouts: {shared: lib, header: include, program: bin, plugin: lib/demo, tables: share/demo}
probes:"""
    edit(demo / "rules.yaml", "probes:", files)
    edit(demo / "rules.yaml", "[library]", "[library, program, plugin, data]")
    extract(cli("build", "demo", "--json").json["packages"][0]["path"], tmp_path / "out")
    modes = {
        "bin/tool": 0o755,
        "lib/demo/demo_plugin.so": 0o755,
        "share/demo/tables/a/b.txt": 0o644,
    }
    assert {name: (tmp_path / "out" / name).stat().st_mode & 0o777 for name in modes} == modes


def test_a_package_may_take_its_version_from_a_blob_and_exist_only_in_some_releases(demo, cli):
    edit(demo / "pins/wheel.yaml", 'release: "1.2.3"', 'release: "7.0"')
    edit(demo / "rules.yaml", "[library]", "[library], version_from: demo")
    edit(demo / "rules.yaml", "  demo-dev:", "  demo-old: {when: {until: '6'}}\n  demo-dev:")
    listed = cli("build", "demo", "--no-test", "--json").json["packages"]
    assert [(p["name"], p["version"]) for p in listed] == [("demo", "1.2.3"), ("demo-dev", "7.0")]


@pytest.mark.parametrize("fault", ["probe", "command", "dependency"])
def test_a_package_that_fails_its_test_is_not_published(demo, cli, site, tmp_path, fault):
    if fault == "probe":
        demo_recipe(demo, site, {"demo/lib/libdemo.so.1": library("demo", 999)})
        said = "version gave 999"
    elif fault == "command":
        test = "test: {files: a.sh, commands: [bash a.sh]}"
        edit(demo / "rules.yaml", "includes: demo", f"includes: demo, {test}")
        (demo / "a.sh").write_text('cat "$PREFIX/include/demo.h"; exit 1')
        said = "demo-dev fails its test `bash a.sh`:\n/* h */"
    else:
        (tmp_path / "libextra.so.1").write_bytes(library("extra"))
        flags = ["-nostdlib", "-Wl,--no-as-needed", tmp_path / "libextra.so.1"]
        needy = compiled(
            tmp_path / "libdemo.so.1", "int version(void) { return 1203; }", "", *flags
        )
        more = {"demo/lib/libdemo.so.1": needy.read_bytes(), "lib/libextra.so.1": library("extra")}
        shutil.rmtree(demo)
        demo_recipe(demo, site, more)
        edit(demo / "rules.yaml", "probes:", "      extra: {package: demo-dev}\nprobes:")
        said = "needs libextra.so.1 from demo-dev, which is not among its dependencies"
    assert said in cli("build", "demo", expect=1).err
    assert not (tmp_path / "channel").exists()


def test_a_recipe_may_have_probes_of_its_own(demo, cli):
    edit(demo / "rules.yaml", "kind: version_result", "kind: own")
    own = "def own(library, release, files): return f'{library.version()} {release} {[*files]}'"
    (demo / "probes.py").write_text(own)
    assert "demo: 1203 1.2.3 ['demo']" in cli("build", "demo").err


def test_a_recipe_of_headers_alone_builds(demo, cli):
    edit(demo / "rules.yaml", "    libraries:\n      demo:\nprobes:", "#")
    assert "left out: demo/lib/libdemo.so.1" in cli("build", "demo").err


def test_no_path_has_two_owners(demo, cli, site):
    demo_recipe(demo, site, {"a/x.txt": b"a", "b/x.txt": b"b"})
    rules = "[{below: a, match: '*', kind: data, place: shared}, "
    rules += "{below: b, match: '*', kind: plugin, place: plugin}]"
    edit(demo / "rules.yaml", "probes:", f"    files: {rules}\nprobes:")
    assert "the rules put 2 files at lib/x.txt" in cli("build", "demo", expect=1).err
    edit(demo / "rules.yaml", "place: plugin", "place: shared")
    edit(demo / "rules.yaml", "[library]", "[library, plugin]")
    assert "demo and demo-dev would each hold x.txt" in cli("build", "demo", expect=1).err


def test_a_files_rule_beats_the_recipes_ignore_rules_but_not_its_components(
    demo, cli, site, prefix
):
    demo_recipe(demo, site, {"bin/tool.py": b"", "bin/other.py": b""})
    rules = "    files: {below: bin, match: '*', kind: program, place: program}\n"
    rules += "    ignore: {match: other.py, because: b}\n"
    edit(demo / "rules.yaml", "probes:", f"{rules}probes:")
    cli("extract", "demo", "--dev", "--prefix", prefix)
    assert [*snapshot(prefix / "bin")] == ["tool.py"]


@pytest.mark.parametrize("fast", [False, True])
def test_a_large_info_has_a_window_that_every_decoder_takes(tmp_path, fast):
    """RFC 8878 asks decoders for 8 MiB, and Java's aircompressor takes no more."""
    for name in ("info/paths.json", "lib/a"):
        (tmp_path / "tree" / name).parent.mkdir(parents=True)
        (tmp_path / "tree" / name).write_bytes(bytes(2 << 20))
    writer = conda_writer.Writer(tmp_path / "tree", conda_writer.Compression(fast, 1, None))
    writer.write(tmp_path / "a.conda", 1)
    with zipfile.ZipFile(tmp_path / "a.conda") as package:
        frames = [package.read(f"{part}-a.tar.zst") for part in ("info", "pkg")]
    of_info, of_payload = (zstandard.get_frame_parameters(frame).window_size for frame in frames)
    assert of_info <= 8 << 20 < of_payload
