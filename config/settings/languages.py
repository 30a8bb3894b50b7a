"""Languages. Each PO file in these folders is one, beside English: see `languages.catalogues`."""

from pathlib import Path

from config import environment as env

USE_I18N = True
LANGUAGE_CODE = "en"
CATALOGUE_FOLDERS = [Path(__file__).parents[2] / "languages" / "po", *env.extra_catalogues()]
