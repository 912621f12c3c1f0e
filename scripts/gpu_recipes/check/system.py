"""The processor, the kind of Arm machine and glibc, against what each package was built for."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.check.subject import Subject, Verdict
from gpu_recipes.recipes.runpaths import is_compat
from gpu_recipes.util import targets, versions
from gpu_recipes.util.targets import Target
from gpu_recipes.util.versions import glibc_floor


@dataclass(frozen=True)
class System:
    target: Target
    glibc: str

    @classmethod
    def detect(cls, root: Path = Path("/")) -> "System":
        glibc, board = "", b""
        with suppress(AttributeError, ValueError, OSError):
            glibc = (os.confstr("CS_GNU_LIBC_VERSION") or "").rpartition(" ")[2]
        with suppress(OSError):
            board = (root / "proc/device-tree/compatible").read_bytes()
        jetson = (root / "etc/nv_tegra_release").exists() or b"nvidia,tegra" in board
        arm = targets.host() == "linux-aarch64"
        return cls(Target(targets.host(), ("tegra" if jetson else "sbsa") if arm else ""), glibc)


def check(system: System, subjects: Sequence[Subject]) -> Iterator[Verdict]:
    for built_for in sorted({s.config.target for s in subjects if not _fits(s, system.target)}):
        yield _wrong_machine(built_for, system.target)
    if system.target.os != "linux":
        return
    floor, package = max(
        ((s.config.glibc or glibc_floor(s.depends), s.config.package) for s in subjects),
        key=lambda pair: versions.numbers(pair[0]),
        default=("", ""),
    )
    if versions.numbers(system.glibc) < versions.numbers(floor):
        yield Verdict(
            "glibc",
            "fault",
            f"{package} needs glibc {floor}, and this node has {system.glibc or 'none'}",
            "Install an older release, or run in a container with a newer system.",
        )
    else:
        needs = f", and {floor} is needed" if floor else ""
        yield Verdict("glibc", "ok", f"{system.glibc or 'none'}{needs}")


def _fits(subject: Subject, machine: Target) -> bool:
    """Whether the package runs on this machine.

    Server Arm and Jetson share what is compiled from source, and what NVIDIA builds once for both.
    """
    config, since = subject.config, subject.recipe.settings.one_arm_build_since
    shared = bool(since) and versions.in_range(config.cuda or config.release, since, "")
    # A package that asks for the cuda-compat driver is for Jetson only.
    if subject.is_compiled or (shared and not any(map(is_compat, config.runpath))):
        return config.target.platform == machine.platform
    return config.target == machine


def _wrong_machine(built_for: Target, machine: Target) -> Verdict:
    if built_for.platform != machine.platform:
        summary = f"the packages are for {built_for}, and this node is {machine}"
        return Verdict("platform", "fault", summary, f"Build with --platform {machine.platform}.")
    words = {"tegra": "Jetson", "sbsa": "server Arm"}
    wanted, actual = words[built_for.arm_variant], words[machine.arm_variant]
    summary = f"the packages are for {wanted}, and this node is {actual}"
    remedy = f"Build with --arm-variant {machine.arm_variant}, and install that."
    return Verdict("platform", "fault", summary, remedy)
