"""UCX's transport, from a transfer of ucx_perftest to itself."""

import re
from dataclasses import replace
from pathlib import Path

from gpu_recipes.check.fabric import probe
from gpu_recipes.check.fabric.transport import NEEDS_ITS_VERBS, Transport, settings_like
from gpu_recipes.check.rdma import VERBS_TRANSPORTS, ucx_transports

_TRANSFER = ("-l", "-t", "tag_bw", "-s", "65536", "-n", "20", "-w", "0")
_AS_BETWEEN_NODES = {"UCX_SHM_DEVICES": "", "UCX_SELF_DEVICES": ""}
_LOGGING = {
    "UCX_LOG_LEVEL": "info",
    "UCX_MODULE_LOG_LEVEL": "info",
    "UCX_LOG_FILE": "stdout",
    "UCX_HANDLE_ERRORS": "none",
}
_SEE_WHY = "See why with: UCX_LOG_LEVEL=debug UCX_MODULE_LOG_LEVEL=debug ucx_info -d"


def transport(prefix: Path, has_usable_port: bool) -> Transport | None:
    if not (prefix / "lib/libucp.so.0").exists():
        return None
    output, failure = probe.run(
        [prefix / "bin/ucx_perftest", *_TRANSFER], _AS_BETWEEN_NODES | _LOGGING
    )
    # The last such line is the endpoint's own: "ep_cfg[1]: tag(rc_verbs/mlx5_0:1 tcp/eth0)".
    *_, listed = "", *re.findall(r"UCX +INFO .* tag\(([^)]*)\)", output)
    lanes = [*dict.fromkeys(listed.split())]
    if not failure and not (lanes and "Final:" in output):
        failure = "ucx_perftest reports no transfer"
    said = re.findall(
        r"(?:UCX +ERROR +|Fatal: |error while loading shared libraries: )(.+)", output
    )
    taken = Transport(
        library="ucx",
        transport=" ".join(lanes),
        # Every small message takes the first lane.
        rdma=listed.startswith(VERBS_TRANSPORTS),
        proved=not failure,
        error=failure and next(iter(said), failure).strip(),
    )
    if taken.error:
        cause, remedy = _why_it_fails(prefix, taken)
    elif taken.rdma:
        return taken
    else:
        cause, remedy = _without_module(prefix, output) or _why_tcp(prefix, has_usable_port)
    return replace(taken, cause=cause, remedy=remedy)


def _why_it_fails(prefix: Path, taken: Transport) -> tuple[str, str]:
    if not (prefix / "bin/ucx_perftest").exists():
        return "", "Install the package ucx again."
    if "UD endpoint" in taken.error and "/rxe" in taken.transport:
        return "this UCX drops Soft-RoCE's packets", "Set UCX_UD_VERBS_ETH_DGID_CHECK=n."
    settings = settings_like("UCX_.*")
    return (
        settings and f"it ran with {settings}",
        f"Try without UCX's variables and any ucx.conf. {_SEE_WHY}",
    )


def _without_module(prefix: Path, output: str) -> tuple[str, str] | None:
    if not any(prefix.glob("lib/ucx/libuct_ib.so*")):
        cause = "this UCX has no verbs module, lib/ucx/libuct_ib.so"
        return cause, "Install a UCX that was built with verbs, as ours and conda-forge's are."
    # UCX also logs each folder in which it looks for the module in vain.
    failures = re.findall(r"dlopen\(.*libuct_ib\.so.* failed: (.+)", output)
    if real := [f for f in failures if not re.search(r"libuct_ib\.so\S* cannot open", f)]:
        return f"its verbs module does not load: {real[0].strip()}", NEEDS_ITS_VERBS
    return None


def _why_tcp(prefix: Path, has_usable_port: bool) -> tuple[str, str]:
    if not has_usable_port:
        return "", ""
    if settings := settings_like("UCX_(TLS|NET_DEVICES|MODULES|MODULE_DIR)"):
        return f"it is limited by {settings}", "Unset that, and let UCX choose."
    transports, _ = ucx_transports(prefix)
    if any(name.startswith(VERBS_TRANSPORTS) for name in transports):
        cause = "it has the card, and rates TCP higher or is limited by a ucx.conf"
        return cause, "Set UCX_TLS=^tcp, or name the card in UCX_NET_DEVICES."
    return "its verbs module supports no such card", _SEE_WHY
