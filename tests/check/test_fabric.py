"""`doctor fabric` on a made-up node. end_to_end/test_rdma.py runs it on Soft-RoCE."""

import os
import shutil

import pytest

from gpu_recipes.check import rdma
from gpu_recipes.check.fabric import probe
from gpu_recipes.check.fabric.diagnosis import diagnose
from support.binaries import compiled

VERBS = """
#include <errno.h>
#include <stdlib.h>
static char *devices[] = {"mlx5_0", "mlx5_1"};
char **ibv_get_device_list(int *count) {
    if (getenv("CRASH")) abort();
    *count = getenv("NO_PROVIDER") ? 0 : 2;
    return devices;
}
char *ibv_get_device_name(char *device) { return device; }
void *ibv_open_device(void *device) { errno = EACCES; return getenv("DENIED") ? 0 : device; }
void *ibv_alloc_pd(void *context) { return context; }
void *ibv_reg_dmabuf_mr(void) { errno = getenv("NO_DMABUF") ? EOPNOTSUPP : EBADF; return 0; }
"""
LANES = "echo '[1] ucp_worker.c:1 UCX  INFO    ep_cfg[1]: tag({});'; echo 'Final: 20'"


class Node:
    def __init__(self, folder):
        self.root, self.prefix = folder / "root", folder / "env"
        compiled(self.prefix / "lib/libibverbs.so.1", VERBS)
        self.write(self.prefix / "lib/libnccl.so.2")
        self.card("mlx5_0")
        self.card("mlx5_1")
        self.write(self.root / "dev/infiniband/rdma_cm")

    def write(self, path, text=""):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)

    def card(self, name, state="4: ACTIVE", link_layer="InfiniBand"):
        for file, text in {"state": state, "link_layer": link_layer, "rate": "200 Gb/sec"}.items():
            self.write(self.root / f"sys/class/infiniband/{name}/ports/1/{file}", f"{text}\n")
        self.write(self.root / f"sys/class/infiniband_verbs/uverbs{name[-1]}/ibdev", name)
        self.write(self.root / f"dev/infiniband/uverbs{name[-1]}")

    def ucx(self, perftest, info=""):
        for name in ("libucp.so.0", "ucx/libuct_ib.so.0"):
            self.write(self.prefix / "lib" / name)
        self.write(self.prefix / "bin/ucx_perftest", f"#!/bin/sh\n{perftest}\n")
        self.write(self.prefix / "bin/ucx_info", f"#!/bin/sh\necho '#  Transport: {info}'\n")

    def says(self, topic):
        findings = diagnose(self.prefix, self.root).findings
        assert all(each.remedy for each in findings if each.status != "ok")
        return [f"{f.status}: {f.summary} -> {f.remedy}" for f in findings if f.topic == topic][-1]


@pytest.fixture
def node(home, tmp_path, monkeypatch):
    for name in [n for n in os.environ if n.startswith(("NCCL_", "UCX_", "FI_", "LD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(rdma, "locked_memory_limit", lambda: None)
    return Node(tmp_path)


@pytest.mark.parametrize(
    ("variable", "said"),
    [
        ("NOTHING", "ok: the environment's "),
        ("NO_PROVIDER", "fault: libibverbs has no provider for mlx5_1"),
        ("DENIED", "fault: mlx5_1 cannot be opened: Permission denied"),
        ("CRASH", "does not work: it ended with status -6"),
    ],
)
def test_each_device_is_opened_with_the_environments_libibverbs(node, monkeypatch, variable, said):
    monkeypatch.setenv(variable, "1")
    assert said in node.says("verbs")
    assert node.says("nccl").startswith("ok" if variable == "NOTHING" else "fault: takes Socket")


def test_a_container_without_the_device_files_is_not_told_of_a_provider(node, monkeypatch):
    monkeypatch.setenv("NO_PROVIDER", "1")
    shutil.rmtree(node.root / "dev")
    assert node.says("verbs").startswith("fault: mlx5_1 has no file in /dev/infiniband")


def test_another_libibverbs_that_comes_first_is_named(node, tmp_path, monkeypatch):
    other = compiled(tmp_path / "other/libibverbs.so.1", VERBS)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(other.parent))
    assert node.says("verbs").startswith(
        f"warning: LD_LIBRARY_PATH's {other}, hides the environment's"
    )


def test_a_port_that_is_down_is_a_fault_only_if_none_is_up(node):
    node.card("mlx5_1", "2: INIT")
    assert node.says("rdma").startswith("warning: mlx5_1:1 is INIT")
    assert node.says("nccl").startswith("ok: takes IB on mlx5_0:1 (inferred)")
    node.card("mlx5_0", "1: DOWN")
    assert node.says("rdma").startswith("fault: mlx5_1:1 is INIT")
    assert "no port can be used" in node.says("nccl")


@pytest.mark.parametrize(("limit", "status"), [(8, "fault"), (512, "warning"), (4096, "ok")])
def test_the_memlock_limit(node, monkeypatch, limit, status):
    monkeypatch.setattr(rdma, "locked_memory_limit", lambda: limit << 20)
    assert node.says("memlock").startswith(status)


def test_gpudirect(node, monkeypatch):
    version = node.root / "proc/driver/nvidia/version"
    assert node.says("gpudirect").startswith("note: there is no NVIDIA driver")
    node.write(version, "NVRM version: NVIDIA UNIX x86_64 Kernel Module  580.65.06")
    assert node.says("gpudirect").startswith("warning: neither peermem nor dma-buf")
    node.write(version, "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  580.65.06")
    assert node.says("gpudirect").startswith("ok: by dma-buf (inferred)")
    monkeypatch.setenv("NO_DMABUF", "1")
    (node.root / "sys/module/nvidia_peermem").mkdir(parents=True)
    assert node.says("gpudirect").startswith("ok: by peermem (inferred)")


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("NCCL_IB_DISABLE=0", "ok: takes IB on mlx5_0:1, mlx5_1:1 (inferred)"),
        (
            "NCCL_IB_DISABLE=1",
            "fault: takes Socket, and no RDMA (inferred): it is limited by NCCL_IB_D",
        ),
        ("NCCL_NET=Socket", "limited by NCCL_NET=Socket"),
        ("NCCL_IB_HCA=mlx5", "ok: takes IB on mlx5_0:1, mlx5_1:1 ("),
        ("NCCL_IB_HCA=mlx5_1:1", "ok: takes IB on mlx5_1:1 ("),
        ("NCCL_IB_HCA=^mlx5_1", "ok: takes IB on mlx5_0:1 ("),
        ("NCCL_IB_HCA==mlx5", "NCCL_IB_HCA==mlx5 leaves no active port"),
        ("NCCL_IB_HCA=mlx5_0:2", "leaves no active port"),
    ],
)
def test_nccls_settings_count_in_its_file_and_as_variables(node, monkeypatch, setting, said):
    node.write(node.root / "etc/nccl.conf", f"# ours\n\n{setting}\n")
    assert said in node.says("nccl")
    node.write(node.root / "etc/nccl.conf", f"{setting.partition('=')[0]}=other\n")
    monkeypatch.setenv(*setting.split("=", 1))
    assert said in node.says("nccl")


def test_nccl_needs_a_plugin_for_efa(node):
    for name in ("mlx5_0", "mlx5_1"):
        node.card(name, link_layer="Unspecified")
    assert "it needs a network plugin" in node.says("nccl")
    compiled(node.prefix / "lib/libnccl-net.so", "")
    assert "it needs a network plugin" in node.says("nccl")
    plugin = compiled(node.prefix / "lib/libnccl-net-ofi.so", "int ncclNetPlugin_v9;")
    node.write(node.root / "etc/nccl.conf", "NCCL_NET_PLUGIN=other,ofi\nNCCL_NET=AWS Libfabric")
    assert node.says("nccl").startswith(f"note: takes what the plugin {plugin} finds (inferred)")


@pytest.mark.parametrize("settings", ["NCCL_NET=AWS Libfabric", "NCCL_NET=IB\nNCCL_IB_DISABLE=1"])
def test_nccl_stops_if_it_lacks_the_network_that_is_named(node, settings):
    node.write(node.root / "etc/nccl.conf", settings)
    assert node.says("nccl").startswith("fault: it fails: NCCL_NET=")


@pytest.mark.parametrize(
    ("perftest", "info", "said"),
    [
        (LANES.format("rc_mlx5/mlx5_0:1"), "", "ok: takes rc_mlx5/mlx5_0:1 (proved by a transfer)"),
        (LANES.format("tcp/eth0"), "rc_verbs", "fault: takes tcp/eth0, and no RDMA (proved by a"),
        (LANES.format("tcp/eth0 rc_verbs/mlx5_0:1"), "rc_verbs", "rates TCP higher"),
        (LANES.format("tcp/eth0"), "tcp", "its verbs module supports no such card"),
        ("echo 'x UCX  ERROR no route'; exit 1", "", "fault: it fails: no route"),
        ("true", "", "fault: it fails: ucx_perftest reports no transfer"),
        (
            LANES.format("rc_verbs/rxe0:1") + "; echo 'Fatal: UD endpoint 1: timeout'; exit 1",
            "",
            "Set UCX_UD_VERBS_ETH_DGID_CHECK=n",
        ),
    ],
)
def test_ucx(node, perftest, info, said):
    node.ucx(perftest, info)
    assert said in node.says("ucx")


def test_a_setting_that_limits_ucx_is_named(node, monkeypatch):
    node.ucx(LANES.format("tcp/eth0"))
    monkeypatch.setenv("UCX_TLS", "tcp,sm")
    assert "it is limited by UCX_TLS=tcp,sm" in node.says("ucx")


def test_a_verbs_module_that_cannot_load_is_found_with_no_card(node):
    shutil.rmtree(node.root / "sys")
    logged = "echo 'UCX INFO dlopen(/a/libuct_ib.so.0) failed: {}'\n"
    in_vain = logged.format("/a/libuct_ib.so.0: cannot open shared object file")
    node.ucx(in_vain + LANES.format("tcp/eth0"))
    assert node.says("ucx").startswith("note: takes tcp/eth0")
    node.ucx(in_vain + logged.format("version IBVERBS_1.16 not found") + LANES.format("tcp/eth0"))
    assert "even with a card: its verbs module does not load: version IBV" in node.says("ucx")


def test_a_transfer_that_hangs_is_a_finding(node, monkeypatch):
    node.ucx("exec sleep 100")
    monkeypatch.setattr(probe, "TIMEOUT", 1)
    assert "did not finish in 1 s" in node.says("ucx")


def test_a_libfabric_that_the_nodes_verbs_cannot_load(node, tmp_path):
    efa = compiled(tmp_path / "libefa.so.99", "")
    compiled(node.prefix / "lib/libfabric.so.1", "", "", "-Wl,--no-as-needed", efa)
    assert node.says("libfabric").startswith("fault: it fails: libefa.so.99: cannot open")


def test_no_device_is_said_plainly_and_is_no_fault(node, cli, monkeypatch):
    monkeypatch.setattr(rdma, "ports", lambda _: [])
    assert "there is no RDMA device, so a job on several" in cli("doctor", "fabric").out
    result = cli("doctor", "fabric", "--prefix", node.prefix, "--json")
    assert result.out.count("\n") == 1
    assert (result.json["ok"], result.json["ports"]) == (True, [])
    (nccl,) = result.json["transports"]
    assert (nccl["transport"], nccl["rdma"], nccl["proved"]) == ("Socket", False, False)
    assert (
        "must name an environment" in cli("doctor", "fabric", "--prefix", node.root, expect=2).err
    )
