"""What each release wrote and answered; see tests/data/README.md."""

import gzip
import json
import sqlite3
from contextlib import closing
from functools import cached_property
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"


class Release:
    def __init__(self, name):
        self.name, self.folder = name, DATA / name
        self.backup = self.folder / "golf.backup.gz"

    def __str__(self):
        return self.name

    @cached_property
    def recorded(self):
        return json.loads(self._unzipped("answers.json.gz"))

    def unpack_database(self, data_folder):
        data_folder.mkdir(parents=True, exist_ok=True)
        (data_folder / "golf.sqlite3").write_bytes(self._unzipped("golf.sqlite3.gz"))

    def query(self, statement):
        """Read the database as the release left it, without any of today's code."""
        image = bytearray(self._unzipped("golf.sqlite3.gz"))
        image[18:20] = b"\1\1"  # SQLite opens an image only if it is not marked as using a WAL.
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(image)
            return database.execute(statement).fetchall()

    def _unzipped(self, name):
        return gzip.decompress((self.folder / name).read_bytes())


RELEASES = [Release(folder.name) for folder in sorted(DATA.glob("release-*"))]
