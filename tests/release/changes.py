"""Where today's answer is meant to differ from a release's, and why.

Each function takes the recorded answer and today's, as `{release, as, path, status, body}`, and
edits them so that they can be compared. It should excuse no more than the change that it names.
"""


def games_count_on_the_season_boards_too(old, new):
    def board_of(entry):
        return entry["mode"], entry["period"]

    if "entries" in old["body"]:
        boards = set(map(board_of, old["body"]["entries"]))
        new["body"]["entries"] = [e for e in new["body"]["entries"] if board_of(e) in boards]


def a_read_token_gets_no_invite_code(old, new):
    if old["as"] == "read token" and old["path"] == "/clubs":
        for club in old["body"]["results"]:
            club["invite_code"] = None


def match_is_a_mode_like_the_others(old, new):
    path = old["path"].partition("?")[0]
    key = {"/modes": "modes", "/me/games": "results", "/me/export": "games"}.get(path)
    if key in new["body"] and "mode=match" not in old["path"]:
        new["body"][key] = [each for each in new["body"][key] if each["mode"] != "match"]


def a_match_holds_five_hundred(old, new):
    if old["path"] == "/modes" and "matches" in old["body"]:
        old["body"]["matches"]["max_players"] = 500


def the_streak_counts_either_shared_hole(old, new):
    """What the top-level streak was is still there, under the daily hole's days."""
    if stats := _statistics(new):
        stats["streak"] = stats["modes"]["daily"]["days"]["streak"]


ON_VOIDED_HOLES = """
    SELECT mode, count(*) FROM golf_game JOIN daily_hole AS hole USING (mode, date)
    WHERE hole.voided AND NOT golf_game.voided AND score IS NOT NULL AND player_id = '{}'
    GROUP BY mode
"""


def voided_holes_leave_statistics_and_handicaps(old, new):
    if stats := _statistics(old):
        player = _player_of(old).replace("-", "")
        for mode, games in old["release"].query(ON_VOIDED_HOLES.format(player)):
            stats["modes"][mode] = {"played": stats["modes"][mode]["played"] - games}
            if mode == "medal" and stats.get("handicap"):
                stats["handicap"] = {"holes": stats["handicap"]["holes"] - games}


def the_medals_best_score_is_public(old, new):
    for was, now in zip(_rows(old), _rows(new), strict=False):
        if was.get("mode") == "medal" and was.get("best_score", 0) is None:
            assert now["best_score"] <= 0
            was["best_score"] = now["best_score"]


def a_finished_medal_shows_its_player_the_stock(old, new):
    for was, now in zip(_rows(old), _rows(new), strict=False):
        if (was.get("mode"), was.get("status")) == ("medal", "finished") and "deal" in was:
            cards = zip(was["deal"]["stock"], now["deal"]["stock"], strict=True)
            was["deal"]["stock"] = [turned or shown for turned, shown in cards]


def _rows(answer):
    body = answer["body"]
    rows = body.get("results", body.get("games", [body]))
    return rows if isinstance(rows, list) else []


def _statistics(answer):
    stats = answer["body"].get("stats", answer["body"])
    return stats if "streak" in stats and "modes" in stats else None


def _player_of(answer):
    if answer["path"].startswith("/players/"):
        return answer["path"].split("/")[2]
    asked = answer["release"].recorded["answers"]
    return next(a["body"]["id"] for a in asked if (a["as"], a["path"]) == (answer["as"], "/me"))


# Under each release, the changes that came after it and before the next.
CHANGES = {
    "release-1": [games_count_on_the_season_boards_too],
    "release-2": [
        a_read_token_gets_no_invite_code,
        match_is_a_mode_like_the_others,
        a_match_holds_five_hundred,
        the_streak_counts_either_shared_hole,
        voided_holes_leave_statistics_and_handicaps,
        the_medals_best_score_is_public,
        a_finished_medal_shows_its_player_the_stock,
    ],
}


def changes_since(release):
    return [change for name, made in CHANGES.items() if name >= release.name for change in made]
