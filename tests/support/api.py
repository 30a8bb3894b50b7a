"""The API as a player calls it, in this process."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.test import Client

from accounts.tokens import issue_token
from tests.factories import PASSWORD
from tests.support.stock_messages import STOCK_MESSAGE


class Api:
    """`Api(player).post("/games", mode="easy")`: keywords are the body, or a GET's query."""

    def __init__(self, player=None, token=None):
        self.player = player
        self.token = token or (player and issue_token(player))

    def request(self, method, path, body=None, **extra):
        client = Client(headers={"Authorization": f"Bearer {self.token}"} if self.token else {})
        url = path if path.startswith("http") else f"/api/v1{path}"
        if body is not None:
            extra.update(data=body, content_type="application/json")
        return getattr(client, method.lower())(url, **extra)

    def get(self, path, **query):
        return self.request("get", path, query_params=query or None)

    def post(self, path, **body):
        return self.request("post", path, body)

    def put(self, path, **body):
        return self.request("put", path, body)

    def patch(self, path, **body):
        return self.request("patch", path, body)

    def delete(self, path):
        """Deleting the account takes its password, which is the factory's."""
        return self.request("delete", path, {"password": PASSWORD} if path == "/me" else None)

    def start(self, path="/daily/today/games", **body):
        return ok(self.post(path, **body))

    def submit(self, game, moves, **body):
        return self.post(f"/games/{game['id']}/score", moves=moves, **body)

    def save(self, game, moves, **body):
        return self.put(f"/games/{game['id']}/moves", moves=moves, **body)

    def play(self, moves, path="/daily/today/games", **body):
        """Start a game and finish it with this line."""
        return ok(self.submit(self.start(path, **body), moves), 201)


def ok(response, status=None):
    """The body of a response that must have succeeded."""
    assert response.status_code in ([status] if status else [200, 201]), response.content
    return response.json()


def problem(response):
    """The status and code of a response that must be a problem document."""
    assert response.headers["Content-Type"] == "application/problem+json", response.content
    body = response.json()
    assert body["status"] == response.status_code
    assert body["detail"]
    assert not STOCK_MESSAGE.search(body["detail"]), "Put this in our own words."
    return response.status_code, body["code"]


def at_once(*calls):
    """Run each call in a thread of its own, all released together, and return their results."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            barrier.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
