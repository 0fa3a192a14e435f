from django.apps import AppConfig


class SimulationsConfig(AppConfig):
    name = "encounters.simulations"
