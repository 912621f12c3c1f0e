"""conda's channel, proxy and certificate settings, from an installed conda or from its files."""

import json
import logging
import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from gpu_recipes.net import condarc_files
from gpu_recipes.net.pip_settings import NetworkSettings, proxy_url
from gpu_recipes.util import schema
from gpu_recipes.util.errors import UsageError
from gpu_recipes.util.urls import Url

log = logging.getLogger(__name__)

FORGE, DEFAULTS, LOCAL = "conda-forge", "defaults", "local"
_NO, _YES = ("false", "no", "off", "n", "0", "none"), ("true", "yes", "on", "y", "1", "truststore")
_Priority = Annotated[str, schema.one_of(("strict", "flexible", "disabled", *_NO, *_YES))]
_PATH = re.compile(r"\.\.?([/\\]|$)|[~/\\]|[A-Za-z]:[/\\]")
_STRING_KEYS = ("channel_priority", "ssl_verify", "client_ssl_cert", "client_ssl_cert_key")
_OTHER_KEYS = ("channel_alias", "channels", "default_channels", "proxy_servers", "root_prefix")
_CUSTOM_KEYS = ("custom_channels", "custom_multichannels")
_TOKEN_MASK = "/t/<TOKEN>/"
"""What conda prints in place of a token, or of a folder in a path that looks like one."""
_CONDA_TIMEOUT = 60


@dataclass(frozen=True)
class CondaSettings:
    channel_alias: str = ""
    channels: tuple[str, ...] = ()
    default_channels: tuple[str, ...] = ()
    custom_channels: Mapping[str, str] = field(default_factory=dict)
    custom_multichannels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    mirrored_channels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """A setting of mamba's."""
    channel_priority: _Priority = "flexible"
    proxy_servers: Mapping[str, str] = field(default_factory=dict)
    ssl_verify: str = "true"
    client_ssl_cert: str = ""
    client_ssl_cert_key: str = ""
    expanded_variables: tuple[str, ...] = ()
    """Not a setting, but the environment variables that the settings use."""

    def urls_of(self, channel: str) -> list[Url]:
        """A channel's URLs. `defaults` and `local` have none unless a setting gives them some."""
        if channel == FORGE:
            return [self.forge()]
        has_no_default = channel in (DEFAULTS, LOCAL)
        return self._member_urls(channel) or ([] if has_no_default else [self._resolve(channel)])

    def forge(self) -> Url:
        """conda-forge's address, or its bare name if no setting gives one."""
        if chosen := os.environ.get("GPU_RECIPES_CONDA_CHANNEL", ""):
            is_folder = chosen != FORGE and os.path.isdir(chosen)
            url = Url.of(Path(chosen)) if is_folder else self._resolve(chosen)
            if url.problem:
                raise UsageError(f"GPU_RECIPES_CONDA_CHANNEL: {url} {url.problem}")
            return url
        url = self._forge_by_name()
        listed = (channel for channel in map(self._resolve, self.channels) if channel.name == FORGE)
        url = url if url.scheme else next((channel for channel in listed if channel.scheme), url)
        if url.problem:
            raise UsageError(f"conda's settings: {url} {url.problem}")
        return url

    def forge_for_conda(self) -> str:
        """conda-forge for conda's `-c`. Its name is best, since conda then finds the login."""
        return FORGE if self.forge() == self._forge_by_name() else str(self.forge())

    def _forge_by_name(self) -> Url:
        """Where conda itself would look for the name conda-forge."""
        return next(iter(self._member_urls(FORGE)), self._resolve(FORGE))

    @property
    def proxies(self) -> dict[str, Url]:
        """By scheme, or by scheme and host. An empty URL means a direct connection."""
        given, no_proxy = self.proxy_servers.items(), (*_NO, "null", "~")
        return {key: proxy_url("" if url.lower() in no_proxy else url) for key, url in given}

    @property
    def verifies(self) -> bool:
        return self.ssl_verify.lower() not in _NO

    @property
    def ca_bundle(self) -> str:
        """The CA bundle that `ssl_verify` names, or "" if that is just true or false."""
        is_flag = self.ssl_verify.lower() in (*_NO, *_YES)
        return "" if is_flag else os.path.expanduser(self.ssl_verify)

    def require_files(self) -> None:
        for key in ("ssl_verify", "client_ssl_cert", "client_ssl_cert_key"):
            path = self.ca_bundle if key == "ssl_verify" else os.path.expanduser(getattr(self, key))
            if path and not os.path.exists(path):
                raise UsageError(f"conda's {key} names {path}, which does not exist")

    def network_settings(self, pip: NetworkSettings) -> NetworkSettings:
        """The network settings for a conda channel: conda's own, and pip's where conda has none."""
        self.require_files()
        paths = (self.client_ssl_cert, self.client_ssl_cert_key)
        certificate, key = map(os.path.expanduser, paths)
        return replace(
            pip,
            proxies=self.proxies,
            ca_bundles=(*filter(None, [self.ca_bundle]), *pip.ca_bundles),
            verifies=self.verifies,
            client_certificate=certificate or pip.client_certificate,
            client_key=key if certificate else "",
        )

    def _member_urls(self, name: str) -> list[Url]:
        """The URL of a channel's first mirror, or else the URLs of a multichannel's members."""
        mirrors = self.mirrored_channels.get(name, ())[:1]
        groups = {DEFAULTS: self.default_channels, **self.custom_multichannels}
        # As in conda, custom_channels does not apply to the members of a multichannel.
        plain = replace(self, custom_channels={})
        return [*map(plain._resolve, mirrors or groups.get(name, ()))]

    def _resolve(self, channel: str) -> Url:
        """The URL of a channel that is given as a path, a URL or a name. A name may stay bare."""
        if _PATH.match(channel):
            return Url.of(Path(os.path.abspath(os.path.expanduser(channel))))
        if (url := Url(channel.rstrip("/"))).scheme:
            return url
        prefixes = (name for name in self.custom_channels if f"{url.typed}/".startswith(f"{name}/"))
        base = self.custom_channels.get(max(prefixes, key=len, default=""), self.channel_alias)
        return Url(base) / url.typed if base else url


def load(asks_conda: bool = True) -> CondaSettings:
    """The settings as conda reports them or, where there is no conda, as its files give them.

    The files are read in any case, because `conda config --show` does not tell the site's values
    from conda's built-in ones, hides tokens, and skips a file that is not valid YAML.
    """
    conda = os.environ.get("CONDA_EXE") or shutil.which("conda")
    root = conda and Path(conda).resolve().parent.parent
    values = condarc_files.read(CondaSettings, root or None)
    # Ask conda if the files set anything, or if `conda` is a wrapper script outside its base
    # environment, since only conda then knows where its own .condarc is.
    is_worth_asking = root and (values or not (root / "conda-meta").is_dir())
    if asks_conda and conda and is_worth_asking and (report := _ask_conda(conda, values)):
        if report.root != root:
            values = condarc_files.read(CondaSettings, report.root)
        values = report.override(values)
    return CondaSettings(**values)


@dataclass(frozen=True)
class _CondaReport:
    """What `conda config --show` prints."""

    root: Path
    """conda's base environment."""
    values: Mapping[str, Any] = field(repr=False)

    def override(self, from_files: Mapping[str, Any]) -> dict[str, Any]:
        """The files' settings, each with conda's value for it unless conda has masked a token."""
        settings = dict(from_files)
        for key in from_files.keys() & self.values.keys():
            value = self.values[key]
            if key in _CUSTOM_KEYS:  # conda adds its built-in channels to these.
                value = {name: value[name] for name in value if name in from_files[key]}
            if _TOKEN_MASK not in repr(value):
                settings[key] = value
        return settings


def _ask_conda(conda: str, from_files: Mapping[str, Any]) -> _CondaReport | None:
    """Run `conda config --show`. None if that fails.

    conda takes a second to start, so the answer is cached until a setting or a variable changes.
    """
    program = shutil.which(conda)
    variables = frozenset(os.environ.items())
    return _run_conda_config(program, variables, repr(from_files)) if program else None


@cache
def _run_conda_config(
    program: str, variables: frozenset[tuple[str, str]], _files: str
) -> _CondaReport | None:
    try:
        # Nothing that conda prints is passed on, since its errors quote the settings' passwords.
        printed = subprocess.run(
            [program, "config", "--json", "--show", *_STRING_KEYS, *_OTHER_KEYS, *_CUSTOM_KEYS],
            env={**dict(variables), "CONDA_NO_PLUGINS": "true", "CONDA_REPORT_ERRORS": "false"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_CONDA_TIMEOUT,
            check=True,
        )
        return _parse_report(json.loads(printed.stdout))
    except (OSError, subprocess.SubprocessError, ValueError, LookupError, TypeError):
        log.warning("warning: `%s config --show` fails, so its files are read without it", program)
        return None


def _parse_report(shown: Mapping[str, Any]) -> _CondaReport:
    groups, proxies = shown["custom_multichannels"], shown["proxy_servers"]
    channels = shown["custom_channels"]
    values = {
        **{key: "" if shown[key] is None else str(shown[key]) for key in _STRING_KEYS},
        "channel_alias": _base_url(shown["channel_alias"]),
        "channels": tuple(shown["channels"]),
        "default_channels": tuple(map(_channel_url, shown["default_channels"])),
        "custom_channels": {name: _base_url(channels[name]) for name in channels},
        "custom_multichannels": {name: tuple(map(_channel_url, groups[name])) for name in groups},
        "proxy_servers": {key: proxies[key] or "" for key in proxies},
    }
    return _CondaReport(Path(shown["root_prefix"]), values)


def _base_url(channel: Mapping[str, Any]) -> str:
    """The URL of the folder that holds a channel, from conda's description of the channel.

    conda does not say where in the URL a token was, so such a URL gets the mask, and is not used.
    """
    login = f"{channel['auth']}@" if channel["auth"] else ""
    mask = _TOKEN_MASK if channel["token"] else ""
    return f"{channel['scheme']}://{login}{channel['location']}{mask}"


def _channel_url(channel: Mapping[str, Any]) -> str:
    return f"{_base_url(channel)}/{channel['name']}"
