from django.urls import path

from encounters.maps import views
from encounters.maps.commands import COMMANDS
from encounters.table import converters
from encounters.table.commands.dispatch import dispatch

converters.register()

urlpatterns = [
    path("fights/<id:encounter_id>/gm/dialogs/map/", views.dialog),
    path("fights/<id:encounter_id>/gm/map/upload/", views.upload),
    path("fights/<id:encounter_id>/<role:role>/map/tiles/<id:column>-<id:row>.webp", views.tile),
    path("fights/<id:encounter_id>/<role:role>/map/measure/", views.measure),
    path("fights/<id:encounter_id>/<role:role>/map/survey/", views.survey),
    path("fights/<id:encounter_id>/<role:role>/do/map-<slug:name>/", dispatch, {"commands": COMMANDS}),
]
