"""Each build system finds one whole toolkit, with our nvcc and with conda-forge's.

The machine has a CUDA of its own, and a decoy is first on PATH. So each test asks which compiler,
headers and libraries were used.
"""

import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from gpu_recipes.channel import index
from gpu_recipes.formats import conda_meta, elf
from support import pretend, real
from support.activated import decoy, files_in, outside, shell
from support.solves import OURS

pytestmark = pytest.mark.slow

SOURCES = Path(__file__).with_name("cuda_project") / "libraries"
MANUAL = (real.ROOT / "docs/compile.md").read_text()
LINK = "-lnccl -lcudnn -o program"
LISTING = "-MD -MF used.d"
BUILDS = {
    "nvcc": f"""
        nvcc -c $S/kernel.cu {LISTING} --verbose 2>&1 | grep _HERE_=
        nvcc kernel.o $S/main.c {LINK} -Xlinker --trace""",
    "nvcc of the root": f"""
        $CUDA_HOME/bin/nvcc -dc $S/kernel.cu {LISTING} --verbose 2>&1 | grep _HERE_=
        $CUDA_PATH/bin/nvcc kernel.o $S/main.c {LINK} -Xlinker --trace""",
    "gcc": f"""
        PATH=/usr/bin:/bin gcc -DNO_KERNEL $S/main.c {LISTING} -I$CUDA_HOME/include \\
          -L$CUDA_HOME/lib64 -Wl,-rpath,$CUDA_HOME/lib64,--trace -lcudart {LINK}""",
    "CMake": "cmake $S && make",
    "Meson": "meson setup . $S && ninja -d keepdepfile && command -v nvcc",
    "pkg-config": f"""
        $CC -DNO_KERNEL $S/main.c {LISTING} $(pkg-config --cflags --libs cudart nccl cudnn) \\
          $LDFLAGS -Wl,--trace -o program""",
    "clang": re.search(r"^clang\+\+ (?:.*\\\n)*.*", MANUAL, re.M)[0].replace(
        "kernel.cu", f"$S/kernel.cu $S/main.c -MD -Wl,--trace {LINK}"
    ),
}
TOOLS = ["cmake", "make", "meson", "ninja", "pkg-config", "clangxx", "libcurand-dev"]
# By whose nvcc it is: the release, what is asked for, and the package that must hold bin/nvcc.
COMPILERS = {
    "ours": ("12.4", "cudatoolkit-nvcc_linux-64=12.4", "cudatoolkit-nvcc"),
    "conda-forge's": ("12.9", "cudatoolkit-nvcc_linux-64=12.9", "cuda-nvcc-tools"),
    "conda-forge's, by its own name": ("12.9", "cuda-nvcc=12.9", "cuda-nvcc-tools"),
}


@pytest.fixture(scope="module")
def channel(libraries, debian_toolkit, work):
    """One channel, with 12.9 from wheels and 12.4 from Debian."""
    # `merge` would copy and hash gigabytes.
    parts = (libraries.channel, debian_toolkit[0])
    listed = [record for part in parts for record in index.records(part, "linux-64").values()]
    joined = pretend.write(work / "channel", listed)
    for package in (file for part in parts for file in part.glob("linux-64/*.conda")):
        os.link(package, joined / "linux-64" / package.name)
    return joined


@pytest.fixture(scope="module", params=COMPILERS)
def toolkit(request, channel, work):
    (series, spec, holder), prefix = COMPILERS[request.param], work / f"env{request.param_index}"
    flags = ["--strict-channel-priority"]
    real.create("micromamba", prefix, channel, spec, "cudnn", "nccl", *TOOLS, flags=flags)
    records = conda_meta.installed_in(prefix).values()
    owners = {f"{prefix}/{path}": record for record in records for path in record.paths}
    assert owners[f"{prefix}/bin/nvcc"].name == holder
    return SimpleNamespace(prefix=prefix, series=series, owners=owners)


@pytest.mark.parametrize("system", BUILDS)
def test_a_program_is_built_from_our_headers_and_libraries(toolkit, system, tmp_path):
    prefix, variables = toolkit.prefix, decoy(tmp_path / "cuda") | {"S": SOURCES}
    said = shell(prefix, f"exec 2>&1\n{BUILDS[system]}", tmp_path, variables)
    assert "redefinition" not in said
    ran = real.run(tmp_path / "program", env={"LD_LIBRARY_PATH": None}).stdout
    major, minor = toolkit.series.split(".")
    assert f"headers {major}0{minor}0 cudaSuccess\n" in ran
    if system not in ("gcc", "pkg-config"):
        assert ran.startswith("clang\n" if system == "clang" else f"nvcc {toolkit.series}\n")
    if "nvcc" in system or system in ("CMake", "Meson"):
        assert re.search(rf"(_HERE_=|compiler |^){prefix}(/lib/cuda)?/bin(/nvcc)?$", said, re.M)
    used = said + "".join(path.read_text() for path in tmp_path.rglob("*.d"))
    strays = outside(prefix, used, SOURCES, tmp_path) | {
        f for f in files_in(used) if "/cuda/bin" in f
    }
    # The system's gcc has the system's C library, and nothing else of the machine.
    assert {path for path in strays if system != "gcc" or re.search("cud|nccl", path)} == set()
    for text, names in (
        (used, ["cuda_runtime.h", "nccl.h", "cudnn.h", "libcudart", "libnccl.so", "libcudnn.so"]),
        (ran, ["libnccl.so", "libcudnn.so"]),
    ):
        for name in names:
            taken = [path for path in files_in(text) if Path(path).name.startswith(name)]
            assert taken, name
            assert all(OURS.match(toolkit.owners[path].build) for path in taken)


def test_the_variables_name_one_root_and_the_driver_links(toolkit, tmp_path):
    prefix = toolkit.prefix
    (tmp_path / "a.cu").write_text("#include <cuda.h>\nint main() { return cuInit(0); }\n")
    script = "echo $CUDA_HOME $CUDA_PATH $CUDAToolkit_ROOT; nvcc a.cu -lcuda -Xlinker --trace"
    said = shell(prefix, script, tmp_path, {"CUDA_HOME": "/usr/local/cuda"})
    assert said.splitlines()[0].split() == [f"{prefix}/lib/cuda"] * 3
    stub = prefix / "targets/x86_64-linux/lib/stubs/libcuda.so"
    assert str(stub) in files_in(said)
    real.run(tmp_path / "a.out", env={"LD_PRELOAD": stub}, expect=34)


def test_cmakes_old_module_compiles_a_kernel(toolkit, tmp_path):
    project = (
        "cmake_minimum_required(VERSION 3.10)\nproject(old CXX)\nfind_package(CUDA REQUIRED)\n"
    )
    (tmp_path / "CMakeLists.txt").write_text(f"{project}cuda_add_executable(old old.cu)\n")
    shutil.copy(real.ROOT / "recipes/cudatoolkit/test_nvcc.cu", tmp_path / "old.cu")
    script = "cmake . > log && make > log && ./old"
    assert shell(toolkit.prefix, script, tmp_path, decoy(tmp_path / "cuda")).startswith(
        toolkit.series
    )


def test_the_stub_that_we_write_has_the_functions_of_nvidias(libraries, work):
    for name, channel in (("cudatoolkit-stubs", libraries.channel), ("cuda-driver-dev=12.9", None)):
        real.create("micromamba", work / name[:8], channel, name)
    ours, theirs = (
        elf.symbols(work / name / "lib/stubs/libcuda.so").defined
        for name in ("cudatool", "cuda-dri")
    )
    # The debugger's functions are in no header of the wheels.
    assert not [name for name in theirs - ours if re.match("cu[A-Z]", name)]
    assert len(ours - theirs) < 5 < len(ours)


@pytest.mark.parametrize("series", ["12.4", "12.6"])
def test_wheels_with_no_static_runtime_link_conda_forges(series, work, tmp_path):
    channel, prefix = work / "early", work / f"early-{series}"
    real.build(channel, "cudatoolkit", "--version", series, "--core", "--fast", "--no-test")
    specs = [f"cuda-version={series}", "cuda-nvcc"]
    real.create("micromamba", prefix, channel, *specs, flags=["--strict-channel-priority"])
    program = real.ROOT / "recipes/cudatoolkit/test_nvcc.cu"
    said = shell(prefix, f"nvcc {program} -Xlinker --trace; ./a.out", tmp_path)
    assert said.splitlines()[-1].startswith(series)
    assert f"{prefix}/targets/x86_64-linux/lib/libcudart_static.a" in files_in(said)
    records = conda_meta.installed_in(prefix)
    assert OURS.match(records["cuda-cudart-dev"].build)
    assert not OURS.match(records["cuda-cudart-static"].build)
