"""A tarball of the shape that UCX publishes, made as UCX makes it: with `make dist`."""

import os
import tarfile

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import tools
from support import real

RELEASE = "1.13.1"
_TOOLS = ("autoconf", "automake", "libtool", "make", "pkg-config", "gcc 14.*", "gxx 14.*")


def release_tarball(folder):
    """From Debian's tarball, which is a git checkout with one folder renamed."""
    real.gpu_recipes("fetch", "ucx", "--source", "debian", "--version", RELEASE, "--to", folder)
    (tree := folder / "tree").mkdir()
    real.run("tar", "-xf", next(folder.glob("*.orig.tar.*")), "--strip-components=1", cwd=tree)
    (tree / "debian.upstream").rename(tree / "debian")
    programs = tools.install_once(Fetcher.from_environment(), "autotools", _TOOLS) / "bin"
    path = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    without = [f"--without-{each}" for each in ("cuda", "go", "java", "rocm", "verbs")]
    for command in (
        ["./autogen.sh"],
        ["./configure", "--disable-numa", *without],
        ["make", "dist"],
    ):
        real.run(*command, cwd=tree, env=path)
    tarball = tree / f"ucx-{RELEASE}.tar.gz"
    with tarfile.open(tarball) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert "configure" in names
    assert {name for name in names if name.startswith("docs/doxygen/")} == {
        "docs/doxygen/doxygen.am",
        "docs/doxygen/header.tex.in",
    }
    return tarball
