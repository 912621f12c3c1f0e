"""Running another platform's Python on this machine."""

import os
from functools import cache

from support import real


def foreign_env(prefix, platform, channel, *specs):
    overrides = (
        {"CONDA_OVERRIDE_GLIBC": "2.28"} if platform != "win-64" else {"CONDA_OVERRIDE_WIN": "10"}
    )
    flags = ["--platform", platform, "--no-pyc"]
    real.create("micromamba", prefix, channel, *specs, flags=flags, env=overrides)
    return prefix


def wine(prefix):
    """The command that starts the prefix's Python, and its environment."""
    variables = {**_wine_set_up_in(prefix.parent), "WINEPATH": f"Z:{prefix}/Library/bin"}
    return [real.system_tool("wine"), prefix / "python.exe"], variables


@cache
def _wine_set_up_in(folder, tries=3):
    """Wine's first start can fail to install Windows' files, and then it never tries again."""
    variables = {"WINEPREFIX": folder / f"wine-{tries}", "WINEDEBUG": "-all", "DISPLAY": None}
    try:
        real.run(real.system_tool("wine"), "cmd", "/c", "exit", env=variables, input="")
    except AssertionError:
        if tries == 1:
            raise
        return _wine_set_up_in(folder, tries - 1)
    return variables


def qemu(prefix):
    sysroot = prefix / "aarch64-conda-linux-gnu/sysroot"
    loader = sysroot / "lib64/ld-linux-aarch64.so.1"
    path = os.pathsep.join([str(sysroot / "lib64"), str(prefix / "lib")])
    return [real.system_tool("qemu-aarch64"), loader, "--library-path", path, prefix / "bin/python"]
