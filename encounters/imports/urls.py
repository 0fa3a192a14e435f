from django.urls import URLPattern, URLResolver, include, path

from encounters.imports import items, preview, upload

_candidate = [
    path("", preview.correct, name="import_correct"),
    path("leave-out/", preview.leave_out, {"left_out": True}, name="import_leave_out"),
    path("keep/", preview.leave_out, {"left_out": False}, name="import_keep"),
    path("portrait.webp", preview.portrait, name="import_portrait"),
]
_campaign: list[URLPattern | URLResolver] = [
    path("characters.json", upload.download, name="download_characters"),
    path("characters/<int:character_id>/items/", items.add, name="import_items"),
    path("import/", upload.box, name="import"),
    path("import/template.<slug:suffix>", upload.template, name="import_template"),
    path("import/<slug:uid>/", preview.preview, name="import_preview"),
    path("import/<slug:uid>/discard/", preview.discard, name="import_discard"),
    path("import/<slug:uid>/<int:candidate_id>/", include(_candidate)),
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(_campaign))]
