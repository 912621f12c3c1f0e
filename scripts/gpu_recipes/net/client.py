"""HTTP with timeouts, retries, and credentials that go only to the host that they are for."""

import email.utils
import logging
import os
import ssl
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import filterfalse
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter

from gpu_recipes import __version__
from gpu_recipes.net.pip_settings import NetworkSettings
from gpu_recipes.util import documents
from gpu_recipes.util.errors import DownloadError, Error
from gpu_recipes.util.urls import Url
from gpu_recipes.util.wording import counted
from gpu_recipes.util.workers import checkpoint

log = logging.getLogger(__name__)
Result = TypeVar("Result")

_TRANSIENT_STATUSES = (408, 425, 429, 500, 502, 503, 504)
_LONGEST_WAIT = 120
_REMEDIES = {
    401: "Check the credentials in your pip or conda configuration, or in .netrc.",
    403: "Check your credentials, or whether a proxy blocks this host.",
    404: "If you have the file, pass its folder as --blob-dir.",
    407: "Check the credentials of your proxy.",
}


class TransientError(Exception):
    """A failure that another try may cure."""

    def __init__(self, reason: str, wait: float = 0) -> None:
        self.wait = wait
        super().__init__(reason)


@dataclass(frozen=True)
class Page:
    url: Url
    headers: Mapping[str, str]
    body: bytes


class _TrustingAdapter(HTTPAdapter):
    """Trusts the system's certificate authorities, and every CA bundle that the user has named."""

    def __init__(self, ca_bundles: tuple[str, ...]) -> None:
        super().__init__()
        self._ca_bundles = ca_bundles
        for path in filterfalse(os.path.exists, ca_bundles):
            raise Error(f"the CA bundle {path} does not exist")

    @cached_property
    def context(self) -> ssl.SSLContext:
        """Certificates are slow to read, so that waits for the first HTTPS request."""
        context = ssl.create_default_context()
        for path in self._ca_bundles:
            try:
                kind = "capath" if os.path.isdir(path) else "cafile"
                context.load_verify_locations(**{kind: path})
            except OSError as error:
                raise Error(f"the CA bundle {path} cannot be used: {error.strerror}") from error
        # urllib3 calls these for each connection, and OpenSSL can crash if two threads do at once.
        for name in ("load_verify_locations", "load_cert_chain"):
            setattr(context, name, _once(getattr(context, name)))
        return context

    def build_connection_pool_key_attributes(
        self, request: Any, verify: Any, cert: Any = None
    ) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        return host, {**pool, "ssl_context": self.context} if verify else pool


def _once(load: Callable[..., None]) -> Callable[..., None]:
    """Of the calls with the same arguments, the first runs and the others only wait for it."""
    cached, lock = cache(load), threading.Lock()

    def locked(*arguments: object, **options: object) -> None:
        with lock:
            cached(*arguments, **options)

    return locked


class Client:
    def __init__(self, settings: NetworkSettings) -> None:
        self.settings = settings
        self._logins: dict[tuple[str, str], tuple[str, str]] = {}
        self._session = requests.Session()
        self._session.max_redirects = 10
        self._https = _TrustingAdapter(settings.ca_bundles)
        self._session.mount("https://", self._https)
        self._session.headers["User-Agent"] = f"gpu-recipes/{__version__}"

    def require_ca_bundles(self) -> None:
        """Read them now, and not at the first HTTPS request."""
        _ = self._https.context

    def open(self, url: Url, headers: Mapping[str, str]) -> requests.Response:
        """Make one request.

        A URL's login is kept for later requests to that scheme, host and port.
        """
        if not url.is_http or url.problem:
            raise DownloadError(f"{url} {url.problem or 'is not an http or https address'}")
        if url.login:
            self._logins[url.origin] = url.login
        settings, host = self.settings, url.origin[1]
        proxies = {
            **dict.fromkeys(("http", "https") if settings.proxy else (), settings.proxy),
            **settings.proxies,
        }
        is_trusted = not {urlsplit(f"//{host}").hostname, host}.isdisjoint(settings.trusted_hosts)
        pair = (settings.client_certificate, settings.client_key)
        response = self._session.get(
            url.without_login,
            headers=headers,
            auth=self._logins.get(url.origin),
            proxies={key: proxy.reveal() for key, proxy in proxies.items()},
            verify=settings.verifies and not is_trusted,
            cert=pair if settings.client_key else settings.client_certificate or None,
            timeout=settings.timeout,
            stream=True,
        )
        status = response.status_code
        if status in (200, 206) or (status == 416 and "Range" in headers):
            return response
        response.close()
        reason = f"HTTP {status} {response.reason}"
        wait = _requested_wait(response.headers)
        if status in _TRANSIENT_STATUSES or (status == 403 and wait):
            raise TransientError(reason, wait)
        raise DownloadError(f"{url}: {reason}. {_REMEDIES.get(status, '')}".strip(), status)

    def answers(self, url: Url) -> bool:
        """Whether the file is there, going by one try. Its body is not read."""
        if url.is_local:
            return url.local_path.is_file()
        try:
            self.open(url, {}).close()
        except (DownloadError, TransientError, requests.RequestException, ValueError):
            return False
        return True

    def reaches(self, url: Url) -> bool:
        """Whether the server replies at all, going by one try."""
        try:
            self.open(url, {}).close()
        except (requests.RequestException, ValueError):
            return False
        except (DownloadError, TransientError):
            pass
        return True

    def retrying(
        self, url: Url, attempt: Callable[[], Result], progress: Callable[[], int] = lambda: 0
    ) -> Result:
        """Call `attempt` until it succeeds, with a growing wait after each transient failure.

        If `progress`, such as the bytes downloaded, has reached a new high, the count of failures
        starts again.
        """
        failures, furthest = 0, progress()
        while True:
            try:
                return attempt()
            except TransientError as error:
                reason, wait = str(error), error.wait
            except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
                reason, wait = _transient_reason(url, error), 0
            failures = 1 if progress() > furthest else failures + 1
            furthest = max(furthest, progress())
            if wait > _LONGEST_WAIT:
                raise DownloadError(f"{url}: {reason}. The server asks to wait {wait:.0f} s.")
            if failures > self.settings.retries:
                raise DownloadError(
                    f"{url}: {reason}, after {counted(failures, 'try', 'tries')}. Check the "
                    "network and the proxy settings. A build can also take its files from "
                    "--blob-dir."
                )
            wait = max(wait, min(30, self.settings.backoff * 2 ** (failures - 1)))
            log.warning("%s: %s; trying again in %.1f s", url, reason, wait)
            checkpoint(wait)

    def get(self, url: Url, headers: Mapping[str, str] | None = None) -> Page:
        """A document small enough to hold in memory."""

        def attempt() -> Page:
            with self.open(url, headers or {}) as response:
                body = bytearray()
                for chunk in response.iter_content(1 << 20):
                    body += chunk
                    if len(body) > documents.MAX_BYTES:
                        limit = documents.MAX_BYTES >> 20
                        raise DownloadError(f"{url} is over the limit of {limit} MiB for an index")
                return Page(Url(response.url), response.headers, bytes(body))

        return self.retrying(url, attempt)


def _transient_reason(url: Url, error: Exception) -> str:
    """A few words on a failure that is worth another try. For any other, raise DownloadError."""
    if isinstance(error, requests.TooManyRedirects):
        raise DownloadError(f"{url} redirects in a loop. It may want you to log in.") from error
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        raise DownloadError(
            f"{url}: the server's certificate is not trusted. "
            "Name your site's CA bundle in REQUESTS_CA_BUNDLE, in pip's `cert` setting or, for a "
            "conda channel, in conda's `ssl_verify`."
        ) from error
    if isinstance(error, ValueError):
        raise DownloadError(f"{url}: the address or the proxy setting is malformed") from error
    if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
        return "timed out"
    if isinstance(error, requests.exceptions.ProxyError):
        return "the proxy cannot be reached or refuses"
    if "NameResolutionError" in str(error):
        return "the host name is unknown"
    return "cannot connect" if isinstance(error, requests.ConnectionError) else "connection lost"


def _requested_wait(headers: Mapping[str, str]) -> float:
    """The seconds that a server asks for in Retry-After or in GitHub's rate-limit headers, or 0."""
    value = headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return int(value)
    if date := email.utils.parsedate_tz(value):
        return max(0, email.utils.mktime_tz(date) - time.time())
    reset = headers.get("X-RateLimit-Reset", "")
    if headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(1, int(reset) - time.time())
    return 0
