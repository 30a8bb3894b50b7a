"""JSON over HTTP, with every failure turned into one printable line."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

import click

from golf.cli.text import printable

Json = dict[str, Any]

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
TIMEOUT_SECONDS = 60
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


class ApiError(click.ClickException):
    """`code` is the problem document's or OAuth's, or None if no such document came."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(printable(message))
        self.code = code


class _NoRedirects(HTTPRedirectHandler):
    """urllib would carry the token to the new host, and turn a POST into a GET."""

    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None


class Api:
    def __init__(self, server: str) -> None:
        self.server = _base_url(server)
        self.token: str | None = None
        self._opener = build_opener(_NoRedirects)

    def get(self, path: str, **query: object) -> Json:
        return self.send("GET", f"{path}?{urlencode(query)}" if query else path)

    def send(self, method: str, path: str, body: Json | None = None) -> Json:
        data = None if body is None else json.dumps(body).encode()
        with self._open(method, path, data) as response:
            return {} if response.status == 204 else self._read(response.read())

    def send_form(self, path: str, form: dict[str, str]) -> Json:
        with self._open("POST", path, urlencode(form).encode(), FORM) as response:
            return self._read(response.read())

    def events(self, path: str) -> Iterator[Json]:
        """The `data` of each server-sent event, which this server writes on one line."""
        with self._open("GET", path) as response:
            for line in response:
                if line.startswith(b"data:"):
                    yield self._read(line.removeprefix(b"data:"))

    def catalogue(self) -> Json:
        """GET /modes, with its modes by name. It is the first request, so it checks the server."""
        catalogue = self.get("/modes")
        try:
            modes = {mode["mode"]: mode for mode in catalogue["modes"]}
        except (KeyError, TypeError) as error:
            raise self._not_golf() from error
        return catalogue | {"modes": modes}

    @contextmanager
    def _open(
        self, method: str, path: str, data: bytes | None = None, content_type: str = JSON
    ) -> Iterator[HTTPResponse]:
        headers = {"Content-Type": content_type, "User-Agent": "golf-play"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        request = Request(f"{self.server}/api/v1{path}", data, headers, method=method)
        try:
            try:
                with self._opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                    yield response
            except HTTPError as refusal:
                with refusal:
                    raise self._explain(refusal) from refusal
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            reason = getattr(cause, "strerror", None) or cause
            raise ApiError(f"Cannot reach {self.server}: {reason}.") from error

    def _read(self, body: bytes) -> Json:
        if (answer := _json_object(body)) is None:
            raise self._not_golf()
        return answer

    def _not_golf(self) -> ApiError:
        return ApiError(f"{self.server} does not answer like a Daily Golf server.")

    def _explain(self, refusal: HTTPError) -> ApiError:
        if location := refusal.headers.get("Location"):
            return ApiError(f"{self.server} redirects to {location}; use that server's address.")
        problem = _json_object(refusal.read()) or {}
        if "error" in problem and "error_description" in problem:
            return ApiError(str(problem["error_description"]), problem["error"])
        if "code" not in problem or "detail" not in problem:
            return ApiError(f"{self.server} answered {refusal.code} {refusal.reason}.")
        return ApiError(str(problem["detail"]), problem["code"])


def _json_object(body: bytes) -> Json | None:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _base_url(server: str) -> str:
    """One spelling for each server, since its token is filed under it."""
    try:
        parts = urlsplit(server.strip() if "://" in server else f"//{server.strip()}")
        scheme = parts.scheme or ("http" if parts.hostname in LOOPBACK_HOSTS else "https")
        if scheme in ("http", "https") and parts.hostname and parts.port != 0:
            path = parts.path.rstrip("/").removesuffix("/api/v1")
            return f"{scheme}://{parts.netloc.lower()}{path}"
    except ValueError:
        pass
    raise ApiError(f"{server!r} is not a server address such as http://127.0.0.1:8000.")
