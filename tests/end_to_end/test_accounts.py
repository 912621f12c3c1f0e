"""The real default releases hold nothing that the rules do not account for."""

import json
import zipfile

import pytest

from support import real
from support.folders import read_config

pytestmark = pytest.mark.slow

WITH_THE_HEADERS = {
    "cudatoolkit": [
        "lib/libcheckpoint.so",
        "lib/libpcsamplingutil.so",
        "targets/x86_64-linux/lib/cmake/cccl/cccl-config.cmake",
    ],
    "cudnn": [],
    "nccl": ["lib/libnccl_device.bc", "lib/libnccl_device.ltoir"],
}


@pytest.mark.parametrize("recipe", WITH_THE_HEADERS)
def test_nothing_is_left_out(tmp_path, recipe):
    prefix = tmp_path / "prefix"
    said = real.gpu_recipes("extract", recipe, "--dev", "--prefix", prefix).stderr
    config = read_config(prefix, recipe)
    assert "left out" not in said
    assert "left_out" not in config
    assert all((prefix / name).is_file() for name in WITH_THE_HEADERS[recipe])

    # Counted again from the wheels' own lists. A copy of a staged file counts as staged.
    wheels = json.loads(real.gpu_recipes("fetch", recipe, "--json").stdout)["blobs"]
    entries = {w["name"]: zipfile.ZipFile(w["path"]).infolist() for w in wheels}
    taken = {(file.get("blob"), file.get("member")) for file in config["files"]}
    copies = {
        (entry.filename.rpartition("/")[2], entry.CRC)
        for name, listed in entries.items()
        for entry in listed
        if (name, entry.filename) in taken
    }
    for name, listed in entries.items():
        files = [(e.filename.rpartition("/")[2], e.CRC) for e in listed if not e.is_dir()]
        ignored = sum(each["count"] for each in config["ignored"] if each["blob"] == name)
        assert sum(file not in copies for file in files) == ignored, name
