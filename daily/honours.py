"""Who won the final weeks and months.

Honours are read from the boards and never stored. So they appear the moment that a season is
final, and a ban, a voided score or a deleted account passes a title to the next player.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, Subquery, Sum

from accounts.models import Player
from daily.models import Hole
from daily.seasons import Season, final_seasons, last_final_day
from golf import calendar
from golf.calendar import DAY
from golf.modes import MODES, SHARED_MODES
from leaderboards.clubs.stays import members_at, stays_in
from leaderboards.models import Club, Entry, ScoreCount
from leaderboards.spans import read_board_name, read_span

SEASONS_AT_ONCE = 16


@dataclass(frozen=True)
class ClubHonour:
    season: Season
    score: int
    winners: list[Player]


@dataclass(frozen=True)
class Title:
    """A season that a player won, alone or tied, among everyone."""

    season: Season
    score: int
    players: int


def seasons_of(club: Club) -> list[Season]:
    # A day early, in case the time zone has changed. A season with no members has no honour.
    return final_seasons(since=calendar.date_at(club.created_at) - DAY)


def club_honours(club: Club, seasons: Sequence[Season]) -> Iterator[ClubHonour]:
    """The winners of these seasons, in the same order, among those who were members at the end."""
    stays = stays_in(club)
    for start in range(0, len(seasons), SEASONS_AT_ONCE):
        batch = seasons[start : start + SEASONS_AT_ONCE]
        members = {board: members_at(stays, end) for board, end in _ends(batch).items()}
        leaders = _leaders(members)
        players = Player.objects.in_bulk({who for _, ids in leaders.values() for who in ids})
        for season in batch:
            score, ids = leaders.get(season.board, (0, []))
            if winners := [players[who] for who in ids if who in players]:
                yield ClubHonour(season, score, winners)


def pass_on_titles(guest: Player, account: Player) -> None:
    """The account counts as a member at the end of each season that the guest won in a club.

    It is not back-dated any further, or its own scores could take titles from others. Call this
    once it has taken the guest's places, and before the guest's scores move.
    """
    clubs = Club.objects.filter(memberships__player=account, past_memberships__player=guest)
    for club in clubs.distinct():
        seasons = final_seasons(since=calendar.date_at(guest.joined_at) - DAY)
        won = [each.season for each in club_honours(club, seasons) if guest in each.winners]
        for end in set(_ends(won).values()):
            joined_at = end - timedelta(seconds=1)
            club.past_memberships.create(player=account, joined_at=joined_at, left_at=end)


def titles_of(player: Player) -> list[Title]:
    """Newest first."""
    counts = ScoreCount.objects.filter(board=OuterRef("board"), players__gt=0)
    field = counts.values("board").annotate(everyone=Sum("players")).values("everyone")
    leading = player.entries.filter(
        ~Exists(counts.filter(sort_key__lt=OuterRef("sort_key"))), days__isnull=False
    )
    final_until = {name: last_final_day(MODES[name]) for name in SHARED_MODES}
    titles = []
    for board, key, players in leading.values_list("board", "sort_key", Subquery(field)):
        mode, label = read_board_name(board)
        if (span := read_span(label)) and span.last <= final_until[mode.name]:
            titles.append(Title(Season(mode, span), -key, players))
    return sorted(titles, key=lambda title: title.season.order)


def _ends(seasons: Sequence[Season]) -> dict[str, datetime]:
    """When each season's last hole closed, by board."""
    holes = Hole.objects.filter(date__in={season.span.last for season in seasons})
    closed = {(mode, day): at for mode, day, at in holes.values_list("mode", "date", "closes_at")}
    return {
        season.board: closed.get((season.mode.name, season.span.last))
        or calendar.start_of(season.span.last + DAY)
        for season in seasons
    }


def _leaders(members: dict[str, set[UUID]]) -> dict[str, tuple[int, list[UUID]]]:
    """For each board, its members' highest total and those who have it."""
    entries = Entry.objects.filter(player__in=set().union(*members.values()), board__in=members)
    by_total: dict[str, dict[int, list[UUID]]] = defaultdict(lambda: defaultdict(list))
    for board, key, player in entries.values_list("board", "sort_key", "player"):
        if player in members[board]:
            by_total[board][-key].append(player)
    return {board: (max(totals), sorted(totals[max(totals)])) for board, totals in by_total.items()}
