"""Which packages a release has from CUDA 12 on, and what they ask of others."""

import re
from dataclasses import replace

import pytest

from gpu_recipes.pack.prerequisites import with_prerequisites
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.request import make_request
from gpu_recipes.util import versions
from support.solves import packages_of, plan_of

NEVER_OURS = re.compile("cuda-(version|nvcc|nvvm|crt|driver-dev)|libnvptxcompiler|lib.*-static")


def packages(name="cudatoolkit", **variants):
    return {package.folder: package for package in packages_of(plan_of(name, **variants))}


def toolkit(release, source="wheel", **variants):
    return packages(cudatoolkit_version=release, cudatoolkit_source=source, **variants)


def test_every_pinned_release_has_components_from_12_on_and_three_packages_before():
    recipe = catalog.find("cudatoolkit")
    for pins in recipe.shipped_pins:
        names = PackageGraph(Plan(recipe, pins, pins.target)).packages
        if versions.in_range(pins.release, "12", ""):
            assert {"cuda-cudart", "libcublas-dev", "cudatoolkit-nvvm"} < names.keys(), pins.key
        else:
            assert [*names][:3] == ["cudatoolkit-core", "cudatoolkit", "cudatoolkit-dev"]
            assert all(rules.only_with.get("cudatoolkit_tools") for rules in [*names.values()][3:])
    assert not [*filter(NEVER_OURS.match, recipe.rules.packages)]


@pytest.mark.parametrize(
    ("source", "platform"),
    [
        ("runfile", "linux-64"),
        ("debian", "linux-64"),
        ("runfile", "linux-ppc64le"),
        ("exe", "win-64"),
    ],
)
def test_each_source_has_the_vendors_versions(source, platform):
    found = toolkit("12.4.1", source, target_platform=platform)
    # Debian's own file names give the first two other versions.
    expected = {f"cuda-cccl_{platform}": "12.4.127", "libcurand": "10.3.5.147"}
    expected |= {"libcufft-dev": "11.2.1.3", "cudatoolkit-version": "12.4", "cudatoolkit": "12.4.1"}
    assert {name: found[name].version for name in expected} == expected


def test_a_name_is_taken_only_where_the_source_can_fill_it():
    names = {"libcufile", "cuda-cudart-static", "cuda-nvml-dev"}
    assert not names & toolkit("12.2.2").keys()
    assert names < toolkit("12.2.2", "runfile").keys()
    assert toolkit("12.2.2", "runfile")["libcufile"].version == "1.7.2.10"
    assert not {"libnpp", "libnpp-dev"} & toolkit("13.5.1").keys()
    assert "libnpp" not in toolkit("13.5.1")["cudatoolkit-dev"].relations.run_exports


def test_core_comes_with_the_whole_of_each_family():
    every, core = toolkit("12.9.1"), toolkit("12.9.1", cudatoolkit_libraries="core")
    assert {f"{name}-dev" for name in core} & every.keys() - core.keys() == set()
    assert "libcublas" not in core


def test_a_release_whose_components_have_no_known_versions_stays_whole():
    plan = plan_of("cudatoolkit", cudatoolkit_version="13.0.2", cudatoolkit_source="runfile")
    whole = packages_of(replace(plan, pins=replace(plan.pins, release="13.99.0")))
    core, full, _ = (package for package in whole if not package.is_aside)
    assert "lib/cuda/nvvm" in [link.path for link in core.output.generated.links]
    assert {"cuda-nvvm-tools <0a0", "cudatoolkit-version <0a0"} < {*core.relations.constrains}
    assert "libcublas <0a0" in full.relations.constrains


def test_either_build_of_a_package_that_steps_aside_serves_core():
    found = toolkit("12.9.1")
    own, aside = found["cudatoolkit-nvvm"], found["cudatoolkit-nvvm+aside"]
    stem = own.build.removesuffix("3")
    assert aside.build == f"{stem}aside_3"
    assert f"cudatoolkit-nvvm 12.9.86 {stem}*" in found["cudatoolkit-core"].relations.depends
    assert "cuda-nvvm-tools <0a0" in own.relations.constrains
    assert "cuda-nvvm-tools 12.9.*" in aside.relations.depends
    assert (aside.relations.constrains, own.relations.track_features) == ((), ())
    assert aside.relations.track_features == ("cudatoolkit_aside",)


@pytest.mark.parametrize(
    ("release", "package", "export"),
    [
        ("11.1.1", "cudatoolkit-dev", "cudatoolkit >=11.1.1,<11.2.0a0"),
        ("11.8.0", "cudatoolkit-dev", "cudatoolkit >=11.8.0,<12.0a0"),
        ("11.8.0", "cudatoolkit-dev", "cudatoolkit-core"),
        ("12.8.1", "cudatoolkit-dev", "cudatoolkit >=12.8.1,<12.9.0a0"),
        ("12.8.1", "cuda-nvtx-dev", "cuda-nvtx >=12.8.90,<12.9.0a0"),
        ("12.9.1", "cudatoolkit-dev", "cudatoolkit >=12.9.1,<13.0a0"),
        ("12.9.1", "cudatoolkit-dev", "cuda-cudart"),
    ],
)
def test_exports_name_each_librarys_package_and_stop_where_a_soname_goes(release, package, export):
    assert export in toolkit(release, "auto")[package].relations.run_exports


def test_cudnn_and_nccl_need_the_whole_toolkit_only_up_to_11():
    def depends(name, cuda):
        found = packages(name, cudatoolkit_version=cuda)
        specs = (spec for package in found.values() for spec in package.relations.depends)
        return [*found], {spec for spec in specs if re.match("cuda|libcublas", spec)}

    assert depends("cudnn", "11") == (["cudnn"], {"cudatoolkit 11.*"})
    assert depends("cudnn", "12") == (
        ["libcudnn", "libcudnn-dev", "cudnn"],
        {"libcublas 12.*", "cuda-nvrtc 12.*", "cuda-cudart-dev 12.*"},
    )
    assert depends("nccl", "11") == (["nccl"], {"cudatoolkit 11.*"})
    assert depends("nccl", "12") == (["nccl"], set())
    assert packages("nccl", nccl_version="2.29.3")["nccl"].version == "2.29.3.1"


@pytest.mark.parametrize(
    ("name", "cuda", "first"),
    [
        ("nccl", "11.8", ["cudatoolkit"]),
        ("nccl", "12.9", []),
        ("cudnn", "12.9", ["cudatoolkit"]),
        ("nvshmem", "12.9", ["cudatoolkit", "nccl"]),
    ],
)
def test_only_what_a_library_depends_on_is_built_for_its_test(tmp_path, name, cuda, first):
    recipe = catalog.find(name)
    request = make_request(recipe, catalog.default_variants(), {"cudatoolkit_version": cuda})
    assert [r.recipe.name for r in with_prerequisites([request], tmp_path)] == [*first, name]


def test_a_bare_build_is_of_the_release_that_the_frameworks_need():
    assert plan_of("cudatoolkit").release == "12.9.2"
    assert plan_of("cudnn").cuda == plan_of("nccl").cuda == "12"
    only_for_13 = {p.release for p in catalog.find("cusparselt").pins if p.cuda == "13"}
    assert plan_of("cusparselt", cusparselt_version=versions.newest(only_for_13)).cuda == "13"


@pytest.mark.parametrize("name", ["cudatoolkit-core", "cudatoolkit", "cudatoolkit-dev"])
def test_only_a_release_too_new_for_the_frameworks_has_a_build_for_their_cpu_builds(name):
    assert f"{name}+aside" not in toolkit("12.9.2")
    own, other = (toolkit("13.2.0")[folder].relations for folder in (name, f"{name}+aside"))
    assert {*own.constrains} - {*other.constrains} >= {"pytorch * cuda*", "jaxlib * cuda*"}
    assert (own.depends, own.run_exports) == (other.depends, other.run_exports)
    assert (own.track_features, other.track_features) == ((), ("cudatoolkit_aside",))


def test_cudss_for_windows_is_refused_where_its_wheel_has_no_licence(cli):
    said = cli("build", "cudss", "--platform", "win-64", expect=2).err
    assert "no licence text before 1.0" in said
