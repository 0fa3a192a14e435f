"""A stand-in, on loopback, for the push services and for Discord. No request leaves the machine."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

from requests.adapters import HTTPAdapter


@contextmanager
def standing_in():
    """Keeps what it `got`, and gives the status and headers in `answers` before it goes back to 201."""
    service = SimpleNamespace(got=[], answers=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            # The sender may be killed at any point.
            with suppress(ConnectionError):
                length = int(self.headers["Content-Length"])
                if len(body := self.rfile.read(length)) == length:
                    self.answer(body)

        def answer(self, body):
            status, headers = service.answers.pop(0) if service.answers else (201, {})
            service.got.append(
                SimpleNamespace(path=self.path, headers=self.headers, body=body, status=status)
            )
            self.send_response(status)
            for name, value in {**headers, "Content-Length": "0"}.items():
                self.send_header(name, value)
            self.end_headers()

        def log_message(self, *_arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service.port = server.server_port
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            server.shutdown()


class ToLoopback(HTTPAdapter):
    """Takes a request to the stand-in, whatever its address."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    def send(self, request, **options):
        request.url = f"http://127.0.0.1:{self.port}{urlsplit(request.url).path}"
        return super().send(request, **options | {"proxies": {}})
