import pytest

from gpu_recipes.recipes.pins import name_and_version
from gpu_recipes.util.hashing import sha256_of
from support import wheels
from support.folders import read_config
from support.sbom import valid_components


def test_each_component_has_its_version_licence_hashes_and_files(installed, cli):
    text = cli("sbom", installed).out
    assert text == cli("sbom", installed).out
    components = valid_components(text)
    cublas = components["nvidia_cublas_cu12"]
    blob = next(b for b in read_config(installed)["blobs"] if "cublas" in b["name"])
    assert cublas["version"] == wheels.RELEASE
    assert "NVIDIA-End-User-License-Agreement" in repr(cublas["licenses"])
    assert {h["content"] for h in cublas["hashes"]} == {blob["md5"], blob["sha256"]}
    assert "targets/x86_64-linux/lib/libcublasLt.so.12" in [c["name"] for c in cublas["components"]]
    files = {
        name: c["hashes"][0]["content"] for name, c in components.items() if c["type"] == "file"
    }
    on_disk = (p for p in installed.rglob("*") if p.is_file() and not p.is_symlink())
    assert files == {
        str(p.relative_to(installed)): sha256_of(p) for p in on_disk if p.suffix != ".yaml"
    }


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("libcublas-linux-x86_64-11.11.3.6-archive.tar.xz", ("libcublas", "11.11.3.6")),
        ("cuda-cudart-10-2_10.2.89-1_arm64.deb", ("cuda-cudart-10-2", "10.2.89-1")),
        ("cuda_10.2.89_440.33.01_linux.run", ("cuda", "10.2.89")),
        ("rdma-core-v65.0.tar.gz", ("rdma-core", "65.0")),
        ("mine.run", ("mine.run", "1.0")),
    ],
)
def test_a_component_is_named_by_its_file(name, expected):
    assert name_and_version(name, "1.0") == expected
