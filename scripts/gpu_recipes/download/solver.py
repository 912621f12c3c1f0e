"""Solving and installing conda specs with rattler.

It runs in a child process, where Ctrl-C stops its threads and its proxy settings can be given.
"""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gpu_recipes import targets
from gpu_recipes.download.fetcher import Fetcher
from gpu_recipes.errors import DownloadError


@dataclass(frozen=True)
class Problem:
    specs: Sequence[str]
    channels: Sequence[str] = field(repr=False)
    """In order of priority. They may hold passwords, so they reach the child through a pipe."""
    platform: str = field(default_factory=targets.host)
    virtual: Mapping[str, str] = field(default_factory=dict)
    """The virtual packages of another machine; empty for this one's."""
    prefix: Path | None = None
    scratch: Path | None = None
    """Where packages from folders are unpacked, if they are not to stay in the cache."""


def solve(fetcher: Fetcher, problem: Problem, remedy: str) -> list[dict[str, Any]]:
    """The records, each after those that it needs. With a prefix, they are installed there."""
    cache = fetcher.cache.entry("tools", ".rattler")
    result = subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("rattler_child.py")],
        input=json.dumps(
            {**vars(problem), "cache": cache, "offline": fetcher.offline}, default=str
        ),
        env=conda_environment(fetcher),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        raise DownloadError(
            f"cannot get {' '.join(problem.specs)} for {problem.platform} "
            f"from {', '.join(problem.channels)}: "
            f"{result.stderr.strip()[:3000] or f'status {result.returncode}'}\n{remedy}"
        )
    return list(json.loads(result.stdout))


def conda_channel() -> str:
    """A folder is made a URL, so that it means the same to every program and from any folder."""
    chosen = os.environ.get("GPU_RECIPES_CONDA_CHANNEL") or "conda-forge"
    return (
        Path(chosen).absolute().as_uri()
        if chosen != "conda-forge" and os.path.isdir(chosen)
        else chosen
    )


def conda_environment(fetcher: Fetcher) -> dict[str, str]:
    """This process's environment, with pip's proxy and CA settings as a fall-back for conda."""
    settings, fallback = fetcher.client().settings, dict[str, str]()
    if settings.proxy:
        fallback |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), settings.proxy)
    if settings.authorities:
        fallback |= dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), settings.authorities[0])
    return {**fallback, **os.environ}
