"""Players' own deals, proved ahead of time so that starting a game need not wait."""

import secrets

from django.conf import settings
from django.db.models import Count

from golf.coaching.solving import in_background, offload
from golf.engine import RULE_SETS, Deal, RuleSet, winnable_deal
from golf.models import PooledDeal
from golf.modes import Shuffle

CANDIDATES = 8


def fresh_deal(rules: RuleSet, shuffle: str) -> Deal:
    if shuffle == Shuffle.PLAIN:
        return Deal.shuffled()
    return _claim(rules) or offload(winnable_deal, rules)[0]


def prove_one() -> bool:
    """Add a deal to the emptiest pool. Returns False if they are all full."""
    sizes = dict(PooledDeal.objects.values_list("rules").annotate(Count("pk")))
    rules = min(RULE_SETS.values(), key=lambda each: sizes.get(each.name, 0))
    if sizes.get(rules.name, 0) >= settings.GOLF_POOL_SIZE:
        return False
    PooledDeal.objects.create(rules=rules.name, deal=in_background(winnable_deal, rules)[0])
    return True


def _claim(rules: RuleSet) -> Deal | None:
    """Two requests may pick the same row. The one whose DELETE removes it gets the deal."""
    while candidates := list(PooledDeal.objects.filter(rules=rules.name)[:CANDIDATES]):
        pooled = secrets.choice(candidates)
        deleted, _ = pooled.delete()
        if deleted:
            return pooled.deal
    return None
