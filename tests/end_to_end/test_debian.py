"""Debian's builds of NVIDIA's installers: real stubs, static libraries and headers."""

import pytest

from support import real
from support.binaries import loading_the_decoy
from support.folders import read_config

pytestmark = pytest.mark.slow


def assert_works(prefix, series, *flags):
    said = real.gpu_recipes("verify", prefix, *flags).stdout
    assert f"NVRTC {series} compiled a kernel" in said
    assert "against libdevice" in said
    assert loading_the_decoy(prefix.parent, prefix) == []


def test_the_core_of_11_2(work):
    choice = ["cudatoolkit", "--source", "debian", "--version", "11.2.2", "--core"]
    real.gpu_recipes("extract", *choice, "--prefix", work / "11.2")
    assert_works(work / "11.2", "11.2", "--vendor")
    assert read_config(work / "11.2")["absent"] == []


def test_all_of_12_4(debian_toolkit, work):
    (channel, packages), prefix = debian_toolkit, work / "12.4"
    real.create("micromamba", prefix, channel, real.spec(packages["cudatoolkit-dev"]))
    assert_works(prefix, "12.4")
    names = (path.name.removesuffix("_config.yaml") for path in prefix.glob("lib/*_config.yaml"))
    configs = {name: read_config(prefix, name) for name in names}
    assert {"nvJitLink", "nvfatbin", "cufile"} < set(configs["cudatoolkit"]["cuda_libraries"])
    assert configs["cudatoolkit-dev"]["absent"] == []
    assert [name for name, each in configs.items() if each["absent"] or "left_out" in each] == []
    root = prefix / "targets/x86_64-linux"
    assert (root / "lib/stubs/libcuda.so").is_file()
    assert (root / "lib/libcublas_static.a").is_file()
    # cublas_v2.h needs libcu++, which Debian keeps in another deb. -M names what was included.
    source = "#include <cublas_v2.h>\n#include <thrust/version.h>"
    used = real.run("cc", "-M", f"-I{root}/include", "-xc++", "-", input=source).stdout.split()
    assert f"{root}/include/nv/target" in used
