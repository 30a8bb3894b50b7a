from importlib import import_module

from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "community"

    def ready(self) -> None:
        import_module("community.admission")  # Connects its signals' receivers.
