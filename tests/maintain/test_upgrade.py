"""`update --upgrade`, on recipes as each release wrote them."""

import shutil

import pytest

from gpu_recipes.recipes import catalog
from gpu_recipes.util import disk
from support import real
from support.demo import edit
from support.folders import snapshot
from support.meta import rendered
from support.packages import info
from support.solves import packages_of, plan_of

STORED = real.ROOT / "tests/stored"
STEP = "gpu-recipes update old --upgrade --offline"
UPGRADE = ("update", "old", "--upgrade", "--offline")
TOOLKIT_RULES = """format: 1
outputs: {core: cudatoolkit-core, runtime: cudatoolkit, dev: cudatoolkit-dev}
components:
  cudart: {part: core, blobs: ['*'], libraries: {cudart: , more.alt: {part: runtime}}}
"""


@pytest.fixture
def mine(isolated, tmp_path, monkeypatch):
    shutil.copytree(STORED / "cache", tmp_path / "cache")
    monkeypatch.setenv("GPU_RECIPES_PATH", str(tmp_path / "mine"))
    return tmp_path / "mine"


@pytest.fixture
def old(mine):
    return shutil.copytree(STORED / "recipes/old", mine / "old")


def built(cli):
    (package,) = cli("build", "old", "--no-test", "--offline", "--json").json["packages"]
    return package["path"]


@pytest.mark.parametrize(
    "command", ["build old", "extract old --prefix p", "fetch old", "list", "update old --offline"]
)
def test_a_command_that_meets_format_1_names_the_step(old, cli, command):
    before = snapshot(old)
    assert STEP in cli(*command.split(), expect=1).err
    assert snapshot(old) == before


def test_a_recipe_of_19e33d8_gives_the_package_that_it_gave(old, cli):
    before = snapshot(old)
    (upgraded,) = cli(*UPGRADE, "--json").json["upgraded"]
    after, copy = snapshot(old), snapshot(old.parent / ".before-upgrade/old")
    assert upgraded["copy"] == str(old.parent / ".before-upgrade/old")
    assert copy == {name: data for name, data in before.items() if after.get(name) != data}
    assert not {"build.sh", "builds.json"} & after.keys()

    (released,), package = STORED.glob("channel/linux-64/*.conda"), built(cli)
    keys = ("name", "version", "build_number", "depends", "constrains", "license")
    then, now = info(released, "index"), info(package, "index")
    assert {key: now[key] for key in keys} == {key: then[key] for key in keys}
    assert info(package, "run_exports") == info(released, "run_exports")
    assert info(package, "about")["summary"] == "A sample"

    assert cli(*UPGRADE, "--json").json["upgraded"] == []
    assert snapshot(old) == after


def test_a_recipe_of_99224e6_builds_before_and_after(mine, cli):
    folder = shutil.copytree(STORED / "99224e6/recipes/old", mine / "old")
    before, package = snapshot(folder), built(cli)
    cli(*UPGRADE)
    assert built(cli) == package
    assert snapshot(folder)["rules.yaml"] == before["rules.yaml"]
    copy = snapshot(mine / ".before-upgrade/old")
    assert copy == {name: before[name] for name in ("meta.yaml", "builds.json")}
    (output,) = rendered(catalog.find("old"), {"cudatoolkit_version": "13"})["outputs"]
    assert package.endswith(f"-{output['build']['string']}.conda")


def test_three_outputs_keep_their_conditions_and_tests(mine, cli):
    folder = mine / "cudatoolkit"
    (folder / "pins").mkdir(parents=True)
    shutil.copy(STORED / "19e33d8/cudatoolkit_meta.yaml", folder / "meta.yaml")
    for source in ("exe", "deb"):
        shutil.copy(real.ROOT / f"recipes/cudatoolkit/pins/{source}.yaml", folder / "pins")
    (folder / "rules.yaml").write_text(TOOLKIT_RULES)
    variants = "variants: {cudatoolkit_libraries: [all, core]}"
    (folder / "settings.yaml").write_text(f"format: 1\nsupplier: A\nlicence: B\n{variants}")
    assert "doc_url" in cli("update", "cudatoolkit", "--upgrade", "--offline").err

    def packages(version, **more):
        return packages_of(plan_of("cudatoolkit", cudatoolkit_version=version, **more))

    core, full, dev = packages("10.2.89", target_platform="win-64")
    assert core.relations.depends == ("vc14_runtime",)
    assert {"__cuda >=10.2", "cuda-cudart_win-64 <0a0"} < {*core.relations.constrains}
    assert full.relations.depends == ("vc14_runtime", core.spec)
    assert dev.relations.run_exports == ("cudatoolkit >=10.2.89,<10.3.0a0",)
    assert dev.output.test.commands == ("cl /nologo /c /I%LIBRARY_INC% test_cudart.c",)
    assert [library.package for library in core.output.components[1].libraries] == [
        core.name,
        full.name,
    ]

    jetson = {"target_platform": "linux-aarch64", "arm_variant": "tegra"}
    (core,) = packages("12.6", cudatoolkit_libraries="core", **jetson)
    assert {"__cuda >=12", "arm-variant * tegra"} < {*core.relations.constrains}
    assert f"cudatoolkit {core.version} deb_tegra_h*" in core.relations.constrains
    assert core.relations.track_features == ("cudatoolkit_tegra",)
    dev = packages("12.6", **jetson)[-1]
    assert dev.relations.run_exports == (f"cudatoolkit >={dev.version},<13.0a0",)
    assert dev.output.test.requires == ("c-compiler", "pkg-config")


def ucx_of(release, mine):
    folder = shutil.copytree(real.ROOT / "recipes/ucx", mine / "ucx")
    shutil.rmtree(folder / "resolved")
    shutil.copytree(STORED / release / "ucx", folder, dirs_exist_ok=True)
    (folder / "builds.json").write_text("{}")
    return folder


@pytest.mark.parametrize(
    ("text", "new", "said"),
    [
        ('"_" ~ ucx_verbs', '"_site_" ~ ucx_verbs', "a word for each variant"),
        ("number = 0 +", 'number = (version == "1.13.1") +', "build number differs by release"),
        ("script: install.sh", "script: {{ salt }}", "uses `salt`"),
    ],
)
def test_a_head_that_cannot_be_generated_is_refused(mine, cli, text, new, said):
    edit(ucx_of("19e33d8", mine) / "meta.yaml", text, new)
    assert said in cli("update", "ucx", "--upgrade", "--offline", expect=1).err


@pytest.mark.slow
@pytest.mark.parametrize("release", ["19e33d8", "99224e6"])
def test_a_compiled_recipe_keeps_its_meta_yaml_below_a_new_head(mine, cli, release):
    folder = ucx_of(release, mine)
    edit(folder / "meta.yaml", "summary: ", "summary: {{ target }} {{ label }} ")
    if release == "19e33d8":
        edit(folder / "build.sh", "gpu_recipes.steps", "gpu_recipes.conda.steps")
    assert "update ucx --upgrade" in cli("update", "ucx", "--offline", expect=1).err
    cli("update", "ucx", "--upgrade", "--offline")
    assert "conda.steps" not in repr(snapshot(folder))

    given = {"ucx_gpu": "cuda", "cudatoolkit_version": "12.9", "ucx_version": "1.19"}
    meta, planned = rendered(catalog.find("ucx"), given), packages_of(plan_of("ucx", **given))
    strings = {output["name"]: output["build"]["string"] for output in meta["outputs"]}
    assert strings == {package.name: package.build for package in planned}
    assert strings["ucx"].startswith("upstream_cuda12_conda_h")
    assert meta["build"]["number"] == "100"
    assert meta["outputs"][1]["requirements"]["run"] == [planned[0].spec]
    assert {"cattrs >=24.1", "jinja2"} < {*meta["requirements"]["build"]}
    assert "cattrs >=24.1" in meta["outputs"][1]["test"]["requires"]
    jetson = rendered(
        catalog.find("ucx"),
        {"target_platform": "linux-aarch64", "arm_variant": "tegra", "ucx_verbs": "host"},
    )
    assert jetson["about"]["summary"].startswith("tegra upstream_none_host ")
    assert jetson["outputs"][0]["build"]["track_features"] == ["ucx_host_verbs"]
    assert cli("update", "ucx", "--upgrade", "--offline", "--json").json["upgraded"] == []
    other = packages_of(plan_of("ucx", **given, cxx_compiler_version="13"))
    assert other[0].build != planned[0].build


@pytest.mark.parametrize(
    ("file", "text", "new", "said"),
    [
        ("build.sh", "\nmv", "\nln -s a b\nmv", "build.sh, line 5: does more than staging"),
        ("meta.yaml", "  run:\n", "  host:\n    - zlib\n  run:\n", "unknown key 'host'"),
        ("meta.yaml", "old-tools >=2", "{{ compiler('c') }}", "cannot be rendered"),
        (
            "meta.yaml",
            "old-tools >=2",
            "old-tools[version='>=2',build=a] a",
            "must be a conda spec",
        ),
        ("meta.yaml", "old-tools >=2", 'a  # [runpath != "none"]', "old differs with runpath"),
        ("meta.yaml", "old-tools >=2", "a <{{ cuda | int + 1 }}", "no placeholder gives `a <58`"),
        ("meta.yaml", "relocation: false", "relocation: true", "relocate the vendor's files"),
        ("meta.yaml", "EULA.txt", "SITE.txt", "only the vendor's license_file"),
        ("meta.yaml", "string: {{", "string: site_{{", "cannot give the build string site_"),
        ("meta.yaml", "\nbuild:", "\nscript: own.sh\nbuild:", "runs the script own.sh"),
        ("meta.yaml", "name: old", "name: other", "has the outputs other, and the rules old"),
    ],
)
def test_what_rules_cannot_say_is_refused_and_nothing_changes(old, cli, file, text, new, said):
    edit(old / file, text, new)
    before = snapshot(old.parent)
    assert said in cli(*UPGRADE, expect=1).err
    assert snapshot(old.parent) == before


@pytest.mark.parametrize("name", ["post-link.sh", "conda_build_config.yaml", "recipe_append.yaml"])
def test_a_file_that_conda_build_takes_by_its_name_is_not_dropped(old, cli, name):
    (old / name).write_text("a: b")
    assert f"{name}: " in cli(*UPGRADE, expect=1).err


def test_a_variant_that_matters_on_one_target_is_refused(old, cli):
    edit(old / "settings.yaml", "indexes:", "variants: {net: [tcp, ib]}\nindexes:")
    edit(old / "meta.yaml", "old-tools >=2", 'rdma-core  # [aarch64 and net == "ib"]')
    assert "old differs with net" in cli(*UPGRADE, expect=1).err


def test_what_was_added_to_the_test_stays(old, cli):
    edit(old / "meta.yaml", "test old", "test old && test -d lib")
    edit(old / "meta.yaml", "- python >=3.11\n", "- python 3.12.*\n")
    (old / ".#meta.yaml").symlink_to("an editor's lock")
    cli(*UPGRADE)
    test = packages_of(plan_of("old"))[0].output.test
    assert test.commands == ("python -m gpu_recipes.steps test old && test -d lib",)
    assert test.requires == ("python 3.12.*",)


def test_files_saved_on_windows_upgrade_alike(old, cli, tmp_path):
    saved = shutil.copytree(old, tmp_path / "saved")
    cli(*UPGRADE)
    clean = snapshot(old)
    shutil.rmtree(old)
    for path in shutil.copytree(saved, old).glob("*.*"):
        path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    cli(*UPGRADE)
    assert snapshot(old) == clean
    assert (old.parent / ".before-upgrade/old-2/meta.yaml").exists()


@pytest.mark.parametrize("writes", range(4))
def test_an_upgrade_that_was_interrupted_is_finished_by_the_next(
    old, cli, tmp_path, monkeypatch, writes
):
    def failing(path, text):
        if old in path.parents and not next(allowed, False):
            raise OSError("the disk is gone")
        write(path, text)

    saved, write, allowed = shutil.copytree(old, tmp_path / "saved"), disk.write, iter([1] * writes)
    with monkeypatch.context() as patch:
        patch.setattr(disk, "write", failing)
        cli(*UPGRADE, expect=1)
    cli(*UPGRADE)
    finished = snapshot(old)
    shutil.rmtree(old)
    shutil.copytree(saved, old)
    cli(*UPGRADE)
    assert finished == snapshot(old)
