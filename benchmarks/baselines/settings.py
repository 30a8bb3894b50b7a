from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS

INSTALLED_APPS += ["rest_framework.authtoken", "benchmarks.baselines"]
ROOT_URLCONF = "benchmarks.baselines.urls"
