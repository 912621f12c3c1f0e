"""conda's channel, proxy and certificate settings.

conda is not on PyPI and need not be installed, so its files are read here, in its own order.
"""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Any

import yaml

from gpu_recipes import documents, schema
from gpu_recipes.download.settings import NetworkSettings, proxy_url
from gpu_recipes.errors import DataError, UsageError
from gpu_recipes.urls import Url

FORGE, DEFAULTS, LOCAL = "conda-forge", "defaults", "local"
_NAMES = (".condarc", "condarc", "condarc.d")
_OTHER_SPELLINGS = {
    "channel": "channels",
    "verify_ssl": "ssl_verify",
    "client_cert": "client_ssl_cert",
    "client_cert_key": "client_ssl_cert_key",
}
_NO, _YES = ("false", "no", "off", "n", "0", "none"), ("true", "yes", "on", "y", "1", "truststore")
_Priority = Annotated[str, schema.one_of(("strict", "flexible", "disabled", *_NO, *_YES))]
_PATH = re.compile(r"\.\.?([/\\]|$)|[~/\\]|[A-Za-z]:[/\\]")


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
        if channel == DEFAULTS and self.default_channels:
            return [*map(self._place, self.default_channels)]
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
        # As in conda, custom_channels does not place the members of a group.
        plain = replace(self, custom_channels={})
        return [*map(plain._place, mirrors or self.custom_multichannels.get(name, ()))]

    def _place(self, channel: str) -> Url:
        if _PATH.match(channel):
            return Url.of(Path(os.path.abspath(os.path.expanduser(channel))))
        if (url := Url(channel.rstrip("/"))).scheme:
            return url
        named = (n for n in self.custom_channels if f"{url.typed}/".startswith(f"{n}/"))
        base = self.custom_channels.get(max(named, key=len, default=""), self.channel_alias)
        return Url(base) / url.typed if base else url


def load() -> CondaSettings:
    merged: dict[str, Any] = {}
    final: set[str] = set()
    for where, given, locked in (*map(_read, _files()), _from_variables()):
        spelt = {_OTHER_SPELLINGS.get(key, key): value for key, value in given.items()}
        own = {e.name: _expanded(spelt[e.name]) for e in fields(CondaSettings) if e.name in spelt}
        decoded = schema.decode(CondaSettings, own, where)
        for key, value in own.items():
            if value not in ("", "null", "~") and key not in final:
                merged[key] = _over(getattr(decoded, key), merged.get(key))
        final |= locked
    return CondaSettings(**merged)


def _over(later: Any, earlier: Any) -> Any:
    if isinstance(earlier, tuple):
        return tuple(dict.fromkeys(later + earlier))
    return earlier | later if isinstance(earlier, dict) else later


def _files() -> Iterator[Path]:
    """conda's settings files. A later one overrides an earlier one."""
    variable, home = os.environ.get, Path(os.path.expanduser("~"))
    program = variable("CONDA_EXE") or shutil.which("conda")
    base = variable("CONDA_ROOT") or (program and Path(program).resolve().parent.parent)
    system = ["C:/ProgramData/conda"] if os.name == "nt" else ["/etc/conda", "/var/lib/conda"]
    shared = variable("XDG_CONFIG_HOME") and Path(os.environ["XDG_CONFIG_HOME"], "conda")
    user = [shared, home / ".config/conda", home / ".conda"]
    # conda does not read mamba's files.
    mambas = [] if program else [".mambarc"]
    names = (*_NAMES, *mambas)
    folders = filter(None, [*system, base or variable("MAMBA_ROOT_PREFIX"), *user])
    places = [Path(folder, name) for folder in folders for name in names]
    places += (home / name for name in (".condarc", *mambas))
    places += (Path(each, name) for each in [variable("CONDA_PREFIX")] if each for name in names)
    named = ("CONDARC", "MAMBARC") if mambas else ("CONDARC",)
    places += (Path(os.path.expanduser(each)) for each in map(variable, named) if each)
    for place in (each for each in places if os.access(each, os.R_OK)):
        inner = (each for each in place.glob("*") if each.suffix in (".yml", ".yaml"))
        yield from sorted(inner) if place.is_dir() else [place]


def _read(path: Path) -> tuple[str, dict[str, object], set[str]]:
    """The file's name, its settings, and the keys that it marks `#!final`."""
    text = documents.decode(documents.read_bytes(path), str(path))
    try:
        # Unlike our own reader, this takes a key twice, as mamba does.
        given = yaml.load(text, yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        # Its message quotes the line at fault, which may hold a password.
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise DataError(f"{path}, line {line}", "is not valid YAML") from error
    if not isinstance(given, dict):
        raise DataError(str(path), "expected keys and values, as conda's settings have")
    locked = re.findall(r"(?m)^(\w+):.*#!final", text)
    return str(path), given, {_OTHER_SPELLINGS.get(key, key) for key in locked}


def _from_variables() -> tuple[str, dict[str, object], set[str]]:
    given: dict[str, object] = {}
    for each in fields(CondaSettings):
        value = os.environ.get(f"CONDA_{each.name.upper()}")
        if value and isinstance(each.default, str | tuple):
            given[each.name] = value.split(",") if each.default == () else value
    return "the CONDA_ variables", given, set()


def _expanded(value: object) -> object:
    if isinstance(value, dict):
        return {key: _expanded(each) for key, each in value.items()}
    return [*map(_expanded, value)] if isinstance(value, list) else os.path.expandvars(str(value))
