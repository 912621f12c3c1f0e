import json
from dataclasses import replace

import pytest

from gpu_recipes.check import identifiers
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.pins import name_and_version
from gpu_recipes.util.hashing import sha256_of
from support import wheels
from support.folders import made_up_config, packages_in, read_config
from support.packages import make_package, publish_files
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


@pytest.mark.parametrize(
    ("source", "release", "name", "purl", "cpe"),
    [
        (
            "debian",
            "11.2",
            "libcudart11.0_",
            "pkg:deb/debian/libcudart11.0@11.2.152~11.2.2-3%2Bdeb11u3"
            "?arch=amd64&upstream=nvidia-cuda-toolkit",
            "11.2.2",
        ),
        (
            "deb",
            "10.2",
            "cuda-cudart-10-2_",
            "pkg:deb/nvidia/cuda-cudart-10-2@10.2.89-1?arch=arm64",
            "10.2.89",
        ),
        # 12.9.1 and 12.9.2 share this wheel, and 12.9.2 has another cuBLAS.
        (
            "wheel",
            "12.9",
            "nvidia_cuda_runtime_cu12-12.9.79",
            "pkg:pypi/nvidia-cuda-runtime-cu12@12.9.79",
            "12.9.2",
        ),
        (
            "wheel",
            "12.9",
            "nvidia_cublas_cu12-12.9.1.4",
            "pkg:pypi/nvidia-cublas-cu12@12.9.1.4",
            "12.9.1",
        ),
        ("runfile", "10.2.89", "cuda_10.2.89", "pkg:generic/cuda@10.2.89?download_url=", "10.2.89"),
    ],
)
def test_a_download_has_the_identifiers_that_scanners_know(source, release, name, purl, cpe):
    recipe = catalog.toolkit()
    pinned = (pin for pins in recipe.pins if pins.source == source for pin in pins.blobs)
    pin = next(pin for pin in pinned if pin.name.startswith(name))
    config = made_up_config(recipe.name, release, source)
    blob = replace(config.blobs[0], name=pin.name, url=str(pin.url))
    assert str(identifiers.blob_purl(blob, config, recipe)).startswith(purl)
    expected = f"cpe:2.3:a:nvidia:cuda_toolkit:{cpe}:*:*:*:*:*:*:*"
    assert identifiers.blob_cpe(blob, config, recipe) == expected
    assert identifiers.blob_cpe(blob, config, catalog.find("nccl")) is None


def test_another_channels_package_has_its_channels_name_and_no_secret(installed, cli):
    record = {"name": "zlib", "version": "1", "build": "0", "subdir": "linux-64", "license": "Zlib"}
    record["url"] = (
        "https://me:hunter2@example.org/t/0123456789abcdef/forge/linux-64/zlib-1-0.conda"
    )
    (installed / "conda-meta").mkdir()
    (installed / "conda-meta/zlib.json").write_text(json.dumps(record))
    text = cli("sbom", installed).out
    zlib = valid_components(text)["zlib"]
    assert zlib["purl"] == "pkg:conda/zlib@1?build=0&channel=forge&subdir=linux-64"
    assert zlib["licenses"] == [{"license": {"id": "Zlib"}}]
    assert "hunter2" not in text and "0123456789abcdef" not in text


def test_a_channel_has_each_package_once_with_the_files_that_it_has_alone(publish, cli, tmp_path):
    publish()
    cli("build", *wheels.CHOICE, "--core", "--no-test")
    publish_files([make_package(tmp_path / "parts", "zlib")], channel := tmp_path / "channel")
    text = cli("sbom", channel).out
    assert text == cli("sbom", channel).out and str(tmp_path) not in text
    assert valid_components(text)["zlib"]["purl"] == "pkg:conda/zlib@1?build=0&subdir=linux-64"
    listed = {component["bom-ref"]: component for component in json.loads(text)["components"]}
    assert listed.keys() == {*packages_in(channel)}
    name = next(name for name in listed if "/cuda-nvrtc-1" in name)
    (alone,) = cli("sbom", channel / name).json["components"]
    assert json.dumps(listed[name]).replace(name, "cuda-nvrtc") == json.dumps(alone)
