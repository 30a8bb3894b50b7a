"""Upgrades a release's data at the moment that it recorded, repeats its requests, and plays on.

It runs in a process of its own, with the real settings, and prints the answers as JSON.
"""

import json
import logging
import sys
from datetime import datetime

import django
import time_machine
from django.core.management import call_command

from config.startup import load_settings
from tests.release.releases import Release


def main(release, source, clock):
    # These need Django to be set up.
    from tests.release.playing_on import play_on
    from tests.support.api import Api

    if source == "backup":
        call_command("restore", str(release.backup), verbosity=0)
    else:
        call_command("migrate", verbosity=0)
    call_command("audit", stdout=sys.stderr)

    callers = {name: Api(token=token) for name, token in release.recorded["tokens"].items()}
    answers = []
    for question in release.recorded["answers"]:
        response = callers.get(question["as"], Api()).get(question["path"])
        answers.append({"status": response.status_code, "body": json.loads(response.getvalue())})

    play_on(release, callers, clock)
    call_command("audit", stdout=sys.stderr)
    print(json.dumps(answers))


if __name__ == "__main__":
    load_settings()
    release = Release(sys.argv[1])
    with time_machine.travel(datetime.fromisoformat(release.recorded["now"]), tick=False) as clock:
        django.setup()
        logging.disable(logging.INFO)
        main(release, sys.argv[2], clock)
