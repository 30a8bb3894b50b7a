import gzip
import re

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from web import static_files


@pytest.fixture
def start_with(settings, tmp_path):
    """As a process that starts with this in one of its files."""

    def forget():
        static_files.files.cache_clear()
        static_files.version.cache_clear()

    def start(text):
        (tmp_path / "app.js").write_text(text)
        forget()
        return static("app.js")

    settings.STATICFILES_DIRS = [tmp_path]
    yield start
    forget()


@pytest.mark.parametrize("page", ["/", "/admin/login/", "/api/v1/docs"])
def test_every_file_that_a_page_names_is_compressed_and_kept_for_good(client, db, page):
    urls = re.findall(r'"(/static/[^"]+\.\w+)"', client.get(page).text)
    assert urls
    for url in urls:
        response = client.get(url, headers={"Accept-Encoding": "br, gzip;q=0.5"})
        with open(finders.find(url.split("/", 3)[3]), "rb") as source:  # noqa: PTH123
            assert gzip.decompress(response.content) == source.read()
        assert response["Cache-Control"] == "public, max-age=31536000, immutable"
        assert response["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize("accepted", ["", "identity", "br, gzip;q=0", "gzip; q=0.0"])
def test_a_client_that_does_not_take_gzip_gets_the_plain_file(client, start_with, accepted):
    response = client.get(start_with("// old"), headers={"Accept-Encoding": accepted})
    assert (response.text, response["Content-Type"]) == ("// old", "text/javascript; charset=utf-8")


def test_an_upgrade_never_gives_a_new_file_under_an_old_url(client, start_with, tmp_path):
    old, old_neighbour = start_with("// old"), static("web/js/main.js")
    (tmp_path / "app.js").write_text("// new")
    assert client.get(old).text == "// old"

    assert client.get(start_with("// new")).text == "// new"
    for url in (old, old_neighbour):
        response = client.get(url)
        assert (response.status_code, response["Cache-Control"]) == (404, "no-store")


def test_a_url_with_no_version_is_checked_on_each_use(client, start_with):
    start_with("// old")
    first = client.get("/static/app.js")
    assert first["Cache-Control"] == "no-cache"
    known = {"If-None-Match": first["ETag"]}
    assert client.get("/static/app.js", headers=known).status_code == 304
    start_with("// new")
    assert client.get("/static/app.js", headers=known).text == "// new"


def test_nothing_else_is_served(client):
    for path in ("", "web", "web/../../views.py", "0123456789ab/"):
        assert client.get(f"/static/{path}").status_code == 404
    assert client.post(static("web/favicon.svg")).status_code == 405
