"""How many large files download at once: more only for as long as that is faster.

Where the link is the limit, files that download side by side all arrive at the end, and the cores
idle until then. Where each connection has a limit of its own, several are needed to fill the link.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from gpu_recipes.util import workers

MOST = 4
LARGE = 32 << 20
"""A smaller file's time is mostly the wait for the server's reply, so it needs no turn."""
_SECONDS_MEASURED, _SECONDS_KEPT = 1, 60


class Connections:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._changed = clock, threading.Condition()
        self._waiting, self._open = list[workers.Rank](), 0
        self._rates: dict[int, tuple[float, float]] = {}
        """By the number of open connections: the bytes a second of all together, and when."""
        self._since: float | None = None
        self._bytes = 0

    @contextmanager
    def turn(self, position: int) -> Iterator[None]:
        """Wait for a connection. Of the files that wait, the lowest position goes first."""
        with self._changed:
            workers.wait_in_line(self._changed, self._waiting, (position,), self._has_room)
            self._count(+1)
        try:
            yield
        finally:
            with self._changed:
                self._count(-1)

    def received(self, size: int) -> None:
        with self._changed:
            self._bytes += size

    def allowed(self) -> int:
        """The number that was worth it, or one more to try that. Measures the current number."""
        now = self._clock()
        if self._since is not None and now - self._since >= _SECONDS_MEASURED:
            self._rates[self._open] = self._bytes / (now - self._since), now
            self._since, self._bytes = now, 0
        rates = {n: rate for n, (rate, then) in self._rates.items() if now - then < _SECONDS_KEPT}
        for number in range(1, MOST):
            # A further connection is worth it if it brings half as much as each of the others.
            gain = 1 + 0.5 / number
            if number not in rates or rates.get(number + 1, inf) < rates[number] * gain:
                return number
        return MOST

    def _has_room(self) -> bool:
        return self._open < self.allowed()

    def _count(self, change: int) -> None:
        self._open += change
        self._since, self._bytes = self._clock() if self._open else None, 0
        self._changed.notify_all()
