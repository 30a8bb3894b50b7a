"""Replaces the schedule with a task that is as slow as the test wants, and a quick one."""

import time
from pathlib import Path

from celery import shared_task
from django.conf import settings

from config.celery import app, every


def note(name):
    with Path(settings.TESTBED_FOLDER, name).open("a") as runs:
        runs.write(".")


@shared_task
def slow():
    note("slow")
    while not Path(settings.TESTBED_FOLDER, "go-on").exists():
        time.sleep(0.02)


@shared_task
def quick():
    note("quick")
    raise ValueError("A failure stops no later run.")


app.conf.beat_schedule.clear()
app.conf.beat_schedule.update(slow=every(1, slow.name), quick=every(1, quick.name))
