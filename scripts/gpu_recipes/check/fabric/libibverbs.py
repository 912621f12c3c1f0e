"""Which libibverbs and providers an environment loads, and which devices they can open."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gpu_recipes.check import loader
from gpu_recipes.check.fabric import probe
from gpu_recipes.check.rdma import HOST_BUILD, Port
from gpu_recipes.check.subject import Verdict

NAME = "libibverbs.so.1"
_PROGRAMS = ("python", "ucx_info", "ompi_info", "mpichversion", "ibv_devices")
"""The loader is asked about the first of these that the environment has."""


@dataclass(frozen=True)
class Device:
    error: str
    """Why it cannot be opened. Empty if it can."""
    takes_dmabuf: bool


@dataclass(frozen=True)
class Verbs:
    library: str | None = None
    is_from_prefix: bool = False
    providers: Sequence[str] = ()
    """The files that it loaded. It loads none on a node with no device."""
    devices: Mapping[str, Device] = field(default_factory=dict)
    """Those that it has a provider for."""
    error: str = ""

    def opens(self, port: Port) -> bool:
        return port.device in self.devices and not self.devices[port.device].error


def locate(name: str, prefix: Path | None) -> str | None:
    """The file that the environment's programs get for a library's name."""
    if not prefix:
        return loader.locate([name]).get(name)
    programs = filter(None, (loader.program_of(prefix, program) for program in _PROGRAMS))
    if program := next(programs, None):
        return loader.locate([name], program).get(name)
    return loader.locate([name], runpath=[prefix / "lib"]).get(name)


def load(prefix: Path | None) -> Verbs:
    if not (library := locate(NAME, prefix)):
        return Verbs()
    answer = probe.ask("verbs_child.py", library)
    return Verbs(
        library=library,
        is_from_prefix=bool(prefix and Path(library).resolve().is_relative_to(prefix.resolve())),
        providers=[path for path in answer.get("mapped", ()) if _provider_name(path)],
        devices={name: Device(**device) for name, device in answer.get("devices", {}).items()},
        error=answer["error"],
    )


def _provider_name(path: str) -> str:
    """A provider is libNAME-rdmavNN.so, or a link of that name to a library such as libmlx5."""
    file = Path(path)
    if match := re.fullmatch(r"lib(\w+)-rdmav\d+\.so", file.name):
        return match[1]
    name = file.name.partition(".so")[0]
    is_linked = name.isalnum() and any(file.parent.glob(f"libibverbs/{name}-rdmav*.so"))
    return name.removeprefix("lib") if is_linked else ""


def check(verbs: Verbs, ports: Sequence[Port], prefix: Path | None) -> Iterator[Verdict]:
    if not verbs.library:
        where = "neither the environment nor the node has" if prefix else "the node has no"
        remedy = "Install rdma-core. If you have its empty host build, install the node's OFED."
        yield Verdict("verbs", "fault" if ports else "note", f"{where} libibverbs", remedy)
        return
    if verbs.error:
        summary = f"{verbs.library} does not work: {verbs.error}"
        yield Verdict("verbs", "fault", summary, "Install rdma-core, or the node's OFED, again.")
        return
    names = ", ".join(sorted(map(_provider_name, verbs.providers)))
    whose = (
        "the environment's" if verbs.is_from_prefix else f"{loader.route_to(Path(verbs.library))}'s"
    )
    summary = f"{whose} {verbs.library}" + (f", with the providers {names}" if names else "")
    if prefix and not verbs.is_from_prefix and (prefix / "lib" / NAME).exists():
        remedy = "Take its folder off LD_LIBRARY_PATH and LD_PRELOAD."
        yield Verdict("verbs", "warning", f"{summary}, hides the environment's", remedy)
    else:
        yield Verdict("verbs", "ok", summary)
    for port in {port.device: port for port in ports}.values():
        if not verbs.opens(port):
            is_needed = not any(other.is_active and verbs.opens(other) for other in ports)
            yield Verdict(
                "verbs", "fault" if is_needed else "warning", *_why_not_opened(verbs, port)
            )


def _why_not_opened(verbs: Verbs, port: Port) -> tuple[str, str]:
    if device := verbs.devices.get(port.device):
        remedy = "Let this user read and write /dev/infiniband/uverbs*, in the job's cgroup too."
        return f"{port.device} cannot be opened: {device.error}", remedy
    if not port.has_device_file:
        remedy = "Load ib_uverbs, and give a container or a job /dev/infiniband."
        return f"{port.device} has no file in /dev/infiniband, so libibverbs skips it", remedy
    driver = f", whose kernel driver is {port.driver}" if port.driver else ""
    remedy = "Install the node's providers (ibverbs-providers on Debian), or conda's rdma-core."
    if verbs.is_from_prefix:
        remedy = f"Install rdma-core again, or a later one. For the node's OFED, {HOST_BUILD}."
    return f"libibverbs has no provider for {port.device}{driver}", remedy
