"""`build` against other packagers of the same files, and installing what it makes."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from conda_package_streaming.extract import extract

from measure import OURS, RELEASE, Row, measure, megabytes
from support import real

_WORK = "build"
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


def _packaged(way: str, command: list[object], folder: Path, out: Path, **env: object) -> Row:
    return replace(
        measure(_WORK, way, command, folder, out, env=env), size_mb=megabytes(out, "*.conda")
    )


def _our_command(channel: Path) -> list[object]:
    return [*OURS, "build", *RELEASE, "--source", "wheel", "--no-test", "--channel", channel]


def _channel(folder: Path) -> Path:
    """Shared by the benchmarks of one run."""
    channel = folder.parent / "channel"
    if not channel.exists():
        real.run(*_our_command(channel))
    return channel


def ours(folder: Path) -> Iterator[Row]:
    real.gpu_recipes("fetch", *RELEASE, "--source", "wheel")
    real.run(*_our_command(folder / "warm"), "--core", "--fast")
    channel = folder.parent / "channel"
    yield _packaged("gpu-recipes", _our_command(channel), folder, channel)
    yield _packaged(
        "gpu-recipes --fast", [*_our_command(folder / "fast"), "--fast"], folder, folder / "fast"
    )
    other = [*_our_command(folder / "other"), "--packer", "conda-build"]
    yield _packaged("gpu-recipes --packer conda-build", other, folder, folder / "other")
    yield measure("build again", "gpu-recipes", _our_command(channel), folder, repeat=5)


def start_up(folder: Path) -> Iterator[Row]:
    for argument in ("list", "--help"):
        yield measure(argument, "gpu-recipes", [*OURS, argument], folder, repeat=9)


def _recipe(folder: Path, head: str, output: str) -> str:
    """Over the files of our packages, so that the other packagers have nothing to do but pack."""
    text = f"{head}:\n  name: baseline\n  version: '1'\n\noutputs:"
    for package in sorted(_channel(folder).glob("*/*.conda")):
        extract(package, tree := folder / package.stem)
        shutil.rmtree(tree / "info")
        text += output.format(name=package.name.rsplit("-", 2)[0], tree=tree)
    return text


def stock(folder: Path) -> Iterator[Row]:
    (folder / "recipe").mkdir()
    (folder / "recipe/meta.yaml").write_text(_recipe(folder, "package", _STOCK))
    program = real.tool("conda").with_name("conda-build")
    command: list[object] = [
        program,
        "recipe",
        "--croot",
        folder / "root",
        "--output-folder",
        folder / "out",
    ]
    command += [
        "--no-test",
        "--package-format",
        "2",
        "--override-channels",
        "-c",
        real.forge(),
    ]
    path = f"{os.environ['PATH']}:{program.parent}"
    yield _packaged("stock conda-build", command, folder, folder / "out", PATH=path)


def rattler_build(folder: Path) -> Iterator[Row]:
    (folder / "recipe").mkdir()  # All that is beside a recipe goes into its packages.
    (folder / "recipe/recipe.yaml").write_text(_recipe(folder, "recipe", _RATTLER))
    command: list[object] = [
        real.tool("rattler-build"),
        "build",
        "-r",
        "recipe",
        "--output-dir",
        "out",
    ]
    yield _packaged("rattler-build", [*command, "--test", "skip"], folder, folder / "out")


def install(folder: Path) -> Iterator[Row]:
    """Each from a local bundle into an empty package cache, so that no network is timed."""
    specs = {"ours": "cudatoolkit=11.8.0", "conda-forge's": "conda-forge::cudatoolkit=11.8.0"}
    for number, spec in enumerate(specs.values()):
        real.gpu_recipes(
            "bundle", spec, "--channel", _channel(folder), "--to", folder / str(number)
        )
    out = folder / "out"
    env = dict.fromkeys(("CONDA_PKGS_DIRS", "MAMBA_ROOT_PREFIX", "PIXI_CACHE_DIR"), out / "cache")
    env |= {"CONDA_REGISTER_ENVS": "false", "PYTHONDONTWRITEBYTECODE": ""}
    for installer in ("conda", "mamba", "micromamba", "pixi"):
        for number, whose in enumerate(specs):
            program, channel = real.tool(installer), (folder / str(number)).as_uri()
            command = [
                program,
                "create",
                "-y",
                "-p",
                out / "env",
                "--override-channels",
                "-c",
                channel,
            ]
            if installer == "pixi":
                script = (
                    '"$0" init out/project -c "$1" && "$0" add --manifest-path out/project "$2"'
                )
                command = ["sh", "-c", script, program, channel]
            yield measure(
                f"install with {installer}", whose, [*command, "cudatoolkit"], folder, out, 3, env
            )
