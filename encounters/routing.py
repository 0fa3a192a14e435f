from typing import Any

from django.urls import path

from encounters.realtime.consumer import PageConsumer
from encounters.web import converters

converters.register()

_page: Any = PageConsumer.as_asgi()

websocket_urlpatterns = [
    path("live/<id:campaign_id>/<role:role>/<slug:language>/<id:encounter_id>/", _page),
]
