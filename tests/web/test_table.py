import re

import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import CLEAR, DEAL, LINES, WORST
from tests.web.course import Member, unique_name
from tests.web.golfer import DESKTOP, PHONE, spoken


def after(line):
    return engine.replay(DEAL, engine.STANDARD, line)


@pytest.mark.parametrize(
    ("screen", "press"),
    [(DESKTOP, "click"), pytest.param(PHONE, "tap", marks=pytest.mark.exhaustive)],
)
def test_a_visitor_plays_todays_hole_and_finds_their_name_on_the_board(device, screen, press):
    golfer = device(**screen).open()
    expect(golfer.title).to_have_text("Hole No. 12")
    for move in CLEAR:
        getattr(golfer.spot(move), press)()

    expect(golfer.banner).to_contain_text("A perfect hole!")
    expect(golfer.banner.locator(".score > *")).to_have_text(["0 strokes", "5 under par"])
    expect(golfer.figure("Rank")).to_have_text(re.compile(r"^1 of \d+$"))
    assert golfer.banner.locator("a, button").count() <= 6
    expect(golfer.banner.locator(".primary")).to_have_text("Play the Medal")
    getattr(golfer.link("Leaderboard"), press)()
    getattr(golfer.button("Jump to me"), press)()  # Other tests' players may fill the first page.
    expect(golfer.page.locator("tr.own")).to_contain_text(golfer.api.name)


@pytest.mark.exhaustive
def test_the_hole_can_be_played_to_the_leaderboard_with_arrows_enter_and_space(golfer):
    keyboard, piles, cursor = golfer.page.keyboard, "1234567D", 0
    keyboard.press("ArrowRight")
    for count, move in enumerate(CLEAR):
        steps = (piles.index(move) - cursor + 4) % 8 - 4
        for _ in range(abs(steps)):
            keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
        keyboard.press("Enter" if count % 2 else "Space")
        cursor = piles.index(move)

    expect(golfer.link("Leaderboard")).to_be_visible()
    expect(golfer.spot(CLEAR[-1])).to_be_focused()
    expect(golfer.spoken).to_contain_text("0 strokes, 5 under par. A perfect hole!")
    expect(golfer.spoken).to_contain_text("Rank 1 of")
    for _ in range(3):
        keyboard.press("Tab")
    expect(golfer.link("Leaderboard")).to_be_focused()
    keyboard.press("Enter")
    golfer.button("Jump to me").press("Enter")
    expect(golfer.page.locator("tr.own")).to_contain_text(golfer.api.name)


@pytest.mark.parametrize(
    ("column", "turn", "undo"),
    [
        pytest.param(("5", "Digit5"), ("в", "KeyD"), ("г", "KeyU"), id="Russian"),
        pytest.param(("(", "Digit5"), ("d", "KeyD"), ("u", "KeyU"), id="French"),
        pytest.param(("5", "Numpad5"), ("d", "KeyH"), ("u", "KeyF"), id="Dvorak"),
    ],
)
def test_the_keys_work_on_other_keyboard_layouts(golfer, column, turn, undo):
    for key, code in column, turn, turn, undo:
        golfer.page.dispatch_event("body", "keydown", {"key": key, "code": code})
    golfer.sees(after("5D"))


def test_the_table_shows_what_plays_the_run_in_sight_and_the_ranks_to_come(golfer):
    golfer.type("5D")
    position = after("5D")
    golfer.sees(position)
    expect(golfer.message).to_contain_text("run of 3")
    expect(golfer.page.locator(".playable")).to_have_count(1)
    expect(golfer.spot("2")).to_have_accessible_name(re.compile("^Column 2: 4 of hearts, playable"))
    expect(golfer.page.get_by_text("Nothing plays on a King")).to_be_visible()
    to_come = [card[0] for card in position.stock]
    counts = [str(to_come.count(rank)) for rank in "A23456789TJQK"]
    expect(golfer.page.locator(".counts span:last-child")).to_have_text(counts)


def test_the_message_line_counts_a_run_from_its_first_card(golfer):
    for keys, words in [
        ("5", "Nothing more plays: turn the stock."),
        ("D", "There is a run of 3 in sight."),
        ("2", "2 more would make a run of 3."),
        ("2", "2 in a row! One more would make a run of 3."),
        ("1", "3 in a row! Nothing more plays: turn the stock."),
    ]:
        golfer.type(keys)
        expect(golfer.message).to_have_text(words)


def test_plays_turns_refusals_and_undos_are_announced(golfer):
    for key, words in [
        ("1", "The 6 of spades does not play: the 2 takes Ace or 3."),
        ("5", "Played the Ace of hearts from column 5."),
        ("d", "Turned the 3 of spades, 15 left in the stock."),
        ("u", "Undone. The waste is the Ace of hearts."),
        ("uu", "There is nothing to undo."),
    ]:
        golfer.type(key)
        expect(golfer.spoken.locator("p").last).to_contain_text(words)
    golfer.sees(after(""))


def test_a_hint_marks_its_move_and_gives_the_servers_reason(golfer):
    golfer.type(CLEAR[:25] + "h")
    api = golfer.api
    hint = api.post(f"/games/{api.latest()['id']}/hint", moves=CLEAR[:25])
    expect(golfer.message).to_have_text(hint["reason"])
    expect(golfer.page.locator(".marked")).to_have_count(1)
    golfer.type(hint["move"])
    expect(golfer.page.locator(".marked")).to_have_count(0)


def test_the_timer_waits_for_the_first_action_and_outlasts_a_reload(device):
    golfer = device()
    golfer.page.clock.install()
    golfer.open()
    golfer.page.clock.run_for(5000)
    expect(golfer.figure("Time")).to_have_text("0:00")
    golfer.type("5")
    golfer.page.clock.run_for(65_000)
    expect(golfer.figure("Time")).to_have_text(re.compile(r"^1:"))
    golfer.reload()
    expect(golfer.figure("Time")).to_have_text(re.compile(r"^1:"))


def test_the_mascot_holds_the_hole_number_and_cheers_a_long_run(golfer):
    mascot = golfer.page.locator(".board .mascot")
    expect(mascot).to_have_text("12")
    fifth = next(n for n in range(len(CLEAR)) if after(CLEAR[:n]).run == 5)
    golfer.type(CLEAR[: fifth - 1])
    expect(mascot).not_to_have_class(re.compile("cheering"))
    golfer.type(CLEAR[fifth - 1])
    expect(mascot).to_have_class(re.compile("cheering"))
    golfer.type("d")
    expect(mascot).not_to_have_class(re.compile("cheering"))


@pytest.mark.exhaustive
def test_play_again_shows_todays_best_and_the_better_score_still_counts(golfer):
    golfer.type(CLEAR)
    expect(golfer.figure("Rank")).to_be_visible()
    golfer.button("Play again").click()
    for _ in "at once", "after a reload":
        golfer.sees(after(""))
        expect(golfer.page.locator(".subtitle")).to_have_text("Your best today: 0")
        golfer.reload()
    golfer.type(LINES[WORST])
    expect(golfer.banner).to_contain_text(f"{WORST - 5} over par")
    expect(golfer.banner).to_contain_text("Your best today, 0 strokes, still stands.")


@pytest.mark.exhaustive
def test_restart_asks_first_and_the_banner_can_be_put_aside(golfer):
    golfer.type("5D")
    golfer.button("Restart").click()
    golfer.confirm("Cancel")
    golfer.sees(after("5D"))
    golfer.button("Restart").click()
    golfer.confirm("Restart")
    golfer.sees(after(""))
    golfer.type(CLEAR)
    golfer.button("Look at the cards").click()
    expect(golfer.banner).to_be_hidden()
    golfer.button("Result").click()
    expect(golfer.banner).to_be_visible()


@pytest.mark.exhaustive
def test_the_rank_is_shown_even_if_the_board_cannot_be_fetched(golfer):
    golfer.tolerate("ERR_FAILED")
    golfer.intercept("**/leaderboards/**", lambda route: route.abort())
    golfer.type(CLEAR)
    expect(golfer.figure("Rank")).to_have_text(re.compile(r"^1 of \d+$"))


@pytest.mark.exhaustive
def test_share_copies_text_that_names_no_card_and_no_move(device, course):
    golfer = device(permissions=["clipboard-read", "clipboard-write"]).open()
    golfer.type(CLEAR)
    rank = golfer.figure("Rank").text_content()
    golfer.button("Share").click()
    expect(golfer.notice).to_contain_text("copied")
    assert golfer.page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Daily Golf No. 12: 0 strokes, 5 under par",
        "🟩🟩🟩🟩🟩🟩🟩⛳",
        f"Rank {rank} · Longest run 7",
        f"{course.url}/",
    ]


@pytest.mark.exhaustive
def test_share_shows_its_text_where_there_is_no_clipboard(device):
    golfer = device()
    golfer.page.add_init_script("delete Navigator.prototype.clipboard")
    golfer.open().type(CLEAR)
    golfer.button("Share").click()
    expect(golfer.field("Text to copy")).to_have_value(re.compile("^Daily Golf No. 12: 0 strokes"))


def test_the_page_holds_no_face_of_an_unturned_card(golfer):
    expect(golfer.page.locator(".card .face")).to_have_count(36)
    golfer.type("d")
    expect(golfer.page.locator(".card .face")).to_have_count(37)
    expect(golfer.waste).to_have_accessible_name(f"Waste: {spoken(DEAL.stock[0])}")


@pytest.mark.exhaustive
def test_a_banned_player_is_told_so_and_can_still_sign_out(device, course):
    member = Member(course, unique_name())
    course.shell(f"Player.objects.filter(username={member.name!r}).update(banned=True)")
    golfer = device(member)
    golfer.tolerate("403")
    golfer.open()
    expect(golfer.page.get_by_role("main")).to_contain_text(re.compile("banned|suspended"))
    golfer.link("Your account").click()
    golfer.button("Sign out").click()
    expect(golfer.button("Sign in")).to_be_visible()
