import hashlib
import os

import pytest

from gpu_recipes.util import disk
from support import wheels
from support.binaries import elf
from support.folders import read_config, snapshot

LIB = "targets/x86_64-linux/lib"


def test_cuda_12_layout_has_files_under_targets_and_links_in_lib(publish, extract, prefix):
    publish()
    extract()
    found = snapshot(prefix)
    assert found[f"{LIB}/libcudart.so.12"].startswith(b"\x7fELF")
    assert found[f"{LIB}/libcudart.so"] == "libcudart.so.12"
    assert found["lib/libcudart.so.12"] == found["lib/libcudart.so"] == f"../{LIB}/libcudart.so.12"
    assert found["nvvm/libdevice/libdevice.10.bc"] == b"BC\xc0\xde"
    assert found["share/doc/cudatoolkit/EULA.txt"] == wheels.EULA


def test_a_bare_library_is_stored_under_its_soname(publish, extract, prefix):
    publish()
    extract()
    assert os.readlink(prefix / "nvvm/lib64/libnvvm.so") == "libnvvm.so.4"
    assert not (prefix / "nvvm/lib64/libnvvm.so.4").is_symlink()


def test_only_wanted_files_are_staged(publish, extract, prefix):
    publish()
    extract()
    unwanted = ("OpenCL", ".alt", "ptxas", "cublas.h", "nvrtc.h", "_static", ".py", ".gpu-recipes")
    assert not [path for path in snapshot(prefix) if any(word in path for word in unwanted)]


def test_dev_adds_headers_static_libraries_and_pkg_config(publish, extract, prefix):
    publish()
    extract("--dev")
    found = snapshot(prefix)
    assert found["targets/x86_64-linux/include/cuda/std/array"] == b"// array"
    assert found["nvvm/include/nvvm.h"] == b"/* nvvm */"
    assert found["lib/libcudart_static.a"] == f"../{LIB}/libcudart_static.a"
    assert b"-lcudart\n" in found["lib/pkgconfig/cudart-12.9.pc"]
    assert not [path for path in found if path.endswith(".py")]


def test_config_records_every_file_with_its_origin(publish, extract, prefix, tmp_path):
    files = publish()
    extract()
    config, found = read_config(prefix), snapshot(prefix)
    assert (config["format"], config["version"], config["release"]) == (1, "12.9", wheels.RELEASE)
    assert {"cudart", "cublas", "nvvm"} < set(config["cuda_libraries"])
    assert config["cuda_static_libraries"] == ["cudadevrt"]
    assert config["libdevice_versions"] == ["10"]
    assert config["glibc"] == "2.17"
    assert {file["path"] for file in config["files"]} == set(found) - {
        "lib/cudatoolkit_config.yaml"
    }
    for file in config["files"]:
        if "target" in file:
            assert found[file["path"]] == file["target"]
        else:
            assert hashlib.sha256(found[file["path"]]).hexdigest() == file["sha256"]
            is_ours = file["path"].endswith(("/version.json", "/version.txt"))
            is_ours |= file["path"].startswith(("share/cudatoolkit/", "share/modulefiles/"))
            assert is_ours or file["member"].encode() in files[file["blob"]]
    for blob in config["blobs"]:
        assert blob["md5"] == hashlib.md5(files[blob["name"]]).hexdigest()
    text = found["lib/cudatoolkit_config.yaml"].decode()
    assert str(tmp_path) not in text
    assert "127.0.0.1" not in text


def test_the_result_does_not_depend_on_jobs_or_on_the_cache(publish, extract, prefix):
    publish()
    extract("--jobs", "1")
    first = snapshot(prefix)
    extract("--jobs", "8")
    assert snapshot(prefix) == first


def test_core_downloads_only_what_it_needs(publish, extract, prefix, site):
    publish()
    extract("--core")
    assert not [path for path in site.paths() if "cublas" in path or "cufft" in path]
    # NVRTC reads them when a kernel asks.
    headers = {path.partition("include/")[2] for path in snapshot(prefix) if "include/" in path}
    assert headers == {"cuda_runtime.h", "cuda/std/array", "crt/host_defines.h"}
    expected = ["cudart", "nvJitLink", "nvrtc", "nvrtc-builtins", "nvtx3interop", "nvvm"]
    assert read_config(prefix)["cuda_libraries"] == expected


def test_a_missing_library_is_named_with_the_blobs_searched(publish, extract, prefix):
    components = wheels.contents()
    del components["cufft"]["nvidia/cufft/lib/libcufftw.so.11"]
    publish(components)
    error = extract(expect=1).err
    assert "not found: cufftw" in error
    assert "nvidia_cufft_cu12" in error
    assert not prefix.exists()


def test_a_known_gap_is_listed_as_absent_and_told(publish, extract, prefix):
    components = wheels.contents()
    del components["nvjpeg"]
    publish(components, lacks=("nvjpeg",))
    assert "absent: nvjpeg" in extract().err
    assert [absence["name"] for absence in read_config(prefix)["absent"]] == ["nvjpeg"]


def test_wheels_of_another_release_are_not_relabelled(publish, extract):
    components = wheels.contents()
    components["cuda_nvrtc"] = wheels.libraries("x", "nvrtc.so.12", "nvrtc-builtins.so.12.4")
    publish(components)
    assert (
        "another release than 12.9.99: it holds libnvrtc-builtins.so.12.4" in extract(expect=1).err
    )


def test_wheels_for_another_processor_are_refused(publish, extract):
    publish(wheels.contents("aarch64"))
    assert "is for Linux aarch64" in extract(expect=1).err


@pytest.mark.parametrize(
    "name", ["../../evil.h", "nvidia/include/../../../evil.h", "x/include/c:evil.h"]
)
def test_no_member_name_leaves_the_prefix(publish, extract, prefix, tmp_path, name):
    components = wheels.contents()
    components["cuda_cccl"][name] = b"evil"
    publish(components)
    assert "evil.h" in extract("--dev", expect=1).err
    assert not list(tmp_path.rglob("*evil*"))


def test_a_soname_cannot_name_a_path(publish, extract):
    components = wheels.contents()
    components["curand"] = {"nvidia/curand/lib/libcurand.so.10": elf("../../libcurand.so.10")}
    publish(components)
    assert "its SONAME is '../../libcurand.so.10'" in extract(expect=1).err


def test_extracting_again_replaces_our_files_and_keeps_the_users(publish, extract, prefix):
    publish()
    extract()
    (prefix / "lib/mine.txt").write_text("mine")
    extract("--core")
    assert not list(prefix.rglob("libcublas*"))
    assert (prefix / "lib/mine.txt").read_text() == "mine"


@pytest.mark.parametrize("moves", [1, 20, 45])
def test_an_interrupted_install_leaves_the_prefix_as_it_was(
    publish, extract, prefix, monkeypatch, moves
):
    publish()
    extract("--core")
    before, real, calls = snapshot(prefix), disk.move, iter(range(1000))

    def interrupted(*arguments):
        real(*arguments)
        if next(calls) == moves:
            raise KeyboardInterrupt

    monkeypatch.setattr(disk, "move", interrupted)
    extract(expect=130)
    assert snapshot(prefix) == before
