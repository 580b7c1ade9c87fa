"""A web server on loopback whose answers a test sets."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from retrieval.feeds import manners


class Web(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.requests = {}, []
        self.closing = threading.Event()

    def url(self, path):
        return f"http://127.0.0.1:{self.server_port}{path}"

    def serve(self, path, body=b"", status=200, **headers):
        """`body` is text, bytes, or a function that answers through the handler. Returns the address."""
        self.answers[path] = (body, status, headers)
        return self.url(path)

    def asked(self, path):
        """The headers of each request for a path."""
        return [headers for each, headers in self.requests if each == path]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.requests.append((path, self.headers))
        body, status, headers = self.server.answers.get(path, (b"", 404, {}))
        with contextlib.suppress(OSError):
            if callable(body):
                return body(self)
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status)
            for name, value in {"Content_Length": len(body), **headers}.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body)
        return None

    def log_message(self, *args):
        pass


@contextlib.contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def web(settings, monkeypatch):
    settings.FETCH_PRIVATE = True
    monkeypatch.setattr(manners, "SECONDS_BETWEEN_REQUESTS", 0)
    monkeypatch.setattr(manners, "_hosts", {})
    with running(Web()) as server:
        yield server
