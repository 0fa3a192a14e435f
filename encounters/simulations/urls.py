from django.urls import path

from encounters.simulations import views
from encounters.web import converters

converters.register()

urlpatterns = [
    path("fights/<id:encounter_id>/gm/simulate/", views.simulate, name="simulate"),
    path("fights/<id:encounter_id>/gm/simulate/progress/", views.progress, name="simulation_progress"),
    path("fights/<id:encounter_id>/gm/simulate/<id:run_id>/cancel/", views.cancel, name="cancel_simulation"),
]
