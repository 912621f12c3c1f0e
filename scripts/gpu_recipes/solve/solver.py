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
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from gpu_recipes.net import condarc
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.pip_settings import proxy_url
from gpu_recipes.util import targets, urls
from gpu_recipes.util.errors import DownloadError, UsageError
from gpu_recipes.util.urls import Url

STRICT, FLEXIBLE = "strict", "flexible"
_NO_MEMORY = re.compile(r"out of memory|memory allocation of \d+ bytes failed|MemoryError")
"""As rattler, Rust's allocator and Python say it."""
_LONGEST_MESSAGE = 3000


@dataclass(frozen=True)
class Problem:
    specs: Sequence[str]
    channels: Sequence[Url]
    """In order of priority. They may hold passwords, so they reach the child through a pipe."""
    platform: str = field(default_factory=targets.host)
    virtual: Mapping[str, str] = field(default_factory=dict)
    """Each virtual package's VERSION or VERSION=BUILD; empty for this machine's."""
    prefix: Path | None = None
    scratch: Path | None = None
    """Where packages from folders are unpacked, if they are not to stay in the cache."""
    priority: str = STRICT
    constraints: Sequence[str] = ()
    like_conda: bool = False
    """Where specs compete for their newest versions, let the same one win as in conda."""


@dataclass(frozen=True)
class Answer:
    records: Sequence[dict[str, Any]] = ()
    """The solution, in install order."""
    failure: str = ""
    """The solver's explanation, if there is no solution."""


def solve(fetcher: Fetcher, problem: Problem, remedy: str) -> list[dict[str, Any]]:
    """The solution's records, in install order. With a prefix, they are installed there."""
    (answer,) = attempt(fetcher, [problem], remedy)
    if answer.failure:
        raise _cannot_get(problem, answer.failure, remedy)
    return [*answer.records]


def attempt(fetcher: Fetcher, problems: Sequence[Problem], remedy: str) -> list[Answer]:
    """Solve several problems, reading each index once. An index that cannot be had is an error."""
    specs = {spec: None for each in problems for spec in each.specs}
    in_specs = [urls.within(spec.rpartition("::")[0] or spec) for spec in specs]
    channels = {url: located(url) for each in problems for url in each.channels}
    for url in (each for each in (*in_specs, *channels) if each.problem):
        raise UsageError(f"{url} {url.problem}")
    remote, failures = [each for each in channels.values() if each.is_http], list[str]()
    cache = fetcher.cache.entry(fetcher.cache.own("tools"), ".rattler")
    if remote and not fetcher.offline:
        fetcher.cache.writable(cache.parent)
    job = {
        "problems": [
            {**vars(each), "channels": [channels[url].reveal() for url in each.channels]}
            for each in problems
        ],
        "headers": dict(_netrc_headers(remote)),
        "cache": cache,
        "offline": fetcher.offline,
    }
    environment = conda_environment(fetcher)
    with ExitStack() as stack:
        if not fetcher.offline and _is_beyond_rattler(fetcher.conda):
            from gpu_recipes.net.relay import HOST, relayed

            local = stack.enter_context(relayed(fetcher.for_conda().client(), remote, failures))
            job["relays"] = {url.without_login: [e] for url, e in zip(remote, local, strict=True)}
            environment |= dict.fromkeys(("NO_PROXY", "no_proxy"), HOST)
        result = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("rattler_child.py")],
            input=json.dumps(job, default=str),
            env=environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
            # rattler records each channel's whole URL, in its cache and in the prefix.
            umask=0o077 if any(url.has_secret for url in (*remote, *in_specs)) else -1,
        )

    def public(said: str) -> str:
        known = [*in_specs, *channels, *handed_urls(fetcher)]
        return urls.redact(said, known).strip()[:_LONGEST_MESSAGE]

    if result.returncode:
        if _NO_MEMORY.search(result.stderr):
            raise MemoryError
        said = public(next(iter(failures), result.stderr)) or f"status {result.returncode}"
        raise _cannot_get(problems[0], said, remedy)
    return [
        Answer(failure=public(each)) if isinstance(each, str) else Answer(each)
        for each in json.loads(result.stdout)
    ]


def _cannot_get(problem: Problem, said: str, remedy: str) -> DownloadError:
    specs = [*map(public_spec, problem.specs)]
    what = " ".join(specs) if len(specs) <= 12 else f"{len(specs)} packages"
    where = ", ".join(map(str, problem.channels))
    return DownloadError(f"cannot get {what} for {problem.platform} from {where}: {said}\n{remedy}")


def _is_beyond_rattler(own: condarc.CondaSettings) -> bool:
    """Whether the settings need the relay. rattler takes only a CA and a proxy for each scheme."""
    by_host = any(key not in ("http", "https") or not url for key, url in own.proxies.items())
    return by_host or not own.verifies or bool(own.client_ssl_cert)


def _netrc_headers(channels: Sequence[Url]) -> Iterator[tuple[str, dict[str, str]]]:
    """The logins in .netrc as headers by host, since rattler's plain client does not read it."""
    from requests.utils import get_netrc_auth  # Slow to import, and a rebuild may solve nothing.

    for url in (each for each in channels if not each.login):
        if login := get_netrc_auth(url.without_login):
            encoded = base64.b64encode(":".join(login).encode()).decode()
            yield urlsplit(url.without_login).hostname or "", {"Authorization": f"Basic {encoded}"}


def public_spec(spec: str) -> str:
    """A spec without its channel if that is a URL, which may hold a secret."""
    channel, _, rest = spec.rpartition("::")
    return urls.clean(rest if "://" in channel and "@" not in rest else spec)


def located(channel: Url) -> Url:
    """A channel's address. A bare name is looked for at rattler's default host."""
    if channel.scheme:
        return channel
    from rattler import Channel, exceptions

    try:
        return Url(Channel(channel.typed).base_url.rstrip("/"))
    except exceptions.InvalidChannelError as error:
        raise UsageError(f"{channel.typed!r} is neither a channel's name nor its URL") from error


def handed_urls(fetcher: Fetcher) -> list[Url]:
    """The URLs that a child process may get from its environment or conda's settings, and print."""
    variables, own = conda_environment(fetcher).items(), fetcher.conda
    proxies = (value for name, value in variables if re.fullmatch("(?i)(https?|all)_proxy", name))
    pips = fetcher.client().settings
    listed = (*pips.indexes, *pips.find_links)
    return [own.forge(), fetcher.forge, *own.proxies.values(), *map(proxy_url, proxies), *listed]


def conda_environment(fetcher: Fetcher) -> dict[str, str]:
    """The variables for a child. conda's settings override this process's, and pip's fill gaps."""
    settings, own = fetcher.client().settings, fetcher.conda
    fallback, first = dict[str, str](), dict[str, str]()
    if settings.proxy:
        fallback |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), settings.proxy.reveal())
    if settings.authorities:
        fallback |= dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), settings.authorities[0])
    for scheme in ("http", "https"):
        if proxy := own.proxies.get(scheme):
            first |= dict.fromkeys((f"{scheme}_proxy", f"{scheme.upper()}_PROXY"), proxy.reveal())
    own.require_files()
    if own.authority:
        variable = "SSL_CERT_DIR" if os.path.isdir(own.authority) else "SSL_CERT_FILE"
        first |= dict.fromkeys((variable, "REQUESTS_CA_BUNDLE"), own.authority)
    return {**fallback, **os.environ, **first}
