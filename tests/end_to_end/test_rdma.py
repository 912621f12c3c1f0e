"""rdma-core, a release-shaped UCX, libfabric and perftest, carrying traffic over Soft-RoCE."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from gpu_recipes.channel.index import records
from gpu_recipes.recipes.outputs import is_host_build
from gpu_recipes.util.hashing import sha256_of
from support import real
from support.folders import read_config
from support.guest import ADDRESS, Guest, pair
from support.sbom import valid_components

pytestmark = pytest.mark.slow

PINGPONG = "-d rxe0 -g 1 -n 50"
JOB = ["openmpi", "libfabric-bin", "perftest"]
UCX = "UCX_TLS=rc_verbs,ud_verbs UCX_NET_DEVICES=rxe0:1"


@pytest.fixture(scope="module")
def channel(workflow):
    return workflow.artifacts / "channel"


@pytest.fixture(scope="module")
def packages(channel):
    listed = records(channel, "linux-64").values()
    return {record["name"]: record for record in listed if not is_host_build(record["build"])}


@pytest.fixture(scope="module")
def ours(channel, work):
    real.create("conda", work / "ours", channel, "ucx-dev", "ucx-doc", "rdma-core-static")
    return work / "ours"


@pytest.fixture(scope="module")
def served(workflow, work):
    """What `build --for` says of an MPI job's file, in a channel that has rdma-core already."""
    (built,) = workflow.artifacts.glob("packages-rdma-core*")
    real.gpu_recipes("merge", built, "--channel", work / "mpi")
    (work / "mpi.yml").write_text(f"dependencies: {JOB}")
    recipes = ("rdma-core", "ucx", "libfabric", "pciutils", "perftest")
    words = [f"--variant={name.replace('-', '_')}_source=debian" for name in recipes]
    words += ["--variant=libfabric_gpu=cuda", "--variant=cudatoolkit_version=12"]
    words += ["--for", work / "mpi.yml", "--channel", work / "mpi", "--fast", "--json"]
    return json.loads(real.gpu_recipes("build", *recipes, *words).stdout)


@pytest.fixture(scope="module")
def job(served, work):
    """conda-forge's Open MPI and UCX, on our rdma-core and libfabric."""
    real.create("micromamba", work / "job", served["channel"], *JOB)
    source, lib = Path(__file__).with_name("allreduce.c"), work / "job/lib"
    flags = [f"-I{work}/job/include", f"-L{lib}", "-lmpi", f"-Wl,-rpath,{lib}"]
    real.run("cc", source, *flags, "-o", work / "job/bin/allreduce")
    return work / "job"


@pytest.fixture(scope="module")
def static_program(channel, work):
    """A ping-pong of our own, linked as `doctor verbs` says on a machine with no verbs."""
    flags = ["--build", "--channel", channel, "--cache", work / "cache"]
    hidden = {"PKG_CONFIG": "false"}
    answer = real.gpu_recipes("doctor", "verbs", *flags, "--cflags", "--libs", env=hidden).stdout
    source = Path(__file__).with_name("send_to_self.c")
    real.run("cc", source, *shlex.split(answer), "-o", work / "static")
    assert "ibverbs" not in real.run("ldd", work / "static").stdout
    return work / "static"


def perftest(prefix, settings=""):
    program = f"{UCX} {settings} {prefix}/bin/ucx_perftest"
    return pair(program, f"{program} {ADDRESS} -t tag_bw -s 4096 -n 50 -w 5")


def job_commands(job):
    pingpong = f"{job}/bin/fi_pingpong -p verbs -e msg -c -S 4096 -I 50"
    write = f"{job}/bin/ib_write_bw -d rxe0 -x 1 -n 50 -s 4096 -F"
    mpirun = f"{job}/bin/mpirun --allow-run-as-root --oversubscribe -n 2"
    over_libfabric = "--mca pml cm --mca mtl ofi --mca mtl_ofi_provider_include 'verbs;ofi_rxm'"
    over_ucx = "--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any"
    return {
        "fi_pingpong": pair(pingpong, f"{pingpong} {ADDRESS}"),
        "ib_write_bw": pair(write, f"{write} {ADDRESS}"),
        "mpi-libfabric": f"FI_UNIVERSE_SIZE=2 {mpirun} {over_libfabric} {job}/bin/allreduce",
        "mpi-ucx": f"{UCX} {mpirun} {over_ucx} {job}/bin/allreduce",
    }


def fabric_commands(doctor, job):
    """Soft-RoCE's completion queues are too small for libfabric's default of 1,024 ranks."""
    sound = "ulimit -l unlimited; export FI_UNIVERSE_SIZE=2;"

    def without(folder):
        return f"{sound} trap 'umount {folder}' EXIT; mount -t tmpfs none {folder} && {doctor}"

    return {
        "fabric": f"{sound} {doctor}",
        "fabric-no-provider": without(f"{job}/lib/libibverbs"),
        "fabric-no-verbs-in-ucx": without(f"{job}/lib/ucx"),
        "fabric-limits": f"ulimit -l 64; {doctor}",
    }


@pytest.fixture(scope="module")
def results(ours, job, static_program, work):
    pingpong, rping = (
        f"{ours}/bin/ibv_rc_pingpong {PINGPONG}",
        f"{ours}/bin/rping -a {ADDRESS} -C 50",
    )
    doctor = f"PYTHONPATH={real.ROOT}/scripts {sys.executable} -m gpu_recipes doctor"
    commands = {
        "devices": f"{ours}/bin/ibv_devices",
        "pingpong": pair(pingpong, f"{pingpong} {ADDRESS}"),
        "rping": pair(f"{rping} -s", f"{rping} -c -V"),
        "static": str(static_program),
        # UCX 1.13 reads the IP version from a field that Soft-RoCE leaves empty.
        "ucx": perftest(ours, "UCX_UD_VERBS_ETH_DGID_CHECK=n"),
        "conda-forge-ucx": perftest(job),
        **job_commands(job),
        **fabric_commands(f"{doctor} fabric --json --prefix {job}", job),
        "doctor": f"ulimit -l unlimited; {doctor} --prefix {ours}",
        "doctor-when-broken": "ulimit -l 64; ip link set dummy0 down; "
        f"busybox rmmod rdma_ucm; {doctor}",
        "fabric-port-down": f"ulimit -l unlimited; {doctor} fabric --json --prefix {job}",
        "fabric-no-device": f"rdma link delete rxe0; ip link set dummy0 up; "
        f"{doctor} fabric --json --prefix {job}",
    }
    return Guest(work / "guest").run(commands)


@pytest.mark.parametrize(
    "name", ["pingpong", "rping", "static", "ucx", "conda-forge-ucx", *job_commands("")]
)
def test_traffic_passes_through_the_device(results, name):
    status, packets, output = results[name]
    assert status == 0, output
    assert packets >= 50, output


def test_the_device_is_found_with_no_warning(results):
    status, packets, output = results["devices"]
    assert (status, packets) == (0, 0)
    assert "rxe0" in output
    assert "Warning" not in output


@pytest.mark.parametrize("name", ["mpi-libfabric", "mpi-ucx"])
def test_both_ranks_get_the_right_sums(results, name):
    assert sorted(re.findall(r"rank (\d) of 2: 0 wrong", results[name][2])) == ["0", "1"]


def test_the_job_is_served_all_but_a_ucx_that_its_mpi_cannot_use(served, job):
    libfabric = ["libfabric", "libfabric-bin", "libfabric1"]
    assert {*libfabric, "pciutils", "perftest", "rdma-core", "cuda-cudart"} < {*served["ours"]}
    assert {p["recipe"] for p in served["packages"] if p["reused"]} == {"rdma-core"}
    assert "needs ucx >=" in next(s["reason"] for s in served["stays"] if s["name"] == "ucx")
    assert read_config(job, "rdma-core")["release"] == "65.0"
    features = read_config(job, "libfabric1")["features"]
    assert {"EFA", "VERBS", "TCP", "SHM"} < {*features["providers"]}
    assert "CUDA" in features["compiled_in"]
    real.gpu_recipes("verify", job)


def test_with_the_empty_rdma_core_no_libibverbs_is_installed(served, work):
    real.create("micromamba", work / "ofed", served["channel"], "perftest", "rdma-core=*=*_host_*")
    assert not [*work.glob("ofed/lib/libibverbs*")]
    real.gpu_recipes("verify", work / "ofed")


def diagnosis(results, name):
    status, _, output = results[name]
    said = json.loads(output[output.index('{"host"') :])
    assert said["ok"] == (status == 0)
    return said


def test_doctor_fabric_proves_a_sound_environment(results, job):
    said = diagnosis(results, "fabric")
    assert {each["status"] for each in said["findings"] if each["topic"] != "gpudirect"} == {"ok"}
    assert [(t["transport"], t["rdma"], t["proved"]) for t in said["transports"]] == [
        ("rc_verbs/rxe0:1", True, True),
        ("verbs;ofi_rxm on rxe0", True, True),
    ]
    assert said["verbs"]["library"] == f"{job}/lib/libibverbs.so.1"
    assert all(path.startswith(str(job)) for path in said["verbs"]["providers"])
    # Each transfer alone takes at least 64 packets, and UCX's 20 times as many.
    assert results["fabric"][1] > 21 * 64
    assert results["fabric-no-verbs-in-ucx"][1] > 64


@pytest.mark.parametrize(
    ("name", "topic", "cause"),
    [
        ("fabric-no-provider", "verbs", "libibverbs has no provider for rxe0"),
        ("fabric-no-provider", "libfabric", "takes tcp on dummy0, and no RDMA"),
        ("fabric-port-down", "rdma", "rxe0:1 is DOWN"),
        ("fabric-limits", "memlock", "only 64 KiB may be locked"),
        ("fabric-limits", "libfabric", "cannot make a completion queue"),
        ("fabric-no-verbs-in-ucx", "ucx", "this UCX has no verbs module"),
    ],
)
def test_doctor_fabric_names_the_cause(results, name, topic, cause):
    faults = [each for each in diagnosis(results, name)["findings"] if each["status"] == "fault"]
    (fault,) = (each for each in faults if each["topic"] == topic)
    assert cause in fault["summary"]
    assert fault["remedy"]


def test_doctor_fabric_says_when_there_is_no_device(results):
    said = diagnosis(results, "fabric-no-device")
    assert said["findings"][0]["summary"].startswith("there is no RDMA device")
    assert [(each["rdma"], each["proved"]) for each in said["transports"]] == [(False, True)] * 2


def test_ucx_links_the_rdma_core_just_built_and_no_gpu_stack(ours, packages):
    record = json.loads(next(ours.glob("conda-meta/ucx-1*.json")).read_text())
    rendered = Path(record["extracted_package_dir"], "info/recipe/meta.yaml").read_text()
    assert "rdma-core 65.0 {build}".format(**packages["rdma-core"]) in rendered
    assert not [spec for spec in record["depends"] if "cuda" in spec or "roc" in spec]
    assert not list(ours.rglob("*.la"))


def test_the_config_yaml_records_source_options_and_features(ours):
    config = read_config(ours, "ucx")
    assert config["blobs"][0]["name"] == "ucx-1.13.1.tar.gz"
    assert {"--prefix=$PREFIX", "--enable-mt", "--with-cuda=no"} <= set(config["options"])
    assert config["features"]["modules"] == ["uct_cma", "uct_ib", "uct_rdmacm"]
    assert {"mlx5", "efa", "rxe"} <= set(read_config(ours, "rdma-core")["features"]["providers"])


def test_the_api_reference_explains_every_function_of_ucp(ours):
    pages = {page.name: page.read_text() for page in ours.glob("share/doc/ucx/html/*.html")}
    header = (ours / "include/ucp/api/ucp.h").read_text()
    declared = set(re.findall(r"^(?:\w+ \**)*(ucp_\w+)\(", header, re.M))
    explained = set(re.findall(r'"memtitle">.*</span>(\w+)\(\)</h2>', "".join(pages.values())))
    assert len(declared) > 60
    # The header marks this one as private.
    assert declared - explained == {"ucp_init_version"}
    assert "allocates and initializes" in pages["group___u_c_p___w_o_r_k_e_r.html"]
    assert 'href="group___u_c_p___a_p_i.html"' in pages["index.html"]
    assert not [name for name, text in pages.items() if "/_h_env" in text]


def test_the_doctor_sees_the_port_and_ucxs_transports(results):
    status, _, output = results["doctor"]
    assert status == 0, output
    assert re.search(r"ok +rxe0:1 is ACTIVE \(Ethernet", output)
    assert re.search(r"ok +transports: .*rc_verbs", output)
    assert "warning" not in output


@pytest.mark.parametrize("finding", ["rxe0:1 is DOWN", "rdma_ucm is not loaded", "only 64 KiB"])
def test_the_doctor_names_what_is_broken(results, finding):
    assert f"warning  {finding}" in results["doctor-when-broken"][2]


def test_verify_and_sbom_take_compiled_files_from_condas_metadata(ours, workflow):
    said = workflow.gpu_recipes("verify", ours, "--signers", workflow.folder / "team.signers")
    assert "ucx: 5 libraries, all from the prefix" in said.stdout
    assert "signed by team@example.org" in said.stdout
    components = valid_components(workflow.gpu_recipes("sbom", ours).stdout)
    assert components["bin/ucx_info"]["hashes"][0]["content"] == sha256_of(ours / "bin/ucx_info")
