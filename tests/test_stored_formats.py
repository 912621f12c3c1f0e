"""What users have stored must open in every later release. These samples are never regenerated."""

import hashlib

from gpu_recipes import config
from support import wheels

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
    assert config.render(config.load(tmp_path / "config.yaml")) == CONFIG_1


def test_a_cache_of_format_1_serves_offline(publish, cli, tmp_path):
    (blobs := tmp_path / "cache/v1/blobs").mkdir(parents=True)
    files = publish()
    for data in files.values():
        (blobs / hashlib.sha256(data).hexdigest()).write_bytes(data)
    assert len(cli("fetch", *wheels.CHOICE, "--offline", "--json").json["blobs"]) == len(files)
