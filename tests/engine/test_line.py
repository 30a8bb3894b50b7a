import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf.engine import UnreadableMove, parse_line

lines = st.text("1234567D", max_size=60)
any_character = st.characters(exclude_categories=())


@given(lines, st.randoms())
def test_case_spaces_and_commas_change_nothing(line, rng):
    gaps = ["", "", " ", ",", ", ", "\t", "\r\n", "\u00a0"]
    typed = "".join(rng.choice(gaps) + rng.choice([move, move.lower()]) for move in line)
    assert parse_line(typed + rng.choice(gaps)) == line


@pytest.mark.parametrize("character", ["0", "8", "x", "-", "\0", "\ud800", "٣", "３", "²", "Ｄ"])
def test_a_character_that_is_no_move_is_refused_by_its_place_among_the_moves(character):
    with pytest.raises(UnreadableMove, match="Move 3 is") as caught:
        parse_line(f"5, d {character}1")
    assert caught.value.move_index == 2


@given(lines, any_character.filter(lambda c: c not in "1234567Dd," and not c.isspace()), st.text())
def test_the_first_stray_character_is_reported_in_a_printable_message(line, stray, rest):
    with pytest.raises(UnreadableMove) as caught:
        parse_line(line + stray + rest)
    assert caught.value.move_index == len(line)
    assert str(caught.value).isprintable()
