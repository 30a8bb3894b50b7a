"""Matches are read by a few columns, which must give what the ORM would."""

from matches import reading
from matches.models import Match, Seat
from tests.matches.players import begin


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def test_a_match_its_seats_and_their_games_are_read_whole(ana, ben):
    begin(ana, ben)
    ana.ready()
    match, seats = Match.objects.get(), Seat.objects.order_by("pk")
    state = reading.read(match.pk)
    assert columns(state.match) == columns(match)
    assert [(columns(seat), columns(seat.game), seat.player.username) for seat in state.seats] == [
        (columns(seat), columns(seat.game), seat.player.username) for seat in seats
    ]
