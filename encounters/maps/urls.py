from django.urls import path

from encounters.maps import views
from encounters.web import converters

converters.register()

urlpatterns = [
    path("fights/<id:encounter_id>/gm/dialogs/map/", views.dialog),
    path("fights/<id:encounter_id>/gm/map/upload/", views.upload),
    path("fights/<id:encounter_id>/<role:role>/map/tiles/<id:column>-<id:row>.webp", views.tile),
    path("fights/<id:encounter_id>/<role:role>/map/measure/", views.measure),
    path("fights/<id:encounter_id>/<role:role>/map/survey/", views.survey),
]
