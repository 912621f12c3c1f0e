"""A child process that answers numbered lines of JSON, in any order, for several threads."""

import json
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any


class ChildProcess:
    def __init__(
        self, command: Sequence[str], settings: object, environment: Mapping[str, str], umask: int
    ) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=self._errors, env=environment, umask=umask
        )
        self._replies: list[Future[Any]] = []
        self._last_reply: dict[str, str] | None = None
        self._writing, self._counting = threading.Lock(), threading.Lock()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._send(settings)

    def ask(self, question: object) -> Future[Any]:
        """The reply. If the process ends first, that is {"error": what it printed}."""
        with self._counting:
            number, reply = len(self._replies), Future[Any]()
            self._replies.append(reply)
            if self._last_reply:
                reply.set_result(self._last_reply)
        self._send([number, question])
        return reply

    def close(self) -> None:
        self._process.kill()
        self._reader.join()
        with suppress(OSError), self._errors, self._process:
            pass

    def _send(self, value: object) -> None:
        assert self._process.stdin
        with self._writing, suppress(OSError):  # `_read` reports a process that has ended.
            self._process.stdin.write(json.dumps(value, default=str).encode() + b"\n")
            self._process.stdin.flush()

    def _read(self) -> None:
        assert self._process.stdout
        with suppress(ValueError):  # A process that is killed may leave half a line.
            for number, reply in map(json.loads, self._process.stdout):
                self._replies[number].set_result(reply)
        self._process.kill()
        status = self._process.wait()
        self._errors.seek(0)
        printed = self._errors.read().decode(errors="replace").strip()
        with self._counting:
            self._last_reply = {"error": printed or f"status {status}"}
            for reply in (reply for reply in self._replies if not reply.done()):
                reply.set_result(self._last_reply)
