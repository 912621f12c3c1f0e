"""A meta.yaml, rendered as conda-build would, says what the packages' definition says."""

import json
import os
import re

import jinja2
import pytest
import yaml

from gpu_recipes.catalog import recipes
from gpu_recipes.catalog.recipes import VendorRecipe
from gpu_recipes.plan.packages import packages_of
from gpu_recipes.plan.request import make_request
from support.demo import edit

ARM = {"target_platform": "linux-aarch64"}
JETSON = {**ARM, "arm_variant": "tegra"}


def rendered(recipe, variants):
    platform = variants["target_platform"]
    names = {**variants, "linux": "linux" in platform, "win": "win" in platform, "os": os}
    names |= dict.fromkeys(("compiler", "stdlib"), str) | {"build_platform": "linux-64"}

    def load_file_data(name, from_recipe_dir):
        return json.loads((recipe.folder / name).read_text())

    def selected(line):
        match = re.fullmatch(r"(.*?) +# \[(.*)\]", line)
        return line if not match else match[1] if eval(match[2], dict(names)) else ""

    text = "\n".join(map(selected, (recipe.folder / "meta.yaml").read_text().splitlines()))
    text = jinja2.Template(text).render(names, environ={}, load_file_data=load_file_data)
    return yaml.load(text, yaml.CBaseLoader)


def assert_agree(name, given):
    recipe, given = recipes.find(name), {"target_platform": "linux-64", **given}
    defaults = recipes.default_variants(recipe)
    packages = packages_of(make_request(recipe, defaults, given).plan())
    meta = rendered(recipe, defaults | given)
    outputs = [each for each in meta["outputs"] if each["build"].get("skip") != "True"]
    for output, package in zip(outputs, packages, strict=True):
        version = output.get("version", meta["package"]["version"])
        assert f"{output['name']} {version} {output['build']['string']}" == package.spec
        assert meta["build"]["number"] == str(package.number)
        if isinstance(recipe, VendorRecipe):
            lists = output["build"] | (output["requirements"] or {})
            lists |= {"depends": lists.get("run"), "constrains": lists.get("run_constrained")}
            assert {
                key: tuple(lists.get(key) or ()) for key in package.relations
            } == package.relations
    return meta


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("cudatoolkit", {}),
        ("cudatoolkit", {"cudatoolkit_version": "10.2", "cudatoolkit_source": "runfile"}),
        ("cudatoolkit", {"cudatoolkit_version": "11", "target_platform": "win-64"}),
        ("cudatoolkit", {"cudatoolkit_libraries": "core", "runpath": "origin:/opt/driver", **ARM}),
        ("cudatoolkit", {"cudatoolkit_version": "13.2", "runpath": "origin:compat-orin", **JETSON}),
        ("cudatoolkit", {"cudatoolkit_version": "newest", "glibc_floor": "2.31"}),
        ("cudnn", {"cudatoolkit_version": "12.9", "cudnn_version": "8"}),
        ("cudnn", {"cudatoolkit_version": "12.6", "runpath": "compat", **JETSON}),
        ("nccl", {"cudatoolkit_version": "newest", "cudatoolkit_source": "debian"}),
        ("rdma-core", {"rdma_core_resolve_neigh": "none", "rdma_core_source": "debian", **ARM}),
        ("ucx", {"ucx_gpu": "cuda", "cxx_compiler_version": "13", "rdma_core_version": "56"}),
        ("ucx", {"ucx_gpu": "rocm", "ucx_verbs": "host", "ucx_version": "1.18"}),
    ],
)
def test_a_shipped_recipe(name, given):
    assert_agree(name, given)


def test_a_recipe_of_the_users_with_every_kind_of_condition(demo, cli):
    summary = "{{ 1 / 0 }} {% raw %} # [win]"
    edit(demo / "settings.yaml", "A demo", json.dumps(summary) + "\nvariants: {demo_size: [a, b]}")
    edit(demo / "pins/wheel.yaml", 'release: "1.2.3"', 'release: "7.0"')
    conditions = ["{source: wheel}", "{source: deb}", "{since: '7.0.0'}", "{until: '7'}"]
    conditions += ["{since: '7.0'}", "[{target: [win, sbsa]}, {target: linux-64, until: '6.9'}]"]
    depends = [f"{{when: {e}, specs: 'a{n} {{next_minor}}'}}" for n, e in enumerate(conditions)]
    own = f"version_from: demo, depends: [{', '.join(depends)}]"
    edit(demo / "rules.yaml", "[library]", f"[library], {own}")
    more = "  demo-old: {when: {until: '6'}}\n  demo-b: {only_with: {demo_size: b}, kinds: stub}\n"
    edit(demo / "rules.yaml", "  demo-dev:", f"{more}  demo-dev:")
    cli("update", "demo", "--offline")
    assert assert_agree("demo", {})["outputs"][0]["about"]["summary"] == summary
    assert_agree("demo", {"demo_size": "b"})
