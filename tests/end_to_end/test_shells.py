"""Real shells and module systems load our toolkit, run a program on it, and unload it again."""

import pytest

from support import real, shells
from support.activated import files_in

pytestmark = pytest.mark.slow

PROGRAM = """#include <cuda_runtime.h>
#include <stdio.h>
int main(void) {
    char line[4096];
    FILE *maps = fopen("/proc/self/maps", "r"), *out = fopen("maps", "w");
    while (fgets(line, sizeof line, maps)) fputs(line, out);
    return !cudaGetErrorName(cudaSuccess);
}
"""
MINE = {"CUDA_HOME": "/usr/local/cuda", "LD_LIBRARY_PATH": "/opt/mine"}
BUILD = 'cc a.c -I"$CUDA_HOME/include" -L"$CUDA_PATH/lib64" -Wl,-rpath,"$CUDA_PATH/lib64" -lcudart'
HOOKS = {"fish": "etc/fish/conf.d/conda.fish", "tcsh": "etc/profile.d/conda.csh"}


def check(start, steps, prefix, folder):
    """The steps prepare the shell, load the toolkit and unload it."""
    (folder / "a.c").write_text(PROGRAM)
    *_, before, during, after = shells.variables_after(start, steps, MINE, folder)
    (mapped,) = (path for path in files_in((folder / "maps").read_text()) if "libcudart" in path)
    assert mapped.startswith(f"{prefix}/targets/")
    assert during["CUDA_HOME"] == during["CUDA_PATH"] == f"{prefix}/lib/cuda"
    watched = ("CUDA", "GPU_RECIPES", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH")
    earlier, later = (
        {k: v for k, v in e.items() if k.startswith(watched)} for e in (before, after)
    )
    assert earlier == later == MINE


@pytest.fixture(scope="module")
def environment(core, work):
    real.create("micromamba", work / "env", core[0], real.spec(core[1]))
    return work / "env"


@pytest.mark.parametrize("shell", HOOKS)
def test_conda_activates_and_deactivates(environment, shell, tmp_path):
    hook = f"source {real.tool('conda').parents[1] / HOOKS[shell]}"
    steps = [hook, f"conda activate {environment}\n{BUILD} && ./a.out", "conda deactivate"]
    check(shells.command(shell), steps, environment, tmp_path)


@pytest.fixture(scope="module")
def extracted(work):
    said = real.gpu_recipes("extract", "cudatoolkit", "--core", "--prefix", work / "a").stdout
    assert f"module use {work}/a/share/modulefiles && module load cudatoolkit/12.9." in said
    return (work / "a").rename(work / "moved")


@pytest.mark.parametrize(
    ("package", "init"), [("lmod", "lmod/lmod/init/bash"), ("environment-modules", "init/bash")]
)
def test_a_module_loads_and_unloads(extracted, package, init, tmp_path):
    """A site links the modulefile into its own tree."""
    (version,) = (extracted / "share/modulefiles/cudatoolkit").iterdir()
    (tmp_path / "modules/cuda").mkdir(parents=True)
    (tmp_path / "modules/cuda/12").symlink_to(version)
    start = f"set +u; . {real.installed(package) / init}; module use {tmp_path}/modules"
    steps = [start, "module load cuda/12; cc a.c -lcudart && ./a.out", "module unload cuda"]
    check(shells.command("bash"), steps, extracted, tmp_path)
