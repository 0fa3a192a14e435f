import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
pages = get_asgi_application()

# These import models, which can load only once Django is set up.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from encounters.routing import websocket_urlpatterns  # noqa: E402
from tabletop.sockets import ClosedDuringOutages, SameOriginOnly, refuse  # noqa: E402

# Left to itself, the router raises on an unknown path.
unknown_path = re_path("", refuse)  # type: ignore[arg-type]
router = URLRouter([*websocket_urlpatterns, unknown_path])
sockets = SameOriginOnly(ClosedDuringOutages(AuthMiddlewareStack(router)))

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
