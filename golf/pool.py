"""Players' own deals, proved ahead of time so that starting a game need not wait."""

import secrets

from django.conf import settings

from golf.coaching.solving import offload
from golf.engine import RULE_SETS, Deal, RuleSet, winnable_deal
from golf.models import PooledDeal
from golf.modes import Shuffle

CANDIDATES = 8


def fresh_deal(rules: RuleSet, shuffle: str) -> Deal:
    if shuffle == Shuffle.PLAIN:
        return Deal.shuffled()
    return _claim(rules) or offload(winnable_deal, rules)[0]


def fill() -> None:
    """Top the pools up in turn. The work is bounded, however fast players drain them."""
    for _ in range(settings.GOLF_POOL_SIZE):
        low = [rules for rules in RULE_SETS.values() if _size(rules) < settings.GOLF_POOL_SIZE]
        if not low:
            return
        for rules in low:
            PooledDeal.objects.create(rules=rules.name, deal=winnable_deal(rules)[0])


def _size(rules: RuleSet) -> int:
    return PooledDeal.objects.filter(rules=rules.name).count()


def _claim(rules: RuleSet) -> Deal | None:
    """Two requests may pick the same row. The one whose DELETE removes it gets the deal."""
    while candidates := list(PooledDeal.objects.filter(rules=rules.name)[:CANDIDATES]):
        pooled = secrets.choice(candidates)
        deleted, _ = pooled.delete()
        if deleted:
            return pooled.deal
    return None
