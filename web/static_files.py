"""Static files: read once from the packages, and served compressed under a version of them all.

The client's modules import each other by relative URL, so one version in the path keeps a page's
files together with no build step. A URL with a version always gives the same bytes or a 404, so
browsers keep it for good, and an upgrade cannot mix old files with new.
"""

import gzip
import hashlib
import json
import mimetypes
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    HttpResponseNotFound,
    HttpResponseNotModified,
)

from api.caching import client_has
from api.handlers import Handler
from languages import catalogues

UNUSED = [".*", "*.map", "redoc", "rest_framework"]
VERSIONED = re.compile(r"([0-9a-f]{12})/(.*)")
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?!\.0*[1-9]))", re.IGNORECASE)
FOR_GOOD = "public, max-age=31536000, immutable"

# Python's own table, since a machine's may give a type that browsers refuse for a module.
TYPES = mimetypes.MimeTypes()
TYPES.add_type("text/javascript", ".js")


@dataclass
class StaticFile:
    content: bytes
    content_type: str

    @cached_property
    def body(self) -> bytes:
        return self.content

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, compresslevel=6, mtime=0)


@dataclass
class CatalogueScript(StaticFile):
    """Its content is a PO file, which becomes a script when a browser first asks for it."""

    language: str

    @cached_property
    def body(self) -> bytes:
        catalogue = json.dumps(catalogues.for_browser(self.language), ensure_ascii=False)
        return f"globalThis.CATALOGUE = {catalogue};\n".encode()


def catalogue_name(language: str) -> str:
    return f"web/languages/{language}.js"


@cache
def files() -> dict[str, StaticFile]:
    """Every file by its name, such as `web/js/main.js`."""
    found: dict[str, StaticFile] = {}
    for finder in get_finders():
        for name, storage in finder.list(UNUSED):
            kind = TYPES.guess_type(name)[0] or "application/octet-stream"
            kind += "; charset=utf-8" if kind.startswith("text/") else ""
            found.setdefault(name, StaticFile(Path(storage.path(name)).read_bytes(), kind))
    for language, source in catalogues.sources().items():
        script = CatalogueScript(source, "text/javascript; charset=utf-8", language)
        found[catalogue_name(language)] = script
    return dict(sorted(found.items()))


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, file in files().items():
        digest.update(f"{name} {len(file.content)}\n".encode() + file.content)
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    """Puts the version into the URLs that `{% static %}` gives."""

    def url(self, name: str | None) -> str:
        return super().url(f"{version()}/{name}")


def serve_static_files(get_response: Handler) -> Handler:
    version()  # Read them now: an upgrade may replace them on disk while this process runs.

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith(settings.STATIC_URL):
            return _static_file(request, request.path_info.removeprefix(settings.STATIC_URL))
        return get_response(request)

    return middleware


def _static_file(request: HttpRequest, path: str) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return HttpResponseNotAllowed(["GET", "HEAD"])
    versioned = VERSIONED.fullmatch(path)
    asked_version, name = versioned.groups() if versioned else (version(), path)
    if asked_version != version() or name not in files():
        return HttpResponseNotFound(headers={"Cache-Control": "no-store"})

    file, etag = files()[name], f'W/"{version()}"'
    lifetime = FOR_GOOD if versioned else "no-cache"
    headers = {"ETag": etag, "Cache-Control": lifetime, "Vary": "Accept-Encoding"}
    if client_has(request, etag):
        return HttpResponseNotModified(headers=headers)
    body = file.body
    if ACCEPTS_GZIP.search(request.headers.get("Accept-Encoding", "")):
        body, headers["Content-Encoding"] = file.compressed, "gzip"
    headers["Content-Length"] = str(len(body))
    return HttpResponse(body, content_type=file.content_type, headers=headers)
