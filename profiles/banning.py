"""Banning a player, which reaches their competitions, matches and rating, and every board."""

from django.db import transaction

from accounts import players
from accounts.models import Player
from competitions.departures import before_ban
from leaderboards import ranking
from matches import departures
from matches.ratings import ledger


@transaction.atomic
def set_banned(player: Player, banned: bool) -> None:
    """A banned player keeps their games but is on no board, and their tokens are refused."""
    players.lock(player)
    before_ban(player, banned)
    player.banned = banned
    player.save(update_fields=["banned"])
    if banned:
        departures.leave_all(player)
    ledger.follow_ban(player)
    ranking.rebuild_entries(player)
