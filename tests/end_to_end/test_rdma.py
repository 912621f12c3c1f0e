"""rdma-core and a release-shaped UCX, carrying traffic over Soft-RoCE."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from gpu_recipes.channel.index import records
from gpu_recipes.util.hashing import sha256_of
from support import real
from support.folders import read_config
from support.guest import ADDRESS, Guest, pair
from support.sbom import valid_components

pytestmark = pytest.mark.slow

PINGPONG = "-d rxe0 -g 1 -n 50"
UCX = "UCX_TLS=rc_verbs,ud_verbs UCX_NET_DEVICES=rxe0:1"


@pytest.fixture(scope="module")
def channel(workflow):
    return workflow.artifacts / "channel"


@pytest.fixture(scope="module")
def packages(channel):
    return {record["name"]: record for record in records(channel, "linux-64").values()}


@pytest.fixture(scope="module")
def ours(channel, work):
    real.create("conda", work / "ours", channel, "ucx-dev", "ucx-doc", "rdma-core-static")
    return work / "ours"


@pytest.fixture(scope="module")
def theirs(channel, packages, work):
    specs = ["conda-forge::ucx", real.spec(packages["rdma-core"])]
    real.create("micromamba", work / "theirs", channel, *specs)
    return work / "theirs"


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


@pytest.fixture(scope="module")
def results(ours, theirs, static_program, work):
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
        "conda-forge-ucx": perftest(theirs),
        "doctor": f"ulimit -l unlimited; {doctor} --prefix {ours}",
        "doctor-when-broken": "ulimit -l 64; ip link set dummy0 down; "
        f"busybox rmmod rdma_ucm; {doctor}",
    }
    return Guest(work / "guest").run(commands)


@pytest.mark.parametrize("name", ["pingpong", "rping", "static", "ucx", "conda-forge-ucx"])
def test_traffic_passes_through_the_device(results, name):
    status, packets, output = results[name]
    assert status == 0, output
    assert packets >= 50, output


def test_the_device_is_found_with_no_warning(results):
    status, packets, output = results["devices"]
    assert (status, packets) == (0, 0)
    assert "rxe0" in output
    assert "Warning" not in output


def test_conda_forges_ucx_got_our_rdma_core(theirs):
    assert read_config(theirs, "rdma-core")["release"] == "65.0"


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
