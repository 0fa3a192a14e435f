from django.urls import path

from encounters.notifications import views
from encounters.web import converters

converters.register()

urlpatterns = [path("campaigns/<id:campaign_id>/gm/notices/discord/", views.webhook, name="webhook")]
for role in ("gm", "play"):
    notices = f"campaigns/<id:campaign_id>/{role}/notices/"
    urlpatterns += [
        path(notices, views.page, {"role": role}, name=f"{role}_notices"),
        path(f"{notices}on/", views.subscribe, {"role": role}),
        path(f"{notices}off/", views.unsubscribe, {"role": role}),
        path(f"fights/<id:encounter_id>/{role}/notices/seen/", views.seen, {"role": role}),
    ]
