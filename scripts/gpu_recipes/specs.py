"""conda specs as text, for code that cannot count on rattler being installed."""

import re
from collections.abc import Iterable
from functools import cache


@cache
def name_in(spec: str) -> str:
    return re.split(r"[\s=<>!~\[]", spec.rpartition("::")[2].strip())[0].lower()


def glibc_floor(depends: Iterable[str]) -> str:
    floors = (spec.partition(">=")[2] for spec in depends if spec.startswith("__glibc"))
    return next(floors, "").partition(",")[0]
