"""Random readies, retries, timeouts, leavers and races, against a simple model of the rules."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from uuid import UUID

import pytest
from django.db import connection, transaction

from golf import engine
from golf.models import Game
from matches import playing
from matches.models import Match
from tests.matches.players import Golfer, begin, column
from tests.support.api import at_once
from tests.support.waiting import wait_for


@dataclass(eq=False)
class Person:
    golfer: Golfer
    line: str = ""
    ready: bool = False
    left: bool = False
    missed: int = 0
    shown: int = 35
    sent: list = field(default_factory=list)


class Model:
    """One hole, as the manual describes it. It shares nothing with the server but the engine."""

    def __init__(self, deal, golfers):
        self.deal, self.people = deal, [Person(golfer) for golfer in golfers]
        self.turned, self.is_over, self.is_conceded = 0, False, False

    def position(self, person):
        return engine.replay(self.deal, engine.STANDARD, person.line)

    @property
    def staying(self):
        return [person for person in self.people if not person.left]

    @property
    def playing(self):
        return [p for p in self.staying if not (p.ready and self.position(p).is_over)]

    def send(self, person, line, *, ready):
        """The status that a line must get."""
        is_repeat = line == person.line and (person.ready or self.is_over or not ready)
        if not (is_repeat or (ready and person.line.startswith(line + "D"))):
            settled = person.line[: person.line.rfind("D") + 1]
            if person.left or person.ready or self.is_over:
                return 409
            if line.count("D") != self.turned or not line.startswith(settled):
                return 409
            try:
                position = engine.replay(self.deal, engine.STANDARD, line)
            except engine.IllegalMove:
                return 422
            if ready and self.turned == 16 and not position.is_over:
                return 422
            person.line, person.ready = line, ready
        person.missed = 0
        self.settle()
        return 200

    def leave(self, person):
        person.left = person.left or not self.is_over
        self.settle()

    def time_out(self):
        for person in self.playing:
            person.missed += not person.ready
        self.turn()
        self.settle()

    def settle(self):
        while not self.is_over:
            waited_for = [p for p in self.playing if not p.ready and p.missed < 3]
            if len(self.staying) < 2:
                self.is_over = self.is_conceded = True
            elif not self.playing:
                self.end()
            elif waited_for or all(person.missed >= 3 for person in self.staying):
                return
            else:
                self.turn()

    def turn(self):
        going_on = [person for person in self.staying if not self.position(person).is_over]
        if self.turned == 16 or not going_on:
            return self.end()
        self.turned += 1
        for person in going_on:
            person.line += "D"
        for person in self.people:
            person.shown = self.position(person).cards_left
        for person in self.staying:
            person.ready = self.position(person).is_over
        return None

    def end(self):
        self.is_over = True
        for person in self.people:
            while legal := self.position(person).legal_moves:
                person.line += legal[0]
            person.shown = self.position(person).cards_left

    def check(self):
        shown = 16 if self.is_over else self.turned
        for person in self.people:
            match = person.golfer.look()
            assert (match["turned"], match["game"]["moves"]) == (self.turned, person.line)
            seen = [card for card in match["game"]["deal"]["stock"] if card]
            assert seen == list(
                self.deal.stock[: shown if self.is_over else person.line.count("D")]
            )
            assert len(seen) <= shown
        assert match["status"] == ("finished" if self.is_over else "playing")
        if self.is_conceded:
            assert column(match, "scores") == [[]] * len(self.people)
            assert column(match, "place") == [1 + person.left for person in self.people]
            return
        assert column(match, "cards_left") == [person.shown for person in self.people]
        if not self.is_over:
            assert column(match, "scores") == [[]] * len(self.people)
            staying = [seat["ready"] for seat in match["players"] if not seat["left"]]
            assert staying == [person.ready for person in self.staying]
            return
        strokes = {person: self.position(person).strokes for person in self.people}
        assert column(match, "total") == list(strokes.values())
        assert column(match, "place") == [
            1 + len([p for p in self.staying if person.left or strokes[p] < strokes[person]])
            for person in self.people
        ]


def some_run(model, person, rng):
    """The line through the last card, and then a run: mostly as long as it can be made."""
    line = person.line[: person.line.rfind("D") + 1]
    while rng.random() < 0.93 or model.turned == 16:
        plays = engine.replay(model.deal, engine.STANDARD, line).legal_moves.removesuffix("D")
        if not plays:
            break
        line += rng.choice(plays)
    return line


def some_line(model, person, rng):
    line, kind = some_run(model, person, rng), rng.random()
    if kind < 0.2 and person.sent:
        return rng.choice(person.sent[-3:])
    if kind < 0.3:
        return rng.choice([line + "D", line + rng.choice("1234567"), line[:-1]])
    return line


def start(rng, course):
    golfers = [Golfer(f"golfer_{number}") for number in range(rng.randint(2, 4))]
    begin(*golfers, seconds=5)
    games = {game.player_id: {"id": game.pk} for game in Game.objects.all()}
    return Model(Match.objects.get().hole.deal, golfers), lambda p: games[p.golfer.player.pk]


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(4, 16))]
)
def test_a_match_follows_the_model(course, deals, seed):
    rng = random.Random(seed)
    deals[:] = [engine.winnable_deal(engine.STANDARD, rng)[0]] if seed % 2 else deals
    model, game_of = start(rng, course)
    diligence = [rng.choice([0.05, 1, 1]) for _ in model.people]
    steps_after_the_end = 4
    while steps_after_the_end:
        steps_after_the_end -= model.is_over
        (person,), action = rng.choices(model.people, diligence), rng.random()
        line = some_line(model, person, rng)
        if action < 0.6:
            person.sent.append(line)
            answer = person.golfer.send_ready(line, game_of(person))
            assert answer.status_code == model.send(person, line, ready=True), answer.content
        elif action < 0.8:
            answer = person.golfer.save(game_of(person), line)
            assert answer.status_code == model.send(person, line, ready=False), answer.content
        elif action < 0.985 and not model.is_over:
            course.shift(rng.choice([11, 3600]))
            model.time_out()
        elif action >= 0.985:
            person.golfer.leave()
            model.leave(person)
        model.check()


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(2))
def test_requests_that_race_give_what_one_order_of_them_would(transactional_db, course, seed):
    rng = random.Random(seed)
    model, game_of = start(rng, course)
    while not model.is_over:
        lines = {person: some_run(model, person, rng) for person in model.playing}
        calls = [partial(p.golfer.send_ready, line, game_of(p)) for p, line in lines.items()] * 2
        looks = [person.golfer.look for person in model.people]
        if rng.random() < 0.25:
            course.shift(11)
            model.time_out()
        answers = at_once(*calls, *looks)

        statuses = [answer.status_code for answer in answers[: len(calls)]]
        assert statuses == [model.send(p, line, ready=True) for p, line in lines.items()] * 2
        for seen in (*answers[len(calls) :], *map(_body, answers[: len(calls)])):
            if seen and seen["status"] == "playing":
                assert seen["game"]["moves"].count("D") <= seen["turned"] <= model.turned
        model.check()


@pytest.mark.postgres
def test_a_save_that_waits_behind_a_turn_does_not_erase_its_card(transactional_db, course):
    ana, ben = Golfer("Ana"), Golfer("Ben")
    begin(ana, ben)
    game = ana.look()["game"]
    ben.ready()

    def save():
        with closing(connection):
            return ana.save(game, game["position"]["legal_moves"][0]).status_code

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchall()

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        playing.declare_ready(ana.player, UUID(game["id"]), "")
        saving = thread.submit(save)
        wait_for(is_waiting, "the save to wait for the match's lock")
    assert (saving.result(), ana.look()["game"]["moves"]) == (409, "D")


def _body(answer):
    return answer.json() if answer.status_code == 200 else None


def test_a_crowd_asking_for_quick_matches_at_once_is_paired_off(transactional_db, course):
    golfers = [Golfer(f"golfer_{number}") for number in range(6)]
    at_once(*[golfer.quick for golfer in golfers] * 2)
    assert [golfer.look()["status"] for golfer in golfers] == ["playing"] * 6
    assert (Match.objects.count(), Game.objects.count()) == (3, 6)


def test_rivals_who_ask_for_a_rematch_at_once_get_the_same_one(transactional_db, ana, ben, cat):
    begin(ana, ben, cat)
    ana.leave(), ben.leave()
    answers = at_once(*(partial(golfer.act, "rematch") for golfer in (ana, ben, cat)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 201]
    assert len({answer.json()["id"] for answer in answers}) == 1
