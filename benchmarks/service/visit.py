"""A daily visit: recorded from a real browser on this very server, then replayed for many."""

import json
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Request, sync_playwright

from benchmarks.service.client import Answer, Call, Client, send_all
from benchmarks.service.seeding import NEWCOMERS, Seeded
from tests.ops.watching import running
from tests.web.golfer import CHROMIUM, CHROMIUM_FLAGS

MS_A_MOVE = 2000
MS_ON_THE_RESULT = 3000
API = "/api/v1"


@dataclass(frozen=True)
class Visit:
    calls: list[Call]
    player: str
    game: str

    def replay(self, client: Client, token: str, player: str) -> list[Answer]:
        answers, game = [], self.game
        for call in self.calls:
            path = call.path.replace(self.player, player).replace(self.game, game)
            answer = client.send(replace(call, path=path, token=call.token and token))
            if answer.status >= 300:
                raise RuntimeError(f"{call.method} {path}: {answer.status} {answer.content!r}")
            if call.method == "POST" and path.endswith("/games"):
                game = answer.json["id"]
            answers.append(answer)
        return answers


def record(seeded: Seeded) -> Visit:
    """Someone who has been before opens the page, clears the hole and looks at the result.

    Only requests to the API are kept, since their browser has the client's files already.
    """
    server, token = seeded.server, seeded.newcomer_token(NEWCOMERS - 1)
    [me] = send_all(server.port, [Call("GET", "/me", token)], 200)
    kept = {"session": {"token": token, "player": me.json}, "lessons": ["play", "turn", "score"]}
    stored = [{"name": f"golf:{name}", "value": json.dumps(kept[name])} for name in kept]
    state: Any = {"cookies": [], "origins": [{"origin": server.url, "localStorage": stored}]}
    requests: list[Request] = []
    unanswered: set[Request] = set()

    def note(request: Request) -> None:
        if request.url.startswith(server.url + API):
            requests.append(request)
            unanswered.add(request)

    with running(server, "beat"), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        page = browser.new_page(
            storage_state=state, service_workers="block", reduced_motion="reduce"
        )
        page.on("request", note)
        page.on("requestfinished", lambda request: unanswered.discard(request))
        page.on("requestfailed", lambda request: unanswered.discard(request))
        page.clock.install()
        page.goto(server.url, wait_until="networkidle")
        page.locator(".spot.stock").wait_for()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
        for move in next(iter(seeded.lines.values())):
            page.clock.run_for(MS_A_MOVE)
            page.wait_for_timeout(20)
            while unanswered:
                page.wait_for_timeout(20)
            page.keyboard.type(move.lower())
        page.clock.resume()
        page.get_by_role("region", name="Result").wait_for()
        page.wait_for_timeout(MS_ON_THE_RESULT)
        calls = [_call(request, token) for request in requests]
    [score] = [call.path for call in calls if call.path.endswith("/score")]
    return Visit(calls, me.json["id"], game=score.split("/")[2])


def _call(request: Request, token: str) -> Call:
    path = urlsplit(request.url)._replace(scheme="", netloc="").geturl().removeprefix(API)
    has_token = "authorization" in request.headers
    return Call(request.method, path, token if has_token else None, request.post_data_json)
