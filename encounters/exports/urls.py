from django.urls import path

from encounters.exports import views
from encounters.web import converters

converters.register()

urlpatterns = [
    path("fights/<id:encounter_id>/<role:role>/log/post/", views.export, {"as_post": True}),
    path("fights/<id:encounter_id>/<role:role>/log/export/", views.export, {"as_post": False}),
]
