"""The command line: a thin layer with one module for each command."""

import importlib
import sys
from collections.abc import Sequence

from gpu_recipes.cli.parser import make_parser
from gpu_recipes.errors import run_reporting


def main(argv: Sequence[str] | None = None) -> int:
    arguments = make_parser().parse_args(argv)

    def run() -> int:
        # Imported on demand, so that each command loads only the libraries that it uses.
        status: int = importlib.import_module(f"{__name__}.{arguments.command}").run(arguments)
        sys.stdout.flush()
        return status

    return run_reporting(run)
