from django.urls import URLPattern, URLResolver, include, path

from encounters.submissions import editing, faces, review
from encounters.web import converters

converters.register()

_campaign: list[URLPattern | URLResolver] = [
    path("submissions/", review.review, name="submissions"),
    path("<role:role>/submissions/<slug:character_uid>.webp", faces.picture, name="submitted_portrait"),
    path("play/new-character/", editing.edit, name="submit_character"),
    path("play/new-character/figures/", editing.preview, name="submitted_figures"),
    path("play/new-character/import/", editing.import_one, name="submit_import"),
    path("play/characters/<slug:character_uid>/", editing.edit, name="own_character"),
    path("play/characters/<slug:character_uid>/figures/", editing.preview, name="own_figures"),
    path("play/characters/<slug:character_uid>/portrait/", editing.portrait, name="own_portrait"),
    path("play/characters/<slug:character_uid>/withdraw/", editing.withdraw, name="withdraw_submission"),
]

urlpatterns = [path("campaigns/<id:campaign_id>/", include(_campaign))]
