"""Where today's answer is meant to differ from a release's, and why.

Each function takes the recorded answer and today's, as `{as, path, status, body}`, and edits them
so that they can be compared. It should excuse no more than the change that it names.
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


# Under each release, the changes that came after it and before the next.
CHANGES = {
    "release-1": [games_count_on_the_season_boards_too],
    "release-2": [a_read_token_gets_no_invite_code],
}


def changes_since(release):
    return [change for name, made in CHANGES.items() if name >= release.name for change in made]
