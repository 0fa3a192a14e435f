from django.urls import path

from encounters.archives import views
from encounters.web import converters

converters.register()

urlpatterns = [
    path("campaigns/import/", views.upload, name="import_campaign"),
    path("campaigns/<id:campaign_id>/export/", views.download, name="export_campaign"),
]
