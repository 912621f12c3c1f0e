"""Solving and installing conda specs with rattler.

It runs in a child process, where Ctrl-C stops its threads and its proxy settings can be given.
"""

import base64
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from gpu_recipes import targets, urls
from gpu_recipes.download.fetcher import Fetcher
from gpu_recipes.download.settings import proxy_url
from gpu_recipes.errors import DownloadError, UsageError
from gpu_recipes.urls import Url


@dataclass(frozen=True)
class Problem:
    specs: Sequence[str]
    channels: Sequence[Url]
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
    job = {**vars(problem), "channels": [each.reveal() for each in problem.channels]}
    job["headers"] = dict(_netrc_headers(problem.channels))
    in_specs = [urls.within(spec.rpartition("::")[0] or spec) for spec in problem.specs]
    for url in (each for each in in_specs if each.problem):
        raise UsageError(f"{url} {url.problem}")
    result = subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("rattler_child.py")],
        input=json.dumps({**job, "cache": cache, "offline": fetcher.offline}, default=str),
        env=conda_environment(fetcher),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        said = urls.redact(result.stderr, [*in_specs, *problem.channels, *handed_urls(fetcher)])
        raise DownloadError(
            f"cannot get {' '.join(map(public_spec, problem.specs))} for {problem.platform} "
            f"from {', '.join(map(str, problem.channels))}: "
            f"{said.strip()[:3000] or f'status {result.returncode}'}\n{remedy}"
        )
    return list(json.loads(result.stdout))


def _netrc_headers(channels: Sequence[Url]) -> Iterator[tuple[str, dict[str, str]]]:
    """By host, since rattler's plain client does not read .netrc."""
    from requests.utils import get_netrc_auth  # Slow to import, and a rebuild may solve nothing.

    for url in (each for each in channels if each.is_http and not each.login):
        if login := get_netrc_auth(url.without_login):
            encoded = base64.b64encode(":".join(login).encode()).decode()
            yield urlsplit(url.without_login).hostname or "", {"Authorization": f"Basic {encoded}"}


def public_spec(spec: str) -> str:
    """Without the channel, if that is a URL."""
    channel, _, rest = spec.rpartition("::")
    return urls.clean(rest if "://" in channel and "@" not in rest else spec)


def conda_channel() -> Url:
    """A folder is made a URL, so that it means the same to every program and from any folder."""
    chosen = os.environ.get("GPU_RECIPES_CONDA_CHANNEL") or "conda-forge"
    url = Url.of(Path(chosen)) if chosen != "conda-forge" and os.path.isdir(chosen) else Url(chosen)
    if url.problem:
        raise UsageError(f"GPU_RECIPES_CONDA_CHANNEL: {url} {url.problem}")
    return url


def handed_urls(fetcher: Fetcher) -> list[Url]:
    """Those that a child process gets through its environment."""
    variables = conda_environment(fetcher).items()
    proxies = (value for name, value in variables if re.fullmatch("(?i)(https?|all)_proxy", name))
    return [conda_channel(), *map(proxy_url, proxies), *fetcher.client().settings.indexes]


def conda_environment(fetcher: Fetcher) -> dict[str, str]:
    """This process's environment, with pip's proxy and CA settings as a fall-back for conda."""
    settings, fallback = fetcher.client().settings, dict[str, str]()
    if settings.proxy:
        fallback |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), settings.proxy.reveal())
    if settings.authorities:
        fallback |= dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), settings.authorities[0])
    return {**fallback, **os.environ}
