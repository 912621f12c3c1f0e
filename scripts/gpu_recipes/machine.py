"""What staging may use of the machine that it runs on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Machine:
    jobs: int
    tool: Callable[[tuple[str, ...], tuple[str, ...]], Path]
    """Finds one of the named programs, installing the conda specs if there is none."""
