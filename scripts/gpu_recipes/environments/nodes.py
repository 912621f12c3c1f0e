"""The machines that an environment is for, as a solver's virtual packages."""

import os
from collections.abc import Mapping

from rattler import Override, VirtualPackage, VirtualPackageOverrides

from gpu_recipes import targets, versions
from gpu_recipes.errors import UsageError

CUDA, GLIBC = "__cuda", "__glibc"
ANY_GLIBC = "2.99"


def named_driver(flag: str) -> str | None:
    """What the nodes' driver supports. As for conda, an empty variable says that they have none."""
    cuda = flag or os.environ.get("CONDA_OVERRIDE_CUDA")
    if cuda and not versions.PATTERN.fullmatch(cuda):
        raise UsageError(
            f"--cuda and CONDA_OVERRIDE_CUDA take a version such as 12.9, not {cuda!r}"
        )
    return cuda


def checked_glibc(flag: str) -> str:
    if flag and not versions.PATTERN.fullmatch(flag):
        raise UsageError(f"--glibc takes a version such as 2.17, not {flag!r}")
    return flag


def this_machine(platform: str) -> dict[str, str]:
    """This machine's virtual packages. Empty if it is of another platform."""
    if platform != targets.host():
        return {}
    overrides = VirtualPackageOverrides(libc=Override.default_env_var())
    found = (each.into_generic() for each in VirtualPackage.detect(overrides))
    return {e.name.normalized: f"{e.version}={e.build_string}".removesuffix("=0") for e in found}


def of_platform(platform: str, glibc: str) -> dict[str, str]:
    if platform.startswith("win"):
        return {"__win": "10"}
    return {"__unix": "0", "__linux": "4.18", GLIBC: glibc}


def like_this_machine(platform: str, cuda: str, glibc: str) -> dict[str, str]:
    """This machine's virtual packages, changed by the flags.

    Another platform gets plain defaults.
    """
    found = this_machine(platform) or of_platform(platform, ANY_GLIBC)
    if checked_glibc(glibc) and GLIBC in found:
        found[GLIBC] = glibc
    return with_driver(found, named_driver(cuda))


def with_driver(virtual: Mapping[str, str], cuda: str | None) -> dict[str, str]:
    given = {**virtual} if cuda is None else {**virtual, CUDA: cuda}
    return {name: version for name, version in given.items() if version}
