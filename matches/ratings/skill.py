"""What one match does to two ratings: OpenSkill's update, scaled down where it could be farmed."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 10
PROVISIONAL_RIVAL_WEIGHT = 0.25
REPEAT_WEIGHT = 0.5


class Skill(NamedTuple):
    mu: float = 1500
    """The rating."""
    sigma: float = 250
    """How uncertain the rating is."""
    played: int = 0


# The cards decide much of three holes, so beta, the spread of one performance, is wide.
MODEL = PlackettLuce(mu=Skill().mu, sigma=Skill().sigma, beta=200, tau=5)


def after_match(skills: Sequence[Skill], places: Sequence[int], repeats: int) -> list[Skill]:
    """`repeats` is how many other rated matches these two have recently played together."""
    teams = [[MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = MODEL.rate(teams, ranks=list(places))
    after = []
    for skill, rival, (full,) in zip(skills, reversed(skills), rated, strict=True):
        weight = REPEAT_WEIGHT**repeats
        if rival.played < PROVISIONAL_MATCHES:
            weight *= PROVISIONAL_RIVAL_WEIGHT
        mu = skill.mu + weight * (full.mu - skill.mu)
        sigma = skill.sigma + weight * (full.sigma - skill.sigma)
        after.append(Skill(mu, sigma, skill.played + 1))
    return after
