import shlex

import pytest

from gpu_recipes.environment import environment_file
from gpu_recipes.environment.solves import solving
from gpu_recipes.net.fetcher import Fetcher
from support import pretend, solves
from support.folders import snapshot
from support.packages import make_package, publish_files
from support.pretend import record

BOTH = ["strict", "flexible"]


def toolkit(release, **variants):
    return solves.plan_of("cudatoolkit", cudatoolkit_version=release, **variants)


@pytest.fixture
def examine(cli, forge):
    def run(*words, expect):
        flags = ["--cuda=12.9", "--platform=linux-64", "--json"]
        result = cli("doctor", "channel", *flags, *words, expect=expect).json
        assert result["ok"] == (expect == 0)
        assert all(each["remedy"] for each in result["findings"])
        return result

    return run


def found(result):
    return {(e["kind"], e["package"]): (e["harm"], e["priorities"]) for e in result["findings"]}


def test_a_cuda_build_that_becomes_a_cpu_build(examine, tmp_path):
    solves.listing(tmp_path / "channel", toolkit("12.9.1"))
    result = examine("jaxlib", expect=1)
    assert found(result) == {
        ("cpu_build", "jaxlib"): (True, ["strict"]),
        ("not_ours", "libcublas"): (False, ["flexible"]),
    }
    first = result["findings"][0]
    assert (first["before"], first["after"]) == ("2 cuda129_0", "2 cpu_0")
    assert first["remedy"].startswith("gpu-recipes build cudatoolkit --version 12.9.2 --channel ch")


@pytest.mark.slow
def test_a_solve_that_now_fails_and_what_mends_it(examine, environment, cli, tmp_path):
    solves.listing(tmp_path / "channel", toolkit("12.9.1"))
    first = examine("--for", environment("jaxlib=2=cuda*"), expect=1)["findings"][0]
    assert (first["kind"], first["priorities"]) == ("unsolvable", ["strict"])
    assert (
        "libcublas >=12.9.2.10" in first["after"] and str(tmp_path / "cache") not in first["after"]
    )
    mended = cli(*shlex.split(first["remedy"])[1:], "--dry-run", "--json").json
    assert mended["ok"] and "libcublas" in mended["ours"]
    solves.listing(tmp_path / "channel", toolkit("12.9.1"), toolkit("12.9.2"))
    assert found(examine("--for", "e.yml", expect=0)) == {}


def test_a_downgrade_and_a_dropped_package(examine, cli, tmp_path):
    pretend.write(tmp_path / "channel", [record("ucx", "1.13.1"), record("nccl", "2.29.3.1")])
    result = examine("openmpi", "nccl", expect=1)
    assert found(result) == {
        ("downgrade", "openmpi"): (True, ["strict"]),
        ("dropped", "ucx"): (True, ["strict"]),
    }
    (remedy,) = {each["remedy"] for each in result["findings"]}
    assert remedy.startswith("gpu-recipes build ucx --version 1.22.0 --variant=ucx_gpu=cuda ")
    assert "&&" not in remedy


@pytest.mark.slow
def test_a_ucx_without_cuda_harms_only_an_environment_that_has_cuda(examine, tmp_path):
    pretend.write(tmp_path / "channel", [record("ucx", "1.22.0", "upstream_none_0")])
    assert found(examine("openmpi", expect=0)) == {}
    assert found(examine("openmpi", "nccl", expect=1))["cpu_build", "ucx"] == (True, BOTH)


@pytest.mark.slow
def test_our_own_older_version_is_harm_only_if_it_is_asked_for(examine, tmp_path):
    solves.listing(tmp_path / "channel", toolkit("12.9.1"))
    assert found(examine("blas-user", "libcufile", expect=0)) == {
        ("downgrade", "libcublas"): (False, BOTH),
    }
    assert found(examine("libcublas", expect=1)) == {("downgrade", "libcublas"): (True, BOTH)}


@pytest.mark.slow
def test_what_the_channel_lacks_is_named_and_is_no_harm(examine, tmp_path):
    solves.listing(tmp_path / "channel", toolkit("12.9.2", cudatoolkit_libraries="core"))
    result = examine("trainer", expect=0)
    assert found(result) == {("not_ours", name): (False, BOTH) for name in ("libcublas", "nccl")}
    remedy = "gpu-recipes build nccl --version 2.29.3 --variant=cudatoolkit_version=12 "
    assert result["findings"][1]["remedy"].startswith(remedy)
    assert [each["name"] for each in result["stays"]] == ["cuda-nvcc-tools", "cuda-version"]


@pytest.mark.slow
def test_a_name_that_we_cannot_fill_is_removed_with_what_needs_it(examine, cli, tmp_path):
    needs = {"libcublas": [], "libcusolver": ["libcublas"], "libcurand": []}
    made = [make_package(tmp_path, n, version="12.9.2.10", depends=d) for n, d in needs.items()]
    publish_files(made, tmp_path / "channel")
    (first,) = examine("conda-forge::libcublas", expect=1)["findings"]
    assert first["after"] == "conda-forge::libcublas is hidden by an earlier channel"
    assert first["remedy"] == "gpu-recipes remove libcublas libcusolver --channel channel"
    cli(*shlex.split(first["remedy"])[1:])
    examine("conda-forge::libcublas", expect=0)


@pytest.mark.slow
def test_a_channel_in_parts_and_behind_a_url(examine, cli, site, tmp_path):
    for release in ("12.9.1", "12.9.2"):
        solves.listing(tmp_path / release, toolkit(release))
    site.files |= {f"/c/{name}": data for name, data in snapshot(tmp_path / "12.9.2").items()}
    examine("jaxlib", "--channel=12.9.1", f"--channel={site.url}/c", "--channel=", expect=0)
    examine("jaxlib", "--channel=12.9.1", f"--channel={site.url}/new", expect=1)
    said = cli("doctor", "channel", "jaxlib", f"--channel={site.url}/new", expect=2).err
    assert "/new is not a channel" in said


@pytest.mark.slow
def test_a_verdict_that_rests_on_little_says_so(examine, cli, forge, monkeypatch, tmp_path):
    builds = [record("cupy", "13", f"h{e[:2]}", [f"cuda-version {e}"]) for e in ("11.8", "12.9")]
    forge([*pretend.forge(), *builds])
    pretend.write(tmp_path / "channel", [record("other", "1")])
    assert "conda may take either; add cuda-version=" in examine("cupy", expect=0)["notes"][0]
    assert examine("cupy", "cuda-version=12.9", expect=0)["notes"] == []
    monkeypatch.setenv("CONDA_OVERRIDE_CUDA", "")
    assert "no driver is assumed" in cli("doctor", "channel", "jaxlib", "--platform=linux-64").out


@pytest.mark.slow
def test_specs_that_name_what_only_we_have(examine, tmp_path):
    solves.listing(tmp_path / "channel", toolkit("12.9.1"))
    assert found(examine("cudatoolkit=12.9", expect=0)) == {}
    harmed = found(examine("cudatoolkit=12.9", "jaxlib=2", expect=1))
    assert harmed == {("cpu_build", "jaxlib"): (True, BOTH)}
    (first,) = examine("cudatoolkit=12.8.1", expect=1)["findings"]
    assert first["remedy"].startswith("gpu-recipes build cudatoolkit --version 12.8.1 --channel")


@pytest.mark.slow
def test_an_older_minor_is_mended_by_a_build_and_then_has_only_a_note(examine, tmp_path):
    solves.listing(tmp_path / "channel", toolkit("12.9.2"))
    first = examine("linker-user", "cuda-version=12.4", expect=1)["findings"][0]
    assert first["remedy"].startswith("gpu-recipes build cudatoolkit --version 12.4.1 --channel")
    solves.listing(tmp_path / "channel", toolkit("12.9.2"), toolkit("12.4.1"))
    result = examine("linker-user", "cuda-version=12.4", expect=0)
    assert result["findings"] == []
    assert result["notes"][0].startswith("libnvjitlink goes down from 12.9.86 to 12.4.127; ")


@pytest.mark.slow
def test_a_spec_that_names_the_channel_itself(examine, tmp_path):
    pretend.write(tmp_path / "channel", [record("other", "1")])
    first = examine("./channel::nccl", "conda-forge::__cuda", expect=1)["findings"][0]
    assert first["kind"] == "unsolvable" and first["remedy"].startswith("gpu-recipes build nccl")
    solves.listing(tmp_path / "channel", solves.plan_of("nccl", cudatoolkit_version="12"))
    assert examine("./channel::nccl", expect=0)["ours"] == ["nccl"]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "newest"), [("app", "app"), ("zoo", "python")])
def test_of_two_specs_the_first_by_name_gets_its_newest_version(forge, name, newest):
    versions = {"1": "python 2", "2": "python 1"}
    rivals = [record(name, version, depends=[spec]) for version, spec in versions.items()]
    forge([record("pip", "1"), record("python", "1"), record("python", "2"), *rivals])
    for specs in ([name, "python"], ["python", name]):
        wanted = environment_file.of_specs(specs, [])
        with solving(Fetcher.from_environment()) as solvers:
            solver = solvers.of(wanted, "linux-64", {"__unix": "0"})
            assert solver.solve_without_ours()["strict"].records[newest]["version"] == "2"
