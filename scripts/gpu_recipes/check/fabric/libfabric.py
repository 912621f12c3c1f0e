"""libfabric's provider, from a transfer between two endpoints of one process."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gpu_recipes.check.fabric import libibverbs, probe
from gpu_recipes.check.fabric.transport import NEEDS_ITS_VERBS, Transport, settings_like
from gpu_recipes.check.rdma import Port

_NAME = "libfabric.so.1"
_OVER_IP = ("tcp", "udp", "net", "sockets")
_AS_BETWEEN_NODES = {"FI_EFA_ENABLE_SHM_TRANSFER": "0"}
_LOGGING = {"FI_LOG_LEVEL": "warn"}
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
        return replace(taken, cause=f"{library} cannot be loaded", remedy=NEEDS_ITS_VERBS)
    if taken.error and "Unable to create verbs CQ" in answer["output"]:
        cause = "the card cannot make a completion queue as large as libfabric asks for"
        remedy = "Set FI_UNIVERSE_SIZE to the job's number of ranks, and raise the memlock limit."
        return replace(taken, cause=cause, remedy=remedy)
    if taken.error or (usable and not taken.rdma):
        cause, remedy = _cause(taken, usable)
        return replace(taken, cause=cause, remedy=remedy)
    return taken


def _cause(taken: Transport, usable: Sequence[Port]) -> tuple[str, str]:
    if taken.error:
        settings = settings_like("FI_.*")
        return (
            settings and f"it ran with {settings}",
            f"Try without libfabric's variables. {_SEE_WHY}",
        )
    if settings := settings_like("FI_(PROVIDER|PROVIDER_PATH|VERBS_IFACE|VERBS_DEVICE_NAME)"):
        return f"it is limited by {settings}", "Unset that, and let libfabric choose."
    if all(port.driver == "efa" for port in usable):
        return "its efa provider is missing, or does not start", _SEE_WHY
    cause = "its verbs provider is missing, or finds no IP address on the card"
    return cause, f"Give the card's interface an address, and load rdma_ucm. {_SEE_WHY}"
