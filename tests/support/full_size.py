"""Full-size stand-ins, from the real libraries in conda-forge's cudatoolkit."""

import os

from support import real
from support.installers import runfile
from support.wheels import EULA


def conda_forge_toolkit(folder, release):
    prefix = folder / f"conda-forge-{release}"
    real.create("micromamba", prefix, None, f"cudatoolkit={release}", flags=["--no-deps"])
    return prefix


def toolkit_runfile(path, toolkit, release, copies=0):
    """In the layout of that release. `copies` pads it with that many unwanted sets of files."""
    tree = {"builds/EULA.txt": EULA}
    for file in (toolkit / "lib").glob("lib*"):
        if file.name.startswith(("libnvvm", "libdevice")):
            component = "cuda_nvcc"
            folder = "nvvm/lib64" if file.name.startswith("libnvvm") else "nvvm/libdevice"
        else:
            component, folder = file.name.partition(".")[0], "targets/x86_64-linux/lib"
        folder = f"{'cuda-toolkit' if release.startswith('10') else component}/{folder}"
        tree[f"builds/{folder}/{file.name}"] = os.readlink(file) if file.is_symlink() else file
    # With --hard-dereference, tar stores each hard link as a file of its own.
    padding = {
        f"builds/nsight_compute/{n}/{name}": tree[name] for n in range(copies) for name in tree
    }
    flags = ["--complevel", "1", "--nomd5", "--tar-extra", "--hard-dereference"]
    return runfile(path, {**tree, **padding}, *flags)
