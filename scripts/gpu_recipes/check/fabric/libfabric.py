"""libfabric's provider, from a transfer between two endpoints of one process."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes.check.fabric import libibverbs, probe
from gpu_recipes.check.fabric.transport import Transport, settings_among
from gpu_recipes.check.rdma import Port

_NAME = "libfabric.so.1"
_OVER_IP = ("tcp", "udp", "net", "sockets")
_AS_BETWEEN_NODES = {"FI_EFA_ENABLE_SHM_TRANSFER": "0"}
_LOGGING = {"FI_LOG_LEVEL": "warn"}
_SETTINGS = ("FI_PROVIDER", "FI_PROVIDER_PATH", "FI_VERBS_IFACE", "FI_VERBS_DEVICE_NAME")
_SEE_WHY = "See why with: FI_LOG_LEVEL=info fi_info, from the package libfabric-bin"


def transport(prefix: Path, usable: Sequence[Port]) -> Transport | None:
    if not (own := prefix / "lib" / _NAME).exists():
        return None
    library = libibverbs.locate(_NAME, prefix) or own
    answer = probe.ask("libfabric_child.py", library, variables=_AS_BETWEEN_NODES | _LOGGING)
    provider = answer.get("provider", "")
    taken = Transport(
        library="libfabric",
        transport=provider and f"{provider} on {answer['domain']}",
        rdma=provider.partition(";")[0] not in ("", *_OVER_IP),
        proved=answer.get("transferred", False),
        error=answer["error"],
    )
    if taken.error and not answer.get("loaded"):
        remedy = (
            "Install rdma-core's ordinary build, or a libfabric that was built for these verbs."
        )
        return replace(taken, cause=f"{library} cannot be loaded", remedy=remedy)
    if taken.error and "Unable to create verbs CQ" in answer["output"]:
        cause = "the card cannot make a completion queue as large as libfabric asks for"
        remedy = "Set FI_UNIVERSE_SIZE to the job's number of ranks, and raise the memlock limit."
        return replace(taken, cause=cause, remedy=remedy)
    if taken.error or (usable and not taken.rdma):
        cause, remedy = _cause(taken, usable)
        return replace(taken, cause=cause, remedy=remedy)
    return taken


def _cause(taken: Transport, usable: Sequence[Port]) -> tuple[str, str]:
    if settings := settings_among(_SETTINGS, os.environ):
        return f"it is limited by {settings}", "Unset that, or name verbs or efa in it."
    if taken.error:
        return "", _SEE_WHY
    if all(port.driver == "efa" for port in usable):
        return "its efa provider is missing, or does not start", _SEE_WHY
    cause = "its verbs provider is missing, or finds no IP address on the card"
    return cause, f"Give the card's interface an address, and load rdma_ucm. {_SEE_WHY}"
