"""The user's index, proxy and certificate settings, as pip and requests read them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gpu_recipes.util.errors import Error
from gpu_recipes.util.urls import NO_URL, Url


@dataclass(frozen=True)
class NetworkSettings:
    indexes: tuple[Url, ...] = ()
    """Empty under pip's no-index."""
    find_links: tuple[Url, ...] = ()
    constraints: tuple[str, ...] = ()
    """The constraints files that pip applies to every install."""
    proxy: Url = NO_URL
    """pip's own setting; requests reads the usual proxy variables itself."""
    proxies: Mapping[str, Url] = field(default_factory=dict)
    """conda's proxies, by scheme or by scheme and host. They win over any other."""
    ca_bundles: tuple[str, ...] = ()
    verifies: bool = True
    client_certificate: str = ""
    client_key: str = ""
    trusted_hosts: tuple[str, ...] = ()
    timeout: float = 30
    retries: int = 5
    backoff: float = 0.5


def default_index() -> str:
    from pip._internal.models.index import PyPI

    return str(PyPI.simple_url)


def from_user_configuration() -> NetworkSettings:
    pip = _pip_options()
    variables = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE")
    ca_bundles = [pip.get("cert"), *map(os.environ.get, variables)]
    try:
        timeout = float(pip.get("timeout") or pip.get("default-timeout") or NetworkSettings.timeout)
        retries = int(pip.get("retries") or NetworkSettings.retries)
    except ValueError as error:
        raise Error(f"pip's timeout and retries settings must be numbers: {error}") from error
    extra_indexes = _split_urls(pip.get("extra-index-url", ""))
    indexes = [pip.get("index-url") or default_index(), *extra_indexes]
    has_no_index = pip.get("no-index", "").lower() in ("y", "yes", "t", "true", "on", "1")
    return NetworkSettings(
        indexes=() if has_no_index else tuple(map(_as_url, indexes)),
        find_links=tuple(map(_as_url, _split_urls(pip.get("find-links", "")))),
        constraints=tuple(pip.get("constraint", "").split()),
        proxy=proxy_url(pip.get("proxy", "")),
        ca_bundles=tuple(dict.fromkeys(os.path.expanduser(path) for path in ca_bundles if path)),
        client_certificate=os.path.expanduser(pip.get("client-cert", "")),
        trusted_hosts=tuple(pip.get("trusted-host", "").split()),
        timeout=timeout,
        retries=retries,
    )


def proxy_url(setting: str) -> Url:
    """A proxy's address. As for pip and requests, the scheme may be left out."""
    return Url(setting if "://" in setting or not setting else f"http://{setting}")


def _as_url(setting: str) -> Url:
    """Like pip, accept a plain path in place of a file: URL."""
    path = os.path.expanduser(setting)
    is_path = not Url(setting).scheme and (os.path.isabs(path) or os.path.exists(path))
    return Url.of(Path(path)) if is_path else Url(setting)


def _split_urls(setting: str) -> list[str]:
    """Split a list of addresses at blanks, except those inside a password or a query."""
    urls = []
    for part in re.split(r"\s+(?=\w+:/)", setting.strip()):
        login, at, rest = part.rpartition("@")
        first, *others = rest.split() or [""]
        urls += [part] if re.search("[?#]", login + first) else [login + at + first, *others]
    return [*filter(None, urls)]


def _pip_options() -> dict[str, str]:
    # pip has no public interface for this, and only its own loader knows every file that it reads.
    from pip._internal.configuration import Configuration
    from pip._internal.exceptions import ConfigurationError

    configuration = Configuration(isolated=False)
    try:
        configuration.load()
    except ConfigurationError as error:
        # Its message quotes the line at fault, which may hold a password.
        raise Error("pip's configuration cannot be read; `pip config debug` shows why") from error
    values: dict[str, str] = {}
    for key, value in configuration.items():
        # From pip 25.2 on, the values come grouped by the file that they are from.
        values.update(value if isinstance(value, dict) else {key: value})
    return {
        key.removeprefix(section): value
        for section in ("global.", "install.", "download.", ":env:.")
        for key, value in values.items()
        if key.startswith(section) and value
    }
