import factory
from django.contrib.auth.hashers import make_password
from django.utils import timezone
from factory.django import DjangoModelFactory

from accounts.models import Player
from daily.models import Hole
from daily.schedule import GRACE
from golf import calendar
from golf.models import Game
from golf.modes import MODES
from tests.support.deals import CLEAR, DEAL

PASSWORD = "fairway-bunker-9"


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = Player

    class Params:
        as_guest = factory.Trait(guest=True, password=make_password(None))
        operator = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence(lambda n: f"player_{n}")
    password = factory.LazyFunction(lambda: make_password(PASSWORD))


class HoleFactory(DjangoModelFactory):
    """Deal 2, for today unless given a date."""

    class Meta:
        model = Hole

    mode = "daily"
    date = factory.LazyFunction(lambda: calendar.date_at(timezone.now()))
    number = factory.Sequence(lambda n: n + 1)
    opens_at = factory.LazyAttribute(lambda hole: calendar.start_of(hole.date))
    closes_at = factory.LazyAttribute(lambda hole: calendar.start_of(hole.date + calendar.DAY))
    final_at = factory.LazyAttribute(lambda hole: hole.closes_at + GRACE)
    deal = DEAL
    best_score = 0
    solution = CLEAR


class GameFactory(DjangoModelFactory):
    """An unfinished game of the player's own, on deal 2."""

    class Meta:
        model = Game

    player = factory.SubFactory(PlayerFactory)
    mode = "practice"
    rules = factory.LazyAttribute(lambda game: MODES[game.mode].rules.name)
    deal = DEAL
