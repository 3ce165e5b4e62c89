"""The front end on loopback."""

import base64
import hashlib
import json
import re
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from snackzoo.play.desk import Desk
from snackzoo.play.front import page
from snackzoo.support.checks import whole_number
from snackzoo.support.documents import parse_json
from snackzoo.support.errors import InputError

MAX_REQUEST_BYTES = 32 * 1024
SECONDS_A_POLL = 20


class Server(ThreadingHTTPServer):
    desk: Desk

    def __init__(self, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", whole_number(port, "--port", 0, 65535)), _Handler)
        except OSError as error:
            raise InputError(
                f"cannot serve on port {port}: {error.strerror}. Choose another --port"
            ) from None
        self.address, self.page = f"http://127.0.0.1:{self.server_port}/", page("snackzoo")
        [script] = re.findall(r'<script type="module">(.*?)</script>', self.page, re.DOTALL)
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        self.policy = (
            f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
            "connect-src 'self'; frame-ancestors 'none'"
        )


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout, disable_nagle_algorithm = 60, True

    def do_GET(self) -> None:
        path, _, serial = self.path.partition("?after=")
        if not self._is_from_our_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path == "/":
            self._send(self.server.page, "text/html")
        elif path == "/state":
            self._send(json.dumps(self.server.desk.state_after(serial, SECONDS_A_POLL)), "application/json")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._is_from_our_page() or self.headers.get_content_type() != "application/json":
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path != "/command":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > MAX_REQUEST_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            try:
                message = parse_json(self.rfile.read(int(length)).decode(errors="replace"), "the request")
            except InputError:
                return self.send_error(HTTPStatus.BAD_REQUEST)
            self.server.desk.handle(message)
            self._send("{}", "application/json")

    def _is_from_our_page(self) -> bool:
        """Another site may aim a browser here, under its own name (the host) or from its own page."""
        host, port = self.headers.get("Host"), self.server.server_port
        ours = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]
        return host in ours and self.headers.get("Origin") in (None, f"http://{host}")

    def _send(self, text: str, kind: str) -> None:
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", self.server.policy)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed or reloaded
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        return
