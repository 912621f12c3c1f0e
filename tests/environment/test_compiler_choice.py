"""Environments that name our nvcc, which no other channel has."""

import pytest

from support import pretend, solves, wheels
from support.pretend import nvidia, record

pytestmark = pytest.mark.slow

NVCC = "cudatoolkit-nvcc_linux-64"


@pytest.fixture
def with_compilers(forge):
    parts = (*pretend.STEPPED_ASIDE_FOR, "cuda-cuobjdump")
    records = [*pretend.forge(), record("gxx_linux-64", "11")]
    for framework in (r for r in records if r["build"] == "cuda129_0"):
        framework["depends"] += ["cuda-version 12.9.*", "cuda-nvcc-tools"]
    for cuda, cudart in (("12.4", "12.4.127"), ("12.9", "12.9.79")):
        needs = {"cuda-nvcc-impl": [*parts, "cuda-cudart-dev"], **dict.fromkeys(parts, ())}
        records += [nvidia(name, f"{cuda}.1", *needs[name], cuda=cuda) for name in needs]
        records.append(nvidia("cuda-cudart-static", cudart, cuda=cuda))
        records.append(nvidia("cuda-cudart-dev", cudart, "cuda-cudart-static", cuda=cuda))
    forge(records)


@pytest.fixture
def planned(cli, with_compilers, environment):
    def run(cuda, *specs, expect=0):
        flags = ["--for", environment(*specs), f"--cuda={cuda}", "--platform=linux-64"]
        result = cli("build", *flags, "--dry-run", "--json", expect=expect)
        run.said = result.err
        return expect or {f"{p['release']} {p['source']}" for p in result.json["packages"]}

    return run


def channel_of(folder, *releases):
    variants = ({"cudatoolkit_version": v, "cudatoolkit_tools": "compiler"} for v in releases)
    return solves.listing(folder, *(solves.plan_of("cudatoolkit", **each) for each in variants))


@pytest.mark.parametrize(
    ("cuda", "more", "release"),
    [
        ("12.9", [], "12.9.2"),
        ("13.0", [], "13.0.3"),
        ("13.4", ["jaxlib"], "12.9.2"),
        ("12.4", ["jaxlib"], "12.9.2"),
    ],
)
def test_it_is_the_newest_that_the_driver_runs_or_the_frameworks(planned, cuda, more, release):
    assert planned(cuda, NVCC, *more) == {f"{release} wheel"}


def test_a_source_that_cannot_be_had_is_passed_over(planned, site, tmp_path):
    pin = wheels.pin("cuda_12.5.99_linux.run", b"a", url=f"{site.url}/a.run")
    wheels.write_pins(tmp_path / "pins", [pin], "runfile", "12.5.1")
    assert planned("12.5", NVCC) == {"12.4.1 wheel"}
    assert "12.5.1, linux-64, from runfile cannot be downloaded here" in planned.said
    assert planned("12.5", f"{NVCC}=12.5") == {"12.5.1 runfile"}
    site.files["/a.run"] = b"a"
    assert planned("12.5", NVCC) == {"12.5.1 runfile"}


def test_a_release_that_costs_a_framework_its_gpu_is_refused_with_the_cause(planned):
    planned("13.4", f"{NVCC}=13.4", "jaxlib", expect=1)
    assert f"with {NVCC}=13.4, jaxlib 2 cuda129_0 becomes 2 cpu_0" in planned.said
    assert "ours of CUDA 12.9" in planned.said
    assert planned("13.4", f"{NVCC}=13.4", "jaxlib=2=cpu_0") == {"13.4.3 wheel"}


@pytest.mark.usefixtures("with_compilers")
def test_doctor_sees_a_channel_whose_nvcc_is_too_new_for_the_framework(cli, tmp_path):
    command = ["doctor", "channel", NVCC, "jaxlib", "--cuda=13.4", "--platform=linux-64", "--json"]
    channel_of(tmp_path / "channel", "13.4.3")
    (finding,) = cli(*command, expect=1).json["findings"]
    assert (finding["kind"], finding["package"]) == ("cpu_build", "jaxlib")
    assert "--version 12.9.2" in finding["remedy"]
    assert "--compiler" in finding["remedy"]
    channel_of(tmp_path / "channel", "12.9.2", "13.4.3")
    assert cli(*command).json["findings"] == []
    command[2] = "cudatoolkit-crt"
    (finding,) = (f for f in cli(*command, expect=1).json["findings"] if f["package"] == "jaxlib")
    assert finding["remedy"] == "conda install cuda-version=12.9"


@pytest.mark.usefixtures("with_compilers")
def test_doctor_sees_a_static_runtime_that_another_release_hides(cli, tmp_path):
    command = ["doctor", "channel", "cuda-nvcc-impl=12.4", "--cuda=12.9", "--platform=linux-64"]
    channel_of(tmp_path / "channel", "12.4.1")
    cli(*command)
    channel_of(tmp_path / "channel", "12.4.1", "12.9.2")
    (finding,) = (f for f in cli(*command, "--json", expect=1).json["findings"] if f["harm"])
    assert (finding["package"], finding["priorities"]) == ("cuda-cudart-static", ["strict"])
    assert "build cudatoolkit --version 12.4.1 --source redist" in finding["remedy"]
    # With no nvcc, nothing misses it.
    cli(*command[:2], "cudatoolkit-core=12.4", *command[3:])
