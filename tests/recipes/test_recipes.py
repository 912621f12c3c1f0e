"""The user's own recipes, and their rules as people write and save them."""

import os
import shutil

import pytest

from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.request import make_request
from support import real
from support.demo import edit
from support.solves import packages_of


def file_names(name):
    recipe = catalog.find(name)
    request = make_request(
        recipe, catalog.default_variants(recipe), {"target_platform": "linux-64"}
    )
    return [package.file_name for package in packages_of(request.plan())]


def test_the_first_folder_to_have_a_name_counts_and_that_is_said(demo, cli, tmp_path, monkeypatch):
    shutil.copytree(demo, tmp_path / "first/nccl")
    monkeypatch.setenv("GPU_RECIPES_PATH", f"first{os.pathsep}{os.pathsep}mine")
    shipped = [path.parent.name for path in real.ROOT.glob("recipes/*/settings.yaml")]
    assert catalog.names() == sorted([*shipped, "demo"])
    assert f"nccl is the recipe in {tmp_path}/first/nccl" in cli("fetch", "nccl").err
    (listed,) = cli("list", "demo", "--json").json["builds"]
    assert (listed["release"], listed["packages"]) == ("1.2.3", ["demo", "demo-dev"])


@pytest.mark.parametrize(
    ("value", "message"), [("nowhere", "is not a folder"), ("mine/demo", "the folder above it")]
)
def test_a_wrong_path_is_refused(demo, cli, monkeypatch, value, message):
    monkeypatch.setenv("GPU_RECIPES_PATH", value)
    assert message in cli("list", expect=2).err


def test_pins_that_are_another_recipes_are_named(demo, cli):
    edit(demo / "rules.yaml", "'demo-*'", "'other-*'")
    assert "match a pinned file, such as demo-1.2.3" in cli("build", "demo", expect=1).err


def test_a_library_named_like_its_file_is_explained(demo, cli):
    edit(demo / "rules.yaml", "      demo:\n", "      libdemo:\n")
    edit(demo / "rules.yaml", "library: demo", "library: libdemo")
    assert "The rules name libdemo, and NAME stands for" in cli("build", "demo", expect=1).err


def test_a_project_for_no_major_is_refused_before_any_pin_is_written(demo, cli):
    edit(demo / "settings.yaml", "summary:", "indexes: {wheel: {projects: {cu12: demo}}}\nsummary:")
    assert "must be a major version" in cli("update", "demo", expect=1).err


def test_a_template_gives_what_a_package_does_not_say_and_specs_add_up(demo):
    template = "templates: {a: {components: demo, kinds: stub, depends: b}}\npackages:"
    edit(demo / "rules.yaml", "packages:", template)
    edit(demo / "rules.yaml", "kinds: [library]", "kinds: [library], like: a, depends: c")
    found = catalog.find("demo").rules.packages["demo"]
    assert (found.components, found.kinds) == (("demo",), ("library",))
    assert [entry.specs for entry in found.depends] == [("b",), ("c",)]


def test_a_broken_recipe_does_not_stop_the_others(demo, cli):
    (demo / "settings.yaml").write_text("format: [")
    assert "not found in" in cli("fetch", "nccl", "--offline", expect=1).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["nccl", "ucx"])
def test_a_checkout_saved_on_windows_gives_the_same_names(checkout, name, encoding):
    before = file_names(name)
    for path in (checkout / "recipes" / name).glob("*.*"):
        text = path.read_text().replace("\n", "\r\n")
        path.write_bytes(text.encode(encoding if path.suffix == ".yaml" else "utf-8"))
    assert file_names(name) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 2", "format: 3", "upgrade gpu-recipes"),
        ("kinds: [library]", "kinds: [libs]", "packages, demo, kinds 1: must be one of library"),
        ("kinds:", "kind:", "packages, demo: unknown key 'kind'"),
        ("kinds: [library]", "components: [a]", "package demo names 'a', which is no component"),
        ("includes: demo", "includes: demo-dev", "which is no earlier package"),
        ("{next_major}", "{{ 1 }}", "run_exports 1, specs 1: must be a conda spec"),
        ("{next_major}", "{next}", "placeholders are among"),
        (
            "      demo:\n",
            "      demo: {when: {target: mac}}\n",
            "when 1, target 1: must be one of",
        ),
        ("      demo:\n", "      demo: {place: a}\n", "which is no place in the layouts"),
        ("probes:", "layouts: {shared: ../lib}\nprobes:", "must be a folder inside the prefix"),
        ("probes:", "layouts: {shared: []}\nprobes:", "needs at least one folder"),
        ("      demo:\n", "      libdemo.so.1:\n", "without lib and .so"),
        ("kinds:", "only_with: {a: b}, kinds:", "a=b is not among the variants"),
        ("kinds:", "depends: ['a {cuda}.*'], kinds:", "{cuda}, which has no value"),
        ("kinds:", "depends: [a 1 b c], kinds:", "up to three words"),
        ("kinds:", "like: a, kinds:", "demo, like: 'a' is not among the templates: for-cuda"),
        ("kinds:", "paths: a, kinds:", "`includes` no package to take them from"),
        ("kinds:", "steps_aside: {owners: a 1, depends: a}, kinds:", "owners 1: must be a package"),
        ("includes:", "steps_aside: {owners: a}, gathers: true, includes:", "needs `keeps_files`"),
        ("kinds:", "variables: {A: '@prefix@/$(b)'}, kinds:", "plain words with placeholders"),
        ("kinds:", "variables: {prepend: list, A: shared}, kinds:", "one of path, flags"),
        ("kinds:", "variables: {A: root}, kinds:", "'root', which is no place"),
        ("probes:", "ignore: {match: a}\nprobes:", "ignore 1, because: is missing"),
    ],
)
def test_a_fault_in_the_rules_is_named_with_its_place(demo, cli, old, new, message):
    edit(demo / "rules.yaml", old, new)
    said = cli("build", "demo", expect=1).err
    assert message in said
    assert "demo/rules.yaml" in said
