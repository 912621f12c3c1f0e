"""What users have stored must open in every later release. These samples are never regenerated."""

import shutil

import pytest

from gpu_recipes.channel import receipt
from gpu_recipes.channel.index import records
from gpu_recipes.check import signed_list
from gpu_recipes.check.signed_list import Signed
from gpu_recipes.formats import config_yaml
from gpu_recipes.recipes import pins
from gpu_recipes.recipes.outputs import REVISION
from support import real
from support.folders import read_config, snapshot
from support.signing import Key
from support.truth import assert_channel_is_true

STORED = real.ROOT / "tests/stored"
PACKAGE = "old-1.2.3-wheel_cuda13_hb1165c0d_0.conda"

CONFIG_1 = f"""format: 1
version: '11.8'
release: 11.8.0
platform: linux-aarch64
recipe: cudatoolkit
package: cudatoolkit-core
source: deb
arm_variant: tegra
glibc: '2.31'
runpath:
- origin
cuda_libraries:
- cudart
cuda_static_libraries:
- cudadevrt
libdevice_versions:
- '10'
blobs:
- name: a.deb
  size: 1
  md5: {"a" * 32}
  sha256: {"b" * 64}
  source: deb
  url: https://vendor.example/a.deb
  vouched_by: catalog
files:
- path: lib/libcudart.so
  target: libcudart.so.11
- path: lib/libcudart.so.11
  size: 2
  sha256: {"d" * 64}
  blob: a.deb
  member: usr/lib/libcudart.so.11
  library: cudart
  changes:
  - runpath: $ORIGIN
    sha256_before: {"c" * 64}
    sha256_after: {"d" * 64}
absent:
- name: nvjpeg
  reason: not published
"""


def test_a_config_yaml_of_format_1_opens_whole(tmp_path):
    (tmp_path / "config.yaml").write_text(CONFIG_1)
    assert config_yaml.render(config_yaml.load(tmp_path / "config.yaml")) == CONFIG_1


@pytest.fixture
def stored(isolated, tmp_path, monkeypatch):
    """The samples, where the commands look by default."""
    shutil.copytree(STORED, tmp_path, symlinks=True, dirs_exist_ok=True)
    monkeypatch.setenv("GPU_RECIPES_PATH", str(tmp_path / "recipes"))
    return tmp_path


@pytest.fixture
def upgraded(stored, cli):
    cli("update", "old", "--upgrade", "--offline")


def test_its_cache_and_its_recipe_give_the_files_that_they_gave(stored, upgraded, cli):
    cli("extract", "old", "--dev", "--prefix", "again", "--offline")
    then, now = snapshot(stored / "extracted"), snapshot(stored / "again")
    del then["lib/old_config.yaml"], now["lib/old_config.yaml"]
    assert then.items() < now.items()
    released, config = (read_config(stored / folder, "old") for folder in ("extracted", "again"))
    config["files"] = [file for file in config["files"] if file["path"] in then]
    assert config == {**released, "revision": REVISION}
    assert {path.partition("/")[0] for path in now.keys() - then.keys()} == {"share"}
    assert cli("cache", "prune", "--all", "--json").json["size"] == 0


def test_its_extracted_folder_verifies_and_is_replaced(stored, upgraded, cli):
    assert "oldGetVersion gave 10203" in cli("verify", "extracted").out
    assert cli("sbom", "extracted").json["components"][0]["name"] == "old"
    cli("extract", "old", "--prefix", "extracted", "--offline")
    assert not (stored / "extracted/include/old.h").exists()


def test_its_channel_is_added_to_and_keeps_its_package(demo, stored, cli, monkeypatch):
    monkeypatch.setenv("GPU_RECIPES_PATH", "mine:recipes")
    before = records(stored / "channel", "linux-64")[PACKAGE]
    cli("build", "demo")
    assert assert_channel_is_true(stored / "channel") == {"old", "demo", "demo-dev"}
    assert records(stored / "channel", "linux-64")[PACKAGE] == before
    cli("verify", f"channel/linux-64/{PACKAGE}")


def test_its_bundle_stands_in_for_conda_forge(stored, cli, monkeypatch):
    real.run("sha256sum", "-c", "SHA256SUMS", cwd=stored / "bundle")
    monkeypatch.setenv("GPU_RECIPES_CONDA_CHANNEL", "bundle")
    cli("bundle", "old", "--to", "again")
    assert (stored / "again/explicit.lock").read_text() == (
        stored / "bundle/explicit.lock"
    ).read_text()


def test_its_pins_are_written_as_they_were(stored):
    path = stored / "recipes/old/pins/wheel.yaml"
    assert pins.render("wheel", pins.load(path)) == path.read_text()


def test_what_it_built_opens_before_its_recipe_is_upgraded(stored, cli):
    for path in ("extracted", f"channel/linux-64/{PACKAGE}"):
        assert "update old --upgrade" in cli("verify", path).out
        assert cli("sbom", path).json["components"][0]["name"] == "old"
    (stored / "extracted/include/old.h").write_text("changed")
    assert "include/old.h" in cli("verify", "extracted", expect=1).out


def test_a_signed_list_a_receipt_and_a_history_of_format_1_open_whole(stored, cli):
    samples, www = stored / "published", shutil.copytree("channel", stored / "www")
    for name in ("signed.json", "signed.json.sig", "publication.json"):
        shutil.copy(samples / name, www)
    cli("verify", www, "--signers", samples / "signers")
    cli("verify", f"channel/linux-64/{PACKAGE}", "--signers", samples / "signers", "--channel", www)
    signed = Signed.in_folder(www)
    assert signed_list.render(signed.listed) == signed.data
    assert receipt.read(www).render() == (www / "publication.json").read_bytes()
    shutil.copy(samples / "history.json", "channel/.publications.json")
    cli("remove", "old")
    cli("sign", "--key", Key(stored).private)
    result = cli("publish", www, "--json").json
    assert result["retired"] == [f"linux-64/{PACKAGE}"]
    assert result["url"] == "https://conda.example.org/gpu"
