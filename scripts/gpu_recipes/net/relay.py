"""A server on loopback that passes rattler's requests on to channels through our HTTP client.

It is used only for conda settings that rattler's client lacks, such as a client certificate or a
proxy for one host.
"""

import secrets
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import urllib3

from gpu_recipes.net.client import Client
from gpu_recipes.util.errors import DownloadError
from gpu_recipes.util.urls import Url

HOST = "127.0.0.1"
# ETag and Last-Modified are not passed on, so without this rattler would download the index again
# for each solve of one command.
_CACHE_CONTROL = "max-age=300"


@contextmanager
def relayed(client: Client, channels: Sequence[Url], failures: list[str]) -> Iterator[list[str]]:
    """Yield a loopback URL for each channel, and add each download's error to `failures`.

    Each URL holds a random key, so that other users of the machine cannot use our credentials.
    """
    by_key = {secrets.token_hex(): channel for channel in channels}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            key, _, path = self.path.lstrip("/").partition("/")
            with suppress(OSError, urllib3.exceptions.HTTPError):  # rattler checks what it gets.
                if key in by_key:
                    self._pass_on(by_key[key] / path)
                else:
                    self.send_error(403)

        do_HEAD = do_GET  # noqa: N815

        def _pass_on(self, url: Url) -> None:
            try:
                reply = client.retrying(url, lambda: client.open(url, {}))
            except (DownloadError, OSError) as error:
                status = getattr(error, "status", None) or 403
                failures.extend([] if status == 404 else [str(error)])
                self.send_error(status)
                return
            with reply:
                self.send_response(200)
                self.send_header("Cache-Control", _CACHE_CONTROL)
                self.end_headers()
                reply.raw.decode_content = True
                if self.command == "GET":
                    shutil.copyfileobj(reply.raw, self.wfile)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield [f"http://{HOST}:{server.server_port}/{key}/" for key in by_key]
        finally:
            server.shutdown()
