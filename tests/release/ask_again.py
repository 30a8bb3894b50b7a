"""Upgrades the database at the moment that the first release recorded, and repeats its requests.

It runs in a process of its own, with the real settings, and prints the answers as JSON.
"""

import json
import sys
from datetime import datetime

import django
import time_machine
from django.core.management import call_command
from django.test import Client

from config.startup import load_settings
from tests.release.first import BACKUP, RECORDED


def ask(question):
    token = RECORDED["tokens"].get(question["as"])
    client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})
    response = client.get(f"/api/v1{question['path']}")
    return {"status": response.status_code, "body": json.loads(response.getvalue())}


if __name__ == "__main__":
    load_settings()
    with time_machine.travel(datetime.fromisoformat(RECORDED["now"])):
        django.setup()
        if sys.argv[1] == "backup":
            call_command("restore", str(BACKUP), verbosity=0)
        else:
            call_command("migrate", verbosity=0)
        call_command("audit", stdout=sys.stderr)
        print(json.dumps([ask(question) for question in RECORDED["answers"]]))
