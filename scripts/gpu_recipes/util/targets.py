"""The platforms that packages are built for. Only `host` looks at the running machine."""

import os
import sys
import sysconfig
from dataclasses import dataclass

from gpu_recipes.util.errors import UnknownChoiceError, UsageError

PROCESSORS = {
    "linux-64": "x86_64",
    "linux-aarch64": "aarch64",
    "linux-ppc64le": "ppc64le",
    "win-64": "x86_64",
}
ARM_VARIANTS = ("sbsa", "tegra")


@dataclass(frozen=True, order=True)
class Target:
    platform: str
    arm_variant: str = ""
    """Empty on every platform but linux-aarch64."""

    @classmethod
    def of(cls, platform: str, arm_variant: str = "") -> "Target":
        if platform not in PROCESSORS:
            raise UnknownChoiceError("platform", platform, PROCESSORS)
        if arm_variant and arm_variant not in ARM_VARIANTS:
            raise UnknownChoiceError("Arm variant", arm_variant, ARM_VARIANTS)
        if platform == "linux-aarch64":
            return cls(platform, arm_variant or "sbsa")
        if arm_variant == "tegra":
            raise UsageError(f"tegra (Jetson) goes with --platform linux-aarch64, not {platform}")
        return cls(platform)

    @property
    def os(self) -> str:
        return self.platform.partition("-")[0]

    @property
    def processor(self) -> str:
        return PROCESSORS[self.platform]

    @property
    def triple(self) -> str:
        """The start of the names of conda's compilers for Linux."""
        return f"{self.processor.replace('ppc', 'powerpc')}-conda-linux-gnu"

    def __str__(self) -> str:
        return f"{self.platform} (tegra)" if self.arm_variant == "tegra" else self.platform


TEGRA = Target.of("linux-aarch64", "tegra")
TARGETS = (*map(Target.of, PROCESSORS), TEGRA)


def host() -> str:
    """The running machine's conda platform, which need not be one that we build for."""
    if sys.platform == "win32":
        # The platform module would ask WMI, which is slow and, under wine, crashes.
        return sysconfig.get_platform().replace("amd64", "64")
    system = sys.platform.replace("darwin", "osx")
    return f"{system}-{os.uname().machine.replace('x86_64', '64')}"
