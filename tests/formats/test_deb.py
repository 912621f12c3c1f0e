import hashlib
import json

import pytest

from support import toolkits
from support.binaries import elf
from support.folders import read_config, snapshot
from support.installers import deb, under
from support.toolkits import Box

ROOT = "usr/local/cuda-10.2"


def jetpack():
    """As in JetPack 4.4, which has no nvJPEG."""
    debs = {n: box for n, box in toolkits.debs(machine="aarch64").items() if "nvjpeg" not in n}
    runtime = debs["cuda-cudart-10-2_10.2.89-1_arm64.deb"].tree
    development = debs["cuda-cudart-dev-10-2_10.2.89-1_arm64.deb"].tree
    runtime[f"{ROOT}/share/real/include/real.h"] = b"// real"
    include = f"{ROOT}/targets/aarch64-linux/include"
    development[f"{include}/cuda_runtime.h"] = f"/{ROOT}/share/real/include/real.h"
    development[f"{include}/passwd.h"] = "../../../../../../etc/passwd"
    return debs


def jetpack_debs(folder, compression="xz"):
    return [deb(folder / name, box.tree, compression) for name, box in jetpack().items()]


def check_jetson(prefix):
    config, files = read_config(prefix), snapshot(prefix)
    assert (config["platform"], config["arm_variant"], config["release"]) == (
        "linux-aarch64",
        "tegra",
        "10.2.89",
    )
    assert {"nvvm", "cublas"} < set(config["cuda_libraries"])
    assert (config["libdevice_versions"], config["cuda_static_libraries"]) == (
        ["10"],
        ["cudadevrt"],
    )
    assert "nvjpeg" in [absence["name"] for absence in config["absent"]]
    assert files["lib/libcudart.so"] == "libcudart.so.10.2.89"
    return files


@pytest.mark.parametrize("compression", ["xz", "gzip", "zstd", "none"])
def test_debs_with_links_across_them(unpack, prefix, tmp_path, compression):
    unpack("10.2.89", "tegra", *jetpack_debs(tmp_path, compression), flags=["--dev"])
    files = check_jetson(prefix)
    assert files["include/cuda_runtime.h"] == b"// real"
    assert "include/passwd.h" not in files


def test_a_local_repository_deb_is_opened(unpack, prefix, tmp_path):
    inner = {**jetpack(), "cuda-samples-10-2_10.2.89-1_arm64.deb": b"never opened"}
    blob = toolkits.repository(inner, "aarch64").write(
        tmp_path / "cuda-repo-l4t-10-2-local_1.0-1_arm64.deb"
    )
    unpack("10.2.89", "tegra", blob)
    check_jetson(prefix)


@pytest.mark.parametrize(
    "name", ["cuda-nvjpeg-10-2", "a-name-that-no-rule-knows", "cuda-cufft-dev-10-3", "nsight-a"]
)
def test_an_inner_deb_is_found_whatever_its_name(unpack, prefix, tmp_path, name):
    inner = toolkits.debs()
    inner[f"{name}_10.2.89-1_amd64.deb"] = inner.pop("cuda-nvjpeg-10-2_10.2.89-1_amd64.deb")
    unpack("10.2.89", "linux-64", toolkits.repository(inner).write(tmp_path / "cuda-repo.deb"))
    assert (prefix / "lib/libnvjpeg.so").read_bytes().endswith(toolkits.OWN)


def test_an_unknown_inner_deb_may_hold_an_optional_library(unpack, prefix, tmp_path):
    inner = toolkits.debs(machine="aarch64")
    inner["new_1_arm64.deb"] = inner.pop("cuda-nvjpeg-10-2_10.2.89-1_arm64.deb")
    unpack("10.2.89", "tegra", toolkits.repository(inner).write(tmp_path / "cuda-repo.deb"))
    assert "nvjpeg" in read_config(prefix)["cuda_libraries"]


def test_what_cudla_needs_is_the_boards(unpack, cli, prefix, tmp_path):
    debs = toolkits.debs("11.4.298", "aarch64")
    needed = ["libcuda.so.1", "libnvdla_runtime.so"]
    cudla = {"libcudla.so.1.0.0": elf("libcudla.so.1", "aarch64", needed)}
    lib = "usr/local/cuda-11.4/targets/aarch64-linux/lib"
    debs["libcudla-11-4_11.4.298-1_arm64.deb"] = Box(deb, under(lib, cudla))
    unpack("11.4.298", "tegra", *(box.write(tmp_path / name) for name, box in debs.items()))
    assert "cudla" in read_config(prefix)["cuda_libraries"]
    cli("verify", prefix)


def l4t_manifest(site, debs):
    lines = [
        "# debs for Linux4Tegra",
        "cuda-toolkit-10-2:",
        "  link: null",
        "  md5: null",
        "  name: null",
    ]
    for path in debs:
        site.files[f"/{path.name}"] = path.read_bytes()
        lines += [f"{path.name.partition('_')[0]}:", f"  link: {site.url}/{path.name}"]
        lines += [
            f"  md5: {hashlib.md5(path.read_bytes()).hexdigest().upper()}",
            f"  name: {path.name}",
        ]
    return "\r\n".join(lines)


def test_an_l4t_manifest_as_it_is_in_the_wild(cli, site, prefix, tmp_path):
    (tmp_path / "l4t.yaml").write_text(l4t_manifest(site, jetpack_debs(tmp_path)), "utf-8-sig")
    cli("extract", "cudatoolkit", "--manifest", "l4t.yaml", "--prefix", prefix)
    check_jetson(prefix)
    assert read_config(prefix)["blobs"][0]["vouched_by"] == "manifest l4t.yaml"
    flags = ["--manifest", "l4t.yaml", "--platform", "linux-aarch64", "--arm-variant", "sbsa"]
    assert "only for: linux-aarch64 (tegra)" in cli("fetch", "cudatoolkit", *flags, expect=2).err


def test_a_manifest_name_cannot_be_a_path(cli, tmp_path):
    entry = {
        "link": "http://localhost/a.deb",
        "md5": "0" * 32,
        "name": "../cuda-cudart-10-2_1-1.deb",
    }
    (tmp_path / "l4t.yaml").write_text(json.dumps({"a": entry}))
    assert (
        "not a plain file name"
        in cli("fetch", "cudatoolkit", "--manifest", "l4t.yaml", "--offline", expect=1).err
    )
