from collections import Counter

from golf.engine import STANDARD, difficulty
from golf.engine.players import first, longest, tallest
from tests.engine.reference import BEST_SCORES, DEALS, table


def test_each_scripted_player_follows_its_habit():
    view = table("KC 5H/9D 2D 3H/KD KH KS 5C/9H 6H 5D", "4S", "9C").view
    assert (first(view), tallest(view)) == ("1", "3")
    assert longest(view) == "441"


def test_scripted_players_turn_when_nothing_plays():
    view = table("KC", "4S", "9C").view
    assert {first(view), longest(view), tallest(view)} == {"D"}


def test_winnable_deals_spread_over_the_three_labels():
    winnable = [DEALS[number] for number, row in BEST_SCORES.items() if int(row["standard"]) <= 0]
    labels = Counter(difficulty(deal, STANDARD).label for deal in winnable)
    assert all(labels[label] > len(winnable) / 5 for label in ("easy", "medium", "hard"))


def test_a_harder_label_means_more_strokes():
    totals = {"easy": [], "medium": [], "hard": []}
    for number in range(1, 41):
        rating = difficulty(DEALS[number], STANDARD)
        totals[rating.label].append(sum(rating.strokes.values()))
    assert (
        max(totals["easy"]) < min(totals["medium"]) <= max(totals["medium"]) < min(totals["hard"])
    )
