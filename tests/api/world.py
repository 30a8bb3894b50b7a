"""Things for the routes to act on. Each is made, through the API, when a case first asks for it."""

from datetime import timedelta
from functools import cached_property

from django.utils import timezone

from golf.engine.themes import Theme
from tests.accounts.test_pairing import begin as begin_pairing
from tests.factories import HoleFactory, PlayerFactory
from tests.notifications.browser import Browser
from tests.support.api import Api, ok
from tests.support.deals import CLEAR, line_for
from tests.support.puzzles import stock_puzzle
from training.models import Puzzle

WEBHOOK_HOST = "hooks.example.com"


class World:
    day, mode = "today", "daily"

    def __init__(self):
        HoleFactory(number=1), HoleFactory(number=1, mode="medal")
        self.me = Api(PlayerFactory(username="Ana"))

    @cached_property
    def friend(self):
        return Api(PlayerFactory(username="Ben"))

    @cached_property
    def player(self):
        return self.friend.player.pk

    @cached_property
    def token(self):
        Api(self.me.player)
        return ok(self.me.get("/tokens"))["results"][0]

    @cached_property
    def reminder(self):
        browser = Browser(f"https://{WEBHOOK_HOST}/push")
        return ok(self.me.post("/me/reminders", **browser.reminder()))

    @cached_property
    def pairing(self):
        return begin_pairing(scope="play")

    @cached_property
    def approved_pairing(self):
        ok(self.me.post("/pairings", user_code=self.pairing["user_code"]))
        return self.pairing

    @cached_property
    def game(self):
        return self.me.start()

    @cached_property
    def finished_game(self):
        return self.me.play(CLEAR)

    @cached_property
    def finished_practice(self):
        game = self.me.start("/games", mode="practice", shuffle="plain")
        return ok(self.me.submit(game, line_for(game)))

    @cached_property
    def puzzle(self):
        """The stock has one under each theme, as a site's has after its first seconds."""
        stored = stock_puzzle().stored
        for theme in Theme:
            Puzzle.objects.get_or_create(theme=theme, place=1, defaults={"stored": stored})
        return ok(self.me.get("/puzzles/next"))

    @cached_property
    def round(self):
        return self.me.start("/rounds", mode="round_standard", shuffle="plain")

    @cached_property
    def club(self):
        """Mine, with my friend in it."""
        club = ok(self.me.post("/clubs", name="The Office"))
        ok(self.friend.post("/clubs/join", invite_code=club["invite_code"]))
        return club

    @cached_property
    def applicant(self):
        """Someone who is waiting to join my club."""
        applicant = self.newcomer()
        ok(self.me.patch(f"/clubs/{self.club['id']}", approval=True))
        ok(applicant.post("/clubs/join", invite_code=self.club["invite_code"]), 202)
        return applicant

    @cached_property
    def webhook(self):
        path, url = f"/clubs/{self.club['id']}/webhooks", f"https://{WEBHOOK_HOST}/golf"
        return ok(self.me.post(path, url=url, format="standard"))

    @cached_property
    def competition(self):
        """A knock-out in my club, which my friend and I have entered."""
        plan = {"name": "Winter Cup", "format": "knockout", "first_day": "2027-01-06"}
        competition = ok(self.me.post(f"/clubs/{self.club['id']}/competitions", **plan))
        for entrant in (self.me, self.friend):
            ok(entrant.post(f"/competitions/{competition['id']}/entrants"))
        return competition

    @cached_property
    def match(self):
        """Open, in my club, with me as its host and my friend in it."""
        match = ok(self.me.post("/matches", club=self.club["id"]))
        ok(self.friend.post("/matches/join", invite_code=match["invite_code"]))
        return match

    @cached_property
    def tee_time(self):
        tomorrow = timezone.now() + timedelta(days=1)
        return ok(self.me.post("/matches", starts_at=tomorrow.isoformat()))

    @cached_property
    def live_match(self):
        return ok(self.me.post(f"/matches/{self.match['id']}/start"))

    @cached_property
    def finished_match(self):
        self.friend.delete(f"/matches/{self.live_match['id']}/players/me")
        return self.live_match

    def newcomer(self):
        return Api(PlayerFactory(username="Cat"))
