import json

import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR
from tests.support.server import Server
from tests.web.course import PASSWORD, Member, unique_name
from tests.web.lost_answers import lose_next_answer

pytestmark = pytest.mark.exhaustive


def store_session(tab, member):
    tab.evaluate("text => localStorage.setItem('golf:session', text)", json.dumps(member.session))


def sign_in_on_another_tab(golfer, member):
    tab = golfer.page.context.new_page()
    tab.goto(f"{golfer.server.url}/#/help")
    store_session(tab, member)
    expect(golfer.page.get_by_role("main")).to_contain_text(f"Signed in as {member.name}")


@pytest.fixture(scope="module")
def mailing(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("mailing"), EMAIL_URL="dummymail://") as server:
        yield server


@pytest.mark.parametrize("recovery", [True, False])
@pytest.mark.parametrize("signed_in", [True, False])
def test_an_email_address_is_asked_for_only_where_it_can_recover_a_password(
    device, course, mailing, signed_in, recovery
):
    server = mailing if recovery else course
    golfer = device(Member(server, unique_name()) if signed_in else None, server)
    page = golfer.open("#/account").page
    expect(page.locator("input[type=email]")).to_have_count(int(recovery))
    expect(page.get_by_text("Password recovery is off")).to_have_count(int(not recovery))


def test_an_email_address_can_be_removed_after_recovery_is_turned_off(device, course):
    member = Member(course, unique_name())
    member.request("PATCH", "/me", email="ada@example.com", current_password=PASSWORD)
    golfer = device(member).open("#/account")
    golfer.field("Email").fill("")
    golfer.field("Current password").first.fill(PASSWORD)
    golfer.button("Save email").click()
    expect(golfer.field("Email")).to_have_count(0)
    assert member.get("/me")["email"] == ""


def test_a_guest_keeps_their_record_under_a_name(golfer, course):
    golfer.tolerate("409", "400")
    golfer.type(CLEAR)
    golfer.link("Keep my record").click()
    form, name = golfer.page.locator("form").first, unique_name("žofie")
    for username, password, objection in [
        (Member(course, unique_name()).name, PASSWORD, "taken"),
        (name, "abc", "too short"),
    ]:
        golfer.field("Choose a name").fill(username)
        golfer.field("Choose a password").fill(password)
        golfer.button("Keep my record").click()
        expect(form).to_contain_text(objection)
    golfer.field("Choose a password").fill(PASSWORD)
    golfer.button("Keep my record").click()
    expect(golfer.button("Sign out")).to_be_visible()

    golfer.link("Statistics").click()
    expect(golfer.title).to_have_text(name)
    expect(golfer.figure("Current streak")).to_have_text("1")
    golfer.page.get_by_text("Every attempt").click()
    row = golfer.page.locator("tr", has=golfer.page.get_by_role("rowheader", name="Daily hole"))
    expect(row.get_by_role("cell")).to_have_text(["1", "1", "0", "0"])


def test_a_wrong_password_is_reported_and_signs_nobody_out(device, course):
    member = Member(course, unique_name())
    golfer = device()
    golfer.tolerate("401")
    golfer.sign_in(member.name, "not the password")
    expect(golfer.page.get_by_role("alert").last).to_contain_text("wrong")
    expect(golfer.link("Forgotten your password?")).to_have_attribute("href", "/password-reset/")
    golfer.sign_in(member.name)
    expect(golfer.title).to_have_text("Hole No. 12")

    form = golfer.open("#/account").page.locator("form", has_text="New password")
    form.get_by_label("Current password").fill("not the password")
    form.get_by_label("New password").fill("another long walk")
    golfer.button("Change password").click()
    expect(form).to_contain_text("not your current password")
    assert golfer.api.name == member.name


def test_a_new_password_sends_the_other_device_to_sign_in(device, course):
    member = Member(course, unique_name())
    old, new = device(member).open(), device()
    old.tolerate("401")
    new.sign_in(member.name)
    expect(new.title).to_have_text("Hole No. 12")
    form = new.open("#/account").page.locator("form", has_text="New password")
    form.get_by_label("Current password").fill(PASSWORD)
    form.get_by_label("New password").fill("another long walk")
    new.button("Change password").click()
    expect(new.notice).to_contain_text("password is changed")

    old.type("5")
    expect(old.button("Sign in")).to_be_visible()
    old.sign_in(member.name, "another long walk")
    expect(old.title).to_have_text("Hole No. 12")
    old.saved("5")


def test_a_player_exports_their_data_and_then_deletes_it(device, course):
    member = Member(course, unique_name())
    game = member.finish(CLEAR)
    member.post("/clubs", name="Just me")
    shared = member.post("/clubs", name="Sunday Four")
    Member(course).post("/clubs/join", invite_code=shared["invite_code"])
    golfer = device(member).open().open("#/account")
    golfer.tolerate("401")
    with golfer.page.expect_download() as download:
        golfer.button("Export").click()
    assert [each["id"] for each in json.loads(download.value.path().read_text())["games"]] == [
        game["id"]
    ]

    golfer.button("Delete account").click()
    question = golfer.page.get_by_role("dialog")
    expect(question).to_contain_text("Just me ends")
    expect(question).to_contain_text("Sunday Four passes to")
    golfer.field("Your password").fill("not the password")
    golfer.confirm("Delete for good")
    expect(question).to_contain_text("not your current password")
    assert member.get("/me")["username"] == member.name
    golfer.field("Your password").fill(PASSWORD)
    golfer.confirm("Delete for good")
    expect(golfer.page.get_by_text("Not signed in")).to_be_visible()
    the_devices_own = {
        "golf:asked-to-keep-storage",
        "golf:catalogue",
        "golf:catalogue-of",
        "golf:lessons",
    }
    assert set(golfer.page.evaluate("Object.keys(localStorage)")) <= the_devices_own
    board = Member(course).get("/leaderboards/daily?limit=200")
    assert member.name not in [entry["player"]["username"] for entry in board["results"]]


def test_a_question_put_to_one_player_is_withdrawn_when_another_signs_in(device, course):
    golfer = device(Member(course)).open("#/account")
    golfer.button("Delete account").click()
    expect(golfer.page.get_by_role("dialog")).to_be_visible()
    sign_in_on_another_tab(golfer, Member(course, unique_name()))
    expect(golfer.page.get_by_role("dialog")).to_have_count(0)


def test_a_late_answer_about_one_player_does_not_rename_the_next(device, course):
    golfer, held = device(Member(course, unique_name())).open("#/stats"), []
    golfer.intercept("**/me", lambda route: held.append(route), times=1)
    golfer.link("Account").click()
    golfer.until(lambda: held, "the request")
    other = Member(course, unique_name())
    sign_in_on_another_tab(golfer, other)
    with golfer.page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    expect(golfer.open("#/stats").title).to_have_text(other.name)
    assert golfer.api.name == other.name


@pytest.mark.parametrize("answer", ["profile", "refusal", "new guest"])
def test_a_late_answer_keeps_a_sign_in_that_this_tab_has_not_yet_heard_of(device, course, answer):
    member, held = None if answer == "new guest" else Member(course), []
    golfer = device(member).open("#/help")
    golfer.page.wait_for_load_state("networkidle")
    path = "/me" if member else "/accounts"
    golfer.intercept(f"**/api/v1{path}", lambda route: held.append(route), times=1)
    golfer.page.evaluate("route => { location.hash = route }", "#/account" if member else "#/")
    golfer.until(lambda: held, "the request")
    if answer == "refusal":
        golfer.tolerate("401")
        member.request("DELETE", "/me")
    other = Member(course, unique_name())
    # A tab gets no event for its own write, just as it has none yet for another's latest.
    store_session(golfer.page, other)
    with golfer.page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    expect(golfer.open("#/stats").title).to_have_text(other.name)
    assert golfer.api.name == other.name


@pytest.mark.parametrize("second_password", [PASSWORD, "another long walk"])
def test_keep_my_record_can_be_pressed_again_after_a_lost_answer(device, course, second_password):
    golfer, name = device(Member(course)).open("#/account"), unique_name()
    lose_next_answer(golfer, "PATCH", "/me")
    golfer.field("Choose a name").fill(name)
    golfer.field("Choose a password").fill(PASSWORD)
    golfer.button("Keep my record").click()
    expect(golfer.page.get_by_text("no connection")).to_be_visible()
    golfer.field("Choose a password").fill(second_password)
    golfer.button("Keep my record").click()
    expect(golfer.notice).to_contain_text("Your record is safe")
    assert golfer.api.post("/tokens", username=name, password=second_password)


def test_a_password_change_can_be_sent_again_after_a_lost_answer(device, course):
    golfer = device(Member(course, unique_name())).open("#/account")
    lose_next_answer(golfer, "PATCH", "/me")
    golfer.field("Current password").fill(PASSWORD)
    golfer.field("New password").fill("another long walk")
    golfer.button("Change password").click()
    expect(golfer.page.get_by_text("no connection")).to_be_visible()
    golfer.button("Change password").click()
    expect(golfer.notice).to_contain_text("password is changed")


def test_a_rename_reaches_another_device(device, course):
    member, name = Member(course, unique_name()), unique_name("Ana Silva")
    member.request("PATCH", "/me", username=name)
    expect(device(member).open("#/stats").title).to_have_text(name)


@pytest.mark.parametrize("guest", [True, False])
def test_a_banned_player_is_told_so_and_can_sign_out(device, course, guest):
    member = Member(course, None if guest else unique_name())
    course.shell(f"Player.objects.filter(username={member.name!r}).update(banned=True)")
    golfer = device(member)
    golfer.tolerate("403")
    expect(golfer.open("#/account").page.get_by_role("main")).to_contain_text("banned")
    golfer.button("Sign out").click()
    if guest:
        golfer.confirm("Sign out")
    expect(golfer.page.get_by_text("Not signed in")).to_be_visible()
