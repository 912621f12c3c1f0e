"""An edit changes the names of just the packages that it affects, and CI then has their jobs."""

import shutil
from dataclasses import replace

import pytest

from gpu_recipes.channel import index as channels
from support import real, wheels
from support.demo import edit
from support.folders import packages_in
from support.packages import records_named
from support.solves import packages_of, plan_of

MATRIX = """format: 1
runner: a
builds:
  - {recipe: cudatoolkit, platforms: linux-64, versions: '11.8'}
  - {recipe: nccl, platforms: linux-64}
  - {recipe: rdma-core, platforms: linux-64}
  - {recipe: ucx, platforms: linux-64, versions: ['1.13', '1.19']}
"""
TOOLKIT = {"cudatoolkit-core", "cudatoolkit", "cudatoolkit-dev"}
OLD_UCX, UCX = ({f"ucx{end}-1.{minor}" for end in ("", "-dev", "-doc")} for minor in (13, 19))
RULES, META = "recipes/cudatoolkit/rules.yaml", "recipes/ucx/meta.yaml"
OUTPUTS = "recipes/ucx/outputs.yaml"
EDITS = {
    "a comment": (RULES, "# A file goes", "# Any file goes", set()),
    "another release's rule": (RULES, "nppicom: {when: {until: '10'}}", "", set()),
    "a header's folder": (RULES, "header: [include]", "header: [inc]", {"cudatoolkit-dev"}),
    "a library": (RULES, "      nvblas:\n", "", TOOLKIT - {"cudatoolkit-core"}),
    "a constraint of core": (RULES, "cuda-nvtx <0a0, ", "", TOOLKIT),
    "an export": (RULES, "[cudatoolkit-core, cuda-cudart,", "[cuda-cudart,", {"cudatoolkit-dev"}),
    "a dependency": (
        "recipes/nccl/rules.yaml",
        "    like:",
        "    constrains: a\n    like:",
        {"nccl"},
    ),
    "a licence": ("recipes/nccl/settings.yaml", "BSD-3-Clause", "MIT", {"nccl"}),
    "a script": ("recipes/ucx/build.sh", "--enable-mt", "--disable-mt", UCX | OLD_UCX),
    "a patch": ("recipes/ucx/patches/1.13/include-cstdint.patch", "cstdint", "stdint.h", OLD_UCX),
    "a test": ("recipes/ucx/test_traffic.sh", "120", "60", set()),
    "a test's command": (OUTPUTS, "ucx_info -v", "ucx_info -b", set()),
    "an export of a compiled package": (OUTPUTS, "<2.0a0", "<3", {"ucx-dev-1.13", "ucx-dev-1.19"}),
    "a build requirement": (OUTPUTS, "doxygen, ", "", UCX | OLD_UCX),
    "what one release links": (OUTPUTS, "specs: libnuma", "specs: zlib", OLD_UCX),
    "another variant's requirement": (OUTPUTS, "rocr-runtime 6", "rocr-runtime 7", set()),
    "a test's requirement": (META, "        - pkg-config\n", "", set()),
    "a comment in meta.yaml": (META, "# The driver, the GPU", "# The GPU", set()),
    "a comment after a name": (META, "name: ucx-dev\n", "name: ucx-dev  # headers\n", set()),
    "a comment after the first name": (META, "name: ucx\n", "name: ucx # it\n\n# all\n", set()),
    "a comment after a key": (META, "    test:\n", "    test:  # see [it\n", set()),
    "a selector": (
        META,
        '{{ build_string("ucx") }}\n    test',
        '{{ build_string("ucx") }}  # only [linux]\n    test',
        {"ucx-dev-1.13", "ucx-dev-1.19"},
    ),
    "a run dependency": (
        META,
        "      run:\n",
        "      run:\n        - a\n",
        {"ucx-dev-1.13", "ucx-dev-1.19"},
    ),
    "what another output pins": (
        META,
        "rdma-core <0a0",
        "a <0a0",
        (UCX | OLD_UCX) - {"ucx-doc-1.13", "ucx-doc-1.19"},
    ),
    "one output's file": (
        "recipes/ucx/front_page.md",
        "Made",
        "Built",
        {"ucx-doc-1.13", "ucx-doc-1.19"},
    ),
    "the C++ compiler": (
        "conda_build_config.yaml",
        "cxx_compiler_version:\n  - '14'",
        "cxx_compiler_version:\n  - '13'",
        UCX | OLD_UCX,
    ),
    "what UCX links": (
        "recipes/rdma-core/build.sh",
        "=Release",
        "=Debug",
        {"rdma-core", "rdma-core-static"} | UCX | OLD_UCX,
    ),
}


def short(file_name):
    name, version, _ = file_name.rsplit("-", 2)
    return f"{name}-{version[:4]}" if "ucx" in name else name


@pytest.mark.parametrize("what", EDITS)
def test_an_edit(checkout, cli, tmp_path, what):
    path, old, new, affected = EDITS[what]
    (checkout / "recipes/matrix.yaml").write_text(MATRIX)
    if path == META:  # As a recipe that has a meta.yaml of its own.
        own = real.ROOT / "tests/stored/99224e6/ucx"
        shutil.copytree(own, checkout / "recipes/ucx", dirs_exist_ok=True)
    before = {name for job in cli("list", "--matrix").json["include"] for name in job["packages"]}
    channels.write_index(tmp_path / "c/linux-64", records_named(before))
    edit(checkout / path, old, new)
    jobs = cli("list", "--matrix", "--channel", "c").json["include"]
    assert {short(name) for job in jobs for name in {*job["packages"]} - before} == affected
    needed = {job["needs"] for job in jobs}
    assert not [job for job in jobs if {*job["packages"]} <= before and job["name"] not in needed]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("      nvblas:\n", ""),
        ("'*.alt.*'", "'*.none'"),
        ("they are a second build", "it is a second build"),
        (
            "nvvm_header: [nvvm/include]\n    bitcode: [nvvm/l",
            "nvvm_header: [a]\n    bitcode: [nvvm/l",
        ),
        ("    nvvm: [nvvm/lib64]", "    nvvm: [nvvm/lib]"),
        ("{below: nvvm/include, match: '*.h'", "{below: nvvm/include, match: 'x*'"),
        ("licence_name: EULA.txt", "licence_name: EULA.txt\nstatic_libraries: []"),
        ("since: '11.5'}, optional", "since: '13'}, optional"),
        ("    kinds: [pkgconfig]\n", "    kinds: [build]\n"),
        ("owns: ['crt/*']", "owns: ['crt/*', 'fatbinary_section.h*']"),
        ("paths: lib/libcudart.so\n", "paths: lib/none\n"),
        ("{CUDA_PATH: root,", "{CUDA_PATH: header,"),
        ("    gathers: true\n", ""),
        (", pkgconfig: nvjitlink", ""),
    ],
)
@pytest.mark.slow
def test_no_edit_gives_other_bytes_under_a_name_that_was_used(
    checkout, publish, cli, tmp_path, old, new
):
    publish()
    build = ["build", *wheels.CHOICE, "--no-test", "--fast", "--channel"]
    cli(*build, "a")
    edit(checkout / RULES, old, new)
    cli(*build, "b")
    before, after = (packages_in(tmp_path / run / "linux-64") for run in "ab")
    assert before.keys() != after.keys()
    assert not [name for name in before if after.get(name, before[name]) != before[name]]


def plan(release="12.9.1"):
    return plan_of("cudatoolkit", cudatoolkit_version=release)


def renamed(before, after):
    pairs = zip(packages_of(before), packages_of(after), strict=True)
    return {old.name for old, new in pairs if old.file_name != new.file_name}


def test_a_name_follows_the_blobs_of_its_own_package():
    before = plan()
    changed = [replace(p, sha256="0" * 64) if "cublas" in p.name else p for p in before.pins.blobs]
    after = replace(before, pins=replace(before.pins, blobs=tuple(changed)))
    assert renamed(before, after) == {"libcublas", "libcublas-dev", *TOOLKIT} - {"cudatoolkit-core"}


def test_a_patch_release_renames_only_what_it_changed():
    assert renamed(plan(), plan("12.9.2")) == {"libcublas", "libcublas-dev", *TOOLKIT}


def test_a_preference_and_what_vouches_for_a_blob_are_part_of_a_name():
    before = plan()
    assert renamed(before, replace(before, prefer=("a/b.dll",))) == {
        package.name for package in packages_of(before)
    }
    vouchers = {pin.name: "checksums a" for pin in before.pins.blobs if "nvml" in pin.name}
    assert renamed(before, replace(before, vouchers=vouchers)) == {
        "cudatoolkit-nvml",
        "cudatoolkit-dev",
    }


def test_an_ignore_rule_renames_a_package_that_does_not_include_its_blobs_first_reader(demo, cli):
    def names():
        return {p["path"] for p in cli("build", "demo", "--no-test", "--json").json["packages"]}

    edit(demo / "rules.yaml", "includes: demo, ", "")
    before = names()
    edit(demo / "rules.yaml", "probes:", "    ignore: {match: demo.h, because: b}\nprobes:")
    assert not names() & before
