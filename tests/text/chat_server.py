"""A chat server on loopback, which plays the first legal move."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def legal_moves(prompt):
    return re.findall(r"^- ([^:\n]+)", prompt.partition("# Your legal moves")[2], re.MULTILINE)


def first_move(prompt):
    return f"Let me think.\n\n**Move:** {legal_moves(prompt)[0]}"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            self.server.requests.append({**request, "path": self.path, "key": self.headers["Authorization"]})
            number = len(self.server.requests)
        status = self.server.before(number) or 200
        message = {"role": "assistant", "content": first_move(request["messages"][0]["content"])}
        answer = {"choices": [{"message": message}], "usage": {"prompt_tokens": 70, "completion_tokens": 3}}
        refusal = {"error": {"message": f"no, {self.headers['Authorization']}"}}
        body = json.dumps(answer if status == 200 else refusal).encode()
        with suppress(ConnectionError):  # the client gave up
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Retry-After-Ms", "1")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def chat_server():
    """`before(number)` is called for each request, and may wait, or return a status to fail with."""
    with Server(("127.0.0.1", 0), Handler) as server:
        server.requests, server.lock, server.before = [], threading.Lock(), lambda number: None
        server.address = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
