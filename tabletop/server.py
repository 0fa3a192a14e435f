"""Daphne, with limits on what one client can make it hold.

Daphne takes in a whole request before Django sees any of it, so no view or middleware can refuse one in time.
"""

# First, as it chooses Twisted's reactor.
import daphne.server  # isort: skip

import asyncio
import contextlib
import io
import logging
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from typing import IO, Any

from channels.db import database_sync_to_async
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from tabletop import outages, uploads

# Browsers send nothing over the socket but control frames. The limit on messages also binds pushes.
MAX_INCOMING_FRAME = 16 * 1024
MAX_MESSAGE = 4 * 1024 * 1024
MAX_UNSENT = 1024 * 1024
SYSTEM_BUFFER = 128 * 1024
LINGER_SECONDS = 10
UPLOAD = "riposte.upload"

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Application = Callable[..., Awaitable[None]]


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, application: Application, **options: Any) -> None:
        limits = {"websocket_max_frame_size": MAX_INCOMING_FRAME, "websocket_max_message_size": MAX_MESSAGE}
        super().__init__(partial(_feed_from_disk, application), **limits, **options)

    def create_application(self, protocol: object, scope: Message) -> object:
        if isinstance(protocol, BoundedRequest) and protocol.upload:
            scope[UPLOAD] = protocol.upload
        return super().create_application(protocol, scope)

    def listen_success(self, port: object) -> None:
        """Daphne makes its factories in `run`. This is its only hook between then and the first client."""
        super().listen_success(port)
        self.ws_factory.protocol = BoundedSocket
        build = self.http_factory.buildProtocol

        def build_bounded(address: object) -> object:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded


async def _feed_from_disk(application: Application, scope: Message, receive: Receive, send: object) -> None:
    """Hand Django an upload piece by piece, ahead of the empty body that Daphne has for it."""
    if (upload := scope.pop(UPLOAD, None)) is None:
        await application(scope, receive, send)
        return

    async def receive_piece() -> Message:
        if piece := await asyncio.to_thread(upload.read, uploads.MEGABYTE):
            return {"type": "http.request", "body": piece, "more_body": True}
        return await receive()

    with upload:
        await application(scope, receive_piece, send)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body by its announced length, or as soon as one with no length grows too long."""

    is_refused = False
    received = 0
    content: IO[bytes]
    upload: IO[bytes] | None = None

    def __init__(self, *arguments: Any) -> None:
        # Twisted would parse every form for nobody, holding up all the tables while it did.
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        content_type = self._header(b"content-type")
        self.limit = uploads.limit(content_type, is_gm=False)
        gm_limit = uploads.limit(content_type, is_gm=True)
        try:
            super().gotLength(length)
        except OSError:
            self.content = io.BytesIO()
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE)
        if length is not None and length > self.limit:
            if length > gm_limit:
                self.limit = gm_limit
                self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            else:
                self.transport.pauseProducing()
                self._vetting = asyncio.ensure_future(self._allow_a_gm(gm_limit))

    async def _allow_a_gm(self, gm_limit: int) -> None:
        is_gm = False
        try:
            is_gm = await database_sync_to_async(uploads.is_from_a_gm)(self._head())
        finally:
            if is_gm:
                self.limit = gm_limit
            else:
                self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            self.transport.resumeProducing()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self.received > self.limit:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if not self.is_refused:
            try:
                super().handleContentChunk(data)
                self.content.flush()
            except OSError:
                self._refuse(HTTPStatus.SERVICE_UNAVAILABLE)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if self.is_refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def process(self) -> object:
        """Daphne would copy the whole of an upload from its temporary file into memory."""
        if self.received > uploads.MAX_FORM_LENGTH:
            self.upload, self.content = self.content, io.BytesIO()
        return super().process()

    def _refuse(self, status: HTTPStatus) -> None:
        if self.is_refused:
            return
        self.is_refused = True
        with contextlib.suppress(OSError):
            self.content.close()
        self.content = io.BytesIO()
        too_large = status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        with translation.override(translation.get_language_from_request(self._head())):
            body = (uploads.refusal(self.limit) if too_large else outages.advice(full_disk=True)).encode()
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: text/plain; charset=utf-8\r\n"
            f"Content-Length: {len(body)}\r\nHX-Reswap: none\r\nConnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        # Closing on a client that is still sending would reset the connection, and lose the answer.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)

    def _head(self) -> HttpRequest:
        """As much of the request as says who sent it, and in which language."""
        request = HttpRequest()
        request.COOKIES = parse_cookie(self._header(b"cookie"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = self._header(b"accept-language")
        return request

    def _header(self, name: bytes) -> str:
        return bytes(self.getHeader(name) or b"").decode("latin-1")


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a client that has stopped reading, whose pushes would otherwise pile up in memory."""

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # Left alone, the system would hold megabytes more for each socket.
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER)
        self.transport.bufferSize = MAX_UNSENT
        self.transport.unregisterProducer()
        self.transport.registerProducer(_HangUpWhenFull(self.transport), True)

    def handle_reply(self, message: Message) -> None:
        """A push to a socket that is closing would raise, in the midst of a heartbeat to all the others."""
        if self.state in {self.STATE_CONNECTING, self.STATE_OPEN}:
            super().handle_reply(message)


class _HangUpWhenFull:
    """Twisted tells a transport's producer to pause once the transport's buffer is full."""

    def __init__(self, transport: Any) -> None:
        self.transport = transport
        self.resumeProducing = self.stopProducing = lambda: None

    def pauseProducing(self) -> None:  # noqa: N802
        logger.warning("A socket was dropped, as it had stopped reading.")
        self.transport.unregisterProducer()
        self.transport.abortConnection()
