from django.urls import path

from encounters.table import pages
from encounters.table.dialogs import DIALOGS
from encounters.table.dispatch import dispatch
from encounters.web import converters

converters.register()

urlpatterns = [
    path("fights/<id:encounter_id>/<role:role>/do/<slug:name>/", dispatch, name="command"),
    path("campaigns/<id:campaign_id>/<role:role>/", pages.lobby, name="lobby"),
    path("fights/<id:encounter_id>/<role:role>/", pages.table, name="table"),
    path("fights/<id:encounter_id>/<role:role>/refetch/", pages.refetch, name="refetch"),
    path("fights/<id:encounter_id>/<role:role>/log/", pages.log_page, name="log"),
    *(
        path(f"fights/<id:encounter_id>/{role}/dialogs/{name}/", dialog.view, {"role": role})
        for name, dialog in DIALOGS.items()
        for role in dialog.roles
    ),
]
