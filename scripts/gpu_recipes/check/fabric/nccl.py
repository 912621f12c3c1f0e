"""NCCL's network. It is inferred from NCCL's documented rules, since a transfer needs GPUs."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from gpu_recipes.check.fabric import libibverbs
from gpu_recipes.check.fabric.transport import Transport, settings_among
from gpu_recipes.check.rdma import Port, read
from gpu_recipes.check.two_copies import site_packages

_NAME = "libnccl.so.2"
_inferred = partial(Transport, "nccl", proved=False)
_on_sockets = partial(_inferred, "Socket", False)


def transport(prefix: Path, usable: Sequence[Port], root: Path) -> Transport | None:
    folders = [prefix / "lib", *(site / "nvidia/nccl/lib" for site in site_packages(prefix))]
    if not any((folder / _NAME).exists() for folder in folders):
        return None
    settings = _settings(root)
    network, unset = settings.get("NCCL_NET", "").lower(), "Unset that, in nccl.conf too."
    if network == "socket":
        return _on_sockets(cause=f"it is limited by NCCL_NET={settings['NCCL_NET']}", remedy=unset)
    if usable and network != "ib" and (plugin := _plugin(prefix, settings)):
        return _inferred(f"the plugin {plugin}", True)
    if settings.get("NCCL_IB_DISABLE", "0") not in ("", "0"):
        limit = settings_among(["NCCL_IB_DISABLE"], settings)
        return _on_sockets(cause=f"it is limited by {limit}", remedy=unset)
    if not (ports := [port for port in usable if port.link_layer in ("InfiniBand", "Ethernet")]):
        remedy = "Put one on LD_LIBRARY_PATH. For EFA that is aws-ofi-nccl's libnccl-net.so."
        return _on_sockets(cause="it needs a network plugin for this card", remedy=remedy)
    if not (chosen := [p for p in ports if _is_chosen(p, settings.get("NCCL_IB_HCA", ""))]):
        cause = f"NCCL_IB_HCA={settings['NCCL_IB_HCA']} leaves no active port"
        return _on_sockets(cause=cause, remedy=f"Name {ports[0].name} in it, or unset it.")
    return _inferred(f"IB on {', '.join(port.name for port in chosen)}", True)


def _settings(root: Path) -> dict[str, str]:
    """The environment's variables win over the user's file, and that over the node's."""
    own = os.environ.get("NCCL_CONF_FILE") or os.path.expanduser("~/.nccl.conf")
    lines = (
        line for path in (root / "etc/nccl.conf", Path(own)) for line in read(path).splitlines()
    )
    return {key: value for key, _, value in (line.partition("=") for line in lines)} | {
        **os.environ
    }


def _plugin(prefix: Path, settings: Mapping[str, str]) -> str | None:
    named = settings.get("NCCL_NET_PLUGIN", "")
    names = [named, f"libnccl-net-{named}.so"] if named else ["libnccl-net.so"]
    if os.path.isabs(named):
        return named if os.path.isfile(named) else None
    return next(filter(None, (libibverbs.locate(name, prefix) for name in names)), None)


def _is_chosen(port: Port, setting: str) -> bool:
    """NCCL_IB_HCA lists NAME or NAME:PORT. ^ excludes them, and without = a name is a prefix."""
    listed = setting.removeprefix("^")
    entries = [entry.split(":") for entry in listed.removeprefix("=").split(",") if entry]
    is_listed = any(
        (port.device == name if listed.startswith("=") else port.device.startswith(name))
        and numbers[:1] in ([], [port.number])
        for name, *numbers in entries
    )
    return not entries or is_listed != setting.startswith("^")
