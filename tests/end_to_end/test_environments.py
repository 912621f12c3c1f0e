"""From an environment.yml to an installed environment, against the real conda-forge."""

import json
import shutil
import sys

import pytest

from gpu_recipes.formats import conda_meta
from support import pretend, real
from support.solves import OURS, listing, plan_of, solved

pytestmark = pytest.mark.slow

FAISS = """name: search
channels:
  - ./channel
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - faiss=1.10
  - libblas=*=*openblas  # Its MKL build does not load with the newest MKL.
"""
MAPPED = "import faiss; print(open('/proc/self/maps').read())"
DRIVER = ["--cuda", "12.9"]


@pytest.fixture(scope="module")
def home(work):
    (work / "environment.yml").write_text(FAISS)
    real.gpu_recipes("build", "--for", "environment.yml", *DRIVER, "--fast", cwd=work)
    return work


def assert_runs_on_ours(prefix, run=real.run):
    records = conda_meta.installed_in(prefix)
    assert "cuda" in records["faiss"].build
    owners = {f"{prefix}/{path}": each for each in records.values() for path in each.paths}
    mapped = run(prefix / "bin/python", "-c", MAPPED).stdout.split()
    loaded = {owners[path].name: owners[path].build for path in mapped if "/libcu" in path}
    assert {"libcublas", "cuda-cudart_linux-64"} <= loaded.keys()
    assert all(map(OURS.match, loaded.values()))


def test_conda_env_create_gives_a_cuda_build_on_our_libraries(home):
    assert not [*home.glob("channel/*/libcufft*")]
    variables = {"CONDA_PKGS_DIRS": home / "pkgs", "CONDA_REGISTER_ENVS": "false"}
    variables |= {"CONDA_OVERRIDE_CUDA": "12.9"}
    command = [real.tool("conda"), "env", "create", "-f", "environment.yml", "-p", home / "env"]
    real.run(*command, cwd=home, env=variables)
    assert_runs_on_ours(home / "env")
    said = real.gpu_recipes(
        "doctor", "channel", "--for=environment.yml", *DRIVER, "--json", cwd=home
    )
    assert json.loads(said.stdout)["findings"] == []
    for name in ("env", "pkgs"):
        shutil.rmtree(home / name)


def test_its_bundle_installs_with_no_network_and_verifies(home):
    def inside(*command, **options):
        return real.run(*real.unshared("--net"), *command, **options)

    real.gpu_recipes("bundle", "--for", "environment.yml", *DRIVER, "--to", "made", cwd=home)
    bundle, prefix = (home / "made").rename(home / "moved"), home / "node"
    command = [real.tool("micromamba"), "create", "-y", "--offline", "-p", prefix]
    inside(
        *command, "--file", "explicit.lock", cwd=bundle, env={"MAMBA_ROOT_PREFIX": home / "root"}
    )
    assert_runs_on_ours(prefix, inside)
    assert (
        "compiled a kernel" in inside(sys.executable, "-m", "gpu_recipes", "verify", prefix).stdout
    )


def toolkit(release):
    return [plan_of("cudatoolkit", cudatoolkit_version=release)]


def cudss(version):
    return [plan_of("cudss", cudatoolkit_version="12", cudss_version=version)]


CASES = {
    "12.9.1 for jaxlib": (toolkit, "12.9.1", "jaxlib=0.10.2", "cpu_build"),
    "12.9.1 for its CUDA build": (toolkit, "12.9.1", "jaxlib=0.10.2=cuda*", "unsolvable"),
    "12.9.1 where Python competes": (toolkit, "12.9.1", "python jaxlib", "cpu_build"),
    "12.9.2 for jaxlib": (toolkit, "12.9.2", "jaxlib=0.10.2", None),
    "a late cuDSS for PyTorch": (cudss, "1.0", "pytorch=2.10", "cpu_build"),
    "UCX 1.13 for Open MPI": (None, "1.13.1", "openmpi", "dropped"),
}


def harm_seen(alone, found, name):
    """In the plainest terms, from what an installer would do."""
    if found is None:
        return "unsolvable"
    if "cuda" in alone[name][1] and "cuda" not in found[name][1]:
        return "cpu_build"
    if "ucx" in alone and "ucx" not in found:
        return "dropped"
    return None if found[name] == alone[name] else "changed"


@pytest.mark.parametrize("case", CASES)
def test_the_verdicts_agree_with_conda_and_micromamba(work, case):
    plans, version, words, expected = CASES[case]
    specs = words.split()
    channel, name = work / case.replace(" ", "-"), specs[-1].partition("=")[0]
    if plans:
        listing(channel, *plans(version))
    else:
        pretend.write(channel, [pretend.record("ucx", version)])
    command = ["doctor", "channel", *specs, "--channel", channel, *DRIVER, "--json"]
    findings = json.loads(real.gpu_recipes(*command, expect=int(bool(expected))).stdout)["findings"]
    alone = solved("micromamba", work, None, specs)
    judges = {"strict": ("micromamba", "conda"), "flexible": ("micromamba",)}
    for priority, installers in judges.items():
        ours = {e["kind"] for e in findings if e["harm"] and priority in e["priorities"]}
        for installer in installers:
            seen = harm_seen(alone, solved(installer, work, channel, specs, priority), name)
            assert seen == (expected if priority == "strict" else None), (installer, priority)
            assert seen in ours if seen else not ours, (installer, priority)
