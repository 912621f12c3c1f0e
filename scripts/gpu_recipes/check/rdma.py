"""RDMA on this node: devices, ports, kernel modules, locked memory, OFED and UCX's transports."""

import re
import resource
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from gpu_recipes.check import verbs
from gpu_recipes.check.subject import Subject, Verdict

_TIMEOUT = 120
_ENOUGH_LOCKED_MEMORY = 1 << 30
_VERBS_TRANSPORTS = ("rc_", "ud_", "dc_", "srd")


def check(subjects: Sequence[Subject], root: Path = Path("/")) -> Iterator[Verdict]:
    packages = {subject.config.package: subject for subject in subjects}
    devices = sorted((root / "sys/class/infiniband").glob("*"))
    ports = [_port(port) for device in devices for port in sorted(device.glob("ports/*"))]
    if devices:
        yield from ports
        yield from _modules(root)
        yield _locked_memory()
    else:
        remedy = "If the node has a card, load its kernel driver, such as mlx5_ib or efa."
        yield Verdict("rdma", "note", "there is no RDMA device", remedy)
    yield from _ofed("rdma-core" in packages)
    if "ucx" in packages:
        yield _transports(packages["ucx"].prefix, any(port.status == "ok" for port in ports))


def _port(folder: Path) -> Verdict:
    state, layer, rate = (_read(folder / name) for name in ("state", "link_layer", "rate"))
    summary = (
        f"{folder.parents[1].name}:{folder.name} is {state.rpartition(' ')[2]} ({layer}, {rate})"
    )
    if state.endswith(" ACTIVE"):
        return Verdict("rdma", "ok", summary)
    waiting = state.endswith(("INIT", "ARMED"))
    remedy = (
        "Start a subnet manager on the fabric."
        if waiting
        else "Check the cable, and that the interface is up."
    )
    return Verdict("rdma", "warning", summary, remedy)


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return "unknown"


def _modules(root: Path) -> Iterator[Verdict]:
    """Check the kernel modules by their devices, since a kernel may have them built in."""
    if not any((root / "sys/class/infiniband_verbs").glob("uverbs*")):
        summary = "ib_uverbs is not loaded, so no program can open a device"
        yield Verdict("modules", "fault", summary, "As root: modprobe ib_uverbs")
    elif not any((root / "dev/infiniband").glob("uverbs*")):
        summary = "/dev/infiniband has no uverbs device, so no program can open one"
        yield Verdict("modules", "fault", summary, "Give the container /dev/infiniband.")
    elif not (root / "dev/infiniband/rdma_cm").exists():
        summary = "rdma_ucm is not loaded, so librdmacm cannot connect"
        yield Verdict("modules", "warning", summary, "As root: modprobe rdma_ucm")
    else:
        yield Verdict("modules", "ok", "ib_uverbs and rdma_ucm are there")


def _locked_memory() -> Verdict:
    limit = resource.getrlimit(resource.RLIMIT_MEMLOCK)[0]
    if limit == resource.RLIM_INFINITY:
        return Verdict("memlock", "ok", "unlimited")
    if limit >= _ENOUGH_LOCKED_MEMORY:
        return Verdict("memlock", "ok", f"{limit >> 20:,} MiB")
    summary = f"only {limit >> 10:,} KiB may be locked, so registering buffers will fail"
    remedy = "Set memlock to unlimited in limits.conf, and for the scheduler or the container."
    return Verdict("memlock", "warning", summary, remedy)


def _ofed(has_own_verbs: bool) -> Iterator[Verdict]:
    try:
        version = verbs.ofed_version()
    except verbs.UnusableError:
        return
    if has_own_verbs:
        summary = f"the node has OFED {version}, but the environment brings its own libibverbs"
        remedy = 'If devices or features are missing, install the host variant: "ucx=*=*_host_*".'
        yield Verdict("ofed", "warning", summary, remedy)
    else:
        yield Verdict("ofed", "ok", f"OFED {version} supplies libibverbs")


def _transports(prefix: Path, has_active_port: bool) -> Verdict:
    command = [str(prefix / "bin/ucx_info"), "-d"]
    try:
        result = subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        return Verdict(
            "ucx", "fault", f"ucx_info fails: {error}", "Run `gpu-recipes verify` on the prefix."
        )
    output = result.stdout.decode(errors="replace")
    transports = sorted(set(re.findall(r"Transport: (\w+)", output)))
    summary = f"transports: {', '.join(transports) or 'none'}"
    if has_active_port and not any(name.startswith(_VERBS_TRANSPORTS) for name in transports):
        remedy = "See why with: UCX_LOG_LEVEL=debug ucx_info -d"
        return Verdict("ucx", "fault", f"{summary}; none uses the active RDMA port", remedy)
    return Verdict("ucx", "ok", summary)
