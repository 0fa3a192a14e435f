from django.urls import URLPattern, URLResolver, include, path

from encounters.campaigns import (
    character_actions,
    dashboard,
    editor,
    fights,
    inviting,
    joining,
    my_seat,
    overview,
    resting,
    samples,
    seats,
    settings,
)
from encounters.models import Character
from encounters.web import converters

converters.register()

_character = [
    path("", editor.edit, name="character"),
    path("duplicate/", character_actions.duplicate, name="duplicate_character"),
    path("archive/", character_actions.shelve, {"archived": True}, name="archive_character"),
    path("restore/", character_actions.shelve, {"archived": False}, name="restore_character"),
]
_seat = [
    path("rename/", seats.rename, name="rename_seat"),
    path("away/", seats.mark, {"away": True}, name="seat_away"),
    path("back/", seats.mark, {"away": False}, name="seat_back"),
    path("renew/", seats.renew, name="renew_seat"),
    path("remove/", seats.remove, name="remove_seat"),
]
_campaign: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="campaign"),
    path("rest/undo/", resting.undo_rest, name="undo_rest"),
    path("settings/", settings.settings, name="campaign_settings"),
    path("delete/", settings.delete, name="delete_campaign"),
    path("characters/new/player/", editor.create, {"kind": Character.Kind.PLAYER}, name="new_player"),
    path("characters/new/enemy/", editor.create, {"kind": Character.Kind.ENEMY}, name="new_enemy"),
    path("characters/samples/", samples.add_characters, name="sample_characters"),
    path("characters/figures/", editor.preview, name="figures"),
    path("characters/<id:character_id>/", include(_character)),
    path("fights/new/", fights.create, name="new_fight"),
    path("fights/<id:encounter_id>/rename/", fights.rename, name="rename_fight"),
    path("fights/<id:encounter_id>/delete/", fights.delete, name="delete_fight"),
    path("invite/", inviting.invite, name="invite"),
    path("invite/renew/players/", inviting.renew, {"field": "join_token"}, name="renew_join"),
    path("invite/renew/spectators/", inviting.renew, {"field": "spectator_token"}, name="renew_watch"),
    path("seats/", seats.seats, name="seats"),
    path("seats/<id:seat_id>/", include(_seat)),
    path("play/seat/", my_seat.my_seat, name="my_seat"),
]

urlpatterns = [
    path("", dashboard.home, name="dashboard"),
    path("samples/<slug:system>/", samples.open_sample, name="open_sample"),
    path("campaigns/<id:campaign_id>/", include(_campaign)),
    path(
        "fights/<id:encounter_id>/gm/fighters/<str:fighter_id>/sheet/",
        editor.fighter_sheet,
        name="fighter_sheet",
    ),
    path("join/<str:token>/", joining.join, name="join"),
    path("join/<str:token>/<slug:digest>.webp", joining.portrait, name="join_portrait"),
    path("seat/<str:token>/", joining.restore_seat, name="restore_seat"),
    path("watch/<str:token>/", joining.watch, name="watch"),
]
