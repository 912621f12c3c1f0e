"""A thread pool that stops promptly on the first failure or on Ctrl-C.

Threads suffice because hashing, inflating and file writes all release the GIL.
"""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_current = threading.local()


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def checkpoint(wait: float = 0) -> None:
    """Wait so many seconds, and give up if the pool that runs this thread has stopped."""
    stop: threading.Event = getattr(_current, "stop", None) or threading.Event()
    if stop.wait(wait) if wait else stop.is_set():
        raise CancelledError


def run_all(task: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> list[Result]:
    """Results in the order of the items. Long tasks must call `checkpoint` now and then."""
    stop = threading.Event()
    pool = ThreadPoolExecutor(jobs, initializer=setattr, initargs=(_current, "stop", stop))
    try:
        futures = [pool.submit(task, item) for item in items]
        for future in as_completed(futures):
            future.result()
        return [future.result() for future in futures]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
