"""Whether a card can reach GPU memory. It is inferred, since no GPU buffer is registered."""

from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.check.fabric.libibverbs import Verbs
from gpu_recipes.check.rdma import read
from gpu_recipes.check.subject import Verdict

_PEER_MEMORY = ("nvidia_peermem", "nv_peer_mem", "efa_nv_peermem")


@dataclass(frozen=True)
class GpuDirect:
    has_driver: bool
    peermem: bool
    dmabuf: bool


def detect(verbs: Verbs, root: Path) -> GpuDirect:
    version = root / "proc/driver/nvidia/version"
    # Only NVIDIA's open kernel module exports GPU memory as a dma-buf.
    is_open = "Open Kernel Module" in read(version)
    return GpuDirect(
        has_driver=version.exists(),
        peermem=any((root / "sys/module" / name).exists() for name in _PEER_MEMORY),
        dmabuf=is_open and any(device.takes_dmabuf for device in verbs.devices.values()),
    )


def check(found: GpuDirect) -> Verdict:
    if not found.has_driver:
        remedy = "On a node with GPUs, load the driver."
        return Verdict("gpudirect", "note", "there is no NVIDIA driver, so no GPUDirect", remedy)
    if ways := ["peermem"] * found.peermem + ["dma-buf"] * found.dmabuf:
        return Verdict("gpudirect", "ok", f"by {' and '.join(ways)} (inferred)")
    summary = "neither peermem nor dma-buf, so GPU buffers go through host memory (inferred)"
    remedy = "As root: modprobe nvidia-peermem. Or use NVIDIA's open module on Linux 5.12 or later."
    return Verdict("gpudirect", "warning", summary, remedy)
