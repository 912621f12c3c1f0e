"""Which source the compiler comes from, and what its packages ask of others."""

import re
from dataclasses import replace

import pytest

from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.request import make_request
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.util.errors import UsageError
from support.solves import packages_of, plan_of


def compiler(release, source="auto", **variants):
    choice = {"cudatoolkit_version": release, "cudatoolkit_source": source}
    return plan_of("cudatoolkit", cudatoolkit_tools="compiler", **choice, **variants)


def relations(plan, name):
    return next(package.relations for package in packages_of(plan) if package.name == name)


def extracted(**variants):
    recipe = catalog.toolkit()
    given = {"target_platform": "linux-64", "cudatoolkit_tools": "compiler", **variants}
    request = make_request(recipe, catalog.default_variants(recipe), given)
    return replace(request, is_standalone=True).plan()


@pytest.mark.parametrize(
    ("release", "built", "standalone"),
    [
        ("13.4.3", "wheel", "wheel"),
        ("12.4.1", "wheel", "redist"),
        ("12.5.1", "runfile", "runfile"),
        ("11.8.0", "redist", "redist"),
    ],
)
def test_the_first_source_that_gives_one_is_taken(release, built, standalone):
    assert plan_of("cudatoolkit", cudatoolkit_version=release).source == "wheel"
    assert compiler(release).source == built
    assert extracted(cudatoolkit_version=release).source == standalone


def test_with_no_version_build_takes_the_default_and_extract_the_newest_wheels():
    built = plan_of("cudatoolkit", cudatoolkit_tools="compiler")
    assert (built.release, built.source) == ("12.9.2", "wheel")
    newest = plan_of("cudatoolkit", cudatoolkit_version="newest", cudatoolkit_source="wheel")
    assert extracted().pins == newest.pins
    assert extracted(cudatoolkit_source="debian").release == "12.4.1"
    assert extracted(target_platform="linux-ppc64le").source == "redist"


def test_wheels_with_no_nvcc_are_refused_with_the_ways_to_one():
    with pytest.raises(UsageError, match=r"no compiler. .*--source redist, runfile or debian\.$"):
        compiler("11.8.0", "wheel")
    with pytest.raises(UsageError, match=r"--source redist or runfile. Or use `build`"):
        extracted(cudatoolkit_version="12.9.1", cudatoolkit_source="wheel")
    with pytest.raises(UsageError, match=r"no compiler. It comes with --source runfile\.$"):
        compiler("12.5.1", "wheel")


@pytest.mark.parametrize(
    ("release", "added"),
    [
        ("12.9.2", "nvcc+aside nvcc_linux-64"),
        ("13.2.0", "nvcc nvcc+aside nvcc_linux-64 nvcc_linux-64+aside"),
        ("13.4.3", "sanitizer sanitizer+aside nvcc nvcc+aside nvcc_linux-64 nvcc_linux-64+aside"),
    ],
)
def test_it_is_built_only_on_request_and_changes_no_other_package(release, added):
    plain = {p.file_name for p in packages_of(plan_of("cudatoolkit", cudatoolkit_version=release))}
    more = {package.file_name: package.folder for package in packages_of(compiler(release))}
    assert plain < more.keys()
    new = [
        folder.removeprefix("cudatoolkit-") for file, folder in more.items() if file not in plain
    ]
    assert new == added.split()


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
    nvccs = {plan: release.outputs.get("cudatoolkit-nvcc") for plan, release in releases.items()}
    split = [plan for plan, nvcc in nvccs.items() if nvcc and not nvcc.is_only_aside]
    assert {plan.source for plan in split} == {"wheel", "redist", "deb", "debian"}
    for plan in split:
        names = " ".join(pin.name for pin in releases[plan].outputs["cudatoolkit-nvcc"].blobs)
        is_early = plan.source == "wheel" and plan.release.startswith(("13.0.", "13.1."))
        tools = ("nvcc",) if is_early else ("nvcc", "cuobjdump", "nvdisasm")
        if plan.source in ("redist", "deb"):
            tools += ("nvprune", *(("cuxxfilt", "sanitizer") if plan.release > "11" else ()))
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
    plan = extracted(cudatoolkit_version=release)
    constraints = relations(plan, "cudatoolkit-nvcc").constrains
    assert [c for c in constraints if c.startswith("gcc")] == [f"gcc_impl_linux-64 <{gcc}.0a0"]
    assert "cuda-nvcc-tools <0a0" in constraints
    assert relations(plan, "cudatoolkit-nvcc_linux-64").strong_run_exports == (export,)
