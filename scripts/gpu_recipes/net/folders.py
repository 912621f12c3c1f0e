"""Listing a folder that pip's or conda's settings name. What cannot be read gets a warning."""

import logging
import stat
from functools import cache
from pathlib import Path

log = logging.getLogger(__name__)


def files_at(place: Path) -> list[Path]:
    """The files in a folder, in name order, or the place itself if it is a file.

    Links are followed. As in pip and conda, the folders inside are not entered.
    """
    try:
        inside = sorted(place.iterdir()) if stat.S_ISDIR(place.stat().st_mode) else [place]
    except OSError as error:
        warn_skipped(place, f"cannot be read ({error.strerror})")
        return []
    return [path for path in inside if _is_file(path)]


def _is_file(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.stat().st_mode)
    except OSError as error:
        warn_skipped(path, f"cannot be read ({error.strerror})")
        return False


@cache
def warn_skipped(path: Path, reason: str) -> None:
    """Warn that a path is skipped. Only once, though one command may list a folder many times."""
    log.warning("warning: passed over %s: it %s", path, reason)
