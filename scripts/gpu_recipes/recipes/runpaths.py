"""The entries that `--runpath` takes."""

import re
from collections.abc import Mapping

ENTRY = re.compile(r"origin|compat(-[a-z]+)?|/[A-Za-z0-9_./+-]*")
VENDOR = ("vendor",)
"""Keeps each file's run path as the vendor wrote it. It goes with no other entry."""
COMPAT = "compat"
"""Names the run path, the component and the layout entry of a packaged user-space driver."""


def is_compat(name: str) -> bool:
    """A board that needs a driver of its own has the component and run path `compat-BOARD`."""
    return name.partition("-")[0] == COMPAT


def entries_in(variants: Mapping[str, str]) -> tuple[str, ...]:
    value = variants.get("runpath", "none")
    return () if value == "none" else tuple(value.split(":"))
