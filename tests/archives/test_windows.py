import os

import pytest

from support.binaries import dll, windows_static_library
from support.folders import read_config, snapshot
from support.installers import exe, msi, under, windows_libraries
from support.wheels import EULA

pytestmark = pytest.mark.usefixtures("seven_zip")


@pytest.fixture
def toolkit(tmp_path):
    tree = {**under("nvcc", windows_libraries("102", "10")), "EULA.txt": EULA}
    for clutter in (
        "nvvp/jre/bin",
        "GFExperience.NvStreamSrv/x64",
        "Display.Driver",
        "nsight_compute/host",
    ):
        tree[f"{clutter}/cudart64_10.dll"] = dll(payload=clutter.encode())
    name = "CUDAVisualStudioIntegration/NVIDIA NVTX Installer.x86_64.Release.v1.21.Win64.msi"
    tree[name] = msi(tmp_path / "a.msi", "nvToolsExt64_1.dll", dll(payload=b"from the msi"))
    return {**tree, "nvcc/empty.txt": b""}


def test_an_installer_with_a_patch(unpack, prefix, tmp_path, toolkit):
    patch = exe(tmp_path / "patch.exe", {"cublas/bin/cublas64_10.dll": dll(payload=b"patched")})
    unpack("10.2.89", "win-64", exe(tmp_path / "cuda_win10", toolkit), patch)
    found = snapshot(prefix)
    assert found["Library/bin/cudart64_10.dll"].endswith(b"real")
    assert found["Library/bin/cublas64_10.dll"].endswith(b"patched")
    assert found["Library/bin/nvToolsExt64_1.dll"].endswith(b"from the msi")
    assert found["Library/lib/cudadevrt.lib"] == windows_static_library()
    assert found["DLLs/libdevice.10.bc"] == found["Library/bin/libdevice.10.bc"] == b"BC"
    assert not [
        path for path, content in found.items() if "32_1" in path or isinstance(content, str)
    ]


@pytest.mark.parametrize(
    ("version", "marker", "folder", "nvvm"),
    [
        ("12.4.1", "124", "Library/bin", "Library/nvvm/bin"),
        ("13.0.2", "130", "Library/bin/x64", "Library/nvvm/bin/x64"),
    ],
)
def test_later_layouts(unpack, prefix, tmp_path, version, marker, folder, nvvm):
    tree = under("libcublas/cublas", windows_libraries(marker, version[:2]))
    if version.startswith("13"):
        tree = {path.replace("/bin/", "/bin/x64/"): content for path, content in tree.items()}
    unpack(
        version,
        "win-64",
        exe(tmp_path / "cuda.exe", {**tree, "cuda_documentation/Doc/EULA.txt": EULA}),
    )
    assert (prefix / folder / f"cublas64_{version[:2]}.dll").read_bytes().endswith(b"real")
    assert (prefix / nvvm / "nvvm64_40_0.dll").exists()


def test_two_different_candidates_are_both_listed(unpack, tmp_path, toolkit):
    blob = exe(
        tmp_path / "cuda.exe", {**toolkit, "other/bin/curand64_11.dll": dll(payload=b"other")}
    )
    error = unpack("10.2.89", "win-64", blob, expect=1).err
    assert "other/bin/curand64_11.dll" in error
    assert "nvcc/bin/curand64_10.dll" in error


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
