"""Random histories, judged by an independent ledger. Often nobody looks and no schedule runs."""

import random

import pytest

from competitions import audit, tasks
from daily.models import Hole
from golf.models import Game
from profiles.banning import set_banned
from tests.competitions.ledger import Knockout, League, Ledger
from tests.competitions.office import Office, january
from tests.factories import PlayerFactory
from tests.staff.desk import Desk, url_of
from tests.support.seasons import go_to

NAMES = ["Owner", *(f"Player{letter}" for letter in "ABCDEFGHI")]


class History:
    def __init__(self, clock, seed):
        self.dice = dice = random.Random(seed)
        self.office = office = Office(clock, NAMES)
        self.ledger = ledger = Ledger(NAMES)
        self.staff, self.alive, self.games = PlayerFactory(operator=True), NAMES[1:], {}
        days, best_days, top = 4, dice.randint(2, 4), dice.randint(3, 6)
        self.league = office.set_up("league", days=days, best_days=best_days)
        qualifiers = {"competition": self.league.id, "top": top}
        cup = office.set_up("knockout", first_day=7, days=2)
        finals = office.set_up("knockout", first_day=11, days=1, qualifiers=qualifiers)
        table = League(ledger, 6, days, best_days)
        self.kept = {
            self.league: table,
            cup: Knockout(ledger, 7, 2),
            finals: Knockout(ledger, 11, 1, table, top),
        }
        ledger.handicaps = {name: dice.randint(0, 2) for name in dice.sample(NAMES, 5)}
        office.handicap(**ledger.handicaps)
        for contest in (self.league, cup):
            for name in dice.sample(NAMES, dice.randint(4, len(NAMES))):
                self.enter(name, contest)

    def live(self, day):
        self.day, dice = day, self.dice
        go_to(self.office.clock, day, hour=13)
        for kept in self.kept.values():
            kept.day_begins(day)
        steps = [(self.play, name) for name in self.alive if dice.random() < 0.55]
        events = [self.enter] * 3 + [self.void_score] * 2 + [self.ban, self.come_or_go] * 2
        events += [self.withdraw, self.disqualify, self.void_hole, self.delete]
        steps += [(dice.choice(events), dice.choice(self.alive)) for _ in range(2)]
        dice.shuffle(steps)
        for step, name in steps:
            if name in self.alive and (name not in self.ledger.banned or step == self.ban):
                step(name)
        if dice.random() < 0.25:
            tasks.settle()
        if dice.random() < 0.3:
            self.compare()

    def play(self, name):
        points = self.ledger.points[name, self.day] = self.dice.choice([4, 8, 12])
        self.games[name, self.day] = self.office.play_now(name, points)["id"]
        for kept in self.kept.values():
            kept.played(name, self.day)

    def enter(self, name, contest=None):
        contest = contest or self.dice.choice(list(self.kept)[:2])
        if name in self.ledger.members and not getattr(self.kept[contest], "cancelled", False):
            assert contest.enter(name).status_code == self.kept[contest].enter(name)

    def withdraw(self, name):
        contest = self.dice.choice(list(self.kept))
        if name in self.ledger.members and name in self.kept[contest].counting:
            contest.withdraw(name)
            self.kept[contest].put_out(name)

    def disqualify(self, name):
        contest = self.dice.choice(list(self.kept))
        if name in self.kept[contest].counting:
            contest.disqualify(name)
            self.kept[contest].put_out(name)
            self.kept[contest].barred.add(name)

    def come_or_go(self, name):
        self.ledger.members ^= {name}
        if name in self.ledger.members:
            return self.office.join(name)
        for kept in self.kept.values():
            kept.left_club(name)
        return self.office.leave(name)

    def ban(self, name):
        self.ledger.banned ^= {name}
        set_banned(self.office[name].player, name in self.ledger.banned)
        for kept in self.kept.values():
            kept.was_banned(name)

    def delete(self, name):
        assert self.office[name].delete("/me").status_code == 204
        self.alive = [other for other in self.alive if other != name]
        self.ledger.members.discard(name)
        for kept in self.kept.values():
            kept.put_out(name)

    def void_score(self, name):
        if own := [key for key in self.games if key[0] == name]:
            key = self.dice.choice(own[-3:])
            self.ledger.voided_scores ^= {key}
            action = "void" if key in self.ledger.voided_scores else "restore"
            Desk(self.staff).do(url_of(Game.objects.get(pk=self.games[key]), action))

    def void_hole(self, _):
        day = self.dice.randint(max(5, self.day - 3), self.day)
        if day != self.day:
            self.ledger.voided_days ^= {day}
            action = "void" if day in self.ledger.voided_days else "restore"
            Desk(self.staff).do(url_of(Hole.objects.get(mode="medal", date=january(day)), action))

    def compare(self):
        assert self.league.table() == self.kept[self.league].table()
        for contest, kept in self.kept.items():
            shown = contest.read()
            assert [player["username"] for player in shown["winners"]] == kept.winners()
            assert (shown["status"] == "final") == kept.over
            if contest is not self.league:
                assert (shown["status"] == "cancelled") == kept.cancelled
                rounds = shown["rounds"][: len(kept.decided)]
                assert [[tie["winning_seed"] for tie in r["ties"]] for r in rounds] == kept.decided


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 5))]
)
def test_the_service_agrees_with_the_ledger(db, clock, seed):
    history = History(clock, seed)
    for day in range(5, 17):
        history.live(day)
    history.compare()
    assert list(audit.differences()) == []
