"""What `gpu-recipes build` hands to the steps that conda-build runs, and the messages back.

Both sides run the same copy of the library, so a pickle serves. conda-build is given only a path,
since it prints the values of its variables.
"""

import json
import logging
import os
import pickle
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gpu_recipes.net.blob import Blob
    from gpu_recipes.recipes.release import Release

VARIABLE = "GPU_RECIPES_PLAN"
"""Names the table that meta.yaml reads in place of its own. The other files lie beside it."""
_INPUTS, _MESSAGES = "inputs.pickle", "messages.jsonl"


def write(folder: Path, table: str, release: "Release", blobs: list["Blob"], cache: Path) -> None:
    (folder / "plan.json").write_text(table)
    (folder / _INPUTS).write_bytes(pickle.dumps((release, blobs, cache)))


def variables(folder: Path) -> dict[str, str]:
    return {VARIABLE: str(folder / "plan.json"), "GPU_RECIPES_PYTHON": sys.executable}


def read() -> tuple["Release", list["Blob"], Path] | None:
    """The outputs, blobs and cache from `gpu-recipes build`. None under plain conda-build."""
    path = os.environ.get(VARIABLE)
    return pickle.loads(Path(path).with_name(_INPUTS).read_bytes()) if path else None


class Outbox(logging.Handler):
    """Writes a step's messages to a file, for `gpu-recipes build` to show."""

    def emit(self, record: logging.LogRecord) -> None:
        if path := os.environ.get(VARIABLE):
            with Path(path).with_name(_MESSAGES).open("a") as file:
                print(json.dumps([record.levelno, record.getMessage()]), file=file)


def messages(folder: Path) -> Iterator[tuple[int, str]]:
    """The steps' messages with their levels, without repeats."""
    path = folder / _MESSAGES
    lines = path.read_text().splitlines() if path.exists() else []
    path.unlink(missing_ok=True)
    return map(json.loads, dict.fromkeys(lines))
