"""`build` against other packagers of the same files."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from conda_package_streaming.extract import extract

from measure import OURS, Row, measure
from support import real

WHOLE, SPLIT = "11.8.0", "12.9.2"
"""A release in three packages, and one in a package for each component."""
ALLOWED_MB = 4000
MANY_JOBS = f"--jobs 32, {ALLOWED_MB:,} MB allowed"
# Both packagers leave the binaries unchanged, as our recipes do.
_STOCK = """
  - name: {name}
    build:
      script: cp -a {tree}/. $PREFIX
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      overlinking_ignore_patterns:
        - "*"
"""
_RATTLER = """
  - package:
      name: {name}
    build:
      script: cp -a {tree}/. $PREFIX
      dynamic_linking:
        binary_relocation: false
      prefix_detection:
        ignore: true
"""


def _build(version: str, channel: Path, *flags: object) -> list[object]:
    choice = ["cudatoolkit", "--version", version, "--source", "wheel"]
    return [*OURS, "build", *choice, "--channel", channel, *flags]


def channel_of(folder: Path, version: str) -> Path:
    """Shared by the benchmarks of one run."""
    if not (channel := folder.parent / version).exists():
        real.run(*_build(version, channel, "--no-test"))
    return channel


def _ours(folder: Path, version: str, *others: tuple[str, list[object]]) -> Iterator[Row]:
    """Fetching first puts the blobs in the cache, and in memory."""
    channel = folder.parent / version
    ways = [("gpu-recipes", _build(version, channel, "--no-test"), channel)]
    ways += ((way, command, folder / "out") for way, command in others)
    for way, command, output in ways:
        real.gpu_recipes("fetch", "cudatoolkit", "--version", version, "--source", "wheel")
        yield from measure(f"build {version}", {way: command}, folder, output)


def whole(folder: Path) -> Iterator[Row]:
    build = _build(WHOLE, folder / "out", "--no-test")
    other = [*build, "--packer", "conda-build"]
    real.run(*other, "--core", "--fast")  # It installs conda-build.
    yield from _ours(folder, WHOLE, ("--fast", [*build, "--fast"]), ("--packer conda-build", other))
    again = _build(WHOLE, channel_of(folder, WHOLE), "--no-test")
    yield from measure("build again", {"gpu-recipes": again}, folder, repeat=5)


def components(folder: Path) -> Iterator[Row]:
    build = _build(SPLIT, folder / "out")
    real.run(*build, "--fast")  # It caches what the tests install.
    limited = ["prlimit", f"--data={ALLOWED_MB * 10**6}", *build, "--no-test", "--jobs", 32]
    yield from _ours(folder, SPLIT, ("with tests", build), (MANY_JOBS, limited))


def start_up(folder: Path) -> Iterator[Row]:
    for argument in ("list", "--help"):
        yield from measure(argument, {"gpu-recipes": [*OURS, argument]}, folder, repeat=9)


def _recipe(folder: Path, version: str, head: str, output: str) -> str:
    """Over the files of our packages, so that the other packagers have nothing to do but pack."""
    text = f"{head}:\n  name: baseline\n  version: '1'\n\noutputs:"
    for package in sorted(channel_of(folder, version).glob("*/*.conda")):
        if "_aside_" not in package.name:
            extract(package, tree := folder / package.stem)
            shutil.rmtree(tree / "info")
            text += output.format(name=package.name.rsplit("-", 2)[0], tree=tree)
    return text


def stock(folder: Path) -> Iterator[Row]:
    (folder / "recipe").mkdir()
    (folder / "recipe/meta.yaml").write_text(_recipe(folder, WHOLE, "package", _STOCK))
    program, out = real.tool("conda").with_name("conda-build"), folder / "out"
    command = [program, "recipe", "--croot", folder / "root", "--output-folder", out, "--no-test"]
    command += ["--package-format", "2", "--override-channels", "-c", real.forge()]
    env = {"PATH": f"{os.environ['PATH']}:{program.parent}", "PYTHONDONTWRITEBYTECODE": ""}
    yield from measure(f"build {WHOLE}", {"stock conda-build": command}, folder, out, env=env)


def rattler_build(version: str, folder: Path) -> Iterator[Row]:
    (folder / "recipe").mkdir()  # All that is beside a recipe goes into its packages.
    (folder / "recipe/recipe.yaml").write_text(_recipe(folder, version, "recipe", _RATTLER))
    command = [real.tool("rattler-build"), "build", "-r", "recipe", "--output-dir", "out"]
    ways = {"rattler-build": [*command, "--test", "skip"]}
    yield from measure(f"build {version}", ways, folder, folder / "out")
