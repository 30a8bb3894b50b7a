from uuid import uuid4

import pytest
import requests

from golf.engine import RULE_SETS, Deal, solve
from tests.cli.terminal import Terminal, run_piped

PASSWORD = "a long enough passphrase"


class Device:
    """Someone's computer, with its own folder of tokens."""

    def __init__(self, home, url):
        self.home, self.url = home, url

    def play(self, *arguments):
        return Terminal(self.home, "play", "--server", self.url, *arguments)

    def pipe(self, *arguments, keys="", **settings):
        return run_piped(self.home, "play", "--server", self.url, *arguments, keys=keys, **settings)

    @property
    def token_files(self):
        return [path for path in self.home.rglob("*") if path.is_file()]

    def api(self, path, method="GET", **body):
        (token,) = self.token_files
        response = requests.request(
            method,
            f"{self.url}/api/v1{path}",
            json=body or None,
            headers={"Authorization": f"Bearer {token.read_text()}"},
            timeout=60,
        )
        response.raise_for_status()
        return response.json() if response.content else None

    @property
    def latest_game(self):
        return self.api("/me/games")["results"][0]

    def solution(self):
        game = self.latest_game
        return solve(Deal.from_json(game["deal"]), RULE_SETS[game["rules"]])


@pytest.fixture
def device(server, tmp_path_factory):
    return Device(tmp_path_factory.mktemp("home"), server.url)


@pytest.fixture
def other_device(server, tmp_path_factory):
    return Device(tmp_path_factory.mktemp("home"), server.url)


@pytest.fixture
def username():
    return f"Zoë_{uuid4().hex[:10]}"


@pytest.fixture
def fill_in(username):
    """Answers the prompts that make an account, or with `twice=False` those that sign in."""

    def answer(terminal, password=PASSWORD, twice=True):
        terminal.answer("Username: ", username)
        terminal.answer("Password: ", password)
        if twice:
            terminal.answer("confirmation: ", password)

    return answer
