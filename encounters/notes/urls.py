from django.urls import URLPattern, include, path

from encounters.notes import views
from encounters.web import converters

converters.register()


def _about(prefix: str, name: str) -> list[URLPattern]:
    return [path(f"{prefix}notes/", views.listing, name=name), path(f"{prefix}notes/new/", views.create)]


_campaign = [
    *_about("", "notes"),
    *_about("fights/<id:encounter_id>/", "fight_notes"),
    *_about("characters/<id:character_id>/", "character_notes"),
    path("notes/<id:note_id>/", views.edit, name="note"),
    path("notes/<id:note_id>/delete/", views.delete, name="delete_note"),
    path("<role:role>/notes/<slug:note>.webp", views.picture, name="note_picture"),
]

urlpatterns = [path("campaigns/<id:campaign_id>/", include(_campaign))]
