"""Pins: which vendor files make up a release, for one target and one source."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from gpu_recipes.util import schema, versions
from gpu_recipes.util.errors import DataError
from gpu_recipes.util.schema import Like, Lower, Md5, Sha256, UrlLike, Version
from gpu_recipes.util.targets import Target
from gpu_recipes.util.urls import NO_URL, Url

FORMAT = 1
SOURCES = ("wheel", "redist", "runfile", "exe", "deb", "upstream", "debian")
"""In the order that `auto` tries them."""
ONE_COMPONENT_EACH = ("wheel", "redist")
"""The sources whose blobs hold nothing of another component."""
NAMED_BY_VERSION = (*ONE_COMPONENT_EACH, "deb")
"""The sources whose blobs' names have the vendor's version of each component."""

FILE_NAME = re.compile(r"(?!\.)[^\x00-\x1f/\\:]{1,200}")
Major = Annotated[str, Like("[0-9]+", "a major version such as 12")]
Address = Annotated[Url, UrlLike("https?://|debian:", "an http(s) URL or debian:PATH")]
_DEB = re.compile(r"(?P<name>[^_]+)_(?P<version>[^_]+)_\w+\.deb")
_WHEEL = re.compile(r"([a-z0-9][a-z0-9_.]*)-([0-9][a-z0-9.]*)(-[^-]+){3,4}\.whl")
_VERSIONED = re.compile(r"(?P<name>.+?)(-(linux|windows)-\w+)?[-_]v?(?P<version>\d+(\.\d+)+)")


def name_and_version(file_name: str, release: str) -> tuple[str, str]:
    """What the file name of a deb, a wheel, an archive or an installer says."""
    match = _DEB.fullmatch(file_name) or _VERSIONED.match(file_name)
    return (match["name"], match["version"]) if match else (file_name, release)


def project_and_version(file_name: str) -> tuple[str, str] | None:
    """What pip calls a wheel, such as nvidia-cublas-cu12 and 12.9.1.4. None for another file."""
    if not (match := _WHEEL.fullmatch(file_name.lower())):
        return None
    return re.sub(r"[_.]+", "-", match[1]), match[2]


@dataclass(frozen=True)
class Pin:
    name: Annotated[str, Like(FILE_NAME.pattern, "a file name with no folder")]
    size: int = 0
    sha256: Sha256 = ""
    md5: Md5 = ""
    url: Address = NO_URL
    """Empty for a wheel, which is looked up in the user's index; `debian:PATH` for their mirror."""
    glibc: Version = ""
    """The newest glibc symbol version that the blob's libraries need, where it was measured."""
    patch: bool = False

    @property
    def has_hash(self) -> bool:
        return bool(self.sha256 or self.md5)


@dataclass(frozen=True)
class PinSet:
    source: str
    release: str
    target: Target | None
    """None for source code, which serves every Linux target."""
    blobs: tuple[Pin, ...]
    cuda: str = ""
    """The CUDA major that a library such as cuDNN was built for."""
    checksums: Url = NO_URL
    """The vendor's checksum list, for blobs with no hash."""
    lacks: tuple[str, ...] = ()
    """Components that the vendor did not publish in this form."""
    glibc: str = ""
    alternative: bool = False
    """Used only when `--installer` names it."""
    note: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        """What the set is for. Of two sets with one key, only one can count."""
        installer = self.blobs[0].name if self.alternative else ""
        target = self.target or Target("")
        return (self.source, versions.numbers(self.release), self.cuda, target, installer)

    def serves(self, target: Target) -> bool:
        return self.target == target if self.target else target.os == "linux"


@dataclass(frozen=True)
class _Written:
    """A set as its file has it."""

    release: Version
    platform: Lower
    blobs: tuple[Pin, ...]
    arm_variant: Lower = ""
    cuda: Major = ""
    checksums: Address = NO_URL
    lacks: tuple[str, ...] = ()
    glibc: Version = ""
    alternative: bool = False
    note: str = ""

    def __post_init__(self) -> None:
        self.of_source("")
        if not self.blobs:
            raise ValueError("blobs must be a list of at least one file")
        for pin in self.blobs:
            if not (pin.url or pin.name.endswith(".whl")):
                raise ValueError(f"{pin.name} needs a url")
            if not (pin.has_hash or pin.patch or self.checksums):
                raise ValueError(f"{pin.name} needs a sha256, an md5 or a checksums list")

    def of_source(self, source: str) -> PinSet:
        values = dict(vars(self))
        platform, arm_variant = values.pop("platform"), values.pop("arm_variant")
        target = None if platform == "any" else Target.of(platform, arm_variant)
        return PinSet(source=source, target=target, **values)


@dataclass(frozen=True)
class _File:
    format: int
    source: Annotated[str, schema.one_of(SOURCES)]
    pins: tuple[_Written, ...] = ()


def load(path: Path) -> list[PinSet]:
    file, by_key = schema.load(_File, path, FORMAT), dict[object, PinSet]()
    for number, pin_set in enumerate((entry.of_source(file.source) for entry in file.pins), 1):
        if by_key.setdefault(pin_set.key, pin_set) is not pin_set:
            problem = f"{pin_set.release} is pinned twice for this platform"
            raise DataError(f"{path}, pins {number}", problem)
    return list(by_key.values())


def render(source: str, pin_sets: Iterable[PinSet]) -> str:
    """Stable YAML with one line for each blob, so that a diff shows what changed."""
    lines = ["# Written by `gpu-recipes update`; docs/catalog.md has the format."]
    lines += [f"format: {FORMAT}", f"source: {source}", "pins:"]
    for pin_set in sorted(pin_sets, key=lambda pin_set: pin_set.key):
        target = pin_set.target or Target("any")
        head = {"release": pin_set.release, "platform": target.platform}
        if target.arm_variant == "tegra":
            head["arm_variant"] = target.arm_variant
        for key in ("cuda", "checksums", "lacks", "glibc", "alternative", "note"):
            head[key] = getattr(pin_set, key)
        first, *others = _pairs(head)
        lines += [f"- {first}", *(f"  {pair}" for pair in others), "  blobs:"]
        lines += [f"  - {{{', '.join(_pairs(vars(pin)))}}}" for pin in pin_set.blobs]
    return "\n".join(lines) + "\n"


def _pairs(values: dict[str, str]) -> list[str]:
    return [f"{key}: {_scalar(value)}" for key, value in values.items() if value]


def _scalar(value: object) -> str:
    """Quote whatever another YAML reader could take for a number or for syntax."""
    value = value.typed if isinstance(value, Url) else value
    plain = isinstance(value, str) and re.fullmatch(r"(?=.*[a-df-z])\w[\w.+~-]*", value)
    return str(value) if plain else json.dumps(value)
