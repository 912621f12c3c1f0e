"""Results go to standard output, as text or as JSON."""

import json
import sys
from argparse import Namespace

from gpu_recipes.util.errors import Error


def report(arguments: Namespace, text: str, data: object) -> None:
    emit(json.dumps(data, indent=2, default=str) if arguments.json else text)


def emit(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        sys.stdout = sys.stderr  # The flush at exit must not complain again.
        raise Error(f"standard output cannot be written: {error.strerror}") from error
