"""A browser's two connections, with no browser. Nothing runs in the background, to disturb the timing."""

import json
import selectors
import socket
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection, HTTPResponse
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.typing import Origin
from websockets.uri import parse_uri

from benchmarks.latency.server import LOOPBACK, Server
from encounters.models import new_uid

PATIENCE_SECONDS = 30
CSRF_TOKEN = "b" * 32


@dataclass
class Arrival:
    at: float
    data: bytes

    @cached_property
    def message(self) -> dict[str, Any]:
        return dict(json.loads(self.data))


class Device:
    def __init__(self, server: Server, cookies: Mapping[str, str], address: str) -> None:
        self.arrivals: list[Arrival] = []
        self._cookie = "; ".join(map("=".join, {**cookies, "csrftoken": CSRF_TOKEN}.items()))
        self._http = HTTPConnection(LOOPBACK, server.port, timeout=PATIENCE_SECONDS)
        self._protocol = ClientProtocol(
            parse_uri(f"ws://{LOOPBACK}:{server.port}{address}"), origin=Origin(server.url), max_size=None
        )
        self.socket = socket.create_connection((LOOPBACK, server.port))
        handshake = self._protocol.connect()
        handshake.headers["Cookie"] = self._cookie
        self._protocol.send_request(handshake)
        self._flush()

    def send(self, path: str, form: Mapping[str, object] | None = None) -> None:
        """A GET, or with a form a POST as htmx makes it. `response` waits for the answer."""
        headers = {"Cookie": self._cookie, "Accept-Encoding": "gzip", "Accept-Language": "en"}
        if form is None:
            self._http.request("GET", path, headers=headers)
            return
        headers |= {
            "Content-Type": "application/x-www-form-urlencoded",
            "HX-Request": "true",
            "X-CSRFToken": CSRF_TOKEN,
            "X-Command-Id": new_uid(),
        }
        self._http.request("POST", path, urlencode(form, doseq=True).encode(), headers)

    def response(self) -> HTTPResponse:
        response = self._http.getresponse()
        body = response.read()
        if response.status not in {200, 204}:
            raise RuntimeError(f"The server answered {response.status}: {body[:200]!r}")
        return response

    def read(self) -> None:
        data, at = self.socket.recv(1 << 20), perf_counter()
        if not data:
            raise RuntimeError("The server closed a socket.")
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self.arrivals.append(Arrival(at, bytes(event.data)))
        self._flush()

    def close(self) -> None:
        self._http.close()
        self.socket.close()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self.socket.sendall(data)


class Devices:
    """Several, listened to at once."""

    def __init__(self, devices: Iterable[Device]) -> None:
        self._selector = selectors.DefaultSelector()
        self.all = list(devices)
        for device in self.all:
            self._selector.register(device.socket, selectors.EVENT_READ, device)

    def listen_until(self, is_served: Callable[[Device], object]) -> None:
        deadline = perf_counter() + PATIENCE_SECONDS
        while not all(map(is_served, self.all)):
            if perf_counter() > deadline:
                raise RuntimeError("A socket did not get its push.")
            self._read(1)

    def listen_until_quiet(self, seconds: float) -> None:
        while self._read(seconds):
            pass

    def forget(self) -> None:
        """Answer any ping, and drop what has come so far."""
        self.listen_until_quiet(0)
        for device in self.all:
            device.arrivals.clear()

    def close(self) -> None:
        self._selector.close()
        for device in self.all:
            device.close()

    def _read(self, seconds: float) -> bool:
        ready = self._selector.select(seconds)
        for key, _events in ready:
            key.data.read()
        return bool(ready)
