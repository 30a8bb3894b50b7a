from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR, LINES
from tests.web.course import Member
from tests.web.golfer import DESKTOP, PHONE
from tests.web.history import DAYS, open_club_course, strokes_of
from tests.web.screens import faults_of

pytestmark = pytest.mark.exhaustive

ANA = "Ana Silva"


class Office:
    """The club of `history`, once Ana has cleared today's hole."""

    def __init__(self, server, members):
        self.server, self.members, self.ana = server, members, members[ANA]
        self.today = date.fromisoformat(self.ana.finish(CLEAR)["date"])
        self.club = self.ana.get("/clubs")["results"][0]["id"]
        self.monday = self.today - timedelta(days=self.today.weekday())

    def strokes(self, name, day):
        ago = (self.today - day).days
        if ago == 0:
            return 0 if name == ANA else None
        return strokes_of(name, ago) if 0 < ago <= DAYS else None

    def points(self, name, monday):
        """For each day of a week, its points or None."""
        week = (self.strokes(name, monday + timedelta(days=n)) for n in range(7))
        return [None if strokes is None else max(1, 15 - strokes) for strokes in week]

    def total(self, name, monday):
        return sum(sorted(filter(None, self.points(name, monday)))[-5:])


@pytest.fixture(scope="module")
def office(browser, tmp_path_factory):
    with open_club_course(tmp_path_factory.mktemp("office")) as (server, members):
        yield Office(server, members)


@pytest.fixture
def ana(device, office):
    return device(office.ana, office.server)


def written(day):
    return f"{day.day} {day:%b %Y}".replace("Sep ", "Sept ")


def panel(golfer, title):
    return golfer.page.locator("section", has=golfer.page.get_by_role("heading", name=title))


def test_today_welcomes_a_player_back_with_yesterdays_real_result(ana):
    expect(ana.open().day).to_contain_text("You came top yesterday!")
    expect(ana.day).to_contain_text(f"{DAYS + 1}-day streak")
    expect(ana.day.locator(".yesterday li > *")).to_have_text(["Yesterday’s hole", "1st of 2"])


def test_a_champion_who_skipped_the_weeks_last_day_is_still_told(ana, office):
    def away_since_saturday(route):
        days = route.fetch().json()
        saturday = str(office.monday - timedelta(days=2))
        played = [day for day in days["results"] if day["date"] <= saturday]
        route.fulfill(json=days | {"results": played or [{"date": saturday}]})

    ana.intercept("**/me/days?to=*", away_since_saturday)
    expect(ana.open().day).to_contain_text("You won the week on the daily hole!")


def test_a_board_steps_through_the_weeks_and_its_names_lead_to_players(ana, office):
    ana.open("#/boards/daily").field("Period").select_option("This week")
    heading, own = ana.page.get_by_role("heading", level=2), ana.page.locator("tr.own td")
    expect(heading).to_have_text(f"Daily hole · Week of {written(office.monday)}")
    expect(ana.button("Later")).to_be_disabled()
    ana.button("Earlier").click()
    last_week = office.monday - timedelta(days=7)
    expect(heading).to_have_text(f"Daily hole · Week of {written(last_week)}")
    expect(own).to_have_text(["1", str(office.total(ANA, last_week)), "7"])

    ana.field("Period").select_option("All time")
    expect(own.last).to_have_text(str(DAYS + 1))
    ana.link("Ben").click()
    expect(ana.title).to_have_text("Ben")
    expect(ana.page.locator(".days-played")).to_contain_text("8 days played")


def test_a_club_leads_with_its_week_and_under_it_are_its_champions(ana, office):
    ana.open(f"#/clubs/{office.club}?mode=daily")
    week = ana.page.locator("section.panel").first
    expect(week).to_contain_text("Played today: 1 of 3.")
    for name in office.members:
        row = week.get_by_role("row", name=name)
        expect(row.get_by_role("cell").last).to_have_text(str(office.total(name, office.monday)))
        for day, points in enumerate(office.points(name, office.monday)):
            shown = row.locator("td.day").nth(day).text_content().removesuffix(", dropped")
            assert shown.strip("–") == str(points or "")
    expect(week.locator("td.today")).to_have_text(["15", "", ""])

    last_week = office.monday - timedelta(days=7)
    champion = (
        panel(ana, "Honours board").get_by_role("listitem").filter(has_text=written(last_week))
    )
    expect(champion).to_contain_text(ANA)
    expect(champion).to_contain_text(f"{office.total(ANA, last_week)} season points")
    ana.link("The Medal").click()
    expect(week).to_contain_text("Played today: 0 of 3.")


def test_statistics_has_a_calendar_a_trend_ranks_and_honours(ana, office):
    ana.open("#/stats")
    yesterday = office.today - timedelta(days=1)
    strokes = office.strokes(ANA, yesterday)
    expect(ana.figure("Current streak")).to_have_text(str(DAYS + 1))
    expect(ana.unfold("Past ranks").locator("tbody tr").nth(1)).to_contain_text("1 of 2")
    expect(panel(ana, "Honours")).to_contain_text(written(office.monday - timedelta(days=7)))

    trend = ana.unfold("Trend")
    assert "0 at last" in trend.get_by_role("img").get_attribute("aria-label")
    trend.get_by_text("Show as a table").click()
    field = (strokes + office.strokes("Ben", yesterday)) / 2
    expect(trend.locator("tbody tr").nth(1).locator("td")).to_have_text(
        [str(strokes), f"{field:g}"]
    )

    if office.today.day == 1:
        ana.button("The month before").click()
    ana.link(f"Daily hole, {written(yesterday)}: {strokes} strokes").click()
    expect(ana.title).to_have_text(f"{ANA}: {strokes} strokes")


def test_the_archive_shows_your_score_for_each_day(device, office):
    rows = device(office.members["Ben"], office.server).open("#/archive").page.locator(".rows li")
    expect(rows.first).to_contain_text(f"You: {strokes_of('Ben', 1)} strokes · rank 2 of 2")
    expect(rows.nth(1)).not_to_contain_text("You:")


def test_days_are_told_from_attempts_and_a_mean_is_rounded_once(device, course):
    member = Member(course)
    low = next(score for score in sorted(LINES) if score + 1 in LINES)
    # Their mean is `low` and 6/11, or .545, which two roundings would make .6.
    for score in [low] * 5 + [low + 1] * 6:
        member.finish(LINES[score])
    golfer = device(member).open("#/stats")
    expect(golfer.page.locator(".days-played")).to_contain_text("1 day played")
    cells = golfer.unfold("Every attempt").locator("tbody td")
    expect(cells.first).to_have_text("11")
    expect(cells.last).to_have_text(f"{low}.5")


def test_weeks_and_months_follow_on_across_the_turn_of_a_year(golfer):
    found = golfer.page.evaluate(
        """async () => {
            const main = document.querySelector("script[type=module]").src;
            const { datesOf, neighbourOf } = await import(new URL("boards/periods.js", main));
            const weeks = ["2019-W50"];
            while (weeks.length < 600) weeks.push(neighbourOf(weeks.at(-1), 1));
            return [weeks.map((week) => [week, datesOf(week)[0]]), datesOf("2028-02").length,
                    neighbourOf("2027-01", -1), neighbourOf("2027-W01", -1)];
        }"""
    )
    mondays = [date.fromisocalendar(2019, 50, 1) + timedelta(weeks=n) for n in range(600)]
    weeks = [[f"{monday:%G-W%V}", str(monday)] for monday in mondays]
    assert found == [weeks, 29, "2026-12", "2026-W53"]


@pytest.mark.parametrize(("screen", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_no_screen_of_a_season_has_an_accessibility_finding_or_scrolls_sideways(
    device, office, screen, scheme
):
    golfer = device(office.ana, office.server, color_scheme=scheme, **screen)
    player = office.ana.session["player"]["id"]
    routes = [
        f"clubs/{office.club}?mode=daily",
        "stats",
        f"players/{player}",
        "boards/daily?period=week",
    ]
    faults = {route: faults_of(golfer.open(f"#/{route}")) for route in [*routes, "sign-in"]}
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_player_can_be_reported_from_their_page_but_not_by_themselves(ana, office):
    ana.open(f"#/players/{office.ana.session['player']['id']}")
    expect(ana.page.get_by_text("Report", exact=True)).to_have_count(0)
    ana.open(f"#/players/{office.members['Ben'].session['player']['id']}")
    ana.page.get_by_text("Report", exact=True).click()
    ana.field("I think that they cheat").check()
    with ana.page.expect_response("**/reports") as answer:
        ana.button("Send report").click()
    assert answer.value.status == 201
    expect(ana.page.get_by_text("The moderators have your report")).to_be_visible()
