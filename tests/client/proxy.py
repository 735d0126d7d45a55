"""A real proxy in front of a test's server, which misbehaves as it is told."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

PASS = "pass the request on"
DROP = "pass the request on, and hang up"
STALL = "pass the request on, and never answer"


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    content: bytes


def problem(status, code, retry_after=None):
    body = {"title": "", "status": status, "code": code, "detail": "As the service would say.", "errors": []}
    headers = {"Content-Type": "application/problem+json"} | ({"Retry-After": retry_after} if retry_after else {})
    return Reply(status, headers, json.dumps(body).encode())


def page(status, text="Sorry", **headers):
    return Reply(status, {"Content-Type": "text/html", **headers}, f"<h1>{text}</h1>".encode())


class Proxy(ThreadingHTTPServer):
    """It holds its port from the start, but refuses connections until `listen`."""

    def __init__(self, target, http):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.server_bind()
        self.url, self.target, self.http = f"http://127.0.0.1:{self.server_port}", target, http
        self.script, self.seen, self.ended = [], [], threading.Event()
        self._thread = threading.Thread(target=self.serve_forever, args=[0.01], daemon=True)

    def listen(self, *script):
        """Each entry is for one request. Later ones are passed on."""
        self.script = list(script)
        self.server_activate()
        self._thread.start()

    def __exit__(self, *_):
        self.ended.set()
        if self._thread.is_alive():
            self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        proxy, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        proxy.seen.append((self.command, self.path, body))
        action = proxy.script.pop(0) if proxy.script else PASS
        if isinstance(action, Reply):
            self.reply(*action)
            return
        answer = proxy.http.request(self.command, proxy.target + self.path, headers=dict(self.headers), content=body)
        if action == STALL:
            proxy.ended.wait()
        elif action == PASS:
            self.reply(answer.status_code, answer.headers, answer.content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_any  # noqa: N815

    def reply(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)
