"""Django imports this module at start-up, and importing a page's module registers the page."""

from staff import (
    boards,
    clubs,
    competitions,
    groups,
    history,
    matches,
    puzzles,
    reports,
    site_settings,
    webhooks,
)
from staff.attempts import pages as attempts
from staff.holes import pages as holes
from staff.players import pages as players
from staff.suspects import pages as suspects

__all__ = [
    "attempts",
    "boards",
    "clubs",
    "competitions",
    "groups",
    "history",
    "holes",
    "matches",
    "players",
    "puzzles",
    "reports",
    "site_settings",
    "suspects",
    "webhooks",
]
