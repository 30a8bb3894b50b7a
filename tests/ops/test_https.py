"""The HTTPS set-up, with the settings and the nginx configuration that the manual gives."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

from tests.ops.watching import golf
from tests.support.server import Server
from tests.support.waiting import free_port, wait_for

pytestmark = pytest.mark.exhaustive

PAGE = (Path(__file__).parents[2] / "docs/operators/deploying.md").read_text()
SECTION = PAGE.partition("## HTTPS")[2].replace("golf.example.com", "localhost")
SETTINGS = dict(re.findall(r"^export (\w+)=(\S+)", SECTION, re.MULTILINE))
PASSWORD = "fairway-bunker-9"


def test_djangos_deployment_check_is_clean(tmp_path):
    done = golf(tmp_path, "manage", "check", "--deploy", "--fail-level=WARNING", **SETTINGS)
    assert (done.returncode, done.stderr) == (0, "")


@contextmanager
def nginx(folder, server):
    port = free_port()
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(["openssl", *certificate.split(), *names.split()], cwd=folder, check=True)
    site = (
        re.search(r"```nginx\n(.*?)```", SECTION, re.DOTALL)[1]
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("listen 80", f"listen 127.0.0.1:{free_port()}")
        .replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
        .replace("/etc/ssl/golf", str(folder))
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {paths} {site} }}"
    )
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for((folder / "nginx.pid").exists, "nginx to start")
            yield f"https://localhost:{port}"
        finally:
            process.terminate()


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx not installed")
def test_the_game_and_the_admin_work_behind_the_proxy(tmp_path):
    limits = {"GOLF_RATE_LIMITS": "on", "GOLF_RATE_SIGN_UP": "1/day"}
    server = Server(tmp_path, **SETTINGS, **limits, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    with server, nginx(tmp_path, server) as url, requests.Session() as browser:
        browser.trust_env, browser.verify = False, str(tmp_path / "cert.pem")
        assert "https://localhost/admin/" in server.log
        direct = browser.get(f"http://localhost:{server.port}/", allow_redirects=False)
        assert direct.headers["Location"].startswith("https://")

        tls = ssl.create_default_context(cafile=browser.verify)
        tls.set_alpn_protocols(["h2", "http/1.1"])
        plain = socket.create_connection(("127.0.0.1", urlsplit(url).port))
        with tls.wrap_socket(plain, server_hostname="localhost") as secure:
            assert secure.selected_alpn_protocol() == "h2"

        server.manage("createsuperuser", "--no-input", "--username=ada")
        assert "max-age=" in browser.get(f"{url}/admin/").headers["Strict-Transport-Security"]
        form = {"username": "ada", "password": PASSWORD, "next": "/admin/"}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        signed_in = browser.post(f"{url}/admin/login/", form, headers={"Origin": url})
        assert (signed_in.status_code, signed_in.url) == (200, f"{url}/admin/")
        assert all(cookie.secure for cookie in browser.cookies)

        script = re.search(r'src="(/static/[^"]+\.js)"', browser.get(url).text)[1]
        first = browser.get(url + script).headers
        assert (first["Content-Encoding"], "immutable" in first["Cache-Control"]) == ("gzip", True)
        assert (
            browser.get(url + script, headers={"If-None-Match": first["ETag"]}).status_code == 304
        )

        # An address that the client claims for itself earns it no new allowance.
        statuses = [
            browser.post(f"{url}/api/v1/accounts", json={}, headers={"X-Forwarded-For": claimed})
            for claimed in ("192.0.2.1", "192.0.2.2")
        ]
        assert [response.status_code for response in statuses] == [201, 429]
