"""Compiling with our nvcc. The machine has one too, so each test asks what was really used."""

import json
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from gpu_recipes.formats import conda_meta
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util.urls import Url
from support import headers, real
from support.activated import decoy, files_in, outside, shell

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).with_name("cuda_project")
RELEASES = {"wheel": "13.4.3", "debian": "12.4.1"}
both = pytest.mark.parametrize("source", RELEASES)

# perftest needs libpci, which conda-forge lacks.
SOURCES = {
    "pciutils_3.13.0": "a03c88a0aab709b1697ca1753766f443e78297f84c7bcd80a82c1422edd7cb42",
    "perftest_25.01.0+0.80": "54e86b131f0b06862b8b9cd692739737295463cfef467bdda5f5aa3dae8c5b05",
}
PERFTEST = """
make -C ../pciutils install-lib CC="$CC" PREFIX="$CONDA_PREFIX" ZLIB=no DNS=no HWDB=no > /dev/null
./autogen.sh
LDFLAGS+=" $(pkg-config --libs-only-L cuda)"
./configure CUDA_H_PATH="$CUDA_HOME/include/cuda.h"
make -j2 ib_write_bw CC="nvcc -forward-unknown-to-host-compiler" LDFLAGS="-Xlinker --trace" > trace
ln -s "$CUDA_HOME/lib/stubs/libcuda.so" libcuda.so.1
LD_LIBRARY_PATH=. ./ib_write_bw --help || true
"""


@pytest.fixture(scope="module")
def toolkits(wheel_toolkit, debian_toolkit, work):
    """By source: a channel, and a fresh environment from it."""
    built, found = {"wheel": wheel_toolkit, "debian": debian_toolkit}, {}
    for source, release in RELEASES.items():
        (channel, packages), prefix = built[source], work / f"env-{source}"
        specs = ["cudatoolkit-nvcc_linux-64", "libcublas-dev", "cmake", "make"]
        real.create("micromamba", prefix, channel, *specs)
        series = release.rpartition(".")[0]
        said = f"nvcc {series} cublas {series.partition('.')[0]}\n"
        found[source] = SimpleNamespace(
            channel=channel, packages=packages, prefix=prefix, series=series, said=said
        )
    return found


@pytest.fixture
def machine(tmp_path):
    return decoy(tmp_path / "cuda")


@both
def test_nvcc_compiles_and_links_thrust_and_cublas(toolkits, source, machine, tmp_path):
    toolkit = toolkits[source]
    prefix, flags = toolkit.prefix, "-arch=sm_80 -MD -MF sum.d -Xlinker --trace -lcublas -o sum"
    trace = shell(prefix, f"nvcc {PROJECT}/sum.cu -DWITH_THRUST {flags}", tmp_path, machine)
    used = (tmp_path / "sum.d").read_text()
    assert outside(prefix, used + trace, PROJECT) == set()
    assert {"device_vector.h", "cublas_v2.h", "cstdio", "libcudart_static.a"} < {
        Path(each).name for each in files_in(used + trace)
    }
    assert shell(prefix, "./sum", tmp_path) == toolkit.said
    assert f"=> {prefix}/" in shell(prefix, "ldd sum | grep libcublas.so", tmp_path)
    listing = shell(prefix, "command -v cuobjdump; cuobjdump -sass sum", tmp_path, machine)
    assert listing.startswith(f"{prefix}/bin/cuobjdump\n")
    assert re.search(r"code for sm_80.*Function : _Z5twicePf.*FADD", listing, re.S)


def test_cmake_builds_cuda_with_our_nvcc_and_condas_compiler(toolkits, machine, tmp_path):
    """For CUDA 13. test_build_systems.py has CUDA 12."""
    toolkit = toolkits["wheel"]
    prefix = toolkit.prefix
    said = shell(prefix, f"cmake {PROJECT} && cmake --build .", tmp_path, machine)
    assert f"compilers {prefix}/bin/nvcc {prefix}/bin/x86_64-conda-linux-gnu-c++\n" in said
    used = (tmp_path / "CMakeFiles/sum.dir/sum.cu.o.d").read_text()
    assert outside(prefix, used + said, PROJECT, tmp_path / "CMakeFiles") == set()
    assert any(each.endswith("thrust/version.h") for each in files_in(used))
    assert any("libcublas.so" in each for each in files_in(said))
    assert shell(prefix, "./sum", tmp_path) == toolkit.said


def test_the_nvcc_below_cuda_home_works_too(toolkits, machine, tmp_path):
    """PyTorch's extensions and many makefiles start it there."""
    toolkit, program = toolkits["wheel"], real.ROOT / "recipes/cudatoolkit/test_nvcc.cu"
    script = f"$CUDA_HOME/bin/nvcc {program} -cudart shared -L$CUDA_HOME/lib64; ./a.out"
    assert shell(toolkit.prefix, script, tmp_path, machine).startswith(f"{toolkit.series} ")


@both
def test_the_solver_takes_the_newest_gcc_that_nvcc_accepts(toolkits, source):
    prefix = toolkits[source].prefix
    header = (prefix / "targets/x86_64-linux/include/crt/host_config.h").read_text()
    newest = int(re.search(r"#if __GNUC__ > (\d+)", header)[1])
    taken = int(conda_meta.installed_in(prefix)["gcc_impl_linux-64"].version.partition(".")[0])
    assert taken <= newest
    assert source != "debian" or taken == newest == 13


@both
def test_deactivation_restores_every_variable(toolkits, source):
    mine = {"CUDA_HOME": "/opt/my cuda", "CUDACXX": "", "NVCC_PREPEND_FLAGS": "-O1"}
    show = "env | grep -E '^(CUDA|NVCC|CMAKE_TOOL|GPU_RECIPES_SAVED)' | sort; echo END"
    script, prefix = f"{show}; set +e; micromamba deactivate; {show}", toolkits[source].prefix
    before, during, after, _ = shell(prefix, script, env=mine, before=show).split("END\n")
    assert before == after
    assert "CUDA_HOME=/opt/my cuda\n" in after
    for name in ("CUDA_PATH", "CUDA_HOME", "CUDAToolkit_ROOT"):
        assert f"\n{name}={prefix}/lib/cuda\n" in during
    assert re.search("^NVCC_PREPEND_FLAGS=.*-O1$", during, re.M)


@both
def test_verify_compiles_and_doctor_names_the_nvcc_on_path(toolkits, source, machine, tmp_path):
    prefix = toolkits[source].prefix
    said = real.gpu_recipes("verify", prefix, env=machine | {"NVCC_APPEND_FLAGS": "--none"}).stdout
    assert f"{prefix}/bin/nvcc compiled a kernel, with {prefix}/bin/x86_64-conda-" in said
    said = real.gpu_recipes("doctor", "--prefix", prefix, "--json", env=machine).stdout
    (finding,) = (each for each in json.loads(said)["findings"] if each["topic"] == "nvcc")
    assert finding["summary"].startswith(f"{tmp_path}/cuda/bin/nvcc comes first on PATH")


def test_extract_gives_an_nvcc_that_works_with_no_conda_and_after_a_move(machine, tmp_path):
    real.gpu_recipes("extract", "cudatoolkit", "--core", "--compiler", "--prefix", tmp_path / "a")
    prefix = (tmp_path / "a").rename(tmp_path / "my toolkit")
    program, flags = real.ROOT / "recipes/cudatoolkit/test_nvcc.cu", ["-MD", "-MF", "used"]
    real.run(prefix / "bin/nvcc", program, *flags, cwd=tmp_path, env=machine)
    assert real.run(tmp_path / "a.out").stdout.startswith("13.")
    assert re.search(r"my\\ toolkit/\S+/cuda_runtime.h", (tmp_path / "used").read_text())
    assert "nvcc compiled a kernel" in real.gpu_recipes("verify", prefix, env=machine).stdout


@both
def test_each_librarys_headers_compile_with_its_own_flags(toolkits, source, tmp_path):
    # Debian's cudatoolkit-dev has gigabytes of static libraries, and none of these headers.
    packages = {n: each for n, each in toolkits[source].packages.items() if n != "cudatoolkit-dev"}
    assert len(headers.compile_each(packages, tmp_path)) >= 14


@pytest.fixture(scope="module")
def without_nvcc(toolkits, work):
    for name in ("cudatoolkit-dev", "libcublas-dev"):
        real.create("micromamba", work / name, toolkits["wheel"].channel, name, "cmake", "make")


@pytest.mark.parametrize(
    ("whose", "package"),
    [("Debian's", "cudatoolkit-dev"), ("conda's", "cudatoolkit-dev"), ("conda's", "libcublas-dev")],
)
@pytest.mark.usefixtures("without_nvcc")
def test_without_nvcc_cmake_finds_only_our_files(toolkits, work, whose, package, machine, tmp_path):
    prefix, series = work / package, toolkits["wheel"].series
    cmake = real.system_tool("cmake") if whose == "Debian's" else prefix / "bin/cmake"
    assert not (prefix / "bin/nvcc").exists()
    said = shell(prefix, f"{cmake} {PROJECT}/found && make && ./found", tmp_path, machine)
    major, minor = series.split(".")
    assert f"version {series}\n" in said
    assert f"headers {major}0{minor}0 cublas {major} cudaSuccess" in said
    cache = (tmp_path / "CMakeCache.txt").read_text()
    found = dict(re.findall(r"^(CUDA\w+):(?:FILE)?PATH=(/.*)", cache, re.M))
    found.pop("CUDAToolkit_rt_LIBRARY", None)
    assert {"CUDA_CUDART", "CUDA_cublas_LIBRARY"} < found.keys()
    assert {name: at for name, at in found.items() if not at.startswith(f"{prefix}/")} == {}
    used = files_in((tmp_path / "CMakeFiles/found.dir/found.c.o.d").read_text())
    assert f"{prefix}/targets/x86_64-linux/include/cuda_runtime.h" in used


@both
def test_the_tools_are_ours_and_run(toolkits, source, machine, tmp_path):
    """With no GPU the sanitizer checks nothing. It fails earlier if it lacks one of its parts."""
    prefix = toolkits[source].prefix
    script = "command -v compute-sanitizer; compute-sanitizer true || true"
    said = shell(prefix, script, tmp_path, machine)
    assert said.startswith(f"{prefix}/bin/compute-sanitizer\n")
    assert "before first instrumented API call" in said
    assert "couldn't find exit code" not in said
    if source == "debian":
        assert shell(prefix, "cu++filt _Z5twicePf", env=machine) == "twice(float *)\n"
        program = real.ROOT / "recipes/cudatoolkit/test_nvcc.cu"
        both = "-gencode arch=compute_70,code=sm_70 -gencode arch=compute_80,code=sm_80"
        script = (
            f"nvcc -c {program} {both} -o a.o; nvprune -arch sm_80 a.o -o b.o; cuobjdump -lelf b.o"
        )
        assert re.findall(r"sm_\d+", shell(prefix, script, tmp_path, machine)) == ["sm_80"]


def test_perftest_builds_with_cuda_support(toolkits, workflow, work, machine, tmp_path):
    prefix, rdma = work / "perftest", workflow.artifacts / "channel"
    specs = ["cudatoolkit-nvcc_linux-64", "rdma-core=*=debian_*"]
    specs += ["autoconf", "automake", "libtool", "make", "pkg-config"]
    flags = ["-c", rdma.as_uri(), "--no-channel-priority"]
    real.create("micromamba", prefix, toolkits["debian"].channel, *specs, flags=flags)
    for stem, sha256 in SOURCES.items():
        name, file = stem.partition("_")[0], f"{stem}.orig.tar.gz"
        pin = Pin(file, sha256=sha256, url=Url(f"debian:pool/main/p/{name}/{file}"))
        tarball, _ = Fetcher.from_environment().fetch_all([pin])[pin]
        (tree := tmp_path / name).mkdir()
        real.run("tar", "-xf", tarball, "--strip-components=1", cwd=tree)
    assert "--use_cuda=" in shell(prefix, PERFTEST, tree, machine)
    used = (tree / "src/.deps/cuda_memory.Po").read_text() + (tree / "trace").read_text()
    assert outside(prefix, used, tree) == set()
    records = conda_meta.installed_in(prefix)
    owners = {os.path.realpath(prefix / path): e for e in records.values() for path in e.paths}
    builds = {Path(f).name.partition(".so")[0]: owners[f].build for f in files_in(used) & {*owners}}
    for name in ("cuda.h", "libcuda", "verbs.h", "libibverbs", "librdmacm"):
        assert builds[name].startswith("debian_")
