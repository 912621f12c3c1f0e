"""Resolving pip's part with uv, for another machine's platform and Python.

uv is given only projects' names and wheels' URLs, and may build nothing, so no package's code runs.
"""

import os
import re
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomli
import tomli_w
from packaging.version import Version
from uv import find_uv_bin

from gpu_recipes.environment.kinds import toml
from gpu_recipes.environment.kinds.declared import PipPart, Wheel
from gpu_recipes.environment.kinds.requirement import is_wheel, location, parsed
from gpu_recipes.environment.kinds.requirements import Reader
from gpu_recipes.environment.python import Python
from gpu_recipes.net import pip_settings
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.solve import solver
from gpu_recipes.util import disk, urls
from gpu_recipes.util.errors import DownloadError, Error, first_lines
from gpu_recipes.util.urls import Url

_NEEDS_BUILD = re.compile(r"Wheels\s+are\s+required\s+for\s+`([\w.-]+)`")
_SEARCHED = re.compile(r"Searching for a compatible version of ([\w.-]+) \((.*)\)")
_UNSATISFIABLE = "No solution found"
_LOCK = "pylock.toml"


@dataclass(frozen=True)
class Resolution:
    wheels: Mapping[str, Wheel]
    """By name, without the projects that conda has installed."""
    unread: Sequence[str] = ()
    """What has no wheel, and so has dependencies that are not known."""
    outdated: Sequence[str] = ()
    """The projects of which pip would build a later release than that of their last wheel."""


@contextmanager
def resolving(pip: PipPart, python: Python, fetcher: Fetcher) -> Iterator["Resolver"]:
    with disk.scratch(fetcher.cache.work, "uv-") as work:
        work.chmod(0o700)  # Its files hold the indexes' logins.
        yield Resolver(pip, python, fetcher, work)


class Resolver:
    def __init__(self, pip: PipPart, python: Python, fetcher: Fetcher, work: Path) -> None:
        self._python, self._fetcher, self._work = python, fetcher, work
        self._pip, self._source_only = _site_settings(pip, fetcher) + pip, list[str]()
        self._outdated, self._searches = list[str](), set[tuple[str, str]]()
        self._installed = work / "installed"
        self._installed.mkdir()
        for name, version in python.installed.items():
            _write_empty_wheel(self._installed, name, version)

    def newest(self) -> Resolution:
        """What pip would take, as far as that is known with no build.

        uv passes over a release if it, or something that it needs, has no wheel: for hydra-core it
        goes back years. So each project that it searched twice is asked for in the release that pip
        would prefer. If a dependency with no wheel is all that forbids that, it is left out.
        """
        resolution, outdated, tried = self.resolve(), list[str](), set[str]()
        while wheel := next(
            (w for w in self._searched_twice(resolution) if w.name not in tried), None
        ):
            tried.add(wheel.name)
            source_only, before = self._what_holds_back(wheel), self._source_only
            if others := source_only.difference(before, [wheel.name]):
                self._source_only = [*before, *sorted(others)]
                if (later := self.resolve()).wheels.get(wheel.name, wheel).version != wheel.version:
                    resolution, tried = later, tried - {wheel.name}
                    continue
                self._source_only = before
            outdated += [wheel.name] * (
                wheel.name in source_only and self._is_last_with_wheel(wheel)
            )
        self._outdated = outdated
        return replace(resolution, outdated=outdated)

    def _what_holds_back(self, wheel: Wheel) -> set[str]:
        """The projects with no wheel that keep uv from a later release which is no pre-release."""
        later = [] if Version(wheel.version).is_prerelease else [f"{wheel.name}>{wheel.version}"]
        result = self._run({}, later, f"--prerelease-package={wheel.name}=disallow")
        return {*_NEEDS_BUILD.findall(result.stderr)}

    def _is_last_with_wheel(self, wheel: Wheel) -> bool:
        """Whether every later release lacks a wheel. uv may also blame early ones, as for JAX."""
        flag = f"--prerelease-package={wheel.name}=disallow"
        result = self._run({}, [], flag, only=f"{wheel.name}>{wheel.version}")
        return wheel.name in _NEEDS_BUILD.findall(result.stderr)

    def _searched_twice(self, resolution: Resolution) -> Iterator[Wheel]:
        searches = Counter(name for name, _ in self._searches)
        return (wheel for wheel in resolution.wheels.values() if searches[wheel.name] > 1)

    def resolve(
        self, preferred: Mapping[str, str] = {}, fixed: Mapping[str, str] = {}
    ) -> Resolution:
        """As pip keeps what is installed, the `preferred` versions are kept wherever they fit."""
        entries = (entry.partition(" ; ") for entry in self._pip.unread)
        unread = [name for name, _, marker in entries if self._python.satisfies(marker)]
        if self._pip.locked or not self._pip.requirements:
            return Resolution({wheel.name: wheel for wheel in self._pip.locked}, unread)
        pins = [f"{name}=={version}" for name, version in fixed.items()]
        while (result := self._run(preferred, pins)).returncode:
            if not (more := {*_NEEDS_BUILD.findall(result.stderr)}.difference(self._source_only)):
                raise self._failure(result.stderr)
            self._source_only = [*self._source_only, *sorted(more)]
        wheels = dict[str, Wheel]()
        for package in tomli.loads((self._work / _LOCK).read_text("utf-8")).get("packages", ()):
            if not (wheel := self._wheel(package)).files:
                unread.append(wheel.name)
            elif not self._python.has(wheel.name, wheel.version):
                wheels[wheel.name] = wheel
        unread += (name for name in self._source_only if name not in self._python.installed)
        self._searches |= {*_SEARCHED.findall(result.stderr)}
        return Resolution(wheels, unread, self._outdated)

    def _run(
        self, preferred: Mapping[str, str], constraints: Sequence[str], *flags: str, only: str = ""
    ) -> subprocess.CompletedProcess[str]:
        preferred = {**preferred, **self._python.installed}
        packages = [{"name": name, "version": version} for name, version in preferred.items()]
        earlier = {"lock-version": "1.0", "created-by": "gpu-recipes", "packages": packages}
        (self._work / _LOCK).write_text(tomli_w.dumps(earlier), "utf-8")
        project = {"name": "gpu-recipes-environment", "version": "0"}
        document = {
            "project": {**project, "dependencies": [only] if only else self._pip.requirements}
        }
        text = tomli_w.dumps({**document, "tool": {"uv": self._settings(constraints)}})
        (self._work / "pyproject.toml").write_text(text, "utf-8")
        cache = self._fetcher.cache.entry(self._fetcher.cache.user_folder("tools"), ".uv")
        self._fetcher.cache.writable(cache.parent)
        cache.mkdir(0o700, exist_ok=True)  # uv records each file's URL, and so a token in its path.
        command = [find_uv_bin(), "pip", "compile", "pyproject.toml", "--output-file", _LOCK]
        command += ["--no-build", "--no-python-downloads", "--python", sys.executable]
        command += ["--python-version", self._python.version, "--color=never", "--system-certs"]
        command += ["--python-platform", self._python.platform_for_uv]
        command += ["--cache-dir", str(cache.absolute()), "--verbose"]
        command += ["--offline"] * self._fetcher.offline
        command += ["--no-deps"] * (self._pip.is_complete or bool(only))
        return subprocess.run(
            [*command, *flags],
            cwd=self._work,
            env=self._environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )

    def _settings(self, constraints: Sequence[str]) -> dict[str, Any]:
        """uv puts these before those in the user's uv.toml, and its variables before these."""
        pip, named = self._pip, os.environ.get("UV_CONFIG_FILE")
        settings = dict(toml.read(Path(named)).document) if named else {}
        settings |= {} if pip.is_uvs else {"index-strategy": "unsafe-best-match"}
        for key, value in pip.uv_settings:
            settings[key] = [*settings.get(key, ()), *value] if isinstance(value, list) else value
        own = {url: f"source-{n}" for n, (_, _, url) in enumerate(pip.sources)}
        indexes: list[dict[str, object]] = [{"url": u.reveal()} for u in pip.extra_indexes]
        indexes += ({"url": u.reveal(), "name": name, "explicit": True} for u, name in own.items())
        indexes += [{"url": pip.index.reveal(), "default": True}] if pip.index else []
        # pip passes over a folder that is missing.
        links = (url for url in pip.find_links if not url.is_local or url.local_path.exists())
        # conda has installed these with their dependencies, whatever the wheels of them need.
        installed = self._python.installed.items()
        lists: dict[str, Sequence[object]] = {
            "index": indexes,
            "find-links": [str(self._installed.absolute()), *(url.reveal() for url in links)],
            "constraint-dependencies": [*pip.constraints, *constraints],
            "override-dependencies": pip.overrides,
            "exclude-dependencies": self._source_only,
            "dependency-metadata": [{"name": n, "version": v} for n, v in installed],
        }
        sources: dict[str, list[dict[str, str]]] = {}
        for name, marker, url in dict.fromkeys(pip.sources):
            source = {"index": own[url], **({"marker": marker} if marker else {})}
            sources.setdefault(name, []).append(source)
        joined = {key: [*listed, *settings.get(key, ())] for key, listed in lists.items()}
        settings |= {key: listed for key, listed in joined.items() if listed}
        # As a workspace of its own, it is no part of a project that has the cache in its folder.
        return settings | {"sources": sources, "workspace": {"members": []}}

    def _environment(self) -> dict[str, str]:
        network = self._fetcher.client().settings
        proxy = network.proxy.reveal()
        from_pip = {
            "UV_HTTP_TIMEOUT": str(max(1, round(network.timeout))),
            "UV_HTTP_RETRIES": str(network.retries),
            "SSL_CLIENT_CERT": network.client_certificate,
        }
        winning = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), proxy)
        winning["SSL_CERT_FILE"] = next(iter(network.ca_bundles), "")
        variables = {**from_pip, **os.environ, **{k: v for k, v in winning.items() if v}}
        # With either of these, uv would not read the settings that we write.
        return {
            k: v for k, v in variables.items() if v and k not in ("UV_CONFIG_FILE", "UV_NO_CONFIG")
        }

    @property
    def _places(self) -> list[Url]:
        pip, named = self._pip, filter(None, map(parsed, self._pip.requirements))
        direct = (Url(requirement.url) for requirement in named if requirement.url)
        sources = (url for _, _, url in pip.sources)
        return [*filter(None, (pip.index, *pip.extra_indexes, *pip.find_links, *sources, *direct))]

    def _wheel(self, package: Mapping[str, Any]) -> Wheel:
        """uv writes no login, so each file gets that of the index on its server."""
        files: dict[Url, str] = {}
        for file in package.get("wheels") or filter(None, [package.get("archive")]):
            url = location(file.get("url") or file["path"], self._work)
            logins = (place.join(url.typed) for place in self._places if place.login)
            sha256 = file.get("hashes", {}).get("sha256", "")
            files |= {next((u for u in logins if u.login), url): sha256} if is_wheel(url) else {}
        return Wheel(package["name"], package.get("version", ""), files)

    def _failure(self, said: str) -> Error:
        said = re.split(r"^error: ", said, maxsplit=1, flags=re.M)[-1]  # The log comes before it.
        said = urls.with_variables(said, self._pip.variables)
        said = urls.redact(said, [*self._places, *solver.urls_to_redact(self._fetcher)])
        said = said.replace("gpu-recipes-environment", "it").strip()
        is_unsatisfiable = _UNSATISFIABLE in said and not self._fetcher.offline
        kind = Error if is_unsatisfiable else DownloadError
        explanation = "\n".join(first_lines(said.splitlines(), 16))
        return kind(f"uv cannot resolve pip's part for {self._python}:\n{explanation}")


def _site_settings(pip: PipPart, fetcher: Fetcher) -> PipPart:
    """pip's own configuration. Its extra indexes and constraints count only where pip installs."""
    network = fetcher.client().settings
    index, *extras = network.indexes or [urls.NO_URL]
    is_usual = index.typed.rstrip("/") == pip_settings.default_index()
    settings = {"no-index": not network.indexes, "allow-insecure-host": [*network.trusted_hosts]}
    site = PipPart(
        index=urls.NO_URL if is_usual else index,
        extra_indexes=() if pip.is_uvs else tuple(extras),
        find_links=network.find_links,
        uv_settings=tuple((key, value) for key, value in settings.items() if value),
    )
    reader = Reader(Path(), are_constraints=True)
    for name in () if pip.is_uvs or pip.is_complete else network.constraints:
        site += replace(reader.included(name, "pip's setting `constraint`"), unread=())
    return site


def _write_empty_wheel(folder: Path, name: str, version: str) -> None:
    """So that uv can take what conda has installed, even if no index has that version."""
    stem = f"{name.replace('-', '_')}-{version}"
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        wheel.writestr(f"{stem}.dist-info/METADATA", metadata)
