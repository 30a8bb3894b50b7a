import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.web.golfer import DESKTOP, PHONE
from tests.web.office_league import open_office_course
from tests.web.screens import faults_of

pytestmark = pytest.mark.exhaustive


class Office:
    def __init__(self, server, members):
        self.server, self.members, self.ana = server, members, members[0]
        self.club = self.ana.get("/clubs")["results"][0]["id"]
        self.ids = {each["name"]: each["id"] for each in self.competitions()}

    def competitions(self, query=""):
        return self.ana.get(f"/clubs/{self.club}/competitions{query}")["results"]


@pytest.fixture(scope="module")
def office(browser, tmp_path_factory):
    with open_office_course(tmp_path_factory.mktemp("league")) as (server, members):
        yield Office(server, members)


@pytest.fixture
def ana(device, office):
    return device(office.ana, office.server, **PHONE)


@pytest.mark.parametrize(("screen", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_every_screen_fits_and_is_accessible(device, office, screen, scheme):
    golfer, findings = device(office.ana, office.server, color_scheme=scheme, **screen), {}
    club, ids = f"clubs/{office.club}", office.ids
    routes = [club, f"{club}/new-competition", f"competitions/{ids['Winter League']}/manage"]
    for route in routes + [f"competitions/{id}" for id in ids.values()]:
        findings[route] = faults_of(golfer.open(f"#/{route}"))
    assert {route: found for route, found in findings.items() if found} == {}


def test_today_says_what_is_at_stake_and_leads_to_the_draw(device, office):
    ana = device(office.ana, office.server, timezone_id="Asia/Tokyo")
    stake = ana.open().day.get_by_role("link", name="Winter Play-offs")
    expect(stake).to_contain_text(
        re.compile(r"Semi-final against .+: you lead 15 to \d+\. This is the last day")
    )
    stake.click()
    expect(ana.page.get_by_text(re.compile(r"last Medal closes on .* GMT\+9"))).to_be_visible()
    expect(ana.page.locator(".round h3")).to_contain_text(["Quarter-final", "Semi-final", "Final"])
    expect(ana.page.locator(".round").nth(1).locator(".tie.own")).to_contain_text("Ana Silva")


def test_today_names_the_champion_of_a_competition_that_has_just_ended(device, office):
    ana = device(office.ana, office.server)
    expect(ana.open().day.get_by_role("link", name="Marathon")).to_be_visible()
    news = ana.day.get_by_role("link", name="Winter League")
    expect(news).to_have_count(0)

    def last_saw_the_league(told_at):
        ana.page.evaluate(
            """(followed) => {
                const key = Object.keys(localStorage).find((key) => key.endsWith("competitions"));
                localStorage.setItem(key, JSON.stringify(followed));
            }""",
            {office.ids["Winter League"]: told_at},
        )
        expect(ana.open().day.get_by_role("link", name="Marathon")).to_be_visible()

    last_saw_the_league(told_at=None)
    expect(news).to_contain_text("Ana Silva is the champion.")
    last_saw_the_league(told_at=1)
    expect(news).to_have_count(0)


def test_an_honour_leads_to_its_table_and_an_organiser_books_its_live_final(ana, office):
    honour = ana.open(f"#/clubs/{office.club}").page.locator(".honours li").first
    expect(honour).to_contain_text("Ana Silva")
    honour.get_by_role("link", name="Winter League").click()
    expect(ana.page.locator("tr.own td").last).to_have_text("105")
    ana.button("Show more").click()
    expect(ana.page.locator("tbody tr")).to_have_count(40)
    ana.link("Manage").click()
    expect(ana.page.get_by_role("listitem").filter(has_text="not proof")).to_contain_text("Ben")
    with ana.page.expect_download() as download:
        ana.button("Download standings").click()
    assert download.value.path().read_bytes().startswith(b"\xef\xbb\xbfrank,player")
    ana.page.get_by_text("Book a live final", exact=True).click()
    ana.button("Book it").click()
    expect(ana.title).to_have_text("Final: Winter League")
    [match] = office.members[2].get(f"/clubs/{office.club}/matches")["results"]
    assert (match["reserved"], match["may_join"]) == (True, False)


def test_a_league_and_its_knockout_are_set_up_once_though_an_answer_is_lost(device, ana, office):
    def lose_answer(route):
        route.fetch()
        route.abort()

    ana.open(f"#/clubs/{office.club}").link("Set up a competition").click()
    ana.field("Name").fill("Spring")
    ana.field("Best days that count").fill("20")
    ana.tolerate("ERR_FAILED", "status of 400")
    ana.intercept("**/competitions", lose_answer, times=1)
    ana.button("Set it up").click()
    expect(ana.page.get_by_role("alert").filter(has_text="no connection")).to_be_visible()
    ana.button("Set it up").dblclick()
    expect(ana.title).to_have_text("Spring")
    cup, league = office.competitions("?status=open")
    assert (league["days"], league["best_days"]) == (30, 20)
    assert cup["qualifiers"] == {"competition": league["id"], "top": 8}
    assert cup["first_day"] == str(date.fromisoformat(league["last_day"]) + timedelta(days=2))

    ben = device(office.members[1], office.server).open(f"#/clubs/{office.club}")
    ben.link("Spring").click()
    ben.button("Enter").click()
    expect(ben.page.get_by_text("You are in.")).to_be_visible()
    expect(ben.link("Manage")).to_have_count(0)

    ana.link("Manage").click()
    ana.button("Enter them").click()
    expect(ana.notice).to_have_text("You have entered 39 members.")
    ana.button("Disqualify Ben Silva").click()
    ana.confirm("Disqualify")
    expect(ana.button("Disqualify Ben Silva")).to_have_count(0)
    ana.page.get_by_text("Change the details").click()
    ana.field("Days in the league").fill("31")
    ana.button("Save").click()
    expect(ana.field("Days in the league")).to_have_accessible_description(re.compile("too late"))
    ana.button("Call it off").click()
    ana.confirm("Call it off")
    expect(ana.title).to_have_text("The Office")
    assert office.competitions("?status=open") == []
