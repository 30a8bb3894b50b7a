"""Playing a live match through the API, beside or in place of a browser."""

from golf import engine


def position_in(match):
    """The caller's position. The cards that have not turned are filled in from the deck."""
    game = match["game"]
    deal = game["deal"]
    seen = {deal["waste"], *deal["stock"], *(card for column in deal["columns"] for card in column)}
    unseen = (rank + suit for rank in "A23456789TJQK" for suit in "CDHS" if rank + suit not in seen)
    stock = [card or next(unseen) for card in deal["stock"]]
    whole = engine.Deal.from_json(deal | {"stock": stock})
    return engine.replay(whole, engine.RULE_SETS[game["rules"]], game["moves"])


def leftmost_run(position):
    run = ""
    while plays := position.legal_moves.removesuffix("D"):
        position, run = position.play(plays[0]), run + plays[0]
    return run


def match_on(golfer):
    return {"id": golfer.page.url.rsplit("/", 1)[1]}


def snapshot(member, match):
    return member.get(f"/matches/{match['id']}")


def say_ready(member, match, *, plays=True):
    """Commit to the leftmost run, or to no play unless the stock is gone."""
    now = snapshot(member, match)
    game = now["game"]
    if game["status"] != "playing":
        return now
    position = position_in(now)
    run = leftmost_run(position) if plays or not position.stock_left else ""
    return member.post(f"/games/{game['id']}/ready", moves=game["moves"] + run)


def play_hole(match, player, *idlers):
    """Play out the hole: `player` plays what fits, and the idlers only when they must."""
    while True:
        for idler in idlers:
            say_ready(idler, match, plays=False)
        now = say_ready(player, match)
        if now["status"] != "playing" or now["next_hole_at"]:
            return now


def until_a_card_plays(match, player, *others):
    """Turn cards until `player` has a run, and return it."""
    while not (run := leftmost_run(position_in(snapshot(player, match)))):
        for member in player, *others:
            say_ready(member, match, plays=False)
    return run


def start_match(host, *guests, **settings):
    match = host.post("/matches", **{"seconds": 120} | settings)
    for guest in guests:
        guest.post("/matches/join", invite_code=match["invite_code"])
    return host.post(f"/matches/{match['id']}/start")
