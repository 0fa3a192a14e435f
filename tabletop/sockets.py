"""Who may open a websocket, and when."""

import logging
from urllib.parse import urlsplit

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable, Scope, WebSocketScope
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from tabletop.environment import is_origin
from tabletop.outages import is_outage

logger = logging.getLogger(__name__)


class SameOriginOnly:
    """Refuses a socket opened by another site's page, which would arrive with the visitor's cookies.

    Channels' own validator ignores ports, and accepts anything once every host is allowed.
    """

    def __init__(self, application: ASGI3Application) -> None:
        self.application = application

    async def __call__(
        self, scope: WebSocketScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        is_ours = is_own_origin(headers.get(b"origin", ""), headers.get(b"host", ""))
        await (self.application if is_ours else refuse)(scope, receive, send)


class ClosedDuringOutages:
    """Turns a socket away in one line of the log while the database is down. Its page will try again."""

    def __init__(self, application: ASGI3Application) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        try:
            await self.application(scope, receive, send)
        except Exception as error:
            if not is_outage(error):
                raise
            logger.warning("A socket was turned away: %s", error)
            await send({"type": "websocket.close", "code": 1000, "reason": ""})


def is_own_origin(origin: str, host: str) -> bool:
    if not is_origin(origin) or not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return urlsplit(origin).netloc == host or origin == settings.RIPOSTE_URL


async def refuse(scope: object, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    await send({"type": "websocket.close", "code": 1008, "reason": ""})
