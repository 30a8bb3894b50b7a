"""The stock of puzzles: for each theme, a numbered series that begins with easy ones."""

from django.conf import settings
from django.db.models import Exists, Max, OuterRef

from golf.coaching.solving import in_background
from golf.engine.puzzle_search import Level, find_puzzles
from golf.engine.themes import Theme
from training.models import Drill, Puzzle

#: For each theme. Five a day would take nearly three years.
MAX_PLACES = 1000
EASY_PLACES = 3
FIRST_HARD_PLACE, HARD_EVERY = 10, 4
#: About half a second's search, if hard puzzles are wanted.
DEALS_AT_ONCE = 15


def level_at(place: int) -> Level:
    if place <= EASY_PLACES:
        return Level.EASY
    beyond = place - FIRST_HARD_PLACE
    return Level.HARD if beyond >= 0 and beyond % HARD_EVERY == 0 else Level.MEDIUM


def add_some() -> bool:
    """Keep each series ahead of the keenest player. Returns False if all are long enough."""
    places = _places_to_fill()
    if places:
        wanted = {theme: level_at(place) for theme, place in places.items()}
        found = in_background(find_puzzles, wanted, DEALS_AT_ONCE)
        # Another worker may have filled the same places meanwhile.
        Puzzle.objects.bulk_create(
            [
                Puzzle(theme=theme, place=places[theme], stored=puzzle.to_json())
                for theme, puzzle in found.items()
            ],
            ignore_conflicts=True,
        )
    return bool(places)


def _places_to_fill() -> dict[Theme, int]:
    series = Puzzle.objects.filter(place__isnull=False).values("theme")
    was_shown = Exists(Drill.objects.filter(puzzle=OuterRef("pk")))
    rows = series.annotate(made=Max("place"), reached=Max("place", filter=was_shown))
    ends = {row["theme"]: (row["made"], row["reached"] or 0) for row in rows}
    places = {}
    for theme in Theme:
        made, reached = ends.get(theme, (0, 0))
        if made < min(reached + settings.GOLF_PUZZLES_AHEAD, MAX_PLACES):
            places[theme] = made + 1
    return places
