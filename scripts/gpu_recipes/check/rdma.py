"""RDMA on this node: devices, ports, kernel modules, locked memory, OFED and UCX's transports."""

import re
import resource
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.check import verbs
from gpu_recipes.check.fabric import probe
from gpu_recipes.check.subject import Subject, Verdict

_ENOUGH_LOCKED_MEMORY = 1 << 30
VERBS_TRANSPORTS = ("rc_", "ud_", "dc_", "srd")
"""How the names of UCX's RDMA transports start."""
HOST_BUILD = 'install our empty build, "rdma-core=*=*_host_*"'
NO_DEVICE = Verdict(
    "rdma",
    "note",
    "there is no RDMA device",
    "If the node has a card, load its kernel driver, such as mlx5_ib or efa.",
)


@dataclass(frozen=True)
class Port:
    device: str
    number: str
    state: str
    link_layer: str
    rate: str
    driver: str
    """The kernel's. Empty for a device with no hardware, such as Soft-RoCE's."""
    has_device_file: bool

    @property
    def name(self) -> str:
        return f"{self.device}:{self.number}"

    @property
    def is_active(self) -> bool:
        return self.state == "ACTIVE"


def check(subjects: Sequence[Subject], root: Path = Path("/")) -> Iterator[Verdict]:
    packages = {subject.config.package: subject for subject in subjects}
    if every := ports(root):
        yield from map(check_port, every)
        yield check_modules(root)
        yield check_locked_memory(locked_memory_limit())
    else:
        yield NO_DEVICE
    yield from check_ofed(any((s.prefix / "lib/libibverbs.so.1").exists() for s in subjects))
    if "ucx" in packages:
        yield _check_ucx(packages["ucx"].prefix, any(port.is_active for port in every))


def ports(root: Path) -> list[Port]:
    uverbs = (root / "sys/class/infiniband_verbs").glob("uverbs*")
    with_file = {read(u / "ibdev") for u in uverbs if (root / "dev/infiniband" / u.name).exists()}
    return [
        Port(
            device=device.name,
            number=folder.name,
            state=read(folder / "state").rpartition(" ")[2],
            link_layer=read(folder / "link_layer"),
            rate=read(folder / "rate"),
            driver=link.resolve().name if (link := device / "device/driver").exists() else "",
            has_device_file=device.name in with_file,
        )
        for device in sorted((root / "sys/class/infiniband").glob("*"))
        for folder in sorted(device.glob("ports/*"))
    ]


def check_port(port: Port) -> Verdict:
    summary = f"{port.name} is {port.state} ({port.link_layer}, {port.rate})"
    if port.is_active:
        return Verdict("rdma", "ok", summary)
    remedy = (
        "Start a subnet manager on the fabric."
        if port.state in ("INIT", "ARMED")
        else "Check the cable, and that the interface is up."
    )
    return Verdict("rdma", "warning", summary, remedy)


def read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return "unknown"


def check_modules(root: Path) -> Verdict:
    """Check the kernel modules by their devices, since a kernel may have them built in."""
    if not any((root / "sys/class/infiniband_verbs").glob("uverbs*")):
        summary = "ib_uverbs is not loaded, so no program can open a device"
        return Verdict("modules", "fault", summary, "As root: modprobe ib_uverbs")
    if not any((root / "dev/infiniband").glob("uverbs*")):
        summary = "/dev/infiniband has no uverbs device, so no program can open one"
        return Verdict("modules", "fault", summary, "Give the container /dev/infiniband.")
    if not (root / "dev/infiniband/rdma_cm").exists():
        summary = "rdma_ucm is not loaded, so librdmacm cannot connect"
        return Verdict("modules", "warning", summary, "As root: modprobe rdma_ucm")
    return Verdict("modules", "ok", "ib_uverbs and rdma_ucm are there")


def locked_memory_limit() -> int | None:
    """In bytes. None if there is no limit."""
    limit = resource.getrlimit(resource.RLIMIT_MEMLOCK)[0]
    return None if limit == resource.RLIM_INFINITY else limit


def check_locked_memory(limit: int | None) -> Verdict:
    if limit is None:
        return Verdict("memlock", "ok", "unlimited")
    if limit >= _ENOUGH_LOCKED_MEMORY:
        return Verdict("memlock", "ok", f"{limit >> 20:,} MiB")
    summary = f"only {limit >> 10:,} KiB may be locked, so registering buffers will fail"
    remedy = "Set memlock to unlimited in limits.conf, and for the scheduler or the container."
    return Verdict("memlock", "warning", summary, remedy)


def check_ofed(has_own_verbs: bool) -> Iterator[Verdict]:
    try:
        version = verbs.ofed_version()
    except verbs.UnusableError:
        return
    if has_own_verbs:
        summary = f"the node has OFED {version}, but the environment brings its own libibverbs"
        remedy = f"If devices or features are missing, {HOST_BUILD}."
        yield Verdict("ofed", "warning", summary, remedy)
    else:
        yield Verdict("ofed", "ok", f"OFED {version} supplies libibverbs")


def ucx_transports(prefix: Path) -> tuple[list[str], str]:
    """The transports that the prefix's UCX finds on this node, and how ucx_info failed, if so."""
    output, failure = probe.run([prefix / "bin/ucx_info", "-d"])
    return sorted({*re.findall(r"Transport: (\w+)", output)}), failure


def _check_ucx(prefix: Path, has_active_port: bool) -> Verdict:
    transports, failure = ucx_transports(prefix)
    if failure:
        remedy = "Run `gpu-recipes verify` on the prefix."
        return Verdict("ucx", "fault", f"ucx_info fails: {failure}", remedy)
    summary = f"transports: {', '.join(transports) or 'none'}"
    if has_active_port and not any(name.startswith(VERBS_TRANSPORTS) for name in transports):
        remedy = "See why with: UCX_LOG_LEVEL=debug ucx_info -d"
        return Verdict("ucx", "fault", f"{summary}; none uses the active RDMA port", remedy)
    return Verdict("ucx", "ok", summary)
