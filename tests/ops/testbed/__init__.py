"""The service with a few more routes, which stream, wait and download when a test says so."""

from pathlib import Path

from tests.support.server import Server

SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "tests.ops.testbed.settings",
    "PYTHONPATH": Path(__file__).parents[3],
}


def bare_server(folder, **settings):
    """`golf web` with those routes, not yet started, on a migrated database."""
    server = Server(folder, "web", **SETTINGS, **settings)
    server.shell(
        "from django.core.management import call_command; from django.db import connection\n"
        "call_command('migrate')\n"
        "connection.cursor().execute('CREATE TABLE clocks "
        "(id text PRIMARY KEY, ticks int DEFAULT 0, due float, barred text, last int)')"
    )
    return server
