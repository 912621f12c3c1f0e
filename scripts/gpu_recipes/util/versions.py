"""Dotted versions, compared as numbers, and conda specs as text, for code without rattler."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

PATTERN = re.compile(r"[0-9]{1,12}(\.[0-9]{1,12}){0,5}")
NEWEST = "newest"


@lru_cache(maxsize=4096)
def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"[0-9]{1,18}", version))


def newest(found: Iterable[str]) -> str:
    return max(found, key=numbers, default="")


def leading(version: str, count: int) -> str:
    return ".".join(version.split(".")[:count])


def matches(release: str, wanted: str) -> bool:
    """Whether `wanted` names the release: `12`, `12.9` and `12.9.1` all name 12.9.1."""
    return wanted in (NEWEST, release) or release.startswith(wanted + ".")


def within(release: str, since: str, until: str) -> bool:
    """Both ends count and may be empty; `until` 12.8 includes 12.8.2."""
    own, last = numbers(release), numbers(until)
    return own >= numbers(since) and own[: len(last)] <= last


def nearest(wanted: str, releases: Iterable[str]) -> list[str]:
    """The two releases below and the two above where `wanted` would sort."""
    ordered = sorted(set(releases), key=numbers)
    if not PATTERN.match(wanted):
        return ordered[-4:]
    place = sum(numbers(release) < numbers(wanted) for release in ordered)
    return ordered[max(0, place - 2) : place + 2]


@cache
def name_in(spec: str) -> str:
    return re.split(r"[\s=<>!~\[]", spec.rpartition("::")[2].strip())[0].lower()


def glibc_floor(depends: Iterable[str]) -> str:
    floors = (spec.partition(">=")[2] for spec in depends if spec.startswith("__glibc"))
    return next(floors, "").partition(",")[0]
