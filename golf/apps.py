from django.apps import AppConfig
from django.utils.translation import gettext

from golf.engine import words
from languages import wording


class GolfConfig(AppConfig):
    name = "golf"

    def ready(self) -> None:
        words.translate_with(gettext, wording.number)
