"""conda-build compiles a user's CUDA recipe, with our nvcc and with conda-forge's."""

import re
from pathlib import Path

import pytest

from support import real
from support.activated import decoy
from support.packages import info

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).with_name("cuda_project")
MANUAL = (real.ROOT / "docs/compile.md").read_text()
DOWNSTREAM = """
package: {name: downstream, version: '1'}
source: {path: SOURCE}
build:
  script:
    - test "$(command -v nvcc)" = "$BUILD_PREFIX/bin/nvcc"
    - export CUDAFLAGS="$CUDAFLAGS DEFINES"
    - cmake $CMAKE_ARGS -B build . && cmake --build build --target install
    - nvcc sum.cu -M > nvcc.d
    - $CC $CFLAGS -MD found/found.c $LDFLAGS -lcudart -lcublas -o "$PREFIX/bin/found"
    - grep -F "$PREFIX/targets/x86_64-linux/include/cublas_v2.h" nvcc.d
    - grep -F "$PREFIX/targets/x86_64-linux/include/cuda_runtime.h" "$PREFIX/bin/found.d"
    - rm "$PREFIX/bin/found.d"
requirements:
  build:
    - {{ compiler('c') }}
    - {{ compiler('cxx') }}
    - {{ compiler('cuda') }}
    - {{ stdlib('c') }}
    - cmake
    - make
  host:
    - cuda-cudart-dev
    - libcublas-dev
"""


@pytest.mark.parametrize("whose", ["ours", "conda-forge's"])
def test_a_recipe_builds_and_gets_its_run_dependencies(
    whose, wheel_toolkit, libraries, work, tmp_path
):
    channel, packages = (
        wheel_toolkit if whose == "ours" else (libraries.channel, libraries.packages)
    )
    series = packages["cudatoolkit-version"]["version"]
    (recipe := tmp_path / "recipe").mkdir()
    defines = "" if whose == "ours" else "-DWITH_THRUST"  # test_compiler.py has Thrust with ours.
    meta = DOWNSTREAM.replace("SOURCE", str(PROJECT)).replace("DEFINES", defines)
    (recipe / "meta.yaml").write_text(meta)
    (config,) = re.findall(r"```yaml\n(# conda_build_config.yaml.*?)```", MANUAL, re.S)
    (recipe / "conda_build_config.yaml").write_text(config)
    variants = {"cuda_compiler_version": series}
    flags = ["-c", channel.as_uri(), "--error-overlinking", "--no-test"]
    private = {"CONDA_PKGS_DIRS": work / "pkgs-conda", **decoy(tmp_path / "cuda")}
    said = real.plain_build(recipe, tmp_path, variants, *flags, cwd=tmp_path, env=private).stdout
    assert ("cuda-nvcc-tools" in said) == (whose != "ours")
    (package,) = tmp_path.glob("plain/*/*.conda")
    depends = {spec.split()[0]: spec for spec in info(package, "index")["depends"]}
    assert depends.keys() & packages.keys() == {"cuda-cudart", "libcublas", "cudatoolkit-version"}
    assert depends["cudatoolkit-version"].startswith(f"cudatoolkit-version >={series},<")
    prefix, channels = work / f"downstream-{series}", ["-c", (tmp_path / "plain").as_uri()]
    real.create("micromamba", prefix, channel, "downstream", flags=channels)
    assert real.run(prefix / "bin/sum").stdout == f"nvcc {series} cublas {series[:2]}\n"
    loaded = real.run("ldd", prefix / "bin/found").stdout
    assert len(re.findall(rf"libcu(dart|blas)\.so\S+ => {prefix}/", loaded)) == 2
    assert not (prefix / "bin/nvcc").exists()
