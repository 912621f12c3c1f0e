"""A thread pool that stops promptly on the first failure or on Ctrl-C.

Threads suffice because hashing, inflating and file writes all release the GIL.
"""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_current = threading.local()


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def checkpoint(wait: float = 0) -> None:
    """Sleep for `wait` seconds, but raise CancelledError once this thread's pool has stopped."""
    stop: threading.Event = getattr(_current, "stop", None) or threading.Event()
    if stop.wait(wait) if wait else stop.is_set():
        raise CancelledError


def run_all(task: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> list[Result]:
    """Results in the order of the items. Long tasks must call `checkpoint` now and then."""
    with pool(jobs) as threads:
        return results([threads.submit(task, item) for item in items])


def results(futures: Sequence[Future[Result]]) -> list[Result]:
    """The futures' results, in order. The first failure is raised without waiting for the rest."""
    for future in as_completed(futures):
        future.result()
    return [future.result() for future in futures]


def as_ready(
    task: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[Result, None, None]:
    """Yield each result as soon as it is ready. Closing the generator stops the other tasks."""
    with pool(jobs) as threads:
        for future in as_completed([threads.submit(task, item) for item in items]):
            yield future.result()


@contextmanager
def pool(jobs: int) -> Iterator[ThreadPoolExecutor]:
    stop = threading.Event()
    threads = ThreadPoolExecutor(jobs, initializer=setattr, initargs=(_current, "stop", stop))
    try:
        yield threads
    finally:
        stop.set()
        threads.shutdown(cancel_futures=True)
