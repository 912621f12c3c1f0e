"""Programs from conda-forge, installed into the cache when the user has none on PATH."""

import logging
import os
import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import solver
from gpu_recipes.util import disk
from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)

_FINISHED = "conda-meta/gpu-recipes"
_REMEDY = "Put it on PATH yourself, or name a mirror in .condarc or GPU_RECIPES_CONDA_CHANNEL."


@dataclass(frozen=True)
class Machine:
    """What staging may use of the machine that it runs on."""

    jobs: int
    tool: Callable[[tuple[str, ...], tuple[str, ...]], Path]
    """Finds one of the named programs, installing the conda specs if there is none."""
    rereads: bool = True
    """Whether the staged files are read again at once, and so should stay in memory."""
    reading: Callable[[int], AbstractContextManager[object]] = nullcontext
    """Held while so many bytes are read from a blob, so that a build can share out its cores."""


def ensure(
    fetcher: Fetcher,
    programs: tuple[str, ...],
    specs: tuple[str, ...],
    is_recent: Callable[[Path], bool] = lambda _: True,
) -> Path:
    """The first of the programs on PATH, or else a private copy made from the specs."""
    on_path = map(Path, filter(None, map(shutil.which, programs)))
    if found := next(filter(is_recent, on_path), None):
        return found
    prefix = install_once(fetcher, programs[0], specs)
    folders = os.pathsep.join(str(prefix / folder) for folder in ("bin", "Scripts", "Library/bin"))
    return Path(next(filter(None, (shutil.which(program, path=folders) for program in programs))))


def install_once(
    fetcher: Fetcher, name: str, specs: tuple[str, ...], channels: tuple[Url, ...] = ()
) -> Path:
    prefix = private_prefix(fetcher, name)
    if not is_complete(prefix):
        # Later commands run this program too, so it comes from the site's conda-forge, and never
        # from a mirror that one environment file names.
        problem = solver.Problem(specs, (*channels, fetcher.conda.forge()), prefix=prefix)
        if fetcher.offline and not problem.channels[-1].is_local:
            raise DownloadError(
                f"--offline, but {name} is neither on PATH nor in the cache. "
                "Name a bundle that has it in GPU_RECIPES_CONDA_CHANNEL."
            )
        fetcher.cache.writable(prefix.parent)
        with disk.locked(Path(f"{prefix}.lock"), f"installing {name}"):
            if not is_complete(prefix):
                log.info("installing %s into %s", name, prefix)
                shutil.rmtree(prefix, ignore_errors=True)
                solver.solve(fetcher, problem, _REMEDY)
                # The files must reach the disk before the marker that says that they are complete.
                getattr(os, "sync", lambda: None)()
                disk.write(prefix / _FINISHED, bytes(prefix))
    return prefix


def is_complete(prefix: Path) -> bool:
    """Whether the prefix was fully installed, and at this path. A moved prefix does not work."""
    mark = prefix / _FINISHED
    return os.access(mark, os.R_OK) and mark.read_bytes() == bytes(prefix)


def machine(fetcher: Fetcher, jobs: int) -> Machine:
    return Machine(jobs, partial(ensure, fetcher))


def private_prefix(fetcher: Fetcher, program: str) -> Path:
    """Where a program is or will be installed.

    In a shared cache, that is the first user's copy if it is complete and readable, or else ours.
    """
    first = fetcher.cache.entry("tools", program)
    return (
        first
        if is_complete(first)
        else fetcher.cache.entry(fetcher.cache.user_folder("tools"), program)
    )
