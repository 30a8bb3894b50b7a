import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf.engine import InvalidDeal, read_board, write_board
from tests.engine.reference import BOARD, DEAL
from tests.engine.strategies import deals

TALON, FOUNDATIONS, *COLUMNS = BOARD.splitlines()


def with_suits(text, symbols):
    return re.sub(r"\b([A2-9TJQK])([CDHS])\b", lambda m: m[1] + symbols["CDHS".index(m[2])], text)


# In an order in which each still applies after any of those before it.
HABITS = {
    "suit symbols": lambda text: with_suits(text, "♣♦♥♠"),
    "emoji suits": lambda text: with_suits(text, [suit + "\ufe0f" for suit in "♣♦♥♠"]),
    "hollow suits": lambda text: with_suits(text, "♧♢♡♤"),
    "10 for T": lambda text: re.sub(r"\bT(?!alon)", "10", text),
    "a colon before columns": lambda text: re.sub(r"(?m)^(?![TF][ao])(?=.)", ": ", text),
    "Stock and Waste": lambda text: text.replace("Talon", "Stock").replace("Foundations", "Waste"),
    "comments": lambda text: "# AS dealt\n" + text.replace("\n", " # KH\n"),
    "a title": lambda text: "Deal 2, as played\n" + text,
    "a title that starts like a header": lambda text: "Waste of a good deal\n" + text,
    "lower case": str.lower,
    "upper case": str.upper,
    "commas": lambda text: text.replace(" ", ", "),
    "semicolons": lambda text: text.replace(" ", ";"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "odd spaces": lambda text: text.replace(" ", " \u00a0\u2009\u200b"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no final newline": str.rstrip,
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]


def test_we_write_exactly_the_outside_form():
    assert write_board(DEAL) == BOARD


@pytest.mark.parametrize("habit", HABITS)
def test_a_board_is_read_as_people_type_it(habit):
    assert HABITS[habit](BOARD) != BOARD
    assert read_board(HABITS[habit](BOARD)) == DEAL


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
def test_a_board_is_read_as_editors_save_it(encoding):
    assert read_board(f"Zoë's deal\n{BOARD}".encode(encoding)) == DEAL


def test_a_no_break_space_separates_cards_in_windows_1252():
    assert read_board(BOARD.replace(" ", "\u00a0").encode("cp1252")) == DEAL


def test_the_deal_is_the_first_board_of_a_dump_from_black_hole_solver():
    deal = "\n".join([TALON, FOUNDATIONS, *(f": {column}" for column in COLUMNS)])
    next_position = deal.replace("2S", "AH").replace("9D AH", "9D")
    dump = (
        f"Solved!\n\n[START BOARD]\n{deal}\n[END BOARD]\n\n\n"
        "Move a card from stack 4 to the foundations\n\nInfo: Card moved is AH\n\n\n"
        f"====================\n\n\n[START BOARD]\n{next_position}\n[END BOARD]\n"
    )
    assert read_board(dump) == read_board(dump.lower()) == DEAL


@given(deals, st.sets(st.sampled_from(list(HABITS))), st.sampled_from(ENCODINGS), st.randoms())
def test_any_mix_of_habits_with_the_headers_anywhere_reads_the_same(deal, habits, encoding, rng):
    talon, foundations, *lines = write_board(deal).splitlines(keepends=True)
    for header in (talon, foundations):
        lines.insert(rng.randint(0, len(lines)), header)
    text = "".join(lines)
    for name, habit in HABITS.items():
        text = habit(text) if name in habits else text
    assert read_board(text) == read_board(text.encode(encoding)) == deal


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BOARD.replace("9C", "9X"), "line 4: unknown card '9X' (missing: 9C)"),
        (BOARD.replace("9C", "QD"), "line 4: duplicate card QD, first in line 3 (missing: 9C)"),
        (BOARD.replace("9C ", ""), "line 4: expected 5 cards, found 4 (missing: 9C)"),
        (BOARD.replace(" 2S", ""), "line 2: expected 1 card, found 0 (missing: 2S)"),
        (BOARD.replace(FOUNDATIONS, ""), "line 9: the board ends without a 'Foundations:' line"),
        (BOARD.replace(FOUNDATIONS, "").replace("Talon", "stock"), "without a 'Waste:' line"),
        (BOARD.replace(TALON, ""), "without a 'Talon:' line"),
        ("\n".join(COLUMNS), "without a 'Stock:' line or a 'Waste:' line"),
        (BOARD + "waste: 2S", "line 10: a second Waste line, after line 2"),
        (BOARD.replace(COLUMNS[6], ""), "line 8: the board ends without 1 of its 7 columns"),
        (BOARD + TALON, "line 10: a second Talon line, after line 1"),
        (BOARD + "Good luck", "line 10: unknown card 'Good'"),
        (f"QD 5C 2X 4S 6S\n{TALON}", "line 1: unknown card '2X'"),
        (f"Talon: one two\n{FOUNDATIONS}", "line 1: unknown card 'one'"),
        ("Title\r\n\r\n" + BOARD.replace("9C", "9X"), "line 6: unknown card '9X'"),
        ("", "line 1: no board found"),
    ],
)
def test_a_fault_is_refused_by_line_and_cause(text, message):
    with pytest.raises(InvalidDeal, match=re.escape(message)):
        read_board(text)


def assert_is_one_short_line(error):
    assert re.match(r"line \d+: ", str(error))
    assert str(error).isprintable()
    assert len(str(error)) < 400


@given(st.binary() | st.text(st.characters(exclude_categories=())))
def test_anything_else_gets_one_line(noise):
    with pytest.raises(InvalidDeal) as caught:
        read_board(noise)
    assert_is_one_short_line(caught.value)


@given(st.integers(0, len(BOARD)), st.integers(0, 6), st.text(max_size=40))
def test_a_damaged_board_is_refused_or_read_as_the_same_deal(at, cut, noise):
    try:
        deal = read_board(BOARD[:at] + noise + BOARD[at + cut :])
    except InvalidDeal as error:
        assert_is_one_short_line(error)
    else:
        assert deal == DEAL
