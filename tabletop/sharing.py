"""Visitors who come through the tunnel of `riposte serve --share`.

cloudflared connects from loopback, as the GM's own browser does. What tells the two apart is
`CF-Connecting-IP`, which Cloudflare's edge writes on every request, over any that the visitor sent.
"""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]


class ThroughTunnel:
    """Gives Django a visitor's real address and scheme, and keeps their cookies off plain HTTP."""

    def __init__(self, application: Application, url: str) -> None:
        self.application, self.url, self.host = application, url, urlsplit(url).netloc.encode()

    async def __call__(self, scope: Message, receive: object, send: Send) -> None:
        headers = dict(scope["headers"])
        visitor = headers.get(b"cf-connecting-ip")
        is_for_the_tunnel = headers.get(b"host", b"").lower() == self.host
        if visitor is None and not is_for_the_tunnel:
            await self.application(scope, receive, send)
        elif not is_for_the_tunnel:
            await _turn_away(scope, send, 400)
        elif headers.get(b"x-forwarded-proto") == b"http":
            query = b"?" + scope["query_string"] if scope["query_string"] else b""
            await _turn_away(scope, send, 308, (b"location", self.url.encode() + scope["raw_path"] + query))
        else:
            scheme = "https" if scope["type"] == "http" else "wss"
            client = [(visitor or b"unknown").decode("latin-1"), 0]
            await self.application(
                scope | {"scheme": scheme, "client": client}, receive, _securing_cookies(send)
            )


async def _turn_away(scope: Message, send: Send, status: int, *headers: tuple[bytes, bytes]) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        await send({"type": "http.response.start", "status": status, "headers": list(headers)})
        await send({"type": "http.response.body"})


def _securing_cookies(send: Send) -> Send:
    """Django's settings would secure the cookies of the GM on localhost too, where Safari then drops them."""

    async def securing(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [
                (name, value + b"; Secure" if name.lower() == b"set-cookie" else value)
                for name, value in message["headers"]
            ]
        await send(message)

    return securing
