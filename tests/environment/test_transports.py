"""Serving rdma-core, UCX and libfabric to an environment, and keeping its transports."""

from pathlib import Path

import pytest
from conda_package_streaming.extract import extract

from support import pretend, solves, tiny
from support.pretend import record
from support.solves import packages_of, plan_of

NODES = ["--cuda=12.9", "--platform=linux-64", "--glibc=2.34"]
FORGE = [
    *(each for each in pretend.forge() if each["name"] not in ("rdma-core", "ucx", "openmpi")),
    record("rdma-core", "63.1"),
    record("ucx", "1.20.1", depends=["rdma-core >=63"], constrains=["cuda-version >=12,<13"]),
    record("libfabric1", "2.6.0", depends=["rdma-core >=63"]),
    record("libfabric", "2.6.0", depends=["libfabric1 2.6.0 h0_0"]),
    record(
        "mpich", "5", depends=["libfabric", "libfabric1 >=1.14", "ucx >=1.20,<1.21"], build_number=1
    ),
    record("mpich", "5", "plain_0", depends=["libfabric"]),
    record("openmpi", "4", constrains=["ucx >=1.20"], build_number=1),
]


@pytest.fixture(autouse=True)
def with_mpi(forge):
    forge(FORGE)


@pytest.fixture
def dry(cli, environment, monkeypatch):
    monkeypatch.setattr("gpu_recipes.net.fetcher.Fetcher.can_get", lambda *_: True)

    def run(recipes, *specs, flags=NODES):
        words = [*recipes.split(), "--for", environment(*specs), *flags, "--dry-run", "--json"]
        return cli("build", *words)

    return run


def builds(result):
    return {
        p["name"]: (p["version"], p["build"].partition("_h")[0]) for p in result.json["packages"]
    }


def reasons(result):
    return {each["name"]: each["reason"] for each in result.json["stays"]}


def test_nothing_is_compiled_unasked(dry):
    result = dry("", "mpich")
    assert builds(result) == {}
    assert "`build libfabric --for FILE`" in reasons(result)["libfabric1"]


def test_the_environments_own_versions_are_served_with_their_families(dry):
    result = dry("rdma-core ucx libfabric", "mpich")
    assert result.json["ours"] == ["libfabric", "libfabric1", "rdma-core", "ucx"]
    assert builds(result)["rdma-core"] == ("63.1", "upstream_libnl")
    assert builds(result)["ucx-dev"] == ("1.20.1", "upstream_none_conda")
    assert builds(result)["libfabric-devel"] == ("2.6.0", "upstream_none")


@pytest.mark.slow
def test_beside_cuda_they_get_its_support_unless_a_variant_says_otherwise(dry):
    result = dry(
        "ucx libfabric", "mpich", "libcurand", flags=[*NODES, "--variant=libfabric_gpu=none"]
    )
    assert builds(result)["ucx"][1] == "upstream_cuda12_conda"
    assert builds(result)["libfabric1"][1] == "upstream_none"


def test_a_release_that_the_mpi_cannot_use_is_not_served(dry):
    result = dry("ucx libfabric", "mpich", flags=[*NODES, "--source=debian"])
    assert builds(result)["libfabric"] == ("2.1.0", "debian_none")
    assert "ucx" not in builds(result)
    assert reasons(result)["ucx"].startswith("mpich 5 needs ucx >=1.20,<1.21")


def test_nodes_that_are_older_than_the_sysroot_are_not_served(dry):
    result = dry("libfabric", "mpich", flags=["--platform=linux-64", "--glibc=2.17"])
    assert builds(result) == {}
    assert "no solution" in reasons(result)["libfabric"]


def test_a_package_that_only_we_have_comes_with_what_it_needs(dry):
    assert dry("perftest", "perftest").json["ours"] == ["pciutils", "perftest", "rdma-core"]
    assert "has no use for ucx" in dry("ucx", "pip").err


def test_a_package_that_must_be_compiled_is_named_with_its_command(cli, environment):
    said = cli("build", "--for", environment("perftest"), *NODES, "--dry-run", expect=1).err
    assert "`gpu-recipes build perftest --for FILE` compiles" in said
    assert "--variant perftest_gpu=cuda" in said


@pytest.fixture
def served(cli, monkeypatch):
    """Runs a `build --for` that compiles nothing."""
    tiny.builds(monkeypatch)
    monkeypatch.setattr("gpu_recipes.net.fetcher.Fetcher.can_get", lambda *_: True)

    def run(*words):
        return cli("build", *words, *NODES, "--no-test", "--json").json

    return run


def test_what_was_served_is_served_again_and_not_compiled_again(served, environment, forge):
    first = served("libfabric", "--for", environment("libfabric=2.6"))
    forge([*FORGE, record("rdma-core", "65.0")])
    again = served("--for", "e.yml")
    assert again["ours"] == ["libfabric", "libfabric1"]
    assert [(p["path"], True) for p in first["packages"]] == [
        (p["path"], p["reused"]) for p in again["packages"]
    ]


def test_the_source_that_the_channel_has_is_reused(served, environment, forge):
    forge([*FORGE, record("libfabric", "2.1.0", depends=["rdma-core"])])
    served("libfabric", "--for", environment("libfabric=2.1"), "--source=debian")
    other = served("libfabric", "--for", "e.yml", "--name=other")
    assert {(p["source"], p["reused"]) for p in other["packages"]} == {("debian", True)}


def test_the_empty_rdma_core_leaves_with_the_ordinary_one(served, environment, cli):
    ordinary = served("rdma-core", "--for", environment("rdma-core"))["packages"][0]
    cli("remove", Path(ordinary["path"]).name, "rdma-core-static", "--force")
    assert not [*Path("channel").glob("linux-64/rdma-core-*_host_0.conda")]


def test_a_lock_keeps_the_variant_that_it_has(served, environment):
    lock = served("rdma-core", "--for", environment("rdma-core=*=*_host_*"))["lock"]
    Path("site.lock").write_text(Path(lock).read_text())
    assert "_host_0.conda" in Path(served("rdma-core", "--for=site.lock")["lock"]).read_text()


@pytest.mark.parametrize("recipes", [["ucx"], ["ucx", "rdma-core"]], ids=" ".join)
def test_ucx_links_the_rdma_core_that_the_environment_gets(stand_in, cli, environment, recipes):
    words = [*recipes, "--for", environment("ucx"), *NODES, "--no-test", "--json"]
    words += [f"--variant={name.replace('-', '_')}_version=99" for name in recipes]
    built = {each["name"]: each for each in cli("build", *words).json["packages"][::-1]}
    extract(built["ucx"]["path"], Path("ucx").absolute())
    version, build = ("99.0", built["rdma-core"]["build"]) if recipes[1:] else ("63.1", "'*'")
    assert f"rdma_core_build:\n- {build}\n" in Path("ucx/variants").read_text()
    assert f"rdma_core_version:\n- '{version}'\n" in Path("ucx/variants").read_text()
    assert all(each["reused"] for each in cli("build", *words).json["packages"])


@pytest.fixture
def harms(cli):
    def run(*specs, expect=1):
        findings = cli("doctor", "channel", *specs, *NODES, "--json", expect=expect).json[
            "findings"
        ]
        return {(each["kind"], each["package"]): each for each in findings if each["harm"]}

    return run


def test_an_mpi_that_loses_a_transport_which_stays_installed_is_harmed(harms):
    pretend.write(Path("channel"), [record("ucx", "1.22.0", depends=["rdma-core"])])
    (finding,) = harms("mpich", "ucx").values()
    assert finding["summary"] == "mpich 5 h0_0 becomes 5 plain_0, which is not built for ucx"
    assert finding["remedy"].startswith("gpu-recipes build ucx --version 1.20.1")
    assert harms("openmpi", "ucx", expect=0) == {}


def test_a_change_that_costs_a_recorded_mpi_its_transport_is_mended(cli, environment, monkeypatch):
    monkeypatch.setattr("gpu_recipes.change.copies.Copy.is_possible", True)
    pretend.write(Path("channel"), [])
    pretend.record_environments(Path("channel"), job=["mpich", "ucx"])
    said = cli("build", "ucx", "--version=1.22", "--dry-run", "--offline").err
    assert "ucx-1.20.1-h0_0" in said


def test_libibverbs_may_not_leave(harms):
    pretend.write(Path("channel"), [pretend.nvidia("libcufile", "1.14.1.1") | {"build": "wheel_0"}])
    assert harms("libcufile").keys() == {("dropped", "rdma-core")}


def test_an_empty_rdma_core_is_harm_only_if_nothing_asks_for_it(harms, cli):
    host = packages_of(plan_of("rdma-core"))[1].record
    solves.listing(Path("channel"), more=[host])
    assert harms("ucx")["no_transport", "rdma-core"]["summary"].endswith("was not asked for")
    for_ofed = plan_of("ucx", ucx_verbs="host", ucx_version="1.20.1")
    solves.listing(Path("channel"), plan_of("rdma-core"), for_ofed)
    said = cli("doctor", "channel", "mpich", *NODES, "--json").json
    assert said["findings"] == []
    assert said["notes"][0].endswith("works only on nodes that have their own rdma-core")
