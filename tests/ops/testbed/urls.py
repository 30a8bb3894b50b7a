import time
from datetime import UTC, datetime
from pathlib import Path

from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from rest_framework.decorators import api_view, permission_classes
from rest_framework.views import APIView

from api.streams import Snapshot, Version, Viewer, stream_response
from config import urls
from ops.front import streams, watcher
from ops.processes import watchdog

streams.HEARTBEAT_SECONDS = 1
watchdog.STUCK_SECONDS = 20


def rows(sql, *values):
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else None


class Clocks:
    """Rows that the tests write, in place of matches. One ticks when it is seen to be due."""

    def versions(self, keys):
        return {
            key: Version(ticks, due and datetime.fromtimestamp(due, UTC))
            for key, ticks, due in rows("SELECT id, ticks, due FROM clocks")
            if key in keys
        }

    def recent_versions(self, keys, seconds):
        """A change to 100 or more stands for one that was committed too late to be seen here."""
        return {key: each for key, each in self.versions(keys).items() if each.number < 100}

    def note_streams(self, viewers):
        pass

    def snapshots_of(self, viewers):
        shown = {key: self.snapshot_of(key, viewers[key]) for key in viewers}
        if any(each and each.version == 13 for each in shown.values()):
            raise ValueError("A batch cannot show 13.")
        return {key: each for key, each in shown.items() if each}

    def snapshot_of(self, key, viewers):
        tick = "UPDATE clocks SET ticks = ticks + 1, due = NULL WHERE id = %s AND due < %s"
        rows(tick, key, time.time())
        for ticks, barred, last in rows(
            "SELECT ticks, barred, last FROM clocks WHERE id = %s", key
        ):
            seeing = [one for one in viewers if str(one.player) != barred]
            data = {one: {"ticks": ticks, "you": one.player} for one in seeing}
            return Snapshot(ticks, data, is_last=bool(last))
        return None


watcher.watching = clocks = Clocks()


class ClockEvents(APIView):
    def get(self, request, key):
        return stream_response(request, key, Viewer(request.user.pk), clocks.snapshot_of)


def wait(request, name):
    """Holds its thread, and no connection, until the test removes the file that it makes."""
    mark = Path(f"waiting-{name}")
    mark.touch()
    while mark.exists():
        time.sleep(0.02)
    return HttpResponse()


@api_view()
@permission_classes([])
def download(request, name, parts):
    """Parts of 64 KiB, each after a query. Files tell the test how far it has got."""

    def content():
        try:
            for _ in range(parts):
                rows("SELECT 1")
                with Path(f"made-{name}").open("a") as made:
                    made.write(".")
                yield b"x" * 65536
        finally:
            Path(f"closed-{name}").touch()

    return StreamingHttpResponse(content())


urlpatterns = [
    path("api/v1/clocks/<key>/events", ClockEvents.as_view()),
    path("api/v1/wait/<name>", wait),
    path("api/v1/download/<name>/<int:parts>", download),
    *urls.urlpatterns,
]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
