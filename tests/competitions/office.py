"""A club whose members run and play competitions through the API."""

from django.utils import timezone

from golf.models import Handicap
from tests.factories import PlayerFactory
from tests.support.api import Api, ok
from tests.support.seasons import club_of, go_to, shoot


def january(day):
    return f"2027-01-{day:02}"


def name_of(player):
    return player and player["username"]


class Office:
    """`office["Ana"]` is a member's API. The first of them owns the club."""

    def __init__(self, clock, names=("Ana", "Ben", "Cat", "Dev", "Eve")):
        self.clock = clock
        self.members = {name: Api(PlayerFactory(username=name)) for name in names}
        self.owner = self[names[0]]
        self.club = club_of(*self.members.values())
        self.path = f"/clubs/{self.club.pk}/competitions"

    def __getitem__(self, name):
        return self.members[name]

    def plan(self, format, first_day=6, **fields):
        plan = {"name": "Winter Cup", "format": format, "first_day": january(first_day)}
        return self.owner.post(self.path, **plan | fields)

    def set_up(self, format, entrants=(), **fields):
        contest = Contest(self, ok(self.plan(format, **fields), 201)["id"])
        for name in entrants:
            ok(contest.enter(name), 201)
        return contest

    def play(self, day, **points):
        """Each of those named earns that many points in a day's Medal."""
        if timezone.now().day != day:  # The clock must not go back.
            go_to(self.clock, day)
        return {name: self.play_now(name, earned) for name, earned in points.items()}

    def play_now(self, name, points):
        return shoot(self[name], 15 - points, "medal")

    def finish(self, day):
        """Move to just after that day's Medal is final."""
        go_to(self.clock, day + 1, hour=1, minute=1)

    def handicap(self, **values):
        for name, value in values.items():
            Handicap.objects.update_or_create(player=self[name].player, defaults={"value": value})

    def leave(self, name):
        assert self[name].delete(f"/clubs/{self.club.pk}/members/me").status_code == 204

    def join(self, name):
        ok(self[name].post("/clubs/join", invite_code=self.club.invite_code), 200)


class Contest:
    def __init__(self, office, id):
        self.office, self.id, self.path = office, id, f"/competitions/{id}"

    def enter(self, name):
        return self.office[name].post(f"{self.path}/entrants")

    def withdraw(self, name):
        assert self.office[name].delete(f"{self.path}/entrants/me").status_code == 204

    def disqualify(self, name):
        path = f"{self.path}/entrants/{self.office[name].player.pk}"
        assert self.office.owner.delete(path).status_code == 204

    def read(self):
        return ok(self.office.owner.get(self.path))

    def rows(self):
        return ok(self.office.owner.get(f"{self.path}/standings"))["results"]

    def table(self):
        return [(row["rank"], name_of(row["player"]), row["score"]) for row in self.rows()]

    def winners(self):
        return list(map(name_of, self.read()["winners"]))

    def ties(self, number):
        """Each as its two players, their scores and the winner."""
        return [
            (*map(name_of, tie["players"]), *tie["scores"], name_of(tie["winner"]))
            for tie in self.read()["rounds"][number - 1]["ties"]
        ]
