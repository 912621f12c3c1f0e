from dataclasses import replace

import pytest

from gpu_recipes.net.blob import Blob
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.request import make_request
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.stage import split
from gpu_recipes.stage.source import unpack
from gpu_recipes.util.errors import Error
from gpu_recipes.util.hashing import Hasher
from support.packages import tarred
from support.real import run

RELEASE = {"top/CMakeLists.txt": b'set(PACKAGE_VERSION "65.0")\n'}
MARKER = RELEASE | {f"top/COPYING.{kind}": b"" for kind in ("md", "BSD_FB", "BSD_MIT", "GPL2")}


def plan_of(name, **variants):
    given = {f"{name.replace('-', '_')}_source": "debian", "target_platform": "linux-64"}
    return make_request(catalog.find(name), catalog.default_variants(), given | variants).plan()


@pytest.fixture
def unpacked(tmp_path):
    def run(members):
        path = tmp_path / "source.tar"
        path.write_bytes(tarred(members, mtime=1234))
        blob = Blob(path.name, path, Hasher().read(path).digests(), "", "test")
        unpack(resolve(plan_of("rdma-core")), [blob], tmp_path / "source")
        return tmp_path / "source"

    return run


def test_the_top_folder_goes_and_times_and_links_stay(unpacked):
    source = unpacked({**MARKER, "top/a/link": "../b", "top/b": b"b"})
    assert (source / "a/link").read_bytes() == b"b"
    assert (source / "b").stat().st_mtime == 1234


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"top/CMakeLists.txt": b'set(PACKAGE_VERSION "56.1")'}, "is of release 56.1, not 65.0"),
        (RELEASE, "has no COPYING.md, which outputs.yaml names"),
        ({"top/README": b""}, "is not the source of rdma-core"),
        ({**MARKER, "top/up": ".."}, "leaves the source tree"),
        ({**MARKER, "top/../../escape": b""}, "outside the archive"),
        ({**MARKER, "top/up": "..", "top/up/escape": b""}, "as a link and as"),
    ],
)
def test_a_wrong_tarball_is_refused(unpacked, tmp_path, members, message):
    with pytest.raises(Error, match=message):
        unpacked(members)
    assert not (tmp_path / "escape").exists()


def test_a_promised_module_must_exist():
    found = {
        "modules": ("uct_ib", "uct_rdmacm", "uct_cma"),
        "compiled_in": ("TL_RC", "TL_UD", "TL_DC", "IBV_DM", "MT"),
        "tools": ("ucx_info", "ucx_perftest"),
    }
    plan = plan_of("ucx")
    split.require_promised(resolve(plan), found)
    with pytest.raises(Error, match=r"without: uct_rocm \(modules\), ucm_rocm"):
        split.require_promised(resolve(plan_of("ucx", ucx_gpu="rocm")), found)
    later = replace(plan, pins=replace(plan.pins, release="1.18.0"))
    with pytest.raises(Error, match="uct_ib_mlx5"):
        split.require_promised(resolve(later), found)


def test_every_installed_file_is_packaged_or_named(caplog):
    paths = ["bin/a", "share/a.1"]
    assert split.divided(paths, {"a": ["bin/*"], "all": []}) == {"a": ["bin/a"], "all": []}
    assert "`drop` does not name: share/a.1" in caplog.text
    with pytest.raises(Error, match="an earlier package takes them all"):
        split.divided(paths, {"a": ["*"], "a-doc": ["share/*"]})
    with pytest.raises(Error, match=r"no file for sbin/\*: the build installed only bin/a"):
        split.divided(paths, {"a": ["sbin/*"]})
    with pytest.raises(Error, match="DESTDIR"):
        split.divided([], {"a": ["*"]})


def test_a_module_with_an_unresolved_symbol_is_named(tmp_path):
    (tmp_path / "lib/libibverbs").mkdir(parents=True)
    shared = ["cc", "-shared", "-fPIC", "-nostdlib", "-xc", "-", "-o"]
    module = "void have(void), lack(void); void f(void) { have(); lack(); }"

    def check(library):
        run(*shared, "lib/libbase.so", input=library, cwd=tmp_path)
        run(*shared, "lib/libibverbs/libm.so", "-Llib", "-lbase", input=module, cwd=tmp_path)
        split.require_resolved(resolve(plan_of("rdma-core")), tmp_path, [])

    check("void have(void) {} void lack(void) {}")
    with pytest.raises(Error, match=r"libm\.so: lack$"):
        check("void have(void) {}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rdma-core", "--platform", "win-64"], "only for: 64-bit Linux"),
        (["ucx", "--variant", "ucx_gpu=cude"], "the nearest are: cuda"),
        (["ucx", "--variant", "ucx_gpu=rocm", "--platform", "linux-aarch64"], "only for linux-64"),
        *(
            (["ucx", "--version", version, *cuda_13], "CUDA 13 with UCX 1.19")
            for cuda_13 in [["--variant=ucx_gpu=cuda", "--variant=cudatoolkit_version=13"]]
            for version in ("1.15", "1.17.0", "1.18")
        ),
        (["ucx", "--version", "1.18", "--variant", "c_compiler_version=15"], "gcc 15 rejects"),
        (["ucx", "--version", "1.17", "--platform", "linux-ppc64le"], "Use UCX 1.18"),
        (["ucx", "--variant=ucx_gpu=cuda", "--variant=cudatoolkit_version=11.8"], "start at 12"),
        (
            ["ucx", "--platform=linux-aarch64", "--arm-variant=tegra", "--runpath=compat-a"],
            "compat-orin",
        ),
        (["ucx", "--runpath", "compat"], "is for Jetson"),
    ],
)
def test_what_cannot_be_built_is_refused_at_once(cli, arguments, message):
    assert message in cli("build", *arguments, "--offline", expect=2).err


@pytest.mark.parametrize(("ucx", "cuda"), [("1.13", "13"), ("1.18", "12.9"), ("1.19", "13")])
def test_the_neighbours_of_a_refused_combination_are_planned(ucx, cuda):
    variants = {"ucx_version": ucx, "cudatoolkit_version": cuda, "ucx_gpu": "cuda"}
    assert plan_of("ucx", ucx_source="auto", **variants).release.startswith(ucx)


def test_a_toolkit_that_is_not_used_need_not_exist():
    assert plan_of("rdma-core", cudatoolkit_source="exe").release == "65.0"


def test_a_source_with_no_version_gives_its_newest():
    assert (plan_of("rdma-core").release, plan_of("ucx").release) == ("65.0", "1.13.1")
    assert plan_of("ucx", ucx_source="auto").source == "upstream"
