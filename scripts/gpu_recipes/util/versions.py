"""Comparing dotted versions and taking conda specs apart, for code that runs without rattler."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

PATTERN = re.compile(r"[0-9]{1,12}(\.[0-9]{1,12}){0,5}")
NEWEST = "newest"


@lru_cache(maxsize=4096)
def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"[0-9]{1,18}", version))


def newest(versions: Iterable[str]) -> str:
    return max(versions, key=numbers, default="")


def leading(version: str, count: int) -> str:
    """The first `count` parts: `leading("12.9.1", 2)` is 12.9."""
    return ".".join(version.split(".")[:count])


def matches(release: str, wanted: str) -> bool:
    """Whether `wanted` names the release: `12`, `12.9` and `12.9.1` all name 12.9.1."""
    return wanted in (NEWEST, release) or release.startswith(wanted + ".")


@lru_cache(maxsize=4096)
def in_range(release: str, since: str, until: str) -> bool:
    """Whether the release is between `since` and `until`, both included. Either may be empty.

    An `until` of 12.8 includes 12.8.2.
    """
    current, last = numbers(release), numbers(until)
    return current >= numbers(since) and current[: len(last)] <= last


def nearest(wanted: str, releases: Iterable[str]) -> list[str]:
    """The two releases below and the two above where `wanted` would sort."""
    ordered = sorted(set(releases), key=numbers)
    if not PATTERN.match(wanted):
        return ordered[-4:]
    place = sum(numbers(release) < numbers(wanted) for release in ordered)
    return ordered[max(0, place - 2) : place + 2]


@cache
def name_in(spec: str) -> str:
    """A spec's package name: `cudnn` for `conda-forge::cudnn >=9`."""
    return re.split(r"[\s=<>!~\[]", spec.rpartition("::")[2].strip())[0].lower()


def glibc_floor(depends: Iterable[str]) -> str:
    """The oldest glibc that the dependencies allow: 2.28 for `__glibc >=2.28,<3`, or else ""."""
    floors = (spec.partition(">=")[2] for spec in depends if spec.startswith("__glibc"))
    return next(floors, "").partition(",")[0]
