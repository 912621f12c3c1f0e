"""Plain `conda build` of our recipe, against the same command in the last release."""

from collections.abc import Iterator
from pathlib import Path

from measure import Row, checkout_of, measure
from support import real

LAST_RELEASE = "99224e6"
CORE = "plain conda build of 12.9's core"
LIGHT = f"{CORE}, at zstd level 1"


def core(folder: Path) -> Iterator[Row]:
    """With its tests. At conda-build's own level, compression adds the same work to both."""
    real.gpu_recipes("fetch", "cudatoolkit", "--version", "12.9", "--core")
    checkouts = {"gpu-recipes": real.ROOT, LAST_RELEASE: checkout_of(LAST_RELEASE, folder)}
    variants = "{cudatoolkit_version: '12.9', cudatoolkit_libraries: core}"
    build = [real.tool("conda"), "build", "recipes/cudatoolkit", "--variants", variants]
    build += ["--croot", folder / "out/root", "--output-folder", folder / "out"]
    build += ["--override-channels", "-c", real.forge()]
    for work, flags in ((LIGHT, ["--zstd-compression-level", "1"]), (CORE, [])):
        ways = {way: ["env", "-C", path, *build, *flags] for way, path in checkouts.items()}
        yield from measure(work, ways, folder, folder / "out", env={"PYTHONDONTWRITEBYTECODE": ""})
