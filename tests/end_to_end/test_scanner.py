"""A vulnerability scanner's own reader, on the SBOM of real packages."""

import json

import pytest

from gpu_recipes.recipes.pins import project_and_version
from support import real
from support.folders import read_config

pytestmark = pytest.mark.slow


def scanned(path, tmp_path):
    """What syft makes of the SBOM: each purl's type and CPEs."""
    (sbom := tmp_path / "sbom.json").write_text(real.gpu_recipes("sbom", path).stdout)
    command = [real.tool("syft"), "convert", sbom, "--output", "syft-json"]
    output = real.run(*command, env={"SYFT_CHECK_FOR_APP_UPDATE": "false"}).stdout
    return {
        artifact["purl"]: (artifact["type"], [entry["cpe"] for entry in artifact["cpes"]])
        for artifact in json.loads(output)["artifacts"]
    }


def test_syft_lists_nvidias_wheels_and_the_other_packages(core, tmp_path):
    channel, package = core
    real.create("micromamba", prefix := tmp_path / "env", channel, real.spec(package))
    blobs = read_config(prefix, package["name"])["blobs"]
    wheels = ["pkg:pypi/{}@{}".format(*project_and_version(blob["name"])) for blob in blobs]
    assert any(purl.startswith("pkg:pypi/nvidia-cuda-nvrtc-cu12@") for purl in wheels)
    cpe = f"cpe:2.3:a:nvidia:cuda_toolkit:{package['version']}:*:*:*:*:*:*:*"
    for path in (channel, prefix):
        found = scanned(path, tmp_path)
        assert [found[purl] for purl in wheels] == [("python", [cpe])] * len(wheels)
    conda = {purl.partition("@")[0] for purl in found if found[purl][0] == "conda"}
    assert len(conda) == len([*prefix.glob("conda-meta/*.json")])
    assert "pkg:conda/libgcc" in conda
