"""A proxy that serves the API under a prefix, and spoils answers as its test says."""

import http.client
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PREFIX = "/under"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.close_connection = True
        self.server.requests.append((self.command, self.path))
        fault = self.server.spoil(self.command, self.path, body)
        if isinstance(fault, tuple):
            self._begin(*fault, {"Content-Length": 0})
            return
        with suppress(OSError, http.client.HTTPException):
            self._relay(body, most_bytes=fault)

    do_POST = do_DELETE = do_GET  # noqa: N815 (the server's names for them)

    def _relay(self, body, most_bytes):
        api = http.client.HTTPConnection("127.0.0.1", self.server.api_port)
        path = self.path.removeprefix(PREFIX) if self.path.startswith(PREFIX) else "/nowhere"
        try:
            api.request(self.command, path, body, {**self.headers, "X-Forwarded-Prefix": PREFIX})
            answer = api.getresponse()
            if most_bytes == 0:
                return
            headers = {k: v for k, v in answer.getheaders() if k != "Transfer-Encoding"}
            # A stream's end is now the connection's, so a cut one looks whole but for its items.
            self._begin(answer.status, headers, {"Connection": "close"})
            self.wfile.write(answer.read(most_bytes))
        finally:
            api.close()

    def _begin(self, status, *headers):
        self.send_response(status)
        for name, value in (pair for each in headers for pair in each.items()):
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def proxy_to(stack, spoil=lambda *_: None):
    """`spoil(method, path, body)` gives None, the bytes to pass on, or a status and headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.api_port, server.spoil, server.requests = stack.port, spoil, []
        server.url = f"http://127.0.0.1:{server.server_port}{PREFIX}"
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()
