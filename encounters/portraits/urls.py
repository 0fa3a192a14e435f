from django.urls import path

from encounters.portraits import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/portraits/<slug:digest>.webp", views.portrait, name="portrait"),
    path(
        "campaigns/<int:campaign_id>/characters/<int:character_id>/portrait/",
        views.change,
        name="change_portrait",
    ),
]
