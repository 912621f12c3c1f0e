"""A compiled recipe whose meta.yaml is written from its outputs.yaml."""

import json

import pytest
from conda_package_streaming.extract import extract

from gpu_recipes.recipes import build_table, catalog
from support.demo import edit
from support.meta import rendered
from support.solves import packages_of, plan_of

OUTPUTS = "recipes/libfabric/outputs.yaml"


@pytest.fixture
def checkout(checkout, monkeypatch):
    """One whose own recipes `update` writes to."""
    monkeypatch.delenv("GPU_RECIPES_PINS")
    return checkout


def test_what_is_needed_is_linked_at_the_build_that_the_variants_name():
    given = {"rdma_core_version": "65.0", "rdma_core_build": "debian_h1_0"}
    meta = rendered(catalog.find("perftest"), given)
    linked = ["rdma-core 65.0.* debian_h1_0", "pciutils"]
    assert meta["requirements"]["host"] == meta["outputs"][0]["requirements"]["host"] == linked


def test_cuda_is_only_compiled_against_and_its_runtime_is_a_dependency():
    meta = rendered(catalog.find("libfabric"), {"libfabric_gpu": "cuda"})
    assert {"cuda-version 12.*", "cuda-crt-dev_linux-64"} < {*meta["requirements"]["host"]}
    library = meta["outputs"][0]["requirements"]
    assert (library["host"], library["run"]) == (["rdma-core"], ["rdma-core", "cuda-cudart 12.*"])
    assert "cuda" not in repr(rendered(catalog.find("libfabric"), {})["requirements"])


def test_only_an_output_that_another_includes_goes_without_a_test():
    outputs = rendered(catalog.find("libfabric"), {})["outputs"]
    assert [each["name"] for each in outputs if "test" in each] == [
        "libfabric-bin",
        "libfabric-devel",
    ]
    assert "test" in rendered(catalog.find("pciutils"), {})["outputs"][0]


def test_the_host_build_can_be_installed_only_where_the_ordinary_one_can():
    ordinary, host, _ = (package.record for package in packages_of(plan_of("rdma-core")))
    assert ordinary["depends"] == host["depends"] == ["__glibc >=2.28", "libnl >=3.4"]
    assert (ordinary.get("track_features"), host["track_features"]) == (None, "rdma_core_host")


def test_text_stays_text(checkout, cli):
    text = "{{ 1 / 0 }} {% raw %} 🚀 'a' # [win]"
    quoted = json.dumps(text, ensure_ascii=False)
    edit(checkout / "recipes/libfabric/settings.yaml", "summary: ", f"summary: {quoted} # ")
    edit(checkout / OUTPUTS, "commands: bash test_link.sh", f"commands: {quoted}")
    cli("update", "libfabric", "--offline")
    devel = rendered(catalog.find("libfabric"), {})["outputs"][-1]
    assert devel["test"]["commands"][-1] == text
    assert devel["about"]["summary"] == text


def test_plain_conda_build_notices_a_changed_test_though_no_name_changes(checkout):
    before = plan_of("libfabric")
    names, digest = [p.file_name for p in packages_of(before)], build_table.digest_of(before)
    edit(checkout / OUTPUTS, "bash test_link.sh", "sh test_link.sh")
    assert [package.file_name for package in packages_of(plan_of("libfabric"))] == names
    assert build_table.digest_of(plan_of("libfabric")) != digest


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("includes: libfabric1", "includes: libfabric2", "libfabric includes libfabric2, which"),
        ("links: rdma-core", "includes: libfabric", "pin each other's builds"),
        ("links: rdma-core", "links: '{{ a }}'", "links 1, specs 1: must be a conda spec"),
        ("- when: {libfabric_gpu: cuda}", "- when: {gpu: cuda}", "gpu=cuda is not among the"),
        ("modules: efa", "plugins: efa", "a promise names plugins"),
        ("licences: COPYING", "licences: ../COPYING", "must be a path"),
        ("licences: COPYING", "", "licences must name"),
        ("  build: [", "  compilers: []\n  build: [", "compilers must name at least one"),
        ("'^bin/(.+)$'", "'^bin/(.+$'", "features, tools: its pattern is no regular expression"),
        ("links: rdma-core", "links: a {glibc}", "{glibc}, which has no value"),
    ],
)
def test_a_mistake_is_named(checkout, cli, old, new, said):
    edit(checkout / OUTPUTS, old, new)
    assert said in cli("update", "libfabric", "--offline", expect=1).err


def test_a_meta_yaml_of_the_users_is_not_replaced_and_nothing_is_ignored_for_it(checkout, cli):
    (path := checkout / "recipes/libfabric/meta.yaml").write_text("package: {name: mine}\n")
    assert "own meta.yaml ignores" in cli("update", "libfabric", "--offline", expect=1).err
    assert path.read_text() == "package: {name: mine}\n"


def test_a_variant_that_solvers_avoid_has_no_host_build_to_compete_with():
    packages = packages_of(plan_of("rdma-core", rdma_core_resolve_neigh="none"))
    assert [package.name for package in packages] == ["rdma-core", "rdma-core-static"]


def test_a_missing_build_script_is_named(checkout, cli):
    (checkout / "recipes/libfabric/build.sh").unlink()
    assert "needs a build.sh" in cli("update", "libfabric", "--offline", expect=1).err


def test_a_script_that_windows_saved_builds_the_same_package(checkout, stand_in, cli, monkeypatch):
    monkeypatch.setenv("GPU_RECIPES_PINS", str(checkout.with_name("pins")))
    clean, script = packages_of(plan_of("rdma-core"))[0], checkout / "recipes/rdma-core/build.sh"
    script.write_text(text := script.read_text(), "utf-8-sig", newline="\r\n")
    built = cli("build", "rdma-core", "--no-test", "--json").json["packages"][0]
    assert built["build"] == clean.build
    extract(built["path"], checkout / "unpacked")
    assert (checkout / "unpacked/build.sh").read_bytes() == text.encode()
