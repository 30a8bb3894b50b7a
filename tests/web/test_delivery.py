import pytest
from playwright.sync_api import Error, expect

pytestmark = pytest.mark.exhaustive


def test_the_first_load_is_under_150_kb_and_all_from_this_server(device, course):
    golfer, requests = device(), []
    golfer.page.on("request", lambda request: requests.append(request))
    golfer.open()
    golfer.page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(f"{course.url}/") for request in requests)
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    assert 50_000 < total < 150_000


def test_the_policy_stops_inline_script_and_markup_from_strings(golfer):
    golfer.tolerate("Trusted")
    policy = golfer.page.request.get(golfer.server.url).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "script-src 'self';" in policy
    assert "unsafe" not in policy
    refusal = golfer.page.evaluate(
        "() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }"
    )
    assert refusal == "TypeError"


def test_no_script_can_make_a_policy_that_would_allow_markup(golfer):
    golfer.tolerate("Trusted")
    for name in "service-worker", "default", "another":
        with pytest.raises(Error, match="createPolicy"):
            golfer.page.evaluate("n => trustedTypes.createPolicy(n, {createHTML: String})", name)


def test_the_favicon_is_where_browsers_look_for_it(golfer):
    response = golfer.page.request.get(f"{golfer.server.url}/favicon.ico")
    assert response.headers["content-type"].startswith("image/svg+xml")


def test_a_page_that_cannot_be_fetched_comes_back_with_the_connection(golfer):
    golfer.tolerate("ERR_INTERNET_DISCONNECTED")
    golfer.page.context.set_offline(True)
    golfer.link("Help").click()
    expect(golfer.title).to_have_text("Play is suspended")
    golfer.link("Today").click()
    expect(golfer.title).to_have_text("Hole No. 12")
    golfer.link("Help").click()
    expect(golfer.title).to_have_text("Play is suspended")
    golfer.page.context.set_offline(False)
    expect(golfer.title).to_have_text("How to play")
