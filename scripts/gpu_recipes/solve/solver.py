"""Solving and installing conda specs with rattler.

rattler runs in a child process, so that Ctrl-C stops its threads, and so that it can be given proxy
and certificate settings, which it reads from the environment.
"""

import base64
import os
import re
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from gpu_recipes.net import condarc
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.pip_settings import proxy_url
from gpu_recipes.solve.child_process import ChildProcess
from gpu_recipes.util import targets, urls, workers
from gpu_recipes.util.errors import DownloadError, Error, UsageError
from gpu_recipes.util.urls import Url

STRICT, FLEXIBLE = "strict", "flexible"
_NO_MEMORY = re.compile(r"out of memory|memory allocation of \d+ bytes failed|MemoryError")
"""How rattler, Rust's allocator and Python each report that memory has run out."""
_LONGEST_MESSAGE = 3000


@dataclass(frozen=True)
class Problem:
    specs: Sequence[str]
    channels: Sequence[Url]
    """In order of priority. They may hold passwords, so they reach the child through a pipe."""
    platform: str = field(default_factory=targets.host)
    virtual: Mapping[str, str] = field(default_factory=dict)
    """Each virtual package's VERSION or VERSION=BUILD. If empty, this machine's are used."""
    prefix: Path | None = None
    scratch: Path | None = None
    """Where packages from folders are unpacked, if they are not to stay in the cache."""
    priority: str = STRICT
    constraints: Sequence[str] = ()
    like_conda: bool = False
    """If two specs cannot both have their newest version, favour the one that conda would."""
    names: Sequence[str] = ()
    """The specs' names, for strict priority to hide what it would in conda.

    rattler reads only the builds that match a spec, so other versions would hide nothing.
    """
    pinned: Sequence[Mapping[str, Any]] = ()
    """Records that are the only candidates for their names, whether or not a channel has them."""
    only_looks_up: bool = False
    """Whether to answer with one build for each spec that matches any, and solve nothing."""
    only_unpacks: bool = False
    """Whether to unpack the `pinned` packages into `scratch`, working in `prefix`, and no more."""


@dataclass(frozen=True)
class Answer:
    records: Sequence[dict[str, Any]] = ()
    """The solution, in install order."""
    failure: str = ""
    """The solver's explanation, if there is no solution."""


def solve(fetcher: Fetcher, problem: Problem, remedy: str) -> list[dict[str, Any]]:
    """The solution's records, in install order. With a prefix, they are installed there."""
    with closing(Session(fetcher, fetcher.offline)) as session:
        return session.solve(problem, remedy)


def solve_each(fetcher: Fetcher, problems: Sequence[Problem], remedy: str) -> list[Answer]:
    with closing(Session(fetcher, fetcher.offline)) as session:
        return session.solve_each(problems, remedy)


class Session:
    """Solves for any number of threads. Each index is read once, and no problem is solved twice.

    So a channel must not change while a session has it, except that an install reads the folders
    again. After `close`, the answers are still known.
    """

    def __init__(self, fetcher: Fetcher, offline: bool) -> None:
        self._fetcher, self._offline = fetcher, offline
        self._children: dict[frozenset[Url], ChildProcess] = {}
        """By the remote channels that each may reach."""
        self._replies: dict[str, Future[Any]] = {}
        self._relay_failures: list[str] = []
        self._lock, self._stack = threading.Lock(), ExitStack()

    def close(self) -> None:
        """Stop the processes, which hold the indexes in memory."""
        self._children.clear()
        self._stack.close()

    def solve(self, problem: Problem, remedy: str) -> list[dict[str, Any]]:
        (answer,) = self.solve_each([problem], remedy)
        if answer.failure:
            raise _cannot_get(problem, answer.failure, remedy)
        return [*answer.records]

    def solve_each(self, problems: Sequence[Problem], remedy: str) -> list[Answer]:
        """A problem with no solution gets an Answer that says why. A lacking index is an error."""
        replies = [*map(self._ask, problems)]
        pairs = zip(problems, workers.results(replies), strict=True)
        return [self._answer(problem, reply, remedy) for problem, reply in pairs]

    def _ask(self, problem: Problem) -> Future[Any]:
        for url in _urls_in(problem):
            if url.problem:
                raise UsageError(f"{url} {url.problem}")
        channels = [*map(channel_url, problem.channels)]
        remote = frozenset(url for url in (*channels, *_spec_urls(problem)) if url.is_http)
        question = {**vars(problem), "channels": [url.reveal() for url in channels]}
        question |= {"priority": STRICT} if len(channels) == 1 else {}
        with self._lock:
            if (key := repr(question)) not in self._replies:
                reach = next((known for known in self._children if known >= remote), remote)
                self._children[reach] = self._children.get(reach) or self._start([*reach])
                self._replies[key] = self._children[reach].ask(question)
            return self._replies[key]

    def _start(self, remote: Sequence[Url]) -> ChildProcess:
        fetcher = self._fetcher
        cache = fetcher.cache.entry(fetcher.cache.user_folder("tools"), ".rattler")
        if remote and not self._offline:
            fetcher.cache.writable(cache.parent)
            fetcher.require_ca_bundles()
        settings = {
            "headers": dict(_netrc_headers(remote)),
            "cache": cache,
            "offline": self._offline,
            "jobs": workers.available_cores(),
        }
        environment = conda_environment(fetcher)
        if not self._offline and _needs_relay(fetcher.conda):
            from gpu_recipes.net.relay import HOST, relayed

            relay = relayed(fetcher.for_conda().client(), remote, self._relay_failures)
            pairs = zip(remote, self._stack.enter_context(relay), strict=True)
            settings["relays"] = {url.without_login: [local] for url, local in pairs}
            environment |= dict.fromkeys(("NO_PROXY", "no_proxy"), HOST)
        command = [sys.executable, "-P", str(Path(__file__).with_name("rattler_child.py"))]
        # rattler records each channel's whole URL, in its cache and in the prefix.
        umask = 0o077 if any(url.has_secret for url in remote) else -1
        child = ChildProcess(command, settings, environment, umask)
        return self._stack.enter_context(closing(child))

    def _answer(self, problem: Problem, reply: Mapping[str, Any], remedy: str) -> Answer:
        def redacted(message: str) -> str:
            known = [*_urls_in(problem), *urls_to_redact(self._fetcher)]
            return urls.redact(message, known).strip()[:_LONGEST_MESSAGE]

        if error := reply.get("error"):
            if _NO_MEMORY.search(error):
                raise MemoryError
            raise _cannot_get(problem, redacted(next(iter(self._relay_failures), error)), remedy)
        if "failure" in reply:
            return Answer(failure=redacted(reply["failure"]))
        return Answer(reply["records"])


def _spec_urls(problem: Problem) -> list[Url]:
    return [*filter(None, (urls.url_in(s.rpartition("::")[0] or s) for s in problem.specs))]


def _urls_in(problem: Problem) -> list[Url]:
    pinned = {Url(record["url"].rsplit("/", 2)[0]) for record in problem.pinned}
    return [*_spec_urls(problem), *problem.channels, *pinned]


def _cannot_get(problem: Problem, cause: str, remedy: str) -> Error:
    if problem.only_unpacks:
        names = ", ".join(record["fn"] for record in problem.pinned)
        return Error(f"cannot unpack {names} into {problem.scratch}: {cause}\n{remedy}")
    specs = [*map(public_spec, problem.specs)]
    what = " ".join(specs) if len(specs) <= 12 else f"{len(specs)} packages"
    where = ", ".join(map(str, problem.channels))
    return DownloadError(
        f"cannot get {what} for {problem.platform} from {where}: {cause}\n{remedy}"
    )


def _needs_relay(conda: condarc.CondaSettings) -> bool:
    """Whether conda's settings go beyond a CA bundle and one proxy for each scheme.

    Those are all that rattler's plain client takes from the environment.
    """
    by_host = any(key not in ("http", "https") or not url for key, url in conda.proxies.items())
    return by_host or not conda.verifies or bool(conda.client_ssl_cert)


def _netrc_headers(channels: Sequence[Url]) -> Iterator[tuple[str, dict[str, str]]]:
    """The logins in .netrc as headers by host, since rattler's plain client does not read it."""
    from requests.utils import get_netrc_auth  # Slow to import, and a rebuild may solve nothing.

    for url in channels:
        if not url.login and (login := get_netrc_auth(url.without_login)):
            encoded = base64.b64encode(":".join(login).encode()).decode()
            yield urlsplit(url.without_login).hostname or "", {"Authorization": f"Basic {encoded}"}


def public_spec(spec: str) -> str:
    """A spec without its channel if that is a URL, which may hold a secret."""
    channel, _, rest = spec.rpartition("::")
    return urls.clean(rest if "://" in channel and "@" not in rest else spec)


def channel_url(channel: Url) -> Url:
    """A channel's address. A bare name is looked for at rattler's default host."""
    if channel.scheme:
        return channel
    from rattler import Channel, exceptions

    try:
        return Url(Channel(channel.typed).base_url.rstrip("/"))
    except exceptions.InvalidChannelError as error:
        raise UsageError(f"{channel.typed!r} is neither a channel's name nor its URL") from error


def urls_to_redact(fetcher: Fetcher) -> list[Url]:
    """The URLs that a child process may know, whose secrets must be hidden in its output.

    They come from its environment and from conda's and pip's settings.
    """
    variables, conda = conda_environment(fetcher).items(), fetcher.conda
    proxies = (value for name, value in variables if re.fullmatch("(?i)(https?|all)_proxy", name))
    pip = fetcher.client().settings
    proxy_urls = (*conda.proxies.values(), *map(proxy_url, proxies))
    return [conda.forge(), fetcher.forge, *proxy_urls, *pip.indexes, *pip.find_links]


def conda_environment(fetcher: Fetcher) -> dict[str, str]:
    """The environment for a child process that talks to conda channels.

    For proxies and CA bundles, conda's settings win over this process's variables, and those win
    over pip's settings.
    """
    pip, conda = fetcher.client().settings, fetcher.conda
    from_pip, from_conda = dict[str, str](), dict[str, str]()
    if pip.proxy:
        from_pip |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), pip.proxy.reveal())
    if pip.ca_bundles:
        from_pip |= dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), pip.ca_bundles[0])
    for scheme in ("http", "https"):
        if proxy := conda.proxies.get(scheme):
            names = (f"{scheme}_proxy", f"{scheme.upper()}_PROXY")
            from_conda |= dict.fromkeys(names, proxy.reveal())
    conda.require_files()
    if conda.ca_bundle:
        variable = "SSL_CERT_DIR" if os.path.isdir(conda.ca_bundle) else "SSL_CERT_FILE"
        from_conda |= dict.fromkeys((variable, "REQUESTS_CA_BUNDLE"), conda.ca_bundle)
    return {**from_pip, **os.environ, **from_conda}
