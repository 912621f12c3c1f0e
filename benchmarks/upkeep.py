"""Keeping a channel. The packages have their real records and no vendor file."""

import shutil
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes import catalog
from gpu_recipes.solve import solver, virtual_packages
from measure import OURS, Row, measure
from support import pretend, tiny
from support.real import run
from support.solves import packages_of, plan_of

GATE, DOCTOR = "merge a toolkit", "doctor channel"
SIZES, KINDS = (500, 5000), ("recorded", "released")
_FRAMEWORKS = (
    ["pytorch=2.10"],
    ["pytorch=2.5.1", "cuda-version=12.6"],
    ["jaxlib"],
    ["cupy", "cuda-version=11.8"],
    ["cuda-toolkit=12.9"],
)
_BESIDE = ([], ["numpy", "pandas"], ["scipy", "scikit-learn"], ["matplotlib-base", "h5py", "tqdm"])
_LARGE = (
    "python=3.13 pytorch=2.10 pandas matplotlib-base scikit-learn jupyterlab h5py pyarrow dask-core"
)


def _add(folder: Path, recipe: str, **variants: str) -> int:
    packages = packages_of(plan_of(recipe, **{f"{recipe}_source": "wheel"}, **variants))
    return len([tiny.package(folder, package.record) for package in packages])


def _served(folder: Path) -> Path:
    for release in ("11.8.0", "12.6.3", "12.9.1", "12.9.2"):
        _add(folder / "parts", "cudatoolkit", cudatoolkit_version=release)
    run(*OURS, "merge", "parts", cwd=folder)
    return folder / "channel"


def gate(folder: Path) -> Iterator[Row]:
    specs = {f"group-{n}": [*a, *b] for n, (a, b) in enumerate(product(_FRAMEWORKS, _BESIDE))}
    shutil.copytree(_served(folder), folder / "shared")
    pretend.record_environments(folder / "shared", **specs)
    run(*OURS, "remove", "--unused", "--channel=shared", cwd=folder)  # Solves the locks.
    _add(folder / "new", "cudatoolkit", cudatoolkit_version="12.8.1")
    ways = {"no environment": "channel", f"{len(specs)} environments": "shared"}
    commands = {way: [*OURS, "merge", "new", "--channel", name] for way, name in ways.items()}
    yield from measure(GATE, commands, folder)


def doctor(folder: Path) -> Iterator[Row]:
    """The specs are 300 of a solution's names. With no versions they are the hardest to solve."""
    _served(folder)
    fetcher, nodes = (
        Fetcher.from_environment(),
        virtual_packages.like_this_machine("linux-64", {"cuda": "12.9"}),
    )
    problem = solver.Problem(_LARGE.split(), [fetcher.forge], "linux-64", nodes.virtual)
    records, ways = solver.solve(fetcher, problem, "")[-300:], {}
    assert len(records) == 300
    for way, form in (("300 names", "{name}"), ("300 versions", "{name}={version}")):
        specs = [form.format(**record) for record in records]
        (folder / f"{way}.yml").write_text(f"channels: [nodefaults]\ndependencies: {specs}")
        ways[way] = [
            *OURS,
            "doctor",
            "channel",
            f"--for={way}.yml",
            "--cuda=12.9",
            "--platform=linux-64",
        ]
    yield from measure(DOCTOR, ways, folder, repeat=3)


def scaling(folder: Path) -> Iterator[Row]:
    """Every release from wheels, again and again with another run path."""
    pins = catalog.toolkit().pins
    releases = sorted(
        {p.release for p in pins if p.source == "wheel" and str(p.target) == "linux-64"}
    )
    builds = ((r, n) for n in count() for r in releases if r != "12.9.1" or not n)
    _add(folder / "parts", "cudatoolkit", cudatoolkit_version="12.9.1", runpath="/0")
    for size in SIZES:
        while len([*folder.glob("parts/*/*.conda")]) < size:
            release, number = next(builds)
            _add(folder / "parts", "cudatoolkit", cudatoolkit_version=release, runpath=f"/{number}")
        for kind in KINDS:
            run(*OURS, "merge", "parts", f"--channel={kind}-{size}", cwd=folder)
        (folder / f"released-{size}/channel.yaml").unlink()
    for kind, words in product(KINDS, (["list"], ["remove", "cudatoolkit=12.9.1"])):
        ways = {f"{size} packages": [*OURS, *words, f"--channel={kind}-{size}"] for size in SIZES}
        yield from measure(f"{words[0]}, {kind}", ways, folder)
