"""Files that the real tools wrote, served and then installed by those tools."""

import json
import os
import shutil
import ssl
import sys
from pathlib import Path

import pytest

from gpu_recipes.formats import conda_meta
from support import real
from support.solves import OURS

pytestmark = pytest.mark.slow

WHEEL = "nvidia-nvjitlink-cu12"
PIP = ["cuda-bindings==12.9.*", "cuda-toolkit[nvjitlink]==12.9.1"]
CONDA = ["python=3.12", "cuda-cudart", "cuda-version=12.9"]
MAPPED = (
    "from cuda.bindings import nvjitlink as j; j.version(); print(open('/proc/self/maps').read())"
)
WORKSPACE = """
[workspace]
name = "two"
channels = ["conda-forge"]
platforms = ["linux-64", "linux-aarch64"]
conda-pypi-map = {}  # Else pixi asks a server of its makers'.

[dependencies]
python = "3.12.*"

[tasks]
where = "pwd"

[feature.gpu]
system-requirements = {cuda = "12.9"}
target.linux-64.dependencies = {cuda-cudart = "12.9.*"}
pypi-dependencies.cuda-bindings = "==12.9.*"
pypi-dependencies.cuda-toolkit = {version = "==12.9.1", extras = ["nvjitlink"]}

[environments]
gpu = ["gpu"]
"""


@pytest.fixture(scope="module")
def sh(work):
    """Runs a command line in a folder, with every tool on PATH."""
    (programs := work / "bin").mkdir()
    for name in ("conda", "micromamba", "pixi", "conda-lock"):
        (programs / name).symlink_to(real.tool(name))
    (programs / "uv").symlink_to(Path(sys.executable).with_name("uv"))
    variables = {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "CONDA_PKGS_DIRS": work / "pkgs",
        "CONDA_ALWAYS_YES": "true",
        "CONDA_REGISTER_ENVS": "false",
        "CONDA_EXE": programs / "conda",
        "MAMBA_ROOT_PREFIX": work / "mamba",
        "MAMBA_SSL_VERIFY": ssl.get_default_verify_paths().cafile,
        "PIXI_CACHE_DIR": work / "pixi",
        "PIXI_TLS_ROOT_CERTS": "system",
        "UV_CACHE_DIR": work / "uv",
        "UV_PYTHON_DOWNLOADS": "never",
        "UV_SYSTEM_CERTS": "1",
    }

    def run(folder, command, before=(), **more):
        return real.run(*before, "bash", "-ec", command, cwd=folder, env=variables | more).stdout

    return run


@pytest.fixture(scope="module")
def serve(work):
    def run(file, *flags):
        before = file.read_bytes()
        words = ["--for", file.name, "--name", file.parent.name, "--channel", work / "channel"]
        said = real.gpu_recipes("build", *words, "--fast", "--json", *flags, cwd=file.parent)
        assert file.read_bytes() == before
        return json.loads(said.stdout)

    return run


def environment_yml(folder, *conda):
    document = {"channels": ["conda-forge", "nodefaults"], "dependencies": [*conda, {"pip": PIP}]}
    (folder / "environment.yml").write_text(json.dumps(document))
    return folder / "environment.yml"


@pytest.fixture(scope="module")
def mixed(work, serve, sh):
    (folder := work / "mixed").mkdir()
    result = serve(environment_yml(folder, *CONDA))
    return folder, sh(folder, result["install"])


def assert_is_ours(prefix, conda_part=True, run=real.run):
    """pip installed no NVIDIA wheel, and the consumer loads our file through the stand-in."""
    records = conda_meta.installed_in(prefix)
    assert not conda_part or OURS.match(records["cuda-cudart"].build)
    installers = {
        p.parent.name.partition("-")[0]: p.read_text()
        for p in prefix.glob("lib/python3.12/site-packages/nvidia*/INSTALLER")
    }
    assert installers == {WHEEL.replace("-", "_"): "conda"}
    mapped = {
        word
        for word in run(prefix / "bin/python", "-c", MAPPED).stdout.split()
        if "libnvJit" in word
    }
    (library,) = (path.removeprefix(f"{prefix}/") for path in mapped)
    assert library in records["libnvjitlink"].paths and OURS.match(records["libnvjitlink"].build)


def test_conda_env_create_downloads_no_nvidia_wheel(mixed):
    folder, said = mixed
    assert "Successfully installed" in said and "nvidia_nvjitlink" not in said
    assert_is_ours(prefix := folder / "env")
    real.run(prefix / "bin/python", "-m", "pip", "check")
    report = json.loads(real.gpu_recipes("verify", prefix, "--vendor", "--json").stdout)
    assert WHEEL in report["checked"]


def test_what_pip_and_uv_wrote(mixed, serve, sh, tmp_path):
    frozen = sh(tmp_path, f"{mixed[0]}/env/bin/python -m pip freeze --exclude=packaging")
    assert f"{WHEEL}==" in frozen
    (tmp_path / "frozen.txt").write_text(frozen)
    (tmp_path / "wanted.in").write_text("\n".join(PIP))
    sh(tmp_path, "uv pip compile wanted.in --python-version 3.12 --generate-hashes -o hashed.txt")
    for name, tool, flags in (
        ("frozen.txt", "-m pip", ["--python=3.12"]),
        ("hashed.txt", "uv pip", []),
    ):
        command = serve(tmp_path / name, *flags)["install"]
        assert f"{tool} install" in command
        sh(tmp_path, f"{command} && uv pip check --python ./env")
        assert_is_ours(tmp_path / "env", conda_part=False)
        shutil.rmtree(tmp_path / "env")


def test_what_conda_and_conda_lock_wrote(mixed, serve, sh, tmp_path):
    environment_yml(tmp_path, *CONDA, "pip")
    (tmp_path / "names.json").write_text("{}")  # Else conda-lock asks a server for them.
    lookup = f"--pypi_to_conda_lookup_file {(tmp_path / 'names.json').as_uri()}"
    sh(tmp_path, f"conda-lock lock -p linux-64 --conda $(which micromamba) {lookup}")
    sh(tmp_path, serve(tmp_path / "conda-lock.yml")["install"])
    assert_is_ours(tmp_path / "env")

    sh(tmp_path, "micromamba create -y -p ./theirs -c conda-forge cuda-cudart cuda-version=12.9")
    sh(tmp_path, "conda env export -p ./theirs > export.yml")
    sh(tmp_path, "conda list -p ./theirs --explicit --md5 > explicit.txt")
    theirs = conda_meta.installed_in(tmp_path / "theirs")
    for name in ("export.yml", "explicit.txt"):
        shutil.rmtree(tmp_path / "env")
        sh(tmp_path, serve(tmp_path / name)["install"])
        now = conda_meta.installed_in(tmp_path / "env")
        assert all(now[name].version == record.version for name, record in theirs.items())
        changed = {name for name, record in theirs.items() if now[name].build != record.build}
        assert changed == {"cuda-cudart", "cuda-cudart_linux-64"}
        assert all(OURS.match(now[name].build) for name in changed)


def test_a_pixi_workspace_of_two_platforms_and_its_lock(mixed, serve, sh, tmp_path):
    (tmp_path / "pixi.toml").write_text(WORKSPACE)
    sh(tmp_path, "pixi lock")
    ours = tmp_path / "gpu-recipes.linux-64.pixi"
    for name in ("pixi.toml", "pixi.lock"):
        cpu, gpu = serve(tmp_path / name)["environments"]
        assert not cpu["ours"] and not cpu["packages"]
        sh(tmp_path, gpu["install"])
        assert_is_ours(ours / ".pixi/envs/gpu")
        shutil.rmtree(ours / ".pixi")
    # pixi itself finds that our lock file fits our manifest, and tasks still run in the project.
    where = sh(tmp_path, f"pixi run --locked --manifest-path {ours} -e default where")
    assert Path(where.strip()).resolve() == tmp_path
    _, arm = serve(tmp_path / "pixi.lock", "--platform=linux-aarch64", "--dry-run")["environments"]
    assert [each["name"] for each in arm["stand_ins"]] == [WHEEL]


def test_a_mixed_bundle_installs_with_no_network(mixed, sh, work, tmp_path):
    words = ["--for", mixed[0] / "environment.yml", "--channel", work / "channel", "--json"]
    made = json.loads(real.gpu_recipes("bundle", *words, "--to", tmp_path / "made").stdout)
    assert WHEEL not in {each["name"] for each in made["wheels"]}
    bundle, prefix = (tmp_path / "made").rename(tmp_path / "moved"), tmp_path / "env"
    command = made["install"].replace("PREFIX", str(prefix))
    sh(
        bundle,
        f"{command} && {prefix}/bin/python -m pip check",
        real.unshared("--net"),
        CONDA_PKGS_DIRS=tmp_path / "pkgs",
    )
    assert_is_ours(prefix)


def test_doctors_remedies_leave_one_copy(mixed, sh):
    """Last, since it changes the environment."""
    folder, pip = mixed[0], "env/bin/python -m pip"

    def remedies():
        said = real.gpu_recipes("doctor", "--prefix", folder / "env", "--json").stdout
        findings = (f for f in json.loads(said)["findings"] if f["topic"] == "libraries")
        return [f["remedy"] for f in findings if f["status"] == "warning"]

    sh(folder, f"{pip} uninstall -y {WHEEL}")
    assert "--force-reinstall" in remedies()[0]
    sh(folder, f"{pip} install {WHEEL}==12.9.86")
    (swap,) = remedies()
    sh(folder, swap, CONDA_CHANNELS="conda-forge")
    assert not remedies()
    assert_is_ours(folder / "env")
