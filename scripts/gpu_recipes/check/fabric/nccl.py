"""NCCL's network. It is inferred from NCCL's documented rules, since a transfer needs GPUs."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from gpu_recipes.check.fabric import libibverbs
from gpu_recipes.check.fabric.transport import Transport
from gpu_recipes.check.rdma import Port, read
from gpu_recipes.check.two_copies import site_packages
from gpu_recipes.formats import elf
from gpu_recipes.formats.binaries import identify

_NAME = "libnccl.so.2"
_UNSET = "Unset that, in nccl.conf too."
_SEE_WHICH = 'Run the job once with NCCL_DEBUG=INFO, and look for "Using network".'
_inferred = partial(Transport, "nccl", proved=False)
_on_sockets = partial(_inferred, "Socket", False)


def transport(prefix: Path, usable: Sequence[Port], root: Path) -> Transport | None:
    folders = [prefix / "lib", *(site / "nvidia/nccl/lib" for site in site_packages(prefix))]
    if not any((folder / _NAME).exists() for folder in folders):
        return None
    settings = _settings(root)
    network, plugin = settings.get("NCCL_NET", ""), _plugin(prefix, settings)
    if network.lower() == "socket":
        return _on_sockets(cause=f"it is limited by NCCL_NET={network}", remedy=_UNSET)
    if plugin and network.lower() != "ib":
        return _inferred(f"what the plugin {plugin} finds", None, remedy=_SEE_WHICH)
    taken = _built_in(usable, settings)
    if network and not (network.lower() == "ib" and taken.rdma):
        error = f"NCCL_NET={network} names a network that it would not have (inferred)"
        return replace(taken, transport="", rdma=False, error=error, remedy=taken.remedy or _UNSET)
    return taken


def _built_in(usable: Sequence[Port], settings: Mapping[str, str]) -> Transport:
    if settings.get("NCCL_IB_DISABLE", "0") not in ("", "0"):
        return _on_sockets(cause="it is limited by NCCL_IB_DISABLE", remedy=_UNSET)
    if not usable:
        return _on_sockets()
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
    in_files = {key: value for key, _, value in (line.partition("=") for line in lines)}
    return {**in_files, **os.environ}


def _plugin(prefix: Path, settings: Mapping[str, str]) -> str | None:
    """The first library that NCCL would try and that is a network plugin."""
    listed = filter(None, settings.get("NCCL_NET_PLUGIN", "").split(","))
    names = [name for named in listed for name in (named, f"libnccl-net-{named}.so")]
    for name in names or ["libnccl-net.so"]:
        path = name if "/" in name else libibverbs.locate(name, prefix)
        if path and os.path.isfile(path) and identify(Path(path)):
            defined = elf.symbols(Path(path)).defined
            if any(symbol.startswith("ncclNetPlugin_v") for symbol in defined):
                return path
    return None


def _is_chosen(port: Port, setting: str) -> bool:
    """NCCL_IB_HCA lists NAME or NAME:PORT. ^ excludes them, and without = a name is a prefix."""
    listed = setting.removeprefix("^")
    entries = [entry.split(":") for entry in listed.removeprefix("=").split(",") if entry]
    is_listed = any(
        (port.device == name if listed.startswith("=") else port.device.startswith(name))
        and numbers[:1] in ([], [""], [port.number])
        for name, *numbers in entries
    )
    return not entries or is_listed != setting.startswith("^")
