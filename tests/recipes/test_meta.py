"""A meta.yaml, rendered as conda-build would, says what the packages' definition says."""

import json
import re

import jinja2
import pytest

from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import VendorRecipe
from support.demo import edit
from support.meta import rendered
from support.solves import packages_of, plan_of

ARM = {"target_platform": "linux-aarch64"}
NVCC = {"cudatoolkit_tools": "compiler"}
JETSON = {**ARM, "arm_variant": "tegra"}


def assert_agree(name, given):
    recipe, packages = catalog.find(name), packages_of(plan_of(name, **given))
    meta, aside = (rendered(recipe, given | {"steps_aside": value}) for value in ("no", "yes"))
    outputs = meta["outputs"] + [out for out in aside["outputs"] if out not in meta["outputs"]]
    packages.sort(key=lambda package: (package.name, package.is_aside))
    outputs.sort(key=lambda output: output["name"])
    for output, package in zip(outputs, packages, strict=True):
        version = output.get("version", meta["package"]["version"])
        assert f"{output['name']} {version} {output['build']['string']}" == package.spec
        assert meta["build"]["number"] == str(package.output.build_number)
        lists = output["build"] | (output["requirements"] or {})
        lists |= {"depends": lists.get("run"), "constrains": lists.get("run_constrained")}
        if isinstance(exports := lists.get("run_exports"), dict):
            lists |= {
                "run_exports": exports.get("weak"),
                "strong_run_exports": exports.get("strong"),
            }
        relations = vars(package.relations)
        assert {key: tuple(lists.get(key) or ()) for key in relations} == relations
    return meta


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("cudatoolkit", {}),
        ("cudatoolkit", {"cudatoolkit_libraries": "core", "pip_python": "3.10", **ARM}),
        ("cudnn", {"pip_python": "3.14t", "glibc_floor": "2.31"}),
        ("cudatoolkit", {"cudatoolkit_version": "10.2", "cudatoolkit_source": "runfile"}),
        ("cudatoolkit", {"cudatoolkit_version": "11", "target_platform": "win-64"}),
        ("cudatoolkit", {"cudatoolkit_libraries": "core", "runpath": "origin:/opt/driver", **ARM}),
        ("cudatoolkit", {"cudatoolkit_version": "13.2", "runpath": "origin:compat-orin", **JETSON}),
        ("cudatoolkit", {"cudatoolkit_version": "newest", "glibc_floor": "2.31"}),
        ("cudnn", {"cudatoolkit_version": "12.9", "cudnn_version": "8"}),
        ("cudnn", {"cudatoolkit_version": "12.6", "runpath": "compat", **JETSON}),
        ("nccl", {"cudatoolkit_version": "newest", "cudatoolkit_source": "debian"}),
        ("cudatoolkit", {"cudatoolkit_version": "12.1", "target_platform": "win-64"}),
        ("cudatoolkit", {"cudatoolkit_version": "12.4", "cudatoolkit_source": "debian", **ARM}),
        ("cudatoolkit", {"cudatoolkit_libraries": "core", **NVCC}),
        ("cudatoolkit", {"cudatoolkit_version": "12.4", **NVCC}),
        ("cudatoolkit", {"cudatoolkit_version": "11.2", "cudatoolkit_libraries": "core", **NVCC}),
        ("cudatoolkit", {"target_platform": "win-64", **NVCC}),
        ("cudnn", {"cudatoolkit_version": "11.8"}),
        ("nccl", {"cudatoolkit_version": "11.8"}),
        ("cudss", {"target_platform": "win-64", "cudss_version": "1.0"}),
        ("cusparselt", {"cudatoolkit_version": "12"}),
        ("cutensor", {}),
        ("nvshmem", ARM),
        ("rdma-core", {"rdma_core_resolve_neigh": "none", "rdma_core_source": "debian", **ARM}),
        ("ucx", {"ucx_gpu": "cuda", "cxx_compiler_version": "13", "rdma_core_version": "56"}),
        ("ucx", {"ucx_gpu": "rocm", "ucx_verbs": "host", "ucx_version": "1.18"}),
        ("libfabric", {"libfabric_gpu": "cuda", "rdma_core_version": "56", "runpath": "origin"}),
        ("perftest", {"perftest_gpu": "cuda", "pciutils_version": "3.13", **ARM}),
        ("pciutils", {}),
    ],
)
def test_a_shipped_recipe(name, given):
    assert_agree(name, given)


@pytest.mark.parametrize(("release", "licence"), [("3.8", "LicenseRef-NV"), ("3.9", "Apache-2.0")])
def test_a_licence_that_changed(release, licence):
    plan = plan_of("nvshmem", nvshmem_version=release)
    first = assert_agree("nvshmem", {"nvshmem_version": release})["outputs"][0]
    assert first["about"]["license"] == plan.recipe.settings.licence_of(plan.release)
    assert first["about"]["license"].startswith(licence)


def test_a_recipe_of_the_users_with_every_kind_of_condition(demo, cli):
    summary = "{{ 1 / 0 }} {% raw %} 🚀 # [win]"
    edit(
        demo / "settings.yaml",
        "A demo",
        json.dumps(summary, ensure_ascii=False) + "\nvariants: {demo_size: [a, b]}",
    )
    edit(demo / "pins/wheel.yaml", 'release: "1.2.3"', 'release: "7.0"')
    conditions = ["{source: wheel}", "{source: deb}", "{since: '7.0.0'}", "{until: '7'}"]
    conditions += ["{since: '7.0'}", "[{target: [win, sbsa]}, {target: linux-64, until: '6.9'}]"]
    depends = [f"{{when: {c}, specs: 'a{n} {{next_minor}}'}}" for n, c in enumerate(conditions)]
    own = f"version_from: demo, depends: [{', '.join(depends)}]"
    edit(demo / "rules.yaml", "[library]", f"[library], {own}")
    more = "  demo-old: {when: {until: '6'}}\n  demo-b: {only_with: {demo_size: b}, kinds: stub}\n"
    edit(demo / "rules.yaml", "  demo-dev:", f"{more}  demo-dev:")
    cli("update", "demo", "--offline")
    assert assert_agree("demo", {})["outputs"][0]["about"]["summary"] == summary
    assert_agree("demo", {"demo_size": "b"})


def test_glibc_floor_replaces_only_the_lower_bound(demo, cli):
    edit(demo / "rules.yaml", "[library]", "[library], depends: '__glibc >={glibc},<3'")
    cli("update", "demo", "--offline")
    output = assert_agree("demo", {"glibc_floor": "2.31"})["outputs"][0]
    assert output["requirements"]["run"] == ["__glibc >=2.31,<3"]


@pytest.mark.parametrize(
    ("name", "given", "said"),
    [
        ("cudatoolkit", {"cudatoolkit_version": "12.99"}, "are: 12.9.1, 12.9.2, 13.0.0, 13.0.1. "),
        ("cudatoolkit", {"cudatoolkit_version": "10.2", "cudatoolkit_source": "wheel"}, "are: 11."),
        (
            "cudatoolkit",
            {"cudatoolkit_tools": "all"},
            "cudatoolkit_tools=all. The nearest versions with those are: none",
        ),
        ("nccl", {"target_platform": "win-64"}, "nccl newest is not in the catalog for win-64"),
        ("ucx", {"ucx_version": "1.0"}, "ucx 1.0 is not in the catalog for linux-64"),
    ],
)
def test_a_build_that_the_catalog_lacks_is_refused_with_the_nearest(name, given, said):
    with pytest.raises(jinja2.UndefinedError, match=re.escape(said)):
        rendered(catalog.find(name), given)


def test_a_compiled_recipe_is_skipped_on_windows():
    assert rendered(catalog.find("ucx"), {"target_platform": "win-64"})["build"]["skip"] == "True"


def test_ucx_without_cuda_takes_any_toolkit_version():
    assert_agree("ucx", {"cudatoolkit_version": "99"})


@pytest.mark.parametrize("name", catalog.names())
def test_a_meta_yaml_is_short(name):
    most = 200 if isinstance(recipe := catalog.find(name), VendorRecipe) else 100
    assert (recipe.folder / "meta.yaml").read_text().count("\n") <= most


@pytest.mark.parametrize(
    ("given", "features"),
    [
        ({}, []),
        ({"ucx_gpu": "cuda"}, []),
        ({"ucx_verbs": "host"}, ["ucx_host_verbs"]),
        ({"ucx_gpu": "rocm", "ucx_verbs": "host"}, ["ucx_rocm", "ucx_host_verbs"]),
    ],
)
def test_solvers_take_a_ucx_that_needs_the_hosts_libraries_last(given, features):
    """ucx-dev too: a solver takes its newest release first, whatever the ucx that this pins."""
    builds = {
        each["name"]: each["build"] for each in rendered(catalog.find("ucx"), given)["outputs"]
    }
    assert builds["ucx"].get("track_features", []) == features
    assert builds["ucx-dev"].get("track_features", []) == features


@pytest.mark.parametrize("given", [{}, {"cudatoolkit_libraries": "core", **NVCC}])
def test_some_test_installs_each_output_that_holds_files(given):
    outputs = {output["name"]: output for output in rendered(catalog.toolkit(), given)["outputs"]}
    tests = {name: output["test"] for name, output in outputs.items() if "test" in output}
    installed = [*tests, *(spec.split()[0] for test in tests.values() for spec in test["requires"])]
    for name in installed:
        run = outputs[name]["requirements"]["run"] if name in outputs else None
        installed += {spec.split()[0] for spec in run or ()} - {*installed}
    assert outputs.keys() <= {*installed}
    assert len(tests) <= 3
