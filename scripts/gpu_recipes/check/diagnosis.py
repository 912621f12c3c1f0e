"""What the doctor says."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Verdict:
    topic: str
    status: Literal["ok", "note", "warning", "fault"]
    """A fault will stop the environment from working here; a warning may."""
    summary: str
    remedy: str = ""
