from django.urls import path

from encounters.odds.views import odds
from encounters.web import converters

converters.register()

urlpatterns = [
    path(f"fights/<id:encounter_id>/{role}/odds/", odds, {"role": role}) for role in ("gm", "play")
]
