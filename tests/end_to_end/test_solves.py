"""What each solver really chooses when our channel is listed before conda-forge."""

import json
import re

import pytest

from gpu_recipes.recipes import catalog
from gpu_recipes.util import versions
from support import real
from support.meta import rendered
from support.solves import OURS, added, listing, packages_of, plan_of, solved

pytestmark = pytest.mark.slow

INSTALLERS = ("micromamba", "pixi", "conda")
# Alone, conda-forge may give a CuPy for CUDA 11, or a newer PyTorch that has no CUDA build.
FRAMEWORKS = {
    "pytorch": ["pytorch=2.10"],
    "jaxlib": ["jaxlib"],
    "cupy": ["cupy", "cuda-version=12.9"],
    "faiss": ["faiss"],
    "cuda-bindings": ["cuda-bindings"],
}
LIBRARY = re.compile(r"cuda-(cudart|nvrtc|cupti|nvtx)|libcu[bdfs]|libcurand|libnv[jf]|nccl|cudnn")


def plans(*releases):
    toolkits = [plan_of("cudatoolkit", cudatoolkit_version=each) for each in releases]
    names = {each: ["cudnn", "nccl", *(["cudss"] * (each != "11.8"))] for each in releases}
    return toolkits + [plan_of(n, cudatoolkit_version=e) for e in releases for n in names[e]]


@pytest.fixture(scope="module")
def channels(work):
    one, three = plans("12.9.2"), plans("11.8", "12.9.2", "13.2")
    return [listing(work / "one", *one), listing(work / "three", *three)]


@pytest.mark.parametrize("framework", FRAMEWORKS)
@pytest.mark.parametrize("installer", INSTALLERS)
def test_a_framework_keeps_its_cuda_build(work, channels, installer, framework):
    specs = FRAMEWORKS[framework]
    alone = solved(installer, work, None, specs)
    assert alone["cuda-version"][0] == "12.9"
    # Any two of a channel, a priority and asking for the toolkit too meet in one case.
    (one, three), toolkit = channels, ["cudatoolkit"]
    cases = [(three, "strict", []), (three, "flexible", toolkit)]
    if installer != "conda":  # It takes several seconds for each, and has micromamba's solver.
        cases += [(one, "strict", toolkit), (one, "flexible", [])]
    for case in cases:
        channel, priority, more = case
        found = solved(installer, work, channel, specs + more, priority)
        assert found[framework] == alone[framework], case
        assert found["cuda-version"] == alone["cuda-version"], case
        assert ("rdma-core" in found) >= ("rdma-core" in alone), case
        if (installer, priority) != ("pixi", "flexible"):
            theirs = [n for n, (_, b) in found.items() if LIBRARY.match(n) and not OURS.match(b)]
            assert not theirs, case


NVCC = "cudatoolkit-nvcc_linux-64"


def with_nvcc(*choices):
    variants = ({"cudatoolkit_version": v, "cudatoolkit_source": s} for v, s in choices)
    return [plan_of("cudatoolkit", cudatoolkit_tools="compiler", **each) for each in variants]


@pytest.fixture(scope="module")
def own_nvcc(work):
    """An installer's 12.9 has an nvcc of ours, which the wheels lack."""
    return listing(work / "own-nvcc", *with_nvcc(("12.9.2", "runfile")))


@pytest.mark.parametrize("first", [["cudatoolkit-core"], [NVCC, "cudatoolkit-dev"]], ids=" ".join)
@pytest.mark.parametrize("installer", [*INSTALLERS, "mamba"])
def test_installing_a_framework_later_gives_its_cuda_build(work, own_nvcc, installer, first):
    for spec, build in (("pytorch=2.10", "cuda"), ("jaxlib", "cuda"), ("pytorch=2.10=cpu*", "cpu")):
        found = added(installer, work, own_nvcc, first, [spec])
        assert found[spec.partition("=")[0]][1].startswith(build), spec
        assert all(OURS.match(found[name][1]) for name in first)
        assert ("cuda-nvcc-impl" in found) == (NVCC in first)


def test_our_nvcc_steps_aside_only_where_it_must(work, own_nvcc):
    for more, is_ours in (([], True), (["cupy"], True), (["cuda-nvcc"], False)):
        found = solved("micromamba", work, own_nvcc, [NVCC, *more])
        assert ("cuda-nvcc-tools" not in found) == is_ours
        assert all("_aside_" not in found[f"cudatoolkit-{t}"][1] for t in ("sanitizer", "nvprune"))
    found = added("conda", work, own_nvcc, [NVCC], ["cuda-driver-dev"])
    assert "cuda-driver-dev" in found
    assert "_aside_" not in found["cudatoolkit-nvcc"][1]


@pytest.mark.parametrize("installer", INSTALLERS)
def test_a_newer_release_beside_the_frameworks_costs_them_nothing(work, installer):
    releases = (("12.9.2", "wheel"), ("13.2", "wheel"), ("13.4.3", "wheel"))
    channel = listing(work / "newer", *with_nvcc(*releases))
    page = (real.ROOT / "docs/compile.md").read_text()
    manuals = re.search(r"conda create .* -c conda-forge (pytorch.*)", page)[1].split()
    for specs in (manuals[::-1], ["cudatoolkit-core", "jaxlib"], ["cudatoolkit-nvcc", "jaxlib"]):
        found = solved(installer, work, channel, specs, cuda="13.4")
        assert found.get("pytorch", found.get("jaxlib"))[1].startswith("cuda129"), specs
    for specs in ([NVCC], [f"{NVCC}=13.4", "pytorch=2.10=cpu*"]):
        assert solved(installer, work, channel, specs, cuda="13.4")[NVCC][0] == "13.4.3"


def test_each_release_that_steps_aside_for_frameworks_has_a_compiler_to_step_aside_for(work):
    """Otherwise not even a framework's CPU build could be installed with it."""
    releases = {versions.leading(pins.release, 2) for pins in catalog.toolkit().pins}
    for series in sorted(r for r in releases if versions.in_range(r, "12", "")):
        channel = listing(work / series, *with_nvcc((series, "auto")))
        specs = [NVCC, "cudatoolkit-core", "pytorch=2.10=cpu*"]
        assert solved("micromamba", work, channel, specs, cuda="13.5"), series


def test_a_later_releases_static_runtime_leaves_an_earlier_one_installable(work):
    channel = listing(work / "static", *plans("12.4.1", "12.9.2")[:2])
    for priority, has_it in (("strict", False), ("flexible", True)):
        found = solved("micromamba", work, channel, ["cudatoolkit-core=12.4"], priority)
        assert ("cuda-cudart-static" in found) == has_it


@pytest.fixture
def solve(work, channels):
    def run(*specs, channel=channels[-1], **options):
        return solved("micromamba", work, channel, specs, **options)

    return run


@pytest.mark.parametrize("other", ["cuda-python", "cutensor", "cuda-nvcc"])
def test_the_whole_toolkit_goes_with_conda_forges_packages(solve, other):
    found = solve("cudatoolkit-dev=12.9", other)
    assert found["cuda-version"][0] == "12.9"
    assert ("_aside_" in found["cudatoolkit-nvvm"][1]) == ("cuda-nvvm-tools" in found)


def test_what_ucx_is_compiled_with_still_has_conda_forges_stubs(solve):
    meta = rendered(catalog.find("ucx"), {"ucx_gpu": "cuda", "cudatoolkit_version": "12"})
    found = solve(*meta["requirements"]["host"])
    assert OURS.match(found["cuda-cudart-dev"][1])
    assert not OURS.match(found["cuda-nvml-dev"][1])


def test_alone_nothing_steps_aside(solve):
    found = solve("cudatoolkit-dev=12.9")
    assert not [name for name, (_, build) in found.items() if "_aside_" in build]
    assert "cuda-version" not in found


def test_one_library_brings_no_other_and_all_are_of_one_release(solve):
    ours = {name for name, (_, build) in solve("libcublas").items() if OURS.match(build)}
    assert ours == {"libcublas", "cuda-nvrtc", "cudatoolkit-version"}
    assert solve("libcublas=12.9", "libcufft", cuda="13.2")["libcufft"][0] == "11.4.1.4"
    assert solve("libcublas=12.9", "libcufft=12", cuda="13.2") is None


@pytest.mark.parametrize("libraries", ["core", "all"])
def test_conda_forges_own_toolkit_still_installs(solve, work, libraries):
    ours = plan_of("cudatoolkit", cudatoolkit_version="12.9.1", cudatoolkit_libraries=libraries)
    found = solve("cuda-toolkit=12.9.1", channel=listing(work / libraries, ours))
    assert OURS.match(found["cuda-nvrtc-dev"][1])
    assert bool(OURS.match(found["libcublas"][1])) == (libraries == "all")


def test_a_name_with_a_channel_does_not_get_round_strict_priority(solve):
    assert solve("conda-forge::libcublas=12.8") is None
    assert solve("libcublas=12.8", priority="flexible")["libcublas"][0].startswith("12.8")


def whole_packages(release):
    """The three that held a release's files themselves, and knew nothing of our components."""
    plan = plan_of("cudatoolkit", cudatoolkit_version="11.8")
    text = json.dumps([each.record | {"build_number": 0} for each in packages_of(plan)])
    changes = {"11.8.0": release, "11.8": release[:4], ">=11": ">=12", '_3"': '_0"'}
    for old, new in (changes | {', "cudatoolkit-version <0a0"': ""}).items():
        assert old in text
        text = text.replace(old, new)
    return json.loads(text)


@pytest.mark.parametrize("installer", INSTALLERS)
def test_components_win_over_whole_packages_and_never_mix_with_them(work, installer):
    channel = listing(work / "mixed", *plans("12.9.2"), more=whole_packages("12.9.2"))
    found = solved(installer, work, channel, ["cudatoolkit", "pytorch=2.10"])
    assert found["cudatoolkit-core"][1].endswith("_3")
    assert found["pytorch"][1].startswith("cuda129")
    if installer == "micromamba":
        old = "cudatoolkit-core=12.9.2=*_0"
        assert solved(installer, work, channel, [old])
        assert solved(installer, work, channel, [old, "libcufft"]) is None


@pytest.mark.parametrize(("cuda", "goes"), [("12", True), ("13", False)])
def test_ucx_goes_only_with_the_cuda_that_it_was_built_for(solve, work, cuda, goes):
    meta = rendered(catalog.find("ucx"), {"ucx_gpu": "cuda", "cudatoolkit_version": cuda})
    constrains = meta["outputs"][0]["requirements"]["run_constrained"]
    ucx = {"name": "ucx", "version": "1", "build": "0", "build_number": 0, "constrains": constrains}
    channel = listing(work / f"ucx{cuda}", *plans("12.9.2"), more=[ucx])
    for ours in ("cudatoolkit-core=12.9", "cuda-cudart=12.9"):
        assert bool(solve(ours, "ucx", channel=channel, cuda="13.2")) == goes


@pytest.fixture(scope="module")
def fabric(work):
    """UCX for CUDA and for a site's OFED, and a libfabric that is older than conda-forge's."""
    ucx = [plan_of("ucx", ucx_gpu="cuda"), plan_of("ucx", ucx_gpu="cuda", ucx_verbs="host")]
    libfabric = plan_of("libfabric", libfabric_source="debian", libfabric_gpu="cuda")
    return listing(work / "fabric", *plans("12.9.2"), plan_of("rdma-core"), *ucx, libfabric)


@pytest.mark.parametrize("installer", INSTALLERS)
def test_mpi_keeps_its_transports_and_pytorch_its_libibverbs(work, fabric, installer):
    for specs in (["openmpi"], ["mpich"], ["pytorch=2.10"]):
        name, found = specs[0].partition("=")[0], solved(installer, work, fabric, specs)
        assert found[name][0] == solved("micromamba", work, None, specs)[name][0]
        for needed in ["rdma-core", *["ucx", "libfabric1"] * ("mpi" in name)]:
            assert found[needed][1].startswith(("upstream_", "debian_")), (name, needed)
            assert "_host_" not in found[needed][1], (name, needed)


@pytest.mark.parametrize("installer", INSTALLERS)
def test_a_site_with_its_own_ofed_asks_for_the_empty_rdma_core(work, fabric, installer):
    for asked in ("rdma-core=*=*_host_*", "ucx=*=*_host_*"):
        found = solved(installer, work, fabric, ["pytorch=2.10", "openmpi", asked])
        assert found["rdma-core"][1].endswith("_host_0")
        assert found["pytorch"][1].startswith("cuda129")
