import hashlib
import json
import lzma

import pytest

from support.binaries import dll
from support.folders import read_config
from support.installers import library, under
from support.packages import tarred
from support.wheels import EULA, zipped

CUDNN = [
    "",
    "_adv",
    "_cnn",
    "_engines_precompiled",
    "_engines_runtime_compiled",
    "_graph",
    "_heuristic",
    "_ops",
]


def archive(platform, cuda):
    top = f"cudnn-{platform}-9.14.0.64_cuda{cuda}-archive"
    tree = {"LICENSE": EULA, "include/cudnn.h": b"// h"}
    for name in CUDNN:
        if platform.startswith("win"):
            tree[f"bin/cudnn{name}64_9.dll"] = dll(payload=cuda.encode())
        else:
            tree |= under("lib", library(f"cudnn{name}", "9.14.0", payload=cuda.encode()))
    if platform.startswith("win"):
        return f"{top}.zip", zipped(under(top, tree))
    return f"{top}.tar.xz", lzma.compress(tarred(under(top, tree)))


@pytest.mark.parametrize("cuda", ["12", "13"])
@pytest.mark.parametrize(
    ("platform", "file"), [("linux-64", "lib/libcudnn.so"), ("win-64", "Library/bin/cudnn64_9.dll")]
)
def test_a_manifest_with_cuda_variants(cli, prefix, tmp_path, platform, file, cuda):
    component = {"name": "cuDNN", "version": "9.14.0.64", "cuda_variant": ["12", "13"]}
    for key in ("linux-x86_64", "windows-x86_64"):
        for major in ("12", "13"):
            name, data = archive(key, major)
            (tmp_path / name).write_bytes(data)
            entry = {
                "relative_path": f"../cudnn/{name}",
                "sha256": hashlib.sha256(data).hexdigest(),
            }
            component.setdefault(key, {})[f"cuda{major}"] = {**entry, "size": str(len(data))}
    (tmp_path / "m.json").write_text(json.dumps({"release_date": "2025-10-09", "cudnn": component}))
    flags = ["--manifest", "m.json", "--blob-dir", ".", "--offline", "--platform", platform]
    cli(
        "extract",
        "cudnn",
        *flags,
        "--variant",
        f"cudatoolkit_version={cuda}",
        "--prefix",
        prefix,
        "--dev",
    )
    assert (prefix / file).read_bytes().endswith(cuda.encode())
    config = read_config(prefix, "cudnn")
    assert (config["release"], config["source"], config["cuda"]) == ("9.14.0.64", "redist", cuda)
    assert "lists nothing for cudatoolkit" in cli("fetch", "cudatoolkit", *flags, expect=1).err
