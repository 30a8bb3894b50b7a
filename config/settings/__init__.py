"""Django's settings, a module for each subject. docs/operators/settings.md has each variable."""

# ruff: noqa: F403

import django_stubs_ext

from config.settings.accounts import *
from config.settings.api import *
from config.settings.apps import *
from config.settings.game import *
from config.settings.languages import *
from config.settings.monitoring import *
from config.settings.notifications import *
from config.settings.rates import *
from config.settings.serving import *
from config.settings.storage import *
from config.settings.tasks import *

django_stubs_ext.monkeypatch()  # Lets Django's classes take type parameters.
