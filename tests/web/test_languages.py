"""The client in a pseudo-language, whose every message is longer, accented and in brackets."""

import re
from datetime import date, timedelta
from pprint import pformat

import pytest
import requests
from playwright.sync_api import expect

from tests.support.deals import CLEAR, line_for
from tests.support.waiting import wait_for
from tests.web.course import Member, open_course
from tests.web.golfer import ANALYSIS_MS, PHONE
from tests.web.match_play import play_hole, start_match
from tests.web.screens import cut_off_on, overflows_of
from tests.web.test_offline_app import KEPT_URLS, install
from tools.messages import extracting, pseudo
from tools.messages.pseudo import LANGUAGE, stretched

pytestmark = pytest.mark.exhaustive

# Each language in a menu is named in its own words.
PREPARE = """() => {
    document.querySelectorAll("details").forEach((each) => each.open = true);
    document.querySelectorAll("main option[lang]").forEach((each) => each.text = "");
}"""
SAID = """() => [
    document.querySelector("main").innerText,
    ...[...document.querySelectorAll("main [aria-label]")].map((each) => each.ariaLabel),
].join("\\n")"""
#: Dates and lists come from `Intl`, whose English has no accents. The rest are names.
NOT_OURS = re.compile(
    r"(?i:(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*|(mon|tue|wed|thu|fri|sat|sun)\w*)"
    r"|\b(and|or|at|days?|hours?|Daily Golf|Slack|Discord|golf play|Foundations|Talon)\b|http\S+"
)


@pytest.fixture(scope="module")
def course(browser, tmp_path_factory):
    pseudo.write(extracting.template(), catalogues := tmp_path_factory.mktemp("catalogues"))
    settings = {"GOLF_CATALOGUES": catalogues, "GOLF_PUZZLES_AHEAD": 1}
    with open_course(tmp_path_factory.mktemp("course"), **settings) as server:
        yield server


def test_every_screen_is_translated_and_fits_a_small_phone(device, course):
    member, rival = Member(course, "Zöë"), Member(course, "Léx")
    club = member.post("/clubs", name="Zürch")
    rival.post("/clubs/join", invite_code=club["invite_code"])
    game = member.post("/games", mode="practice")
    member.post(f"/games/{game['id']}/score", moves=line_for(game))
    today, past = member.get("/daily/today")["date"], member.get("/daily")["results"][0]["date"]
    plan = {"name": "Cüp", "format": "league", "days": 7, "first_day": day_after(today, 2)}
    cup = member.post(f"/clubs/{club['id']}/competitions", **plan)
    knockout = begin_a_knockout(course, club, plan, today, member, rival)
    lobby, over = member.post("/matches"), start_match(member, rival)
    play_hole(over, member, rival)
    golfer, findings = device(member, locale=LANGUAGE, newcomer=True, **PHONE), {}

    def check(name):
        golfer.page.evaluate(PREPARE)
        english = re.findall(r"\w*[aeiou]\w+", NOT_OURS.sub("", golfer.page.evaluate(SAID)))
        findings[name] = overflows_of(golfer) + cut_off_on(golfer) + sorted(set(english))

    golfer.open()
    check("table")
    golfer.type("h")
    expect(golfer.page.locator(".marked")).to_be_visible(timeout=ANALYSIS_MS)
    check("hint")
    golfer.type(CLEAR)
    expect(golfer.page.get_by_role("region", name=stretched("Result"))).to_be_visible()
    check("result")
    wait_for(lambda: course.shell("print(Puzzle.objects.exists())").strip() == "True", "a puzzle")
    for route in [
        *("", "modes", "play/medal", "play/easy", "play/round_standard", "archive", "help"),
        *("lessons", "boards/daily", "boards/match", "stats", "account", "pair", "nowhere"),
        *(f"games/{game['id']}", f"solutions/daily/{past}", f"challenge/{game['id']}"),
        *("clubs", f"clubs/{club['id']}", f"clubs/{club['id']}/members"),
        *(f"clubs/{club['id']}/new-competition", f"join/{club['invite_code']}"),
        *(f"competitions/{cup['id']}", f"competitions/{cup['id']}/manage"),
        *(f"competitions/{knockout['id']}", "range"),
        *(f"players/{rival.session['player']['id']}", "matches"),
        *(f"matches/{lobby['id']}", f"matches/{over['id']}"),
    ]:
        golfer.open(f"#/{route}")
        check(route)
    live = start_match(member, rival, club=club["id"])
    golfer.open(f"#/matches/{live['id']}")
    check("a match's table")
    watcher = Member(course, "Ümït")
    watcher.post("/clubs/join", invite_code=club["invite_code"])
    golfer = device(watcher, locale=LANGUAGE, **PHONE).open(f"#/matches/{live['id']}")
    check("a watcher's tables")
    golfer = device(locale=LANGUAGE, **PHONE)
    for route in "sign-in", "account", f"join-match/{lobby['invite_code']}":
        golfer.open(f"#/{route}")
        check(f"a stranger's {route}")
    findings = {name: found for name, found in findings.items() if found}
    assert not findings, pformat(findings, compact=True)


def begin_a_knockout(course, club, plan, today, *entrants):
    plan = plan | {"name": "Köpf", "format": "knockout", "days": 3}
    knockout = entrants[0].post(f"/clubs/{club['id']}/competitions", **plan)
    for entrant in entrants:
        entrant.post(f"/competitions/{knockout['id']}/entrants")
    course.shell(f"Competition.objects.filter(pk={knockout['id']!r}).update(first_day={today!r})")
    return knockout


def day_after(day, days):
    return str(date.fromisoformat(day) + timedelta(days))


def test_a_chosen_language_lasts_reaches_the_account_and_works_offline(device, course):
    member = Member(course)
    golfer = install(device, member)
    golfer.tolerate("ERR_CONNECTION", "ERR_FAILED")

    def kept_languages():
        return [url for url in golfer.page.evaluate(KEPT_URLS) if "/languages/" in url]

    assert kept_languages() == []
    golfer.open("#/help").field("Language").select_option(LANGUAGE)
    expect(golfer.title).to_have_text(stretched("How to play"))
    assert member.get("/me")["language"] == LANGUAGE
    golfer.until(kept_languages, "the catalogue to be kept")

    course.stop()
    try:
        golfer.reload()
        expect(golfer.title).to_have_text(stretched("How to play"))
        expect(golfer.link(stretched("Today"))).to_be_visible()
        golfer.page.goto("about:blank")
    finally:
        course.start()


def test_an_owner_chooses_the_language_of_the_clubs_chat(device, course):
    owner = Member(course)
    club = owner.post("/clubs", name="Owls")
    golfer = device(owner).open(f"#/clubs/{club['id']}/members")
    golfer.field("Language of the club’s chat").select_option(LANGUAGE)
    golfer.button("Save").click()
    expect(golfer.notice).to_contain_text("saved")
    assert owner.get(f"/clubs/{club['id']}")["language"] == LANGUAGE


def test_the_front_repeats_a_public_answer_only_in_its_own_language(course):
    for header, language in [("en-GB", "en"), (LANGUAGE, LANGUAGE), ("pl", "en")] * 3:
        url = f"{course.url}/api/v1/daily/today"
        answer = requests.get(url, headers={"Accept-Language": header}, timeout=60)
        assert answer.headers["Content-Language"] == language
