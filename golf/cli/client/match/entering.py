"""Which match to sit down at."""

from golf.cli.client.api import Api, Json

UNFINISHED = ("open", "playing")


def enter_match(
    api: Api, settings: Json, *, invitation: str | None, quick: bool, resume: bool
) -> Json:
    if invitation is not None:
        return api.send("POST", "/matches/join", {"invite_code": invitation})
    if quick:
        return api.send("POST", "/matches/quick", {})
    if resume and (unfinished := _unfinished(api)):
        return unfinished
    return api.send("POST", "/matches", settings)


def seat_of(match: Json, player: Json) -> Json:
    """The player's row in the match. It is empty if they have left its lobby."""
    seats = (seat for seat in match["players"] if seat["player"])
    return next((seat for seat in seats if seat["player"]["id"] == player["id"]), {})


def _unfinished(api: Api) -> Json | None:
    """A match in play comes before a lobby, which may be for a tee time days away."""
    me = api.get("/me")
    matches = [
        match
        for match in api.get("/me/matches", status=",".join(UNFINISHED))["results"]
        if not seat_of(match, me).get("left")
    ]
    return max(matches, key=lambda match: match["status"] == "playing", default=None)
