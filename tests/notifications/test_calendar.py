from community import site
from tests.support.api import ok, problem
from tests.support.seasons import club_of


def lines_of(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return response.content.decode().replace("\r\n ", "").split("\r\n")


def test_a_clubs_members_get_its_tee_time_as_a_calendar_file(api, rival, clock):
    site.change(name="Golf; by Ana, Ben")
    club, start = club_of(api, rival), "2027-01-08T13:30:00+01:00"
    match = ok(api.post("/matches", club=str(club.pk), starts_at=start, holes=3, seconds=20))
    assert set(lines_of(rival.get(f"/matches/{match['id']}/calendar"))) >= {
        f"UID:{match['id']}",
        "DTSTART:20270108T123000Z",
        "DURATION:PT17M",
        r"SUMMARY:Golf\; by Ana\, Ben: tee time",
        f"URL:http://testserver/#/matches/{match['id']}",
        "STATUS:CONFIRMED",
        "TRIGGER:-PT10M",
    }


def test_a_moved_tee_time_is_a_later_version_of_the_same_event(api, clock):
    match = ok(api.post("/matches", name="Final", starts_at="2027-01-08T12:00:00Z"))
    path = f"/matches/{match['id']}"
    before = set(lines_of(api.get(f"{path}/calendar")))
    ok(api.patch(path, starts_at="2027-01-09T12:00:00Z"))
    after = set(lines_of(api.get(f"{path}/calendar")))
    assert {f"UID:{match['id']}", "SUMMARY:Daily Golf: Final"} <= before & after
    assert {"DTSTART:20270109T120000Z", f"SEQUENCE:{match['version'] + 1}"} <= after - before


def test_there_is_none_for_a_stranger_or_without_a_tee_time(api, rival, clock):
    booked = ok(api.post("/matches", starts_at="2027-01-08T12:00:00Z"))
    assert problem(rival.get(f"/matches/{booked['id']}/calendar")) == (404, "not_found")
    assert problem(api.get(f"/matches/{ok(api.post('/matches'))['id']}/calendar"))[0] == 404
