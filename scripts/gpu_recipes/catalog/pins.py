"""Pins: which vendor files make up a release, for one target and one source."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes import documents, versions
from gpu_recipes.documents import Fields
from gpu_recipes.errors import DataError, UsageError
from gpu_recipes.targets import Target

FORMAT = 1
SOURCES = ("wheel", "redist", "runfile", "exe", "deb", "upstream", "debian")
"""In the order that `auto` tries them."""

FILE_NAME = re.compile(r"(?!\.)[^\x00-\x1f/\\:]{1,200}")
ADDRESS = re.compile(r"(https?://|debian:)[^\s]+")


@dataclass(frozen=True)
class Pin:
    name: str
    size: int = 0
    sha256: str = ""
    md5: str = ""
    url: str = ""
    """Empty for a wheel, which is looked up in the user's index; `debian:PATH` for their mirror."""
    glibc: str = ""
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
    checksums: str = ""
    """The vendor's checksum list, for blobs with no hash."""
    lacks: tuple[str, ...] = ()
    """Components that the vendor did not publish in this form."""
    glibc: str = ""
    alternative: bool = False
    """Used only when `--installer` names it."""
    note: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        """Two sets with one key are two answers to one question."""
        installer = self.blobs[0].name if self.alternative else ""
        target = self.target or Target("")
        return (self.source, versions.numbers(self.release), self.cuda, target, installer)

    def serves(self, target: Target) -> bool:
        return self.target == target if self.target else target.os == "linux"


def load(path: Path) -> list[PinSet]:
    document = documents.load(path)
    document.format(FORMAT)
    document.only("format", "source", "pins")
    source = document.choice("source", SOURCES)
    found: dict[tuple[object, ...], PinSet] = {}
    for entry in document.children("pins"):
        pin_set = _pin_set(entry, source)
        if found.setdefault(pin_set.key, pin_set) is not pin_set:
            raise DataError(entry.where, f"{pin_set.release} is pinned twice for this platform")
    return list(found.values())


def _pin_set(entry: Fields, source: str) -> PinSet:
    entry.only(
        *("release", "platform", "arm_variant", "cuda", "checksums"),
        *("lacks", "glibc", "alternative", "note", "blobs"),
    )
    platform = entry.text("platform").lower()
    arm_variant = entry.text("arm_variant", "").lower()
    try:
        target = None if platform == "any" else Target.of(platform, arm_variant)
    except UsageError as error:
        raise DataError(entry.where, str(error)) from error
    pin_set = PinSet(
        source=source,
        release=entry.matching("release", versions.PATTERN, "a version such as 12.9.1"),
        target=target,
        blobs=tuple(map(read_pin, entry.children("blobs"))),
        cuda=entry.matching("cuda", re.compile("[0-9]+"), "a major version", ""),
        checksums=entry.matching("checksums", ADDRESS, "a URL", ""),
        lacks=entry.texts("lacks"),
        glibc=entry.matching("glibc", versions.PATTERN, "a version", ""),
        alternative=entry.flag("alternative"),
        note=entry.text("note", ""),
    )
    if not pin_set.blobs:
        raise entry.error("blobs", "a list of at least one file")
    for pin in pin_set.blobs:
        if not (pin.url or pin.name.endswith(".whl")):
            raise DataError(entry.where, f"{pin.name} needs a url")
        if not (pin.has_hash or pin.patch or pin_set.checksums):
            raise DataError(entry.where, f"{pin.name} needs a sha256, an md5 or a checksums list")
    return pin_set


def read_pin(entry: Fields) -> Pin:
    entry.only(*Pin.__match_args__)
    return Pin(
        name=entry.matching("name", FILE_NAME, "a file name with no folder"),
        size=entry.number("size", 0),
        sha256=entry.digest("sha256", 64),
        md5=entry.digest("md5", 32),
        url=entry.matching("url", ADDRESS, "an http(s) URL or debian:PATH", ""),
        glibc=entry.matching("glibc", versions.PATTERN, "a version", ""),
        patch=entry.flag("patch"),
    )


def render(source: str, pin_sets: Iterable[PinSet]) -> str:
    """Stable YAML with one line for each blob, so that a diff shows what changed."""
    lines = ["# Written by `gpu-recipes update`; docs/catalog.md has the format."]
    lines += [f"format: {FORMAT}", f"source: {source}", "pins:"]
    for pin_set in sorted(pin_sets, key=lambda each: each.key):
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
    plain = isinstance(value, str) and re.fullmatch(r"(?=.*[a-df-z])\w[\w.+~-]*", value)
    return str(value) if plain else json.dumps(value)
