import os

import pytest

from gpu_recipes.formats import containers
from support.binaries import dll, windows_static_library
from support.folders import read_config, snapshot
from support.installers import exe
from support.toolkits import NVTX_INSTALLER, NVTX_MSI, Box, exe_tree
from support.wheels import zipped

pytestmark = pytest.mark.usefixtures("seven_zip")


@pytest.fixture
def toolkit(tmp_path):
    msi = NVTX_MSI.write(tmp_path / "a.msi").read_bytes()
    inner = {f"CUDAVisualStudioIntegration/{NVTX_INSTALLER}": msi}
    return {**exe_tree("10.2.89"), **inner, "nvcc/empty.txt": b""}


def test_an_installer_with_a_patch(unpack, prefix, tmp_path, toolkit):
    patch = exe(tmp_path / "patch.exe", {"cublas/bin/cublas64_10.dll": dll(payload=b"patched")})
    unpack("10.2.89", "win-64", exe(tmp_path / "cuda_win10", toolkit), patch)
    staged = snapshot(prefix)
    assert staged["Library/bin/cudart64_102.dll"].endswith(b"real")
    assert staged["Library/bin/cublas64_10.dll"].endswith(b"patched")
    assert staged["Library/bin/nvToolsExt64_1.dll"].endswith(b"from the msi")
    assert staged["Library/lib/cudadevrt.lib"] == windows_static_library()
    assert staged["DLLs/libdevice.10.bc"] == staged["Library/bin/libdevice.10.bc"] == b"BC"
    assert not [
        path for path, content in staged.items() if "32_1" in path or isinstance(content, str)
    ]


@pytest.mark.parametrize(
    ("version", "folder", "nvvm"),
    [
        ("12.4.1", "Library/bin", "Library/nvvm/bin"),
        ("13.0.2", "Library/bin", "Library/nvvm/bin/x64"),
    ],
)
def test_later_layouts(unpack, prefix, tmp_path, version, folder, nvvm):
    unpack(version, "win-64", exe(tmp_path / "cuda.exe", exe_tree(version)))
    assert (prefix / folder / f"cublas64_{version[:2]}.dll").read_bytes().endswith(b"real")
    assert (prefix / nvvm / "nvvm64_40_0.dll").exists()


@pytest.mark.parametrize("release", ["10.1.105", "10.1.168"])
def test_the_first_releases_of_10_1_have_no_nvjpeg(unpack, prefix, tmp_path, release):
    tree = {path: data for path, data in exe_tree(release, False).items() if "nvjpeg" not in path}
    unpack(release, "win-64", Box(exe, tree).write(tmp_path / "cuda.exe"))
    assert "nvjpeg" in [absence["name"] for absence in read_config(prefix)["absent"]]


def test_10_1_243_must_have_nvjpeg(unpack, tmp_path):
    tree = {path: data for path, data in exe_tree("10.1.243").items() if "nvjpeg" not in path}
    blob = Box(exe, tree).write(tmp_path / "cuda.exe")
    assert "not found: nvjpeg" in unpack("10.1.243", "win-64", blob, expect=1).err


def test_an_msi_in_a_redist_zip_is_opened(unpack, prefix, tmp_path):
    tree = exe_tree("11.2.2", cluttered=False)
    msi = tree.pop(f"nsight_nvtx/nsight_nvtx/{NVTX_INSTALLER}").write(tmp_path / "a.msi")
    top = "nsight_nvtx-windows-x86_64-1.0-archive"
    blobs = {"rest.zip": tree, f"{top}.zip": {f"{top}/{NVTX_INSTALLER}": msi.read_bytes()}}
    for name, files in blobs.items():
        (tmp_path / name).write_bytes(zipped(files))
    unpack("11.2.2", "win-64", *(tmp_path / name for name in blobs))
    assert (prefix / "Library/bin/nvToolsExt64_1.dll").read_bytes().endswith(b"from the msi")
    assert [containers.needs_seven_zip(tmp_path / name) for name in blobs] == [False, True]


def test_nvtoolsext_can_come_from_a_folder(unpack, prefix, tmp_path, toolkit, monkeypatch):
    blob, folder = exe(tmp_path / "cuda.exe", toolkit), tmp_path / "NvToolsExt"
    monkeypatch.setenv("NVTOOLSEXT_INSTALL_PATH", str(folder))
    assert "is no folder" in unpack("10.2.89", "win-64", blob, expect=1).err
    os.makedirs(folder / "bin/x64")
    (folder / "bin/x64/nvToolsExt64_1.dll").write_bytes(dll(payload=b"installed"))
    unpack("10.2.89", "win-64", blob)
    assert (prefix / "Library/bin/nvToolsExt64_1.dll").read_bytes().endswith(b"installed")
    assert read_config(prefix)["blobs"][-1]["vouched_by"] == "NVTOOLSEXT_INSTALL_PATH"


def test_a_network_installer_is_named(unpack, tmp_path):
    blob = exe(tmp_path / "cuda_10.2.89_win10_network.exe", {"setup.exe": dll()})
    assert "It is a network installer" in unpack("10.2.89", "win-64", blob, expect=1).err


def test_an_installer_of_another_release_is_named(unpack, tmp_path, toolkit):
    error = unpack("11.8.0", "win-64", exe(tmp_path / "cuda.exe", toolkit), expect=1).err
    assert "another release than 11.8.0: it holds nvrtc-builtins64_102.dll" in error


@pytest.mark.parametrize("damage", ["truncated", "corrupt"])
def test_a_damaged_installer_is_named(unpack, tmp_path, toolkit, damage):
    blob = exe(tmp_path / "cuda.exe", toolkit)
    data = blob.read_bytes()
    start = data.rindex(b"7z\xbc\xaf") + 100
    blob.write_bytes(
        data[:-50] if damage == "truncated" else data[:start] + b"\xff" * 9 + data[start + 9 :]
    )
    assert f"is a {damage} installer" in unpack("10.2.89", "win-64", blob, expect=1).err
