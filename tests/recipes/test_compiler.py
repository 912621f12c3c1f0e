"""Which source the compiler comes from, and what its packages ask of others."""

import re

import pytest

from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util.errors import UsageError
from support.solves import packages_of, plan_of


def compiler(release, source="auto", **variants):
    choice = {"cudatoolkit_version": release, "cudatoolkit_source": source}
    return plan_of("cudatoolkit", cudatoolkit_tools="compiler", **choice, **variants)


def relations(plan, name):
    return next(package.relations for package in packages_of(plan) if package.name == name)


@pytest.mark.parametrize(
    ("release", "source"), [("13.4.3", "wheel"), ("12.4.1", "redist"), ("11.8.0", "redist")]
)
def test_the_first_source_that_has_one_is_taken(release, source):
    assert plan_of("cudatoolkit", cudatoolkit_version=release).source == "wheel"
    assert compiler(release).source == source


@pytest.mark.parametrize(
    ("release", "ending"),
    [
        (
            "12.4.1",
            r"--source redist, runfile or debian. .*conda-forge's cuda-nvcc=12.4 beside",
        ),
        ("12.9.1", r"conda-forge's cuda-nvcc=12.9 beside these packages.$"),
        # NVIDIA published this one's other wheels, but not nvcc's.
        ("13.5.1", r"It comes with --version 13.5.0 and --source wheel or runfile.$"),
        ("11.8.0", r"It comes with --source [a-z, ]*debian[a-z, ]*\.$"),
    ],
)
def test_wheels_with_no_nvcc_are_refused_with_the_ways_to_one(release, ending):
    with pytest.raises(UsageError, match=f"from wheel has no compiler. .*{ending}"):
        compiler(release, "wheel")


def test_it_is_built_only_on_request_and_changes_no_other_package():
    plain, more = packages_of(plan_of("cudatoolkit")), packages_of(compiler("13.4.3"))
    assert [package.name for package in more if package not in plain] == [
        "cudatoolkit-nvcc",
        "cudatoolkit-nvcc_linux-64",
    ]


def test_with_core_no_math_library_is_downloaded():
    names = " ".join(
        pin.name for pin in resolve(compiler("13.4.3", cudatoolkit_libraries="core")).blobs
    )
    assert all(name in names for name in ("cuda_nvcc", "cuobjdump", "nvdisasm", "cccl", "culibos"))
    assert not re.search("cublas|cufft|npp", names)


def test_every_pinned_source_with_a_compiler_has_the_blobs_of_its_tools():
    recipe = catalog.find("cudatoolkit")
    plans = [Plan(recipe, pins, pins.target) for pins in recipe.shipped_pins]
    releases = {plan: resolve(plan) for plan in plans if plan.source not in ("runfile", "exe")}
    split = [plan for plan in releases if "cudatoolkit-nvcc" in releases[plan].outputs]
    assert {plan.source for plan in split} == {"wheel", "redist", "deb", "debian"}
    for plan in split:
        names = " ".join(pin.name for pin in releases[plan].outputs["cudatoolkit-nvcc"].blobs)
        is_early = plan.source == "wheel" and plan.release.startswith(("13.0.", "13.1."))
        tools = ("nvcc",) if is_early else ("nvcc", "cuobjdump", "nvdisasm")
        assert "nvidia-cuda-toolkit_" in names or all(tool in names for tool in tools), str(plan)


@pytest.mark.parametrize(
    ("release", "gcc", "export"),
    [
        ("13.4.3", 17, "cudatoolkit-version >=13.4,<14.0a0"),
        ("12.4.1", 14, "cudatoolkit-version >=12.4,<13.0a0"),
        ("11.8.0", 12, "cudatoolkit-core >=11.8,<12.0a0"),
        ("10.2.89", 9, "cudatoolkit-core 10.2.*"),
    ],
)
def test_the_host_compilers_bound_and_the_export(release, gcc, export):
    plan = compiler(release)
    constraints = relations(plan, "cudatoolkit-nvcc").constrains
    assert [c for c in constraints if c.startswith("gcc")] == [f"gcc_impl_linux-64 <{gcc}.0a0"]
    assert "cuda-nvcc-tools <0a0" in constraints
    assert relations(plan, "cudatoolkit-nvcc_linux-64").strong_run_exports == (export,)
