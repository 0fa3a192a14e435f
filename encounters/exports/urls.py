from django.urls import path

from encounters.exports import views
from encounters.web import converters

converters.register()

urlpatterns = [
    path("campaigns/<id:campaign_id>/<role:role>/story/", views.read_story, name="story"),
    path("campaigns/<id:campaign_id>/<role:role>/story/export/", views.export_story),
    path("fights/<id:encounter_id>/<role:role>/log/post/", views.export, {"as_post": True}),
    path("fights/<id:encounter_id>/<role:role>/log/export/", views.export, {"as_post": False}),
]
