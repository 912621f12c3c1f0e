import os
import random

import pytest

from gpu_recipes.recipes import pins
from support import real, wheels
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
    said = cli("update", "nccl", "--source", "wheel").out
    assert said.startswith("new: nccl 2.99.0, linux-64, wheel, for CUDA 12\n")
    (written,) = pins.load(tmp_path / "pins/nccl/wheel.yaml")
    assert written.blobs[0].glibc == "2.27"


@pytest.fixture
def folder_index(index, site, tmp_path):
    """The same index as files, in a folder whose name is not UTF-8."""
    root = tmp_path / os.fsdecode(b"caf\xe9 index")
    site.publish({name: data for name, data in index[1].items() if data != b"yanked"}, html=True)
    pages = {f"{path}index.html": body for path, (body, _) in site.pages.items()}
    for path, data in (site.files | pages).items():
        (root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (root / path[1:]).write_bytes(data)
    return root / "simple"


@pytest.mark.parametrize("as_url", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_an_index_in_a_folder_gives_the_same_pins(folder_index, cli, tmp_path, monkeypatch, as_url):
    cli("update", "cudatoolkit", "--source", "wheel")
    served = (path := tmp_path / "pins/cudatoolkit/wheel.yaml").read_bytes()
    path.unlink()
    monkeypatch.setenv("PIP_INDEX_URL", folder_index.as_uri() if as_url else str(folder_index))
    cli("update", "cudatoolkit", "--source", "wheel")
    assert path.read_bytes() == served


@pytest.mark.parametrize("lost", ["cuda_toolkit-12", "nvidia_cufft"])
def test_a_wheel_that_such_an_index_has_lost_is_named(folder_index, cli, monkeypatch, lost):
    (path := next(folder_index.parent.glob(f"files/{lost}*"))).unlink()
    monkeypatch.setenv("PIP_INDEX_URL", str(folder_index))
    said = cli("update", "cudatoolkit", "--source", "wheel", expect=1).err
    assert f"{path.name} cannot be read" in said


@pytest.mark.slow
def test_update_runs_in_a_checkout_whose_name_is_not_utf_8(demo, tmp_path, monkeypatch):
    monkeypatch.delenv("GPU_RECIPES_PINS")
    checkout = real.copy_of_checkout(tmp_path / os.fsdecode(b"caf\xe9"))
    (meta := checkout / "recipes/cusparselt/meta.yaml").unlink()
    env = {"PYTHONPATH": checkout / "scripts"}
    said = real.gpu_recipes("update", "cusparselt", "demo", "--offline", env=env).stderr
    assert meta.read_bytes() == (real.ROOT / meta.relative_to(checkout)).read_bytes()
    assert ("in demo's meta.yaml" in said, "cusparselt" in said) == (True, False)
    real.gpu_recipes("build", "demo", "--no-test", env=env)
