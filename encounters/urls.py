from django.urls import include, path

urlpatterns = [
    path("", include("encounters.notifications.urls")),
    path("", include("encounters.odds.urls")),
    path("", include("encounters.simulations.urls")),
    path("", include("encounters.abilities.urls")),
    path("", include("encounters.maps.urls")),
    path("", include("encounters.notes.urls")),
    path("", include("encounters.table.urls")),
    path("", include("encounters.archives.urls")),
    path("", include("encounters.campaigns.urls")),
    path("", include("encounters.play_by_post.urls")),
    path("", include("encounters.exports.urls")),
    path("", include("encounters.portraits.urls")),
    path("", include("encounters.imports.urls")),
    path("", include("encounters.submissions.urls")),
]
