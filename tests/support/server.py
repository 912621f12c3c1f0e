"""A real HTTP server on loopback, which serves files and an index and misbehaves on request."""

import hashlib
import json
import threading
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, path = self.server.site, urlsplit(self.path).path
        site.requests.append((self.path, dict(self.headers)))
        with suppress(ConnectionError):
            if site.login and self.headers.get("Authorization") != site.login:
                self.reply(401)
            elif site.faults[path]:
                site.faults[path].pop(0)(self)
            elif self.path in site.pages:
                self.reply(200, *site.pages[self.path])
            elif path in site.files:
                self.serve(site.files[path])
            else:
                self.reply(404)

    do_HEAD = do_CONNECT = do_GET  # noqa: N815

    def serve(self, data, cut=None):
        if asked := self.headers.get("Range"):
            first, last = asked.removeprefix("bytes=").split("-")
            first, last = int(first), int(last or len(data) - 1)
            if first >= len(data):
                self.reply(416)
            else:
                span = {"Content-Range": f"bytes {first}-{last}/{len(data)}"}
                self.reply(206, data[first : last + 1], span, cut)
        else:
            self.reply(200, data, cut=cut)

    def reply(self, status, body=b"", headers=None, cut=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:cut] if self.command == "GET" else b"")

    def log_message(self, *_):
        pass


class Site:
    def __init__(self, tls=None):
        self.files, self.pages, self.requests, self.login = {}, {}, [], None
        self.faults = defaultdict(list)
        """By path: functions of the handler, each of which answers one request."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def publish(self, wheels, html=False, yanked=()):
        """Serve wheels through the simple API, below /simple."""
        self.files |= {f"/files/{name}": data for name, data in wheels.items()}
        projects = defaultdict(list)
        for name, data in wheels.items():
            digest = {"sha256": hashlib.sha256(data).hexdigest()}
            entry = {"filename": name, "url": f"../../files/{name}", "hashes": digest}
            entry |= {"size": len(data), "yanked": name in yanked}
            projects[name.partition("-")[0].replace("_", "-")].append(entry)
        for project, entries in projects.items():
            if html:
                links = (
                    f'<a href="{e["url"]}#sha256={e["hashes"]["sha256"]}">x</a>' for e in entries
                )
                body, kind = "".join(links), "text/html"
            else:
                body, kind = json.dumps({"files": entries}), "application/vnd.pypi.simple.v1+json"
            self.pages[f"/simple/{project}/"] = (body.encode(), {"Content-Type": kind})

    def paths(self):
        return [path for path, _ in self.requests]
