"""What a daily visit asks of the server, and that saving seldom loses nothing."""

import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import CLEAR, DEAL, LINES
from tests.web.course import Member

pytestmark = pytest.mark.exhaustive

MS_A_MOVE = 2000
# Its 47 moves are no clear, so that the coach is asked for its lesson too.
LINE = LINES[4]


def after(line):
    return engine.replay(DEAL, engine.STANDARD, line)


def with_a_stopped_clock(golfer):
    golfer.page.clock.install()
    # The jump would time out any request that was still on its way.
    golfer.open().page.wait_for_load_state("networkidle")
    golfer.page.clock.pause_at(golfer.page.evaluate("Date.now() / 1000") + 60)
    return golfer


def test_a_daily_visit_takes_at_most_20_requests(device, course):
    golfer, asked, unanswered = device(Member(course)).open("#/help"), [], set()
    golfer.until(golfer.page.context.cookies, "an earlier visit to keep its session")
    golfer.page.goto("about:blank")

    def note(request):
        # Someone who has been before has the client's files.
        if "/static/" not in request.url:
            asked.append(f"{request.method} {request.url.removeprefix(course.url)}")
            unanswered.add(request)

    def wait(milliseconds):
        golfer.page.clock.run_for(milliseconds)
        golfer.until(lambda: not unanswered, "the answers")

    golfer.page.on("request", note)
    golfer.page.on("requestfinished", lambda request: unanswered.discard(request))
    golfer.page.on("requestfailed", lambda request: unanswered.discard(request))
    with_a_stopped_clock(golfer)
    for move in LINE:
        wait(MS_A_MOVE)
        golfer.type(move)
    expect(golfer.figure("Rank")).to_be_attached()
    # However slow the coach is, it is not asked again and again.
    for _ in range(20):
        wait(3000)
    # The browser's own check for a new service worker makes one more.
    assert len(asked) + 1 <= 20, "\n".join(asked)
    reads = [each for each in asked if each.startswith("GET") and "analysis" not in each]
    assert len(set(reads)) == len(reads)
    assert golfer.api.latest()["moves"] == LINE


def test_a_line_is_saved_within_15_seconds_and_at_once_when_the_page_is_hidden(device):
    golfer = with_a_stopped_clock(device())
    api = golfer.api
    golfer.type(CLEAR[:3])
    assert api.latest()["moves"] == ""
    golfer.page.clock.run_for(15_000)
    golfer.until(lambda: api.latest()["moves"] == CLEAR[:3], "the timed save")
    golfer.type(CLEAR[3:6])
    golfer.page.evaluate(
        """Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"))"""
    )
    golfer.until(lambda: api.latest()["moves"] == CLEAR[:6], "the save on hiding")


def test_a_closed_tab_leaves_its_line_for_another_device(device, course):
    member = Member(course)
    golfer = with_a_stopped_clock(device(member))
    golfer.type(CLEAR[:7])
    golfer.page.close(run_before_unload=True)
    other = device(member)
    other.until(lambda: member.latest()["moves"] == CLEAR[:7], "the save on closing")
    other.open().sees(after(CLEAR[:7]))


def test_a_reload_between_saves_loses_no_move(device):
    golfer = with_a_stopped_clock(device())
    golfer.type(CLEAR[:7])
    golfer.reload()
    golfer.sees(after(CLEAR[:7]))
    golfer.type(CLEAR[7:9])
    golfer.saved(CLEAR[:9])


def test_a_tab_closed_with_no_connection_sends_its_line_at_the_next_visit(device):
    golfer = with_a_stopped_clock(device())
    api, context = golfer.api, golfer.page.context
    golfer.tolerate("ERR_INTERNET_DISCONNECTED")
    context.set_offline(True)
    golfer.type(CLEAR[:7])
    golfer.page.close(run_before_unload=True)
    golfer.page = context.new_page()
    assert api.latest()["moves"] == ""
    context.set_offline(False)
    golfer.open("#/help")
    golfer.until(lambda: api.latest()["moves"] == CLEAR[:7], "the line")
