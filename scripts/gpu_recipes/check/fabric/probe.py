"""Running a probe in a child process, so that a crash or a hang is only a finding."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

TIMEOUT = 60


def run(command: Sequence[str | Path], variables: Mapping[str, str] = {}) -> tuple[str, str]:
    """What the program printed, and how it failed. That is empty if it did not."""
    try:
        result = subprocess.run(
            command,
            env={**os.environ, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=TIMEOUT,
            check=False,
        )
    except subprocess.TimeoutExpired as expired:
        return os.fsdecode(expired.stdout or b""), f"it did not finish in {TIMEOUT} s"
    except OSError as error:
        return "", f"{Path(command[0]).name} cannot be started: {error.strerror}"
    failure = f"it ended with status {result.returncode}" if result.returncode else ""
    return os.fsdecode(result.stdout), failure


def ask(script: str, *arguments: str | Path, variables: Mapping[str, str] = {}) -> dict[str, Any]:
    """Run one of this folder's scripts, and join the JSON objects that it prints as it goes.

    `output` also has the messages of the libraries that it loads.
    """
    output, failure = run(
        [sys.executable, "-I", Path(__file__).with_name(script), *arguments], variables
    )
    answer: dict[str, Any] = {"error": failure, "output": output}
    for line in output.splitlines():
        answer |= json.loads(line[len("answer ") :]) if line.startswith("answer {") else {}
    return answer
