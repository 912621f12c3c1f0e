"""Download progress on standard error: one bar on a terminal, plain lines in a log."""

import logging
import sys
import threading
import time

from tqdm import tqdm

log = logging.getLogger(__name__)
_SECONDS_BETWEEN_LINES = 15


class Progress:
    def __init__(self) -> None:
        self._files: dict[str, tuple[int, int]] = {}
        self._lock = threading.Lock()
        self._last_line = time.monotonic()
        self._bar = tqdm(
            desc="downloading", unit="B", unit_scale=True, disable=not sys.stderr.isatty()
        )

    def update(self, name: str, done: int, size: int) -> None:
        with self._lock:
            if self._bar.disable and name not in self._files:
                log.info("downloading %s%s", name, f" ({size / 1e6:,.1f} MB)" if size else "")
            self._files[name] = (done, max(done, size))
            done, size = map(sum, zip(*self._files.values(), strict=True))
            if not self._bar.disable:
                self._bar.total = size
                self._bar.update(done - self._bar.n)
            elif time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
                self._last_line = time.monotonic()
                log.info("downloaded %.0f of %.0f MB", done / 1e6, size / 1e6)

    def close(self) -> None:
        self._bar.close()
