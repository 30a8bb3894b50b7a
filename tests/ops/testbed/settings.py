from config.environment import data_dir
from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.ops.testbed"]
ROOT_URLCONF = "tests.ops.testbed.urls"
TESTBED_FOLDER = data_dir()
