"""MinIO on loopback, behind a proxy that calls the test after each write."""

import http.client
import json
import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, nullcontext, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import requests

from support import real

USER, PASSWORD = "SECRET-user", "SECRET-password"


class Proxy(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        store = self.server.store
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        del self.headers["Expect"]
        is_write = self.command not in ("GET", "HEAD")
        with store.one_write_at_a_time if is_write else nullcontext():
            connection = http.client.HTTPConnection("127.0.0.1", store.port)
            connection.request(self.command, self.path, body, dict(self.headers))
            reply = connection.getresponse()
            content = reply.read()
            connection.close()
            if is_write:
                store.writes.append((self.command, self.path.partition("?")[0], self.headers))
                store.after_write()
        with suppress(ConnectionError):
            self.send_response_only(reply.status)
            headers = {k: v for k, v in reply.getheaders() if k.lower() != "transfer-encoding"}
            for name, value in ({"Content-Length": len(content)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_HEAD = do_PUT = do_POST = do_DELETE = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


class Store:
    def __init__(self, port, proxy_port):
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self.writes, self.after_write = [], lambda: None
        self.one_write_at_a_time = threading.Lock()
        settings = {
            "TYPE": "s3",
            "PROVIDER": "Minio",
            "ENDPOINT": f"http://127.0.0.1:{proxy_port}",
            "ACCESS_KEY_ID": USER,
            "SECRET_ACCESS_KEY": PASSWORD,
            "ACL": "public-read",
        }
        self.variables = {f"RCLONE_CONFIG_STORE_{key}": value for key, value in settings.items()}
        """They make rclone's remote `store`."""

    def let_clients_read(self, bucket):
        """As the site's administrator would."""
        rule = {"Effect": "Allow", "Principal": "*", "Action": ["s3:GetObject"]}
        rule["Resource"] = [f"arn:aws:s3:::{bucket}/*"]
        policy = json.dumps({"Version": "2012-10-17", "Statement": [rule]})
        login = ["--aws-sigv4", "aws:amz:us-east-1:s3", "--user", f"{USER}:{PASSWORD}"]
        request = ["-X", "PUT", "-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "--data", policy]
        real.run(real.system_tool("curl"), "-fsS", *login, *request, f"{self.url}/{bucket}?policy=")


def _is_ready(port):
    with suppress(requests.ConnectionError):
        return requests.get(f"http://127.0.0.1:{port}/minio/health/cluster").ok


@contextmanager
def running(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {"MINIO_ROOT_USER": USER, "MINIO_ROOT_PASSWORD": PASSWORD}
    settings |= {"MINIO_UPDATE": "off", "MINIO_BROWSER": "off", "HOME": str(folder)}
    command = [real.tool("minio", "minio-server"), "server", "--quiet", folder / "data"]
    with (
        subprocess.Popen(
            [*command, f"--address=127.0.0.1:{port}"], env=os.environ | settings
        ) as minio,
        ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy,
    ):
        proxy.store = Store(port, proxy.server_port)
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        try:
            while not _is_ready(port):
                assert minio.poll() is None
                time.sleep(0.1)
            yield proxy.store
        finally:
            proxy.shutdown()
            minio.kill()
