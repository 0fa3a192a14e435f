from django.urls import include, path

from encounters.abilities import editor, views
from encounters.web import converters

converters.register()

_library = [
    path("", views.library, name="abilities"),
    path("new/", editor.create, name="new_ability"),
    path("try/", editor.try_it, name="try_ability"),
    path("export/", views.download, name="export_abilities"),
    path("import/", views.upload, name="import_abilities"),
    path("<id:ability_id>/", editor.edit, name="ability"),
    path("<id:ability_id>/delete/", views.delete, name="delete_ability"),
]

urlpatterns = [path("campaigns/<id:campaign_id>/abilities/", include(_library))]
