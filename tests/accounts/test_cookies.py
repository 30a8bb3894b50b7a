from django.test import Client

from tests.support.api import ok, problem

ADDRESS = "/kept-session"


def browser_of(api, **options):
    browser = Client()
    kept = browser.put(ADDRESS, headers={"Authorization": f"Bearer {api.token}"}, **options)
    assert kept.status_code == 204
    return browser


def restore(browser, first_half, **options):
    return browser.post(ADDRESS, {"first_half": first_half}, "application/json", **options)


def test_the_cookies_give_the_session_back_until_it_ends(api):
    browser = browser_of(api)
    first_half = browser.cookies["golf_first_half"].value
    answer = restore(browser, first_half, headers={"Origin": "https://other.example"})
    assert ok(answer) == {"token": api.token, "player": ok(api.get("/me"))}
    assert "no-store" in answer["Cache-Control"]
    assert "Access-Control-Allow-Origin" not in answer

    api.delete("/tokens/current")
    assert problem(restore(browser, first_half)) == (401, "unauthenticated")


def test_cookies_alone_do_nothing_and_nor_does_one_half(api):
    browser = browser_of(api)
    assert problem(browser.get("/api/v1/me")) == (401, "unauthenticated")
    assert problem(browser.put(ADDRESS)) == (401, "unauthenticated")
    assert problem(restore(browser, "")) == (400, "invalid")
    assert problem(restore(browser, "x" * 27)) == (401, "unauthenticated")
    first_half = browser.cookies["golf_first_half"].value
    assert problem(restore(Client(), first_half)) == (401, "unauthenticated")


def test_the_second_half_is_hidden_from_scripts_other_paths_and_other_sites(api):
    cookies = browser_of(api, secure=True).cookies
    second = cookies["golf_second_half"]
    assert (second["httponly"], second["path"]) == (True, ADDRESS)
    assert len(second.value) >= 21
    assert {(each["samesite"], each["secure"]) for each in cookies.values()} == {("Strict", True)}
