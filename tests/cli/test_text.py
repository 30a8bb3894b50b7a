import pytest
from rich.cells import cell_len
from rich.console import Console

from golf.cli.client.keys import ENTER, LEFT, UP, split_keys
from golf.cli.client.results import draw_board


def entry(rank, name):
    return {"rank": rank, "player": {"id": name, "username": name}, "score": 0}


def printed(board):
    console = Console(width=80, force_terminal=False)
    with console.capture() as capture:
        console.print(draw_board(board, "strokes"))
    return capture.get()


def test_names_stay_text():
    names = ["[red]x[/] :smile:", "\x1b[2J\n\u202eevil", "山田太郎"]
    lines = printed({"me": None, "results": [entry(1, name) for name in names]}).splitlines()
    assert [line[10:].rpartition("0")[0].strip() for line in lines[1:]] == [
        "[red]x[/] :smile:",
        "?[2J??evil",
        "山田太郎",
    ]
    assert len(set(map(cell_len, lines))) == 1


@pytest.mark.parametrize("name", ["דוד", "علی\u200cرضا"])
def test_a_right_to_left_name_is_kept_apart_from_its_rank_and_score(name):
    lines = printed({"me": None, "results": [entry(1, name)]}).splitlines()
    assert lines[1].split() == ["1", f"\u200e\u2068{name}\u2069\u200e", "0"]
    assert len(set(map(cell_len, lines))) == 1


def test_a_player_below_the_top_is_shown_after_it():
    last = printed({"me": entry(1200, "me"), "results": [entry(1, "ada")]}).splitlines()[-1]
    assert last.split() == ["1,200", "me", "0", "<", "you"]


@pytest.mark.parametrize(
    ("typed", "keys", "pending"),
    [
        (b"5d \r", ["5", "D", ENTER, ENTER], b""),
        (b"\x1b[D\x1bOA\x1b[1;5D", [LEFT, UP, LEFT], b""),
        (b"\x1b[15~\x1b[H\x1b[[D\x1bOQ", [], b""),
        (b"1\x1b[", ["1"], b"\x1b["),
        ("é²1".encode(), ["1"], b""),
        ("вВгδג５٣ｄ".encode(), [*"DDUDD53D"], b""),
        ("1в".encode()[:-1], ["1"], b"\xd0"),
        (b"\x1b", [], b"\x1b"),
        (b"\xff\x80\x1b1", ["1"], b""),
    ],
)
def test_an_escape_sequence_is_one_key_or_none(typed, keys, pending):
    assert split_keys(typed) == (keys, pending)
