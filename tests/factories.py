import factory
from django.contrib.auth.hashers import make_password
from django.utils import timezone
from factory.django import DjangoModelFactory

from accounts.models import Player
from daily.models import Hole, PooledOrder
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
        skip_postgeneration_save = True

    mode = "daily"
    date = factory.LazyFunction(lambda: calendar.date_at(timezone.now()))
    number = factory.Sequence(lambda n: n + 1)
    opens_at = factory.LazyAttribute(lambda hole: calendar.start_of(hole.date))
    closes_at = factory.LazyAttribute(lambda hole: calendar.start_of(hole.date + calendar.DAY))
    final_at = factory.LazyAttribute(lambda hole: hole.closes_at + GRACE)
    deal = DEAL
    best_score = 0
    solution = CLEAR
    difficulty = "medium"

    @factory.post_generation
    def known_orders(self, create, count, **kwargs):
        """So that tests know the cards, a Medal's first games all get the hole's own order."""
        if self.mode == "medal":
            order = {"example": self.deal.code, "deal": self.deal}
            count = 20 if count is None else count
            PooledOrder.objects.bulk_create(PooledOrder(**order) for _ in range(count))


class GameFactory(DjangoModelFactory):
    """An unfinished game of the player's own, on deal 2."""

    class Meta:
        model = Game

    player = factory.SubFactory(PlayerFactory)
    mode = "practice"
    rules = factory.LazyAttribute(lambda game: MODES[game.mode].rules.name)
    deal = DEAL
