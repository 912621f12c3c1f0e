"""Libraries that patchelf can change, as the miniature ones are not."""

from gpu_recipes.formats.binaries import identify
from support.binaries import MACHINES
from support.real import run


def patchable(folder, soname, machine="x86_64"):
    link = ["-shared", "-nostdlib", f"-Wl,-soname,{soname},-rpath,/vendor"]
    run("cc", *link, "-xc", "-", "-o", folder / "a.so", input="int a;")
    data = (folder / "a.so").read_bytes()
    return data[:18] + bytes([MACHINES[machine]]) + data[19:]


def recompiled(folder, tree, machine="x86_64"):
    def one(data):
        (folder / "a.so").write_bytes(data)
        binary = identify(folder / "a.so")
        return patchable(folder, binary.soname, machine) if binary and binary.dynamic else data

    return {path: one(data) if isinstance(data, bytes) else data for path, data in tree.items()}
