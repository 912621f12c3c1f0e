"""What a new user waits for: the README's first build of a recipe, and installing what it makes."""

import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from building import WHOLE, channel_of
from measure import Row, checkout_of, measure
from support import real

FIRST_RELEASE = "19e33d8"
_FIRST_COMMANDS = {
    "gpu-recipes": ("gpu-recipes", "gpu-recipes"),
    f"gpu-recipes, {FIRST_RELEASE}'s command": ("gpu-recipes", FIRST_RELEASE),
    FIRST_RELEASE: (FIRST_RELEASE, FIRST_RELEASE),
}
"""Which checkout runs whose command. The two READMEs build different releases."""


def first_command(folder: Path) -> Iterator[Row]:
    """With no cache and no Python environment, so the downloads and pip are timed too."""
    checkouts = {"gpu-recipes": real.ROOT, FIRST_RELEASE: checkout_of(FIRST_RELEASE, folder)}
    ways, out = {}, folder / "out"
    for way, (runs, whose) in _FIRST_COMMANDS.items():
        readme = (checkouts[whose] / "README.md").read_text()
        line = re.findall(r"(?m)^scripts/gpu-recipes build cudatoolkit.*", readme)[0]
        program, *words = shlex.split(line, comments=True)
        ways[way] = [sys.executable, checkouts[runs] / program, *words, "--channel", out]
    env = {f"GPU_RECIPES_{each}": out / f".{each}" for each in ("CACHE", "VENV")}
    yield from measure("first command", ways, folder, out, env=env | {"PIP_NO_CACHE_DIR": 1})


def install(folder: Path) -> Iterator[Row]:
    """Each from a local bundle into an empty package cache, so that no network is timed."""
    specs = {"ours": f"cudatoolkit={WHOLE}", "conda-forge's": f"conda-forge::cudatoolkit={WHOLE}"}
    bundles, out = {whose: folder / str(n) for n, whose in enumerate(specs)}, folder / "out"
    for whose, spec in specs.items():
        channel = channel_of(folder, WHOLE)
        real.gpu_recipes("bundle", spec, "--channel", channel, "--to", bundles[whose])
    env = dict.fromkeys(("CONDA_PKGS_DIRS", "MAMBA_ROOT_PREFIX", "PIXI_CACHE_DIR"), out / "cache")
    env |= {"CONDA_REGISTER_ENVS": "false", "PYTHONDONTWRITEBYTECODE": ""}
    for installer, repeat in {"conda": 7, "mamba": 3, "micromamba": 3, "pixi": 3}.items():
        ways = {whose: _create(installer, each.as_uri()) for whose, each in bundles.items()}
        yield from measure(f"install with {installer}", ways, folder, out, repeat, env)


def _create(installer: str, channel: str) -> list[object]:
    program = real.tool(installer)
    if installer == "pixi":
        script = '"$0" init out/project -c "$1" && "$0" add --manifest-path out/project "$2"'
        return ["sh", "-c", script, program, channel, "cudatoolkit"]
    channels = ["--override-channels", "-c", channel]
    return [program, "create", "-y", "-p", "./out/env", *channels, "cudatoolkit"]
