"""How far a command is: one status line below the log in a terminal, and else a line now and then.

Whatever downloads or builds enters `shown`, and first says what is to come, so that the totals
stand from the start.
"""

import logging
import os
import sys
import threading
import time
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from gpu_recipes.util.wording import amount, counted

log = logging.getLogger(__name__)

_TICK, _SECONDS_BETWEEN_LINES = 0.25, 15
_WORDS = 55
"""The columns before the bar. Longer words are shown without it, so that it never moves."""
_SECONDS_FOR_A_RATE = 2
_SHARE_OF_WORK_FOR_A_RATE = 0.1
"""Work counts once a file has been read whole, so at first it looks slower than it is."""
_WRITING = threading.RLock()


@dataclass
class Part:
    """A download in bytes, or some work in units that each take about the same time."""

    total: int
    done: int = 0


class _Meter:
    """Parts of one kind, and the seconds in which any of them was being worked on."""

    def __init__(self, least_share: float = 0) -> None:
        self._least_share = least_share
        self.parts: dict[Hashable, Part] = {}
        self.active, self.seconds = list[None](), 0.0
        self._achieved, self._lock = 0, threading.Lock()

    def expect(self, key: Hashable, total: int) -> None:
        """Add a part, or correct its total."""
        self.parts.setdefault(key, Part(total)).total = total

    def advance(self, key: Hashable, step: int, done: int | None = None, total: int = 0) -> None:
        """`done` is needed if it did not grow by `step`, as for a download that was resumed."""
        with self._lock:
            part = self.parts.setdefault(key, Part(total))
            part.done, part.total = part.done + step if done is None else done, total or part.total
            self._achieved += step

    @property
    def done(self) -> int:
        return sum(part.done for part in [*self.parts.values()])

    @property
    def total(self) -> int:
        return sum(max(part.total, part.done) for part in [*self.parts.values()])

    @property
    def seconds_left(self) -> float | None:
        """None until there is a rate to go by."""
        if self.seconds < _SECONDS_FOR_A_RATE or self._achieved <= self._least_share * self.total:
            return None
        return (self.total - self.done) * self.seconds / self._achieved

    @contextmanager
    def running(self) -> Iterator[None]:
        self.active.append(None)
        try:
            yield
        finally:
            self.active.pop()


class Progress:
    def __init__(self) -> None:
        self.downloads, self.work = _Meter(), _Meter(_SHARE_OF_WORK_FOR_A_RATE)
        self._packages: dict[str, bool] = {}
        """Those that are still to be packed, each with whether `work` covers it."""
        self._packed, self._start, self._lock = 0, time.monotonic(), threading.Lock()
        self._step = ""
        self._bar: Any = None
        self._is_terminal = sys.stderr.isatty()

    def expect_downloads(self, sizes: Mapping[str, int]) -> None:
        """By file name. A size of 0 is unknown."""
        if not (new := {n: size for n, size in sizes.items() if n not in self.downloads.parts}):
            return
        for name, size in new.items():
            self.downloads.expect(name, size)
        known, unknown = [*filter(None, new.values())], [*new.values()].count(0)
        what = [f"{amount(sum(known))} in {counted(len(known), 'file')}"] * bool(known)
        what += [f"{counted(unknown, 'file')} of unknown size"] * bool(unknown)
        log.info("to download: %s", " and ".join(what))

    def expect_packages(self, names: Iterable[str], is_timed: bool) -> None:
        """Unless they are `is_timed`, as by a Part of `work`, no time left is given."""
        with self._lock:
            self._packages |= dict.fromkeys(names, is_timed)

    def packed(self, name: str) -> None:
        with self._lock:
            self._packages.pop(name, None)
            self._packed += 1
            count = f"{self._packed} of {self._packed + len(self._packages)}"
        self.plain(f"packed {count}: {name}")

    @contextmanager
    def doing(self, step: str) -> Iterator[None]:
        """Name a step that has no estimate, such as a test, for when there is no time to give."""
        self._step = step
        try:
            yield
        finally:
            self._step = ""

    def plain(self, line: str) -> None:
        """Log a line that the status line makes needless in a terminal."""
        if not self._is_terminal:
            log.info("%s", line)

    def status(self) -> tuple[str, float | None]:
        """The status line's words, and the share that is done if that can be told."""
        with self._lock:
            packed, left = self._packed, len(self._packages)
            is_timed = all(self._packages.values())
        words = [f"package {packed + 1} of {packed + left}"] * bool(left)
        done, total = self.downloads.done, self.downloads.total
        if self.downloads.active or done < total:
            words.append(f"{done / 1e6:,.0f} of {amount(total)}" if total > 1e6 else "downloading")
        elif packed and not left:
            words, is_timed = [f"{counted(packed, 'package')} packed"], False
        elapsed, packing = time.monotonic() - self._start, self.work.seconds_left
        seconds = max(self.downloads.seconds_left or 0, packing or 0)
        if not (is_timed and seconds):
            if step := self._step:
                count = f"{packed} of {packed + left} packed"
                words[:1] = [step, count] if packed + left else [step]
            return ", ".join([*words, f"{_clock(elapsed)} so far"]) if words else "", None
        if left and packing is None:
            return ", ".join([*words, f"over {_clock(seconds + 1)} left"]), None
        return ", ".join([*words, f"{_clock(seconds + 1)} left"]), elapsed / (elapsed + seconds)

    def tick_until(self, stop: threading.Event) -> None:
        last = last_line = time.monotonic()
        while not stop.wait(_TICK):
            step, last = time.monotonic() - last, time.monotonic()
            for meter in (self.downloads, self.work):
                meter.seconds += step if meter.active else 0
            text, share = self.status()
            if self._is_terminal:
                self._draw(text, share)
            elif text and last - last_line > _SECONDS_BETWEEN_LINES:
                last_line = last
                log.info("%s", text)
        if self._bar is not None:
            self._bar.close()

    def _draw(self, text: str, share: float | None) -> None:
        # The echo of Ctrl-C must fit too, or the line would wrap and could not be cleared.
        width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - len("^C ")
        if self._bar is None:
            self._bar = _tqdm()(total=1, leave=False, bar_format="{desc}")
        # The bar never goes back, though the time left may grow.
        self._bar.n, self._bar.ncols = max(self._bar.n, share or 0), width
        has_bar = self._bar.n and width > _WORDS + 10 and len(text) <= _WORDS
        self._bar.bar_format = f"{{desc:<{_WORDS}}} |{{bar}}|" if has_bar else "{desc}"
        self._bar.set_description_str(text[:width])


def _tqdm() -> Any:
    from tqdm import tqdm  # Slow to import, and a recipe's test environment lacks it.

    tqdm.set_lock(_WRITING)  # Its own is one for several processes.
    return tqdm


def _clock(seconds: float) -> str:
    """Such as 0:07, 12:30 or 1:02:30."""
    return str(timedelta(seconds=int(seconds))).removeprefix("0:").removeprefix("0")


_shown: list[Progress] = []


@contextmanager
def shown() -> Iterator[Progress]:
    """The command's one display. The outermost block starts it, and removes it at its end."""
    for progress in _shown[:]:
        yield progress
        return
    progress, stop = Progress(), threading.Event()
    (ticker := threading.Thread(target=progress.tick_until, args=(stop,), daemon=True)).start()
    _shown.append(progress)
    try:
        yield progress
    finally:
        _shown.clear()
        stop.set()
        ticker.join()


@contextmanager
def above_status() -> Iterator[None]:
    """What the block writes to standard error goes above the status line."""
    if not (_shown and sys.stderr.isatty()):
        yield
        return
    with _tqdm().external_write_mode(file=sys.stderr):
        yield


class Handler(logging.StreamHandler):  # type: ignore[type-arg]
    def emit(self, record: logging.LogRecord) -> None:
        with above_status():
            super().emit(record)
