"""The command line: flags in, text or JSON out. The other packages do the work."""

import atexit
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from gpu_recipes.cli.parser import make_parser
from gpu_recipes.util.errors import INTERRUPTED, Error, run_reporting

_MODULES = {
    **dict.fromkeys(("merge", "remove", "index"), "channel"),
    **dict.fromkeys(("verify", "sbom", "doctor"), "check"),
    **dict.fromkeys(("fetch", "cache"), "downloads"),
    **dict.fromkeys(("sign", "publish"), "publication"),
    "bundle": "environment",
}
"""The module that has a command's `run_COMMAND`. Any other command's has the command's name."""


def main(argv: Sequence[str] | None = None) -> int:
    typed = sys.argv[1:] if argv is None else argv
    arguments = make_parser(typed).parse_args(typed)
    command = arguments.command

    def run() -> int:
        if sys.stdout is None:
            raise Error("standard output is closed, so nothing was done; send it to /dev/null")
        if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
            # Print a path as its own bytes, even if they are not valid in this encoding.
            sys.stdout.reconfigure(errors="surrogateescape")
        # Imported on demand, so that each command loads only the libraries that it uses. For the
        # same reason, a module that serves several commands has imports inside its functions.
        module = importlib.import_module(f"{__name__}.{_MODULES.get(command, command)}")
        status: int = getattr(module, f"run_{command}")(arguments)
        return status

    return run_reporting(run, typed=typed)


def run_and_exit() -> NoReturn:
    def after_the_other_handlers() -> None:
        if status == INTERRUPTED:
            os._exit(status)  # The rest of Python's exit would wait for zstd to finish its jobs.

    status = 0
    atexit.register(after_the_other_handlers)
    sys.exit(status := main())
