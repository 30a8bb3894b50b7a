import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import CLEAR, DEAL, line_for
from tests.web.course import Member, open_course, unique_name
from tests.web.lost_answers import lose_next_answer

pytestmark = pytest.mark.exhaustive

DROPPED = ("ERR_INTERNET_DISCONNECTED", "ERR_FAILED")


def after(line):
    return engine.replay(DEAL, engine.STANDARD, line)


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_moves_that_never_reached_the_server_survive_a_reload(golfer):
    golfer.tolerate(*DROPPED)
    golfer.intercept("**/moves", lambda route: route.abort())
    golfer.type(CLEAR[:9] + "u")
    golfer.reload()
    golfer.sees(after(CLEAR[:8]))
    golfer.page.unroute("**/moves")
    golfer.reload()
    golfer.saved(CLEAR[:8])


def test_a_reload_after_the_end_shows_the_result_and_starts_nothing(golfer):
    golfer.type(CLEAR)
    expect(golfer.figure("Rank")).to_be_visible()
    golfer.reload()
    expect(golfer.figure("Rank")).to_be_visible()
    assert len(golfer.api.get("/me/games")["results"]) == 1


def test_a_game_finished_offline_is_sent_when_the_connection_returns(golfer):
    golfer.tolerate(*DROPPED)
    golfer.page.context.set_offline(True)
    golfer.type(CLEAR)
    expect(golfer.banner).to_contain_text("will be sent when it returns")
    assert golfer.api.latest()["status"] == "playing"
    golfer.page.context.set_offline(False)
    expect(golfer.figure("Rank")).to_be_visible()
    assert golfer.api.latest()["result"]["score"] == 0


def test_an_unsent_score_goes_when_the_client_next_opens_on_any_page(golfer):
    golfer.tolerate(*DROPPED)
    golfer.intercept("**/score", lambda route: route.abort())
    golfer.type(CLEAR)
    expect(golfer.banner).to_contain_text("will be sent when it returns")
    api = golfer.api
    golfer.page.goto("about:blank")
    golfer.page.unroute("**/score")
    golfer.open("#/help")
    golfer.until(lambda: api.latest()["status"] == "finished", "the score")


def test_a_round_goes_on_by_itself_once_a_hole_signed_offline_is_sent(device):
    golfer = device().open("#/play/round_standard")
    golfer.tolerate(*DROPPED)
    line = line_for(golfer.api.latest("round_standard"))
    golfer.page.context.set_offline(True)
    golfer.type(line + "n")
    expect(golfer.banner).to_contain_text("will be sent when it returns")
    golfer.page.context.set_offline(False)
    expect(golfer.title).to_have_text("Hole 2 of 9")


def test_trying_a_page_again_while_offline_keeps_the_client_and_its_game(golfer):
    golfer.tolerate(*DROPPED)
    golfer.page.context.set_offline(True)
    golfer.type(CLEAR[:4])
    golfer.open("#/help").button("Try again").click()
    expect(golfer.page.get_by_role("main")).to_contain_text("no connection")
    golfer.link("Today’s hole").click()
    golfer.sees(after(CLEAR[:4]))
    expect(golfer.open("#/help").title).to_have_text("Play is suspended")
    golfer.page.context.set_offline(False)
    expect(golfer.title).to_have_text("How to play")
    golfer.saved(CLEAR[:4])


def test_a_new_practice_attempt_whose_answer_is_lost_starts_one_game(device):
    golfer = device().open("#/play/practice")
    line = line_for(golfer.api.latest("practice"))
    golfer.type(line)
    golfer.saved(line, "practice")
    lose_next_answer(golfer, "POST", "/games")
    golfer.type("u")
    golfer.saved(line[:-1], "practice")
    assert [game["moves"] for game in golfer.api.get("/me/games")["results"]] == [line[:-1], line]


def test_undoing_past_a_save_whose_answer_was_lost_loses_nothing(golfer):
    golfer.tolerate(*DROPPED)
    golfer.intercept("**/moves", lose_the_answer)
    golfer.type("5")
    golfer.saved("5")
    golfer.type("u3DD")
    with golfer.page.expect_event("requestfailed"):
        expect(golfer.page.locator(".connection")).to_have_text("Offline")
    golfer.page.unroute_all(behavior="wait")
    golfer.saved("3DD")
    golfer.sees(after("3DD"))


def test_a_double_tap_on_the_last_card_sends_one_score(golfer):
    scores = []
    golfer.page.on("request", lambda sent: sent.url.endswith("/score") and scores.append(sent))
    golfer.type(CLEAR[:-1])
    golfer.spot(CLEAR[-1]).dblclick()
    expect(golfer.figure("Rank")).to_be_visible()
    assert len(scores) == 1


def test_a_player_resumes_on_another_device_and_the_old_one_cannot_erase_it(device, course):
    member = Member(course, unique_name())
    laptop = device(member).open()
    laptop.tolerate("409")
    laptop.type(CLEAR[:4])
    laptop.saved(CLEAR[:4])

    phone = device()
    phone.sign_in(member.name)
    phone.sees(after(CLEAR[:4]))
    phone.type(CLEAR[4:12])
    phone.saved(CLEAR[:12])

    laptop.type("u")
    expect(laptop.message).to_contain_text("Picked up from your other screen")
    laptop.sees(after(CLEAR[:12]))
    assert member.latest()["moves"] == CLEAR[:12]


def test_two_tabs_show_one_game(golfer):
    tab = golfer.page.context.new_page()
    tab.goto(golfer.page.url)
    expect(tab.locator(".spot.stock")).to_contain_text("Stock 16")
    tab.keyboard.type("5d")
    golfer.sees(after("5D"))


def test_nothing_of_one_accounts_game_carries_over_to_the_next(device, course):
    golfer = device(Member(course, unique_name())).open()
    golfer.tolerate(*DROPPED)
    golfer.intercept("**/moves", lambda route: route.abort())
    golfer.type(CLEAR[:10])
    first, other = golfer.api.session["player"], Member(course, unique_name())
    golfer.sign_in(other.name, page="#/sign-in")
    expect(golfer.title).to_have_text("Hole No. 12")
    golfer.sees(after(""))
    expect(golfer.figure("Time")).to_have_text("0:00")
    golfer.page.unroute("**/moves")
    golfer.type("3")
    golfer.saved("3")
    assert golfer.api.name == other.name

    golfer.sign_in(first["username"], page="#/sign-in")
    golfer.sees(after(CLEAR[:10]))
    golfer.saved(CLEAR[:10])


def test_a_game_begun_before_the_day_turned_can_be_finished_until_it_is_final(device, tmp_path):
    with open_course(tmp_path) as server:
        prompt, late, idle = (device(server=server).open("#/") for _ in range(3))
        late.tolerate("409")
        for golfer in prompt, late:
            golfer.type(CLEAR[:-1])
            golfer.saved(CLEAR[:-1])
        day = prompt.api.latest()["date"]

        def move(field):
            server.shell(
                "from django.utils.timezone import now\n"
                f"Hole.objects.filter(date={day!r}).update({field}=now())\n"
            )

        move("closes_at")
        prompt.until(lambda: prompt.api.get("/daily/today")["number"] == 13, "the next hole")
        idle.link("Today").click()
        expect(idle.title).to_have_text("Hole No. 13")
        prompt.reload()
        expect(prompt.title).to_have_text("Hole No. 12")
        prompt.link("New hole").click()
        prompt.link("Resume my game").click()
        expect(prompt.title).to_have_text("Hole No. 12")
        prompt.type(CLEAR[-1])
        expect(prompt.figure("Rank")).to_have_text("1 of 1")

        move("final_at")
        late.type(CLEAR[-1])
        expect(late.banner).to_contain_text("This hole has closed")
        expect(late.banner).to_contain_text("Your score of 0 strokes")
        late.type("n")
        expect(late.title).to_have_text("Hole No. 13")

        late.until(lambda: late.api.get(f"/daily/{day}")["solution"], "the hole to be final")
        late.open(f"#/boards/daily?period={day}").link(f"Replay: {prompt.api.name}").click()
        expect(late.message).to_contain_text("Nobody could have done better")
        for golfer in prompt, late, idle:
            golfer.page.goto("about:blank")
