"""All the checks of `doctor fabric`, from the card up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.check import rdma
from gpu_recipes.check.fabric import gpudirect, libfabric, libibverbs, nccl, transport, ucx
from gpu_recipes.check.rdma import Port
from gpu_recipes.check.subject import Verdict

_TOO_LITTLE_LOCKED_MEMORY = 64 << 20
"""The largest limit that Linux distributions have by default."""


@dataclass(frozen=True)
class Diagnosis:
    """The fields are the keys of its JSON."""

    findings: Sequence[Verdict]
    ports: Sequence[Port]
    verbs: libibverbs.Verbs
    memlock: int | None
    gpudirect: gpudirect.GpuDirect
    transports: Sequence[transport.Transport]


def diagnose(prefix: Path | None, root: Path = Path("/")) -> Diagnosis:
    ports, verbs, memlock = rdma.ports(root), libibverbs.load(prefix), rdma.locked_memory_limit()
    usable = [port for port in ports if port.is_active and verbs.opens(port)]
    direct = gpudirect.detect(verbs, root)
    taken = [*_transports(prefix, usable, root)] if prefix else []
    findings = [*_node(ports, memlock, root), *libibverbs.check(verbs, ports, prefix)]
    findings += rdma.check_ofed(verbs.is_from_prefix)
    findings += [gpudirect.check(direct)] if ports else []
    findings += (transport.check(library, ports, usable) for library in taken)
    if not taken:
        summary = (
            f"{prefix} has no UCX, libfabric or NCCL" if prefix else "no environment is active"
        )
        findings.append(Verdict("prefix", "warning", summary, "Name your job's with --prefix."))
    return Diagnosis(findings, ports, verbs, memlock, direct, taken)


def _transports(prefix: Path, usable: Sequence[Port], root: Path) -> Iterator[transport.Transport]:
    every = (
        ucx.transport(prefix, bool(usable)),
        libfabric.transport(prefix, usable),
        nccl.transport(prefix, usable, root),
    )
    return filter(None, every)


def _node(ports: Sequence[Port], memlock: int | None, root: Path) -> Iterator[Verdict]:
    """Plain `doctor`'s RDMA checks. Here no active port, or a small memlock limit, is a fault."""
    if not ports:
        summary = "there is no RDMA device, so a job on several nodes goes over TCP"
        yield replace(rdma.NO_DEVICE, status="warning", summary=summary)
        return
    is_up = any(port.is_active for port in ports)
    for verdict in map(rdma.check_port, ports):
        yield verdict if is_up else replace(verdict, status="fault")
    yield rdma.check_modules(root)
    verdict = rdma.check_locked_memory(memlock)
    is_too_little = memlock is not None and memlock <= _TOO_LITTLE_LOCKED_MEMORY
    yield replace(verdict, status="fault") if is_too_little else verdict
