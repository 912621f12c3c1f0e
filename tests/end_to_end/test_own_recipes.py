"""Recipes that users write: the manual's example, and a copy of a released one."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from conda_package_streaming.extract import extract

from support import real
from support.folders import read_config
from support.packages import contents, info

pytestmark = pytest.mark.slow

STORED = real.ROOT / "tests/stored"


def test_the_manuals_new_library(tmp_path):
    page = (real.ROOT / "docs/catalog.md").read_text()
    files = dict(re.findall(r"```yaml\n# (my-recipes/nvcomp\S+)\n(.*?)```", page, re.S))
    assert len(files) == 2
    assert sum(text.count("\n") for text in files.values()) < 40
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (script,) = re.findall(r"```sh\n(export GPU_RECIPES_PATH.*?)```", page, re.S)
    # Its test would build a whole toolkit first.
    script = script.replace("gpu-recipes build", "gpu-recipes build --no-test")
    command = f'gpu-recipes() {{ "{sys.executable}" -m gpu_recipes "$@"; }}\n{script}'
    real.run("bash", "-ec", command, cwd=tmp_path)

    folder = tmp_path / "my-recipes/nvcomp"
    assert set(re.findall(r"name: ([a-z_]+)", (folder / "pins/wheel.yaml").read_text())) == {
        "nvidia_libnvcomp_cu"
    }
    (package,) = tmp_path.glob("channel/linux-64/*.conda")
    assert (
        f"licence: {info(package, 'index')['license']}\n"
        in files["my-recipes/nvcomp/settings.yaml"]
    )
    extract(package, tmp_path / "files")
    assert "NVIDIA" in (tmp_path / "files/info/licenses/LICENSE.txt").read_text()
    assert "left_out" not in read_config(tmp_path / "files", "nvcomp")
    real.gpu_recipes("verify", package, env={"GPU_RECIPES_PATH": folder.parent})

    words = ["build", "nvcomp", "--variant=pip_python=3.12", "--no-test", "--fast"]
    real.gpu_recipes(*words, cwd=tmp_path, env={"GPU_RECIPES_PATH": folder.parent})
    (stand_in,) = tmp_path.glob("channel/linux-64/nvidia-libnvcomp-cu*_py312_*.conda")
    real.plain_build(folder, tmp_path, {"pip_python": "3.12"}, "--no-test")
    for direct in (package, stand_in):
        plain = tmp_path / "plain/linux-64" / direct.name
        assert contents(plain, tmp_path / "a") == contents(direct, tmp_path / "a")


def test_the_manuals_compiled_recipe_builds_with_plain_conda_build(tmp_path):
    page = (real.ROOT / "docs/catalog.md").read_text()
    files = dict(re.findall(r"```\w+\n# (my-recipes/qperf\S+)\n(.*?)```", page, re.S))
    assert len(files) == 3
    assert sum(text.count("\n") for text in files.values()) < 40
    (folder := tmp_path / "my-recipes/qperf").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    env = {"GPU_RECIPES_PATH": folder.parent}
    real.gpu_recipes("update", "qperf", env=env)
    dry = real.gpu_recipes("build", "qperf", "--dry-run", "--json", cwd=tmp_path, env=env)
    (planned,) = json.loads(dry.stdout)["packages"]
    # From a folder with no conda_build_config.yaml, as the manual says.
    config = ["-m", real.ROOT / "conda_build_config.yaml"]
    real.plain_build(folder, tmp_path, {}, *config, "--error-overlinking", cwd=tmp_path)
    package = tmp_path / "plain/linux-64" / Path(planned["path"]).name
    assert "rdma-core" in {spec.split()[0] for spec in info(package, "index")["depends"]}
    real.gpu_recipes("verify", package, env=env)


@pytest.fixture
def blobs(tmp_path):
    (blob,) = STORED.glob("cache/v1/blobs/*")
    (folder := tmp_path / "blobs").mkdir()
    shutil.copyfile(blob, folder / "old_cu13-1.2.3-py3-none-manylinux2014_x86_64.whl")
    return {"DEBUG_INSTALLER_PATH": folder}


@pytest.mark.parametrize("copied", ["recipes/old", "99224e6/recipes/old"])
def test_a_copy_of_a_released_recipe_builds_both_ways_once_it_is_upgraded(blobs, tmp_path, copied):
    folder = shutil.copytree(STORED / copied, tmp_path / "mine/old")
    env = {**blobs, "GPU_RECIPES_PATH": folder.parent}
    real.gpu_recipes("update", "old", "--upgrade", "--offline", env=env)
    result = real.gpu_recipes("build", "old", "--json", cwd=tmp_path, env=env)
    (package,) = json.loads(result.stdout)["packages"]
    assert "oldGetVersion gave 10203" in result.stderr
    result = real.plain_build(folder, tmp_path, {"cudatoolkit_version": "13"}, env=blobs)
    assert "oldGetVersion gave 10203" in result.stdout
    plain = tmp_path / "plain/linux-64" / Path(package["path"]).name
    assert contents(plain, tmp_path / "a") == contents(package["path"], tmp_path / "a")


def test_plain_conda_build_of_a_recipe_of_99224e6_names_the_step(blobs, tmp_path):
    checkout = real.copy_of_checkout(tmp_path / "checkout")
    shutil.copytree(STORED / "99224e6/recipes/old", checkout / "recipes/old")
    result = real.plain_build("recipes/old", tmp_path, {}, cwd=checkout, env=blobs, expect=None)
    assert "gpu-recipes update old --upgrade" in result.stdout + result.stderr
