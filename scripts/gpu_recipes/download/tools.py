"""Programs from conda-forge, installed into the cache when the user has none on PATH."""

import logging
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from filelock import FileLock

from gpu_recipes import locations
from gpu_recipes.download.fetcher import Fetcher
from gpu_recipes.errors import DownloadError
from gpu_recipes.machine import Machine

log = logging.getLogger(__name__)

_FINISHED = "conda-meta/gpu-recipes"


def conda_channel() -> str:
    return os.environ.get("GPU_RECIPES_CONDA_CHANNEL") or "conda-forge"


def ensure(fetcher: Fetcher, programs: tuple[str, ...], specs: tuple[str, ...]) -> Path:
    """The first of the programs on PATH, or else a private copy made from the specs."""
    if found := next(filter(None, map(shutil.which, programs)), None):
        return Path(found)
    prefix = install_once(fetcher, programs[0], specs)
    folders = os.pathsep.join(str(prefix / folder) for folder in ("bin", "Scripts", "Library/bin"))
    return Path(next(filter(None, (shutil.which(each, path=folders) for each in programs))))


def install_once(
    fetcher: Fetcher, name: str, specs: tuple[str, ...], channels: tuple[str, ...] = ()
) -> Path:
    prefix = private_prefix(fetcher, name)
    if not is_complete(prefix):
        if fetcher.offline:
            raise DownloadError(f"--offline, but {name} is neither on PATH nor in the cache")
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if not is_complete(prefix):
                log.info("installing %s into %s", name, prefix)
                create_environment(fetcher, prefix, specs, (*channels, conda_channel()))
                (prefix / _FINISHED).write_bytes(bytes(prefix))
    return prefix


def is_complete(prefix: Path) -> bool:
    """An environment has its own path compiled in, so one in a moved cache is made again."""
    return (prefix / _FINISHED).exists() and (prefix / _FINISHED).read_bytes() == bytes(prefix)


def machine(fetcher: Fetcher, jobs: int) -> Machine:
    return Machine(jobs, partial(ensure, fetcher))


def private_prefix(fetcher: Fetcher, program: str) -> Path:
    return fetcher.cache.root / "tools" / program


def create_environment(
    fetcher: Fetcher, prefix: Path, specs: tuple[str, ...], channels: tuple[str, ...]
) -> None:
    """In a child process, where Ctrl-C stops rattler's threads and its settings can be given."""
    shutil.rmtree(prefix, ignore_errors=True)
    environment = {
        **conda_environment(fetcher),
        "GPU_RECIPES_CHANNELS": "\n".join(channels),
    }
    script = locations.LIBRARY / "download" / "create_environment.py"
    command: list[str | Path] = [
        sys.executable,
        "-P",
        script,
        prefix,
        fetcher.cache.root / "tools" / ".rattler",
        *specs,
    ]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if result.returncode:
        raise DownloadError(
            f"cannot install {' '.join(specs)} from {', '.join(channels)}: "
            f"{result.stderr.strip()}\n"
            "Put it on PATH yourself, or name a mirror in GPU_RECIPES_CONDA_CHANNEL."
        )


def conda_environment(fetcher: Fetcher) -> dict[str, str]:
    """This process's environment, with pip's proxy and CA settings as a fall-back for conda."""
    settings, fallback = fetcher.client().settings, dict[str, str]()
    if settings.proxy:
        fallback |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), settings.proxy)
    if settings.authorities:
        fallback |= dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), settings.authorities[0])
    return {**fallback, **os.environ}
