from django.contrib.auth.views import LogoutView
from django.urls import path

from encounters.web import converters
from tabletop.accounts import inviting, signing_in

converters.register()

app_name = "accounts"
urlpatterns = [
    path("", signing_in.profile, name="profile"),
    path("sign-in/", signing_in.with_password, name="sign_in"),
    path("sign-in/<slug:token>/", signing_in.with_link, name="link"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("gms/", inviting.gms, name="gms"),
    path("gms/<id:pk>/deactivate/", inviting.set_active, {"active": False}, name="deactivate"),
    path("gms/<id:pk>/reactivate/", inviting.set_active, {"active": True}, name="reactivate"),
    path("invitations/<id:pk>/revoke/", inviting.revoke, name="revoke"),
    path("welcome/<slug:token>/", inviting.accept, name="accept"),
]
