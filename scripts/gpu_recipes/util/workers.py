"""Thread pools that stop promptly on the first failure or on Ctrl-C.

Threads suffice because hashing, inflating and file writes all release the GIL.
"""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Rank = tuple[int, ...]

_POLL = 0.05
"""The seconds between two looks at whether a thread that waits is to stop."""
_GRACE = 0.1


class _Current(threading.local):
    stops: tuple[threading.Event, ...] = ()
    """One for this thread's pool, and one for each pool that it was started from."""


_current = _Current()


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def checkpoint(wait: float = 0) -> None:
    """Sleep for `wait` seconds, but raise CancelledError once this thread's pool has stopped."""
    end = time.monotonic() + wait
    while not any(stop.is_set() for stop in _current.stops):
        if (left := end - time.monotonic()) <= 0:
            return
        time.sleep(min(left, _POLL))
    raise CancelledError


def wait_in_line(
    changed: threading.Condition, line: list[Rank], rank: Rank, is_free: Callable[[], bool]
) -> None:
    """Wait until no lower rank is in the line, and `is_free`. The caller holds `changed`."""
    line.append(rank)
    try:
        while rank != min(line) or not is_free():
            changed.wait(_POLL)
            checkpoint()
    finally:
        line.remove(rank)


def run_all(task: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> list[Result]:
    """Results in the order of the items. Long tasks must call `checkpoint` now and then."""
    with pool(jobs) as threads:
        return results([threads.submit(task, item) for item in items])


def results(futures: Sequence[Future[Result]]) -> list[Result]:
    """The futures' results, in order. The first failure is raised without waiting for the rest."""
    for future in completed(futures):
        future.result()
    return [future.result() for future in futures]


def completed(futures: Iterable[Future[Result]]) -> Iterator[Future[Result]]:
    """Like `as_completed`, but it stops waiting if this thread's pool has stopped."""
    pending, done = {*futures}, SimpleQueue[Future[Result]]()
    for future in pending:
        future.add_done_callback(done.put)
    while pending:
        checkpoint()
        try:
            future = done.get(timeout=_POLL)
        except Empty:
            continue
        pending.remove(future)
        yield future


@contextmanager
def pool(jobs: int) -> Iterator[ThreadPoolExecutor]:
    with pools(jobs) as (threads,):
        yield threads


@contextmanager
def pools(*sizes: int) -> Iterator[list[ThreadPoolExecutor]]:
    """Pools that all stop at the same time, at the end of the block."""
    stops = (*_current.stops, threading.Event())
    start = partial(setattr, _current, "stops", stops)
    every = [ThreadPoolExecutor(size, initializer=start) for size in sizes]
    try:
        yield every
    finally:
        stops[-1].set()
        for threads in every:
            threads.shutdown(cancel_futures=True)


def abandonable(task: Callable[[], Result]) -> Result:
    """Run a task that may block for seconds between two checkpoints, as on a socket or in zstd.

    On Ctrl-C, or if this thread's pool stops, the task is left behind. It ends at its next
    checkpoint, or with the process.
    """
    future, stops = Future[Result](), (*_current.stops, threading.Event())

    def run() -> None:
        _current.stops = stops
        try:
            future.set_result(task())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return results([future])[0]
    finally:
        stops[-1].set()
        wait([future], _GRACE)
