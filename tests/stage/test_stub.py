"""The driver's stub, which we write from the headers since no wheel has one."""

import ctypes

import pytest

from gpu_recipes.formats import elf, elf_stub
from gpu_recipes.formats.binaries import identify
from gpu_recipes.util.errors import Error
from support import real, wheels
from support.folders import read_config

HEADER = b"""
#define cuMemAlloc cuMemAlloc_v2
#define cuMemcpy   __CUDA_API_PTDS(cuMemcpy)
#define cuLaunch   __CUDA_API_PTSZ(cuLaunch_v3)
CUresult CUDAAPI cuInit(unsigned int flags);
CUresult CUDAAPI
cuMemAlloc (CUdeviceptr *pointer);
/* cuOnlyInAComment(void) */
"""
PROGRAM = "int cuInit(int), cuMemcpy_ptds(void); int main() { return cuInit(0) + cuMemcpy_ptds(); }"


def test_it_has_the_headers_functions_and_a_program_links_and_runs(publish, extract, prefix):
    components = wheels.contents()
    components["cuda_runtime"]["nvidia/cuda_runtime/include/cuda.h"] = HEADER
    publish(components)
    extract("--dev")
    assert "libcuda.so" not in str(read_config(prefix)["absent"])
    stub = prefix / "lib/cuda/lib64/stubs/libcuda.so"
    names = "cuInit cuMemAlloc cuMemAlloc_v2 cuMemcpy cuMemcpy_ptds cuLaunch_v3 cuLaunch_v3_ptsz"
    assert elf.symbols(stub).defined == {*names.split()}
    program = prefix / "a.out"
    real.run("cc", "-xc", "-", f"-L{prefix}/lib/stubs", "-lcuda", "-o", program, input=PROGRAM)
    assert "libcuda.so.1" in identify(program).needed
    real.run(program, env={"LD_PRELOAD": stub}, expect=2 * 34)


def test_the_loader_finds_each_of_many_functions(tmp_path):
    names = [f"function{number}" for number in range(700)]
    (path := tmp_path / "a.so").write_bytes(elf_stub.write("x86_64", "liba.so.1", names, 7))
    library = ctypes.CDLL(path)
    assert {getattr(library, name)() for name in names} == {7}
    assert not hasattr(library, "function700")
    assert not real.run("readelf", "--all", path).stderr


def test_another_processor_is_refused():
    with pytest.raises(Error, match="cannot be written for ppc64le"):
        elf_stub.write("ppc64le", "liba.so.1", [], 0)
