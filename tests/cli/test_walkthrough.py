"""The walk-through's blocks, as written, with tiny packages beside a small conda-forge."""

import json
import re
import sys

import pytest

from support import real, tiny
from support.groups import FORGE
from support.packages import publish_files
from support.pretend import record

PAGE = (real.ROOT / "docs/walkthrough.md").read_text()
FRAMEWORKS = [
    record("python", "3.13.0"),
    record("pytorch", "2.10.0", "cuda129_0", ["__cuda", "libcublas >=12.9.2", "nccl 2.29.3.1"]),
    record("cupy", "14.0.0", depends=["cuda-nvrtc"]),
]


@pytest.mark.slow
def test_the_walkthrough_ends_with_a_signed_and_published_channel(conda, home, cli, tmp_path):
    made = [tiny.package(tmp_path / "made", package) for package in (*FORGE, *FRAMEWORKS)]
    publish_files(made, tmp_path / "forge")
    (script := tmp_path / "checkout/scripts/gpu-recipes").parent.mkdir(parents=True)
    script.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m support.tiny_cli "$@"\n')
    script.chmod(0o755)
    script.with_name("conda").symlink_to(conda)
    env = {
        "PYTHONPATH": f"{real.ROOT}/tests:{real.ROOT}/scripts",
        "GPU_RECIPES_CONDA_CHANNEL": tmp_path / "forge",
        "CONDA_PKGS_DIRS": tmp_path / "pkgs",
    }
    blocks = "".join(re.findall(r"^```sh\n(.*?)^```", PAGE, re.S | re.M))
    # With no terminal, ssh-keygen reads its passphrase from the empty input.
    detached = {"input": "", "start_new_session": True}
    real.run("bash", "-ec", blocks, cwd=tmp_path / "checkout", env=env, **detached)

    site = tmp_path / "site"
    cli("verify", site / "published", "--signers", site / "allowed_signers")
    requests = cli("list", "--channel", site / "published", "--json").json["requests"]
    core, *groups = sorted(request["name"] for request in requests)
    assert core.startswith("cudatoolkit-core-12.8") and groups == ["physics", "vision"]
    (nvrtc,) = site.glob("physics/conda-meta/cuda-nvrtc-12.9*.json")
    assert json.loads(nvrtc.read_text())["url"].startswith((site / "published").as_uri())
