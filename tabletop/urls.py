from django.urls import include, path
from django.views.i18n import set_language

from tabletop import home_screen, themes, views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("worker.js", home_screen.service_worker, name="service_worker"),
    path("preferences/language/", set_language, name="set_language"),
    path("preferences/theme/", themes.set_theme, name="set_theme"),
    path("accounts/", include("tabletop.accounts.urls")),
    path("", include("encounters.urls")),
]

handler400 = views.bad_request
handler500 = views.server_error
