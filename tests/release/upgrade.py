"""`python -m tests.release.upgrade RELEASE SOURCE`: `upgrading`, at the moment that it recorded.

It runs in a process of its own, with the real settings, and prints the answers as JSON.
"""

import json
import logging
import sys
from datetime import datetime

import django
import time_machine

from config.startup import load_settings
from tests.release.releases import Release

if __name__ == "__main__":
    load_settings()
    release = Release(sys.argv[1])
    with time_machine.travel(datetime.fromisoformat(release.recorded["now"]), tick=False) as clock:
        django.setup()
        logging.disable(logging.INFO)
        from tests.release.upgrading import upgrade_and_ask_again

        print(json.dumps(upgrade_and_ask_again(release, sys.argv[2], clock)))
