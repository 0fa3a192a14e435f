from django.contrib.auth.decorators import login_required
from django.urls import include, path
from django.views.generic import TemplateView

_blank = login_required(TemplateView.as_view(template_name="page.html"))

urlpatterns = [
    path("", include("encounters.table.urls")),
    path("", _blank, name="dashboard"),
    path("campaigns/<int:campaign_id>/", _blank, name="campaign"),
    path("campaigns/<int:campaign_id>/invite/", _blank, name="invite"),
    path("campaigns/<int:campaign_id>/play/seat/", _blank, name="my_seat"),
]
