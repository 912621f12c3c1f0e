import random

import pytest

from gpu_recipes.catalog import pins
from support import wheels
from support.binaries import elf


@pytest.fixture
def index(site):
    """A meta-wheel with a fourth number, over components with decoy files beside them."""
    files = wheels.wheels(wheels.contents())
    projects = [name.partition("-")[0].replace("_", "-") for name in files]
    lines = [f"Requires-Dist: {p}=={wheels.RELEASE}.*; extra == 'all'" for p in projects]
    lines += ["Requires-Dist: nvidia-cuda-sanitizer-api-cu12==1.*; extra == 'all'"]
    meta = wheels.zipped({"x.dist-info/METADATA": "\n".join(lines)})
    cublas = f"nvidia_cublas_cu12-{wheels.RELEASE}"
    yanked = f"{cublas}.post1-py3-none-manylinux2014_x86_64.whl"
    served = {
        **files,
        f"cuda_toolkit-{wheels.RELEASE}.0-py2.py3-none-any.whl": meta,
        "cuda_toolkit-14.0.0rc1-py2.py3-none-any.whl": meta,
        f"{cublas}-py3-none-manylinux2014_ppc64le.whl": b"other processor",
        yanked: b"yanked",
    }
    site.publish(served, yanked=[yanked])
    return files, served


@pytest.mark.parametrize("html", [False, True])
def test_update_pins_a_new_release_that_then_extracts(index, site, cli, extract, tmp_path, html):
    files, served = index
    if html:
        site.publish({n: data for n, data in served.items() if data != b"yanked"}, html=True)
    assert (
        "new: cudatoolkit 12.9.99, linux-64"
        in cli("update", "cudatoolkit", "--source", "wheel").out
    )
    (written,) = pins.load(tmp_path / "pins/cudatoolkit/wheel.yaml")
    assert {(p.name, p.size) for p in written.blobs} == {
        (n, len(data)) for n, data in files.items()
    }
    assert {p.glibc for p in written.blobs if "cublas" in p.name} == {"2.17"}
    extract("--dev")
    assert cli("update", "cudatoolkit", "--source", "wheel", "--check").out == "nothing new\n"


def test_check_writes_nothing(index, cli, tmp_path):
    cli("update", "cudatoolkit", "--source", "wheel", "--check", expect=1)
    assert not any((tmp_path / "pins").iterdir())


def test_a_changed_hash_stops_the_update(index, site, cli, tmp_path):
    cli("update", "cudatoolkit", "--source", "wheel")
    before = (tmp_path / "pins/cudatoolkit/wheel.yaml").read_bytes()
    site.publish({next(iter(index[0])): wheels.zipped({"x": "swapped"})})
    assert (
        "A published file has changed"
        in cli("update", "cudatoolkit", "--source", "wheel", expect=1).err
    )
    assert (tmp_path / "pins/cudatoolkit/wheel.yaml").read_bytes() == before


def test_the_glibc_floor_comes_from_the_version_table(site, cli, tmp_path):
    """cuSPARSELt's data names older versions, far from the table that the loader reads."""
    data = "a\0GLIBC_2.10\0" + random.Random(0).randbytes(2 << 20).hex()
    library = elf("libnccl.so.2", needed=[data], needs={"libm.so.6": ["GLIBC_2.27"]})
    name = "nvidia_nccl_cu12-2.99.0-py3-none-manylinux2014_x86_64.whl"
    site.publish({name: wheels.zipped({"nvidia/nccl/lib/libnccl.so.2": library})})
    cli("update", "nccl", "--source", "wheel")
    (written,) = pins.load(tmp_path / "pins/nccl/wheel.yaml")
    assert written.blobs[0].glibc == "2.27"
