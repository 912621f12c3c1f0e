"""Results go to standard output, as text or as JSON."""

import json
import shutil
import sys
import textwrap
from argparse import Namespace

from gpu_recipes.util.errors import Error

_WIDTH = 100


def report(arguments: Namespace, text: str, data: object) -> None:
    emit(json.dumps(data, indent=2, default=str) if arguments.json else text)


def wrapped(text: str) -> str:
    """Wrap to the terminal, or at 100 columns, with a hanging indent and never inside a name."""
    width = min(_WIDTH, shutil.get_terminal_size().columns) if sys.stdout.isatty() else _WIDTH
    return textwrap.fill(
        text, width, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False
    )


def emit(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        sys.stdout = sys.stderr  # The flush at exit must not complain again.
        raise Error(f"standard output cannot be written: {error.strerror}") from error
