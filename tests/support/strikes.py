"""Running a command again and again, with a fault at seeded points."""

import os
import random

import pytest

from support import real

POINTS = int(os.environ.get("FAULT_POINTS", 2))
"""For each phase and fault. Raise it to try every point."""
faults = pytest.mark.parametrize(
    "how", ["SIGKILL", "SIGINT", pytest.param("ENOSPC", marks=pytest.mark.slow)]
)


def strikes(how, pattern, arguments, reset):
    """Yields after each interrupted run."""

    def run(number):
        reset()
        return real.struck(how, pattern, number, *arguments)

    count = int(run(0).stdout.split()[-1])
    assert count >= 2
    for number in random.Random(how + pattern).sample(range(1, count + 1), min(count, POINTS)):
        result = run(number)
        assert "Traceback" not in result.stderr and result.returncode != 70
        if how == "SIGKILL":
            assert result.returncode == -9, (number, count, result.stderr)
        elif result.returncode:
            assert ("interrupted" if how == "SIGINT" else "No space left") in result.stderr, result
        yield result
