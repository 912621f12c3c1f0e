"""The failures that users are told about, and the one place that turns them into exit codes."""

import difflib
import errno
import logging
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from gpu_recipes.util import progress, urls

INTERRUPTED = 130
_INTERNAL_ERROR = 70
"""The exit status for a bug in gpu-recipes, as EX_SOFTWARE in sysexits.h."""
_MOST_NAMES = 4


class Error(Exception):
    """A failure whose message names the cause and the next step."""

    exit_status = 1


class UsageError(Error):
    exit_status = 2


class UnknownChoiceError(UsageError):
    def __init__(self, what: str, value: str, choices: Iterable[str]) -> None:
        known = list(dict.fromkeys(choices))
        close = difflib.get_close_matches(value.lower(), known, n=3)
        self.nearest = close + [choice for choice in known if choice not in close][:12]
        super().__init__(
            f"unknown {what} {urls.clean(value)!r}; the nearest are: {', '.join(self.nearest)}"
        )


class DataError(Error):
    """A pins file, manifest, checksum list or config yaml that cannot be used."""

    def __init__(self, where: object, problem: str) -> None:
        self.where, self.problem = where, problem
        super().__init__(f"{where}: {problem}")


class LaterFormatError(DataError):
    """A file that a later release wrote, and that is therefore not to be repaired."""


class OldRecipeError(DataError):
    def __init__(self, folder: Path, problem: str) -> None:
        self.step = f"gpu-recipes update {folder.name} --upgrade --offline"
        super().__init__(folder, f"{problem}. `{self.step}` rewrites it, and keeps a copy.")


class DownloadError(Error):
    def __init__(self, message: str, status: int | None = None) -> None:
        self.status = status
        super().__init__(message)


class ChecksumError(Error):
    def __init__(
        self, name: str, origin: object, expected: str, actual: str, hint: str = ""
    ) -> None:
        self.name, self.origin, self.expected, self.actual = name, origin, expected, actual
        super().__init__(
            f"{name} is not the expected file\n  from:     {origin}\n"
            f"  expected: {expected}\n  found:    {actual}\n"
            + (hint or "Nothing was cached. Check the mirror or the local copy, then run again.")
        )


class BlobError(Error):
    """A blob that is damaged, or is not what was asked for."""

    def __init__(self, name: str, problem: str) -> None:
        self.name, self.problem = name, problem
        super().__init__(f"{name}: {problem}")


class MissingFilesError(Error):
    def __init__(self, missing: Sequence[str], blobs: Sequence[str], hint: str) -> None:
        self.missing, self.blobs = missing, blobs
        super().__init__(f"not found: {', '.join(missing)}\n  searched: {', '.join(blobs)}\n{hint}")


def printable(name: str) -> str:
    """A name from an untrusted archive, made safe to print on a terminal."""
    return re.sub("[^ -~]", "?", name)[:300]


def first_few(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def first_lines(lines: Sequence[str], most: int) -> list[str]:
    return [*lines[:most], *([f"  and {len(lines) - most} more"] if lines[most:] else [])]


class _Redacting(logging.Filter):
    """Hides in log messages the secrets of any URL on the command line.

    A URL that was typed where none belongs, such as in place of a folder, never becomes a `Url`,
    which would hide them itself.
    """

    def __init__(self, typed: Sequence[str]) -> None:
        super().__init__()
        self._known = [urls.url_in(word) for word in typed]

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = urls.redact(record.getMessage(), self._known), None
        return True


def run_reporting(
    action: Callable[[], int], *handlers: logging.Handler, typed: Sequence[str] = ()
) -> int:
    """Run a command with logs on standard error, and a short message in place of a traceback."""
    logger = logging.getLogger("gpu_recipes")
    logger.handlers = [progress.Handler(sys.stderr), *handlers]
    logger.handlers[0].addFilter(_Redacting(typed))
    logger.setLevel(logging.INFO)
    try:
        return action()
    except Error as error:
        logger.error("error: %s", error)
        return error.exit_status
    except BrokenPipeError:
        # The pipe's reader has gone, as after `| head`. Flushing at exit must not fail again.
        sys.stdout = sys.stderr
        return 1
    except OSError as error:
        logger.error("error: %s", _describe(error))
        return 1
    except UnicodeEncodeError as error:
        logger.error(
            "error: a name or a setting holds %a, which cannot be written as %s. Rename it.",
            error.object[error.start],
            error.encoding,
        )
        return 1
    except MemoryError:
        logger.error("error: out of memory. Raise the limit, or lower --jobs if that is above 1.")
        return 1
    except KeyboardInterrupt:
        logger.error("interrupted")
        return INTERRUPTED
    except Exception as error:
        if error.args == ("can't start new thread",):
            logger.error("error: no more threads. Raise the limit on memory or on processes.")
            return 1
        # A traceback would also quote the errors of libraries, which hold whole URLs.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
        logger.error("error: a fault in gpu-recipes (%s): %r. Please report it.", where, error)
        return _INTERNAL_ERROR


def _describe(error: OSError) -> str:
    text = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{text}. Free some space, or point --cache at a larger disk."
    if error.errno in (errno.EACCES, errno.EROFS):
        return f"{text}. Fix its permissions or choose another folder."
    return text
