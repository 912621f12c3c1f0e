"""The transport that one library would take between nodes, and what `doctor` says of it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gpu_recipes.check.rdma import Port
from gpu_recipes.check.subject import Verdict

NEEDS_ITS_VERBS = (
    "It needs a libibverbs as recent as the one that it was built for. Use rdma-core's ordinary "
    "build with nothing before it on the loader's path, or build this library for the node's."
)


@dataclass(frozen=True)
class Transport:
    """The fields are the keys of its JSON."""

    library: str
    transport: str
    """In the library's own words, such as rc_verbs/mlx5_0:1. Empty if it has none."""
    rdma: bool | None
    """None if that cannot be told from outside."""
    proved: bool
    """Whether data passed over it. Otherwise it is inferred, or the transfer failed."""
    error: str = ""
    cause: str = ""
    """Why it fails, or would take no RDMA transport even with a usable port."""
    remedy: str = ""


def settings_like(pattern: str) -> str:
    """The environment's variables whose names match, as NAME=VALUE."""
    return ", ".join(f"{k}={v}" for k, v in sorted(os.environ.items()) if re.fullmatch(pattern, k))


def check(taken: Transport, ports: Sequence[Port], usable: Sequence[Port]) -> Verdict:
    topic = taken.library
    if ports and not usable and taken.transport:
        taken = replace(taken, cause="no port can be used", remedy="Mend the fault above first.")
    if taken.error:
        over = f"the transfer over {taken.transport} fails" if taken.transport else "it fails"
        summary = "; ".join(filter(None, [f"{over}: {taken.error}", taken.cause]))
        return Verdict(topic, "fault", summary, taken.remedy)
    evidence = "proved by a transfer" if taken.proved else "inferred"
    if taken.rdma is None:
        return Verdict(topic, "note", f"takes {taken.transport} ({evidence})", taken.remedy)
    if taken.rdma:
        return Verdict(topic, "ok", f"takes {taken.transport} ({evidence})")
    summary = f"takes {taken.transport}, and no RDMA ({evidence})"
    if ports:
        return Verdict(topic, "fault", f"{summary}: {taken.cause}", taken.remedy)
    if taken.cause:
        return Verdict(
            topic, "warning", f"{summary}, even with a card: {taken.cause}", taken.remedy
        )
    return Verdict(topic, "note", summary, "Run this on a node that has a card.")
