from golf.engine import Deal
from tests.factories import HoleFactory
from tests.support.api import ok


def hopeless_deal():
    """Every exposed card is a King or a Jack, and no Queen or Ten ever reaches the waste."""
    deck = [rank + suit for rank in "A23456789TQJK" for suit in "CDHS"]
    stock, waste, covered, exposed = deck[:16], deck[16], deck[17:45], deck[45:]
    columns = [[*covered[4 * n : 4 * n + 4], card] for n, card in enumerate(exposed)]
    return Deal.from_json({"columns": columns, "waste": waste, "stock": stock})


def test_the_worst_possible_score_still_counts_as_played(api, clock):
    HoleFactory(deal=hopeless_deal())
    assert api.play("D" * 16)["standing"] == {"rank": 1, "players": 1, "score": 35}
    statistics = ok(api.get("/me/stats"))
    assert statistics["modes"]["daily"].items() >= {"played": 1, "best": 35, "mean": 35}.items()
    assert statistics["streak"] == {"current": 1, "best": 1}
