"""What the first release wrote and answered; see tests/data/README.md."""

import gzip
import json
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "data" / "release-1"
BACKUP = FOLDER / "golf.backup.gz"
SCHEMA = json.loads((FOLDER / "schema.json").read_text())
SURFACE = json.loads((FOLDER / "surface.json").read_text())
RECORDED = json.loads(gzip.decompress((FOLDER / "answers.json.gz").read_bytes()))
OPERATIONS = [(method, path) for path, methods in SCHEMA["paths"].items() for method in methods]


def unpack_database(data_folder):
    data_folder.mkdir(parents=True, exist_ok=True)
    database = gzip.decompress((FOLDER / "golf.sqlite3.gz").read_bytes())
    (data_folder / "golf.sqlite3").write_bytes(database)
