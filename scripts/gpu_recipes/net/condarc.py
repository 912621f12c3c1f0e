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
_TEXTS = ("channel_priority", "ssl_verify", "client_ssl_cert", "client_ssl_cert_key")
_OTHERS = ("channel_alias", "channels", "default_channels", "proxy_servers", "root_prefix")
_BY_NAME = ("custom_channels", "custom_multichannels")
_MASK = "/t/<TOKEN>/"
"""What conda prints in place of a token, or of a folder in a path that looks like one."""
_SECONDS = 60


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

    def urls_of(self, channel: str) -> list[Url]:
        """Where a channel is. `defaults` is nowhere unless the site has said where."""
        if channel == FORGE:
            return [self.forge()]
        is_nowhere = channel in (DEFAULTS, LOCAL)
        return self._members(channel) or ([] if is_nowhere else [self._place(channel)])

    def forge(self) -> Url:
        """conda-forge's address, or its bare name if no setting gives one."""
        if chosen := os.environ.get("GPU_RECIPES_CONDA_CHANNEL", ""):
            is_folder = chosen != FORGE and os.path.isdir(chosen)
            url = Url.of(Path(chosen)) if is_folder else self._place(chosen)
            if url.problem:
                raise UsageError(f"GPU_RECIPES_CONDA_CHANNEL: {url} {url.problem}")
            return url
        url = next(iter(self._members(FORGE)), self._place(FORGE))
        listed = (each for each in map(self._place, self.channels) if each.name == FORGE)
        url = url if url.scheme else next((each for each in listed if each.scheme), url)
        if url.problem:
            raise UsageError(f"conda's settings: {url} {url.problem}")
        return url

    def forge_for_conda(self) -> str:
        """What to write after `-c`. The name is best, since conda then finds the login itself."""
        by_name = next(iter(self._members(FORGE)), self._place(FORGE))
        return FORGE if self.forge() == by_name else str(self.forge())

    @property
    def proxies(self) -> dict[str, Url]:
        """By scheme, or by scheme and host. An empty one means a direct connection."""
        given = self.proxy_servers.items()
        return {key: proxy_url("" if v.lower() in (*_NO, "null", "~") else v) for key, v in given}

    @property
    def verifies(self) -> bool:
        return self.ssl_verify.lower() not in _NO

    @property
    def authority(self) -> str:
        is_flag = self.ssl_verify.lower() in (*_NO, *_YES)
        return "" if is_flag else os.path.expanduser(self.ssl_verify)

    def require_files(self) -> None:
        for key in ("ssl_verify", "client_ssl_cert", "client_ssl_cert_key"):
            path = self.authority if key == "ssl_verify" else os.path.expanduser(getattr(self, key))
            if path and not os.path.exists(path):
                raise UsageError(f"conda's {key} names {path}, which does not exist")

    def over(self, pips: NetworkSettings) -> NetworkSettings:
        """The network settings for a conda channel: conda's own, and pip's where conda has none."""
        self.require_files()
        own = (self.client_ssl_cert, self.client_ssl_cert_key)
        certificate, key = map(os.path.expanduser, own)
        return replace(
            pips,
            proxies=self.proxies,
            authorities=(*filter(None, [self.authority]), *pips.authorities),
            verifies=self.verifies,
            client_certificate=certificate or pips.client_certificate,
            client_key=key if certificate else "",
        )

    def _members(self, name: str) -> list[Url]:
        mirrors = self.mirrored_channels.get(name, ())[:1]
        groups = {DEFAULTS: self.default_channels, **self.custom_multichannels}
        # As in conda, custom_channels does not place the members of a group.
        plain = replace(self, custom_channels={})
        return [*map(plain._place, mirrors or groups.get(name, ()))]

    def _place(self, channel: str) -> Url:
        if _PATH.match(channel):
            return Url.of(Path(os.path.abspath(os.path.expanduser(channel))))
        if (url := Url(channel.rstrip("/"))).scheme:
            return url
        named = (n for n in self.custom_channels if f"{url.typed}/".startswith(f"{n}/"))
        base = self.custom_channels.get(max(named, key=len, default=""), self.channel_alias)
        return Url(base) / url.typed if base else url


def load(asks_conda: bool = True) -> CondaSettings:
    """The settings as conda reports them or, where there is no conda, as its files give them.

    The files are read in any case. conda's report does not tell the site's values from its
    built-in ones, hides tokens, and leaves out a file that is not valid YAML.
    """
    named = os.environ.get("CONDA_EXE") or shutil.which("conda")
    root = named and Path(named).resolve().parent.parent
    values = condarc_files.read(CondaSettings, root or None)
    # A wrapper script does not tell where conda's own .condarc is.
    is_worth_asking = root and (values or not (root / "conda-meta").is_dir())
    if asks_conda and named and is_worth_asking and (report := ask(named, values)):
        if report.root != root:
            values = condarc_files.read(CondaSettings, report.root)
        values = report.over(values)
    return CondaSettings(**values)


@dataclass(frozen=True)
class Report:
    root: Path
    """conda's base environment."""
    values: Mapping[str, Any] = field(repr=False)

    def over(self, from_files: Mapping[str, Any]) -> dict[str, Any]:
        """conda's value for each setting that the files have, unless conda hides a part of it."""
        found = dict(from_files)
        for key in from_files.keys() & self.values.keys():
            value = self.values[key]
            if key in _BY_NAME:  # conda adds its built-in channels to these.
                value = {name: each for name, each in value.items() if name in from_files[key]}
            if _MASK not in repr(value):
                found[key] = value
        return found


def ask(conda: str, from_files: Mapping[str, Any]) -> Report | None:
    """conda takes a second to start, so it is asked again only if a file or variable changes."""
    program = shutil.which(conda)
    return _ask(program, frozenset(os.environ.items()), repr(from_files)) if program else None


@cache
def _ask(program: str, variables: frozenset[tuple[str, str]], _files: str) -> Report | None:
    try:
        # Nothing that conda prints is passed on, since its errors quote the settings' passwords.
        printed = subprocess.run(
            [program, "config", "--json", "--show", *_TEXTS, *_OTHERS, *_BY_NAME],
            env={**dict(variables), "CONDA_NO_PLUGINS": "true", "CONDA_REPORT_ERRORS": "false"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS,
            check=True,
        )
        return _report(json.loads(printed.stdout))
    except (OSError, subprocess.SubprocessError, ValueError, LookupError, TypeError):
        log.warning("warning: `%s config --show` fails, so its files are read without it", program)
        return None


def _report(shown: Mapping[str, Any]) -> Report:
    groups, proxies = shown["custom_multichannels"], shown["proxy_servers"]
    values = {
        **{key: "" if shown[key] is None else str(shown[key]) for key in _TEXTS},
        "channel_alias": _base(shown["channel_alias"]),
        "channels": tuple(shown["channels"]),
        "default_channels": tuple(map(_address, shown["default_channels"])),
        "custom_channels": {name: _base(each) for name, each in shown["custom_channels"].items()},
        "custom_multichannels": {name: tuple(map(_address, groups[name])) for name in groups},
        "proxy_servers": {key: proxies[key] or "" for key in proxies},
    }
    return Report(Path(shown["root_prefix"]), values)


def _base(channel: Mapping[str, Any]) -> str:
    """Where a channel's folder is. conda takes a token out and forgets where in the URL it was."""
    login = f"{channel['auth']}@" if channel["auth"] else ""
    return f"{channel['scheme']}://{login}{channel['location']}{_MASK if channel['token'] else ''}"


def _address(channel: Mapping[str, Any]) -> str:
    return f"{_base(channel)}/{channel['name']}"
