"""A match's screens, each of which fits 80 by 24."""

from datetime import datetime

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from golf.cli.client.api import Json
from golf.cli.client.match.session import MatchSession
from golf.cli.client.results import describe_ending
from golf.cli.client.screen import describe_rules, draw_keys
from golf.cli.client.table import draw_table, draw_unseen
from golf.cli.text import count, fitted, isolated, printable

ROWS_BESIDE_TABLE, ROWS_ALONE = 6, 10


def draw(session: MatchSession, *, ascii_only: bool) -> Group:
    body: RenderableType
    if session.in_lobby:
        body = _lobby(session)
    elif session.at_table:
        body = _hole(session, ascii_only=ascii_only)
    else:
        body = _scorecard(session) if session.match["hole"] else Text()
    status = session.message or session.connection_fault or _status(session)
    return Group(
        _heading(session),
        Padding(body, (1, 0)),
        Padding(Text(status, "bold"), (0, 1)),
        draw_keys(_keys(session)),
    )


def farewell(session: MatchSession) -> Text:
    if session.match["status"] == "finished":
        return Text(f" {_status(session)}\n\n") + _scorecard(session)
    if session.is_over:
        return Text(_status(session))
    return Text("You are still in the match. Go back to it with: golf play --mode match")


def _heading(session: MatchSession) -> Text:
    match = session.match
    title = "Rated match" if match["rated"] else "Match"
    if match["status"] == "playing":
        title += f", hole {match['hole']} of {match['holes']}"
    else:
        title += f" of {count(match['holes'], 'hole')}"
    rules = describe_rules(session.rule_sets[match["rules"]])
    return Text.assemble(
        (f" {title}", "bold green"),
        f"   {isolated(session.player['username'])}\n",
        (f" {match['seconds']} s a card. {rules}", "dim"),
    )


def _lobby(session: MatchSession) -> Text:
    lines = []
    if code := session.match["invite_code"]:
        server = session.api.server
        lines += [
            Text(printable(f" Invite: {server}/#/join-match/{code}")),
            Text(printable(f" or: golf play --server {server} --join {code}")),
            Text(),
        ]
    shown, others = _rows(session, session.match["players"], ROWS_ALONE)
    lines += [_row(session, seat, f"   {isolated(_name(seat))}") for seat in shown]
    return Text("\n").join(lines + others)


def _hole(session: MatchSession, *, ascii_only: bool) -> Group:
    by_cards = sorted(session.match["players"], key=lambda seat: (seat["left"], seat["cards_left"]))
    shown, others = _rows(session, by_cards, ROWS_BESIDE_TABLE)
    rivals = [Text(f"{'Cards':>21}", "dim")]
    for seat in shown:
        state = next((word for word in ("left", "done", "away", "ready") if seat[word]), "")
        row = f"{fitted(_name(seat), 16)} {seat['cards_left']:>4} {state}"
        rivals.append(_row(session, seat, row))
    side_by_side = Table.grid(padding=(0, 2))
    table = draw_table(session.game, session.legal_moves, session.cursor, ascii_only=ascii_only)
    side_by_side.add_row(table, Text("\n").join(rivals + others))
    return Group(side_by_side, Text(), draw_unseen(session.game))


def _scorecard(session: MatchSession) -> Text:
    match = session.match

    def line(place: object, name: str, cells: list[object], total: object) -> str:
        holes = "".join(f"{cell:>4}" for cell in cells).ljust(4 * match["holes"])
        return f" {place:>5}  {fitted(name, 24)}{holes}{total:>6}"

    in_order = sorted(match["players"], key=lambda seat: (seat["left"], seat["total"]))
    shown, others = _rows(session, in_order, ROWS_ALONE)
    lines = [Text(line("Place", "Hole", [*range(1, match["holes"] + 1)], "Total"), "dim")]
    for seat in shown:
        total = "left" if seat["left"] else seat["total"]
        row = line(seat["place"] or "", _name(seat), seat["scores"], total)
        lines.append(_row(session, seat, row))
    return Text("\n").join(lines + others)


def _rows(session: MatchSession, seats: list[Json], most: int) -> tuple[list[Json], list[Text]]:
    """The seats that fit, the player's own among them, and a line that counts the others."""
    shown, own = seats[:most], session.seat
    if own and own not in shown:
        shown[-1] = own
    hidden = session.match["field"]["players"] - len(shown)
    return shown, [Text(f"   and {hidden} more", "dim")] if hidden else []


def _row(session: MatchSession, seat: Json, text: str) -> Text:
    return Text(text, "bold" if seat is session.seat else "")


def _name(seat: Json) -> str:
    if seat["bot"]:
        return f"{seat['bot'].title()} (bot)"
    return str(seat["player"]["username"]) if seat["player"] else "(deleted account)"


def _status(session: MatchSession) -> str:
    match = session.match
    if match["status"] == "cancelled":
        return "The match was cancelled."
    if match["status"] == "finished" and session.seat:
        return _result(match, session.seat)
    if session.has_left:
        return "You have left the match."
    if session.in_lobby:
        return _lobby_status(session)
    if not session.at_table:
        return f"The next hole is dealt in {session.seconds_until('next_hole_at')} s."
    position, clock = session.game["position"], f"{session.seconds_until('turns_at')} s"
    if not position["legal_moves"]:
        waiting = f"Hand it in with D. {clock}" if session.can_move else "The others play on."
        return f"{describe_ending(position)} {waiting}"
    if not session.can_move:
        return f"You are ready. The card turns when the others are, or in {clock}."
    if not position["stock_left"]:
        return f"That was the last card. Play what you can: {clock}."
    return f"Play your run, then say ready. The card turns in {clock}."


def _lobby_status(session: MatchSession) -> str:
    if starts_at := session.match["starts_at"]:
        return f"It starts at {datetime.fromisoformat(starts_at).astimezone():%H:%M on %A %d %B}."
    if session.match["quick"]:
        offer = " Nobody yet: play a bot, unrated?" if session.can_add_bot else ""
        return f"Looking for a rival near your rating.{offer}"
    return "Start when everyone is in." if session.can_start else "Waiting for the host to start."


def _result(match: Json, seat: Json) -> str:
    sharing = sum(other["place"] == seat["place"] for other in match["players"]) > 1
    if seat["place"] == 1:
        result = "You share the win!" if sharing else "You win!"
    else:
        result = f"You {'share' if sharing else 'take'} place {seat['place']}"
        result += f" of {match['field']['players']}."
    if seat["rating_change"] is not None:
        result += f" Rating {seat['rating_change']:+}."
    return result + (" A rematch is waiting." if match["rematch"] else "")


def _keys(session: MatchSession) -> dict[str, str]:
    keys: dict[str, str] = {}
    if session.can_move:
        keys |= {"1-7": "play", "D": "ready", "Arrows": "move", "Enter": "play", "U": "undo"}
    if session.can_start:
        keys["N"] = "start"
    if session.can_add_bot:
        keys |= {key: f"{bot} bot" for key, bot in session.bot_keys.items()}
    if session.match["status"] == "finished":
        keys["N"] = "rematch"
    if not session.is_over:
        keys["L"] = "leave"
    return keys
