"""The Python of a solved environment, as pip will find it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from packaging import tags
from packaging.markers import Marker
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from gpu_recipes.channel.packages import Record
from gpu_recipes.util import documents, schema, versions
from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.targets import Target
from gpu_recipes.util.versions import name_in

_GLIBCS_OF_UV = (17, 28, *range(31, 41))
"""The minor versions of glibc that uv can resolve for."""
_OLD_TAGS = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


@dataclass(frozen=True)
class Python:
    version: str
    is_free_threaded: bool
    target: Target
    glibc: str
    installed: Mapping[str, str]
    """The versions of the projects that conda's packages install, by pip's names for them."""

    @classmethod
    def of(cls, records: Mapping[str, Record], platform: str, glibc: str) -> "Python":
        python = records["python"]
        version = ".".join(map(str, versions.numbers(python["version"])[:3]))
        is_free_threaded = python["build"].endswith("t") and "_cp3" in python["build"]
        return cls(version, is_free_threaded, Target.of(platform), glibc, dict(_projects(records)))

    def __str__(self) -> str:
        return f"Python {self.series} on {self.target.platform}"

    @property
    def series(self) -> str:
        """As in the name of its folder, lib/python3.12."""
        return versions.leading(self.version, 2) + "t" * self.is_free_threaded

    @property
    def build_pattern(self) -> str:
        """Matches the build strings of the stand-ins for it."""
        return f"*_py{self.series.replace('.', '')}_*"

    def has(self, name: str, version: str) -> bool:
        return name in self.installed and Version(self.installed[name]) == Version(version)

    def satisfies(self, marker: str) -> bool:
        is_windows = self.target.os == "win"
        values = {
            "os_name": "nt" if is_windows else "posix",
            "sys_platform": "win32" if is_windows else "linux",
            "platform_system": "Windows" if is_windows else "Linux",
            "platform_machine": "AMD64" if is_windows else self.target.processor,
            "python_version": versions.leading(self.version, 2),
            "python_full_version": self.version,
        }
        try:
            return not marker or Marker(marker).evaluate(values)
        except (ValueError, KeyError):
            return True  # It compares what cannot be compared, so it rules nothing out.

    @property
    def _glibc_minor(self) -> int:
        return (*versions.numbers(self.glibc), 0, 0)[1]

    @property
    def platform_for_uv(self) -> str:
        if self.target.os == "win":
            return f"{self.target.processor}-pc-windows-msvc"
        if self.target.processor not in ("x86_64", "aarch64"):
            raise DownloadError(f"uv cannot resolve pip's part for {self.target.platform}")
        minor = max((minor for minor in _GLIBCS_OF_UV if minor <= self._glibc_minor), default=17)
        return f"{self.target.processor}-manylinux_2_{minor}"

    @property
    def tags(self) -> list[tags.Tag]:
        """The tags of the wheels that it can install, best first."""
        names = (
            name
            for minor in range(self._glibc_minor, 4, -1)
            for name in filter(None, (f"manylinux_2_{minor}", _OLD_TAGS.get(minor)))
        )
        linux = [f"{name}_{self.target.processor}" for name in (*names, "linux")]
        platforms = ["win_amd64"] if self.target.os == "win" else linux
        number, abi = versions.numbers(self.version)[:2], f"cp{self.series.replace('.', '')}"
        plain = tags.compatible_tags(number, abi.removesuffix("t"), platforms)
        return [*tags.cpython_tags(number, [abi], platforms), *plain]


def _projects(records: Mapping[str, Record]) -> Iterator[tuple[str, str]]:
    path = Path(__file__).with_name("pypi_names.yaml")
    renamed = schema.decode(dict[str, str], documents.read(path), str(path))
    for name, record in records.items():
        if name in renamed or "python" in map(name_in, record.get("depends", ())):
            with suppress(InvalidVersion):
                version = str(Version(record["version"]))
                yield canonicalize_name(renamed.get(name, name)), version
