"""The installed app, with its service worker, against a server that really goes away."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import web
from tests.support.deals import CLEAR, line_for
from tests.web.course import Member, open_course, unique_name

pytestmark = pytest.mark.exhaustive

KEPT_URLS = """async () => {
    const kept = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(kept.map((cache) => cache.keys()))).flat().map(({ url }) => url);
}"""


def install(device, member=None, **options):
    golfer = device(member, service_workers="allow", **options).open()
    golfer.until(
        lambda: golfer.page.evaluate("navigator.serviceWorker.controller !== null"), "the worker"
    )
    return golfer


def test_the_browser_finds_an_app_that_it_can_install(golfer):
    session = golfer.page.context.new_cdp_session(golfer.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    manifest = golfer.page.request.get(f"{golfer.server.url}/manifest.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ("Daily Golf", "standalone")
    for icon in manifest["icons"]:
        size = golfer.page.evaluate(
            """async (src) => {
                const image = Object.assign(new Image(), { src });
                await image.decode();
                return `${image.width}x${image.height}`;
            }""",
            icon["src"],
        )
        assert size == icon["sizes"]


def test_with_no_server_the_app_opens_and_its_scores_are_sent_later(device, tmp_path):
    with open_course(tmp_path) as server:
        golfer = install(device, server=server)
        golfer.tolerate("ERR_CONNECTION", "ERR_FAILED")
        sender = Member(server)
        sent = sender.post("/games", mode="practice")
        sender.post(f"/games/{sent['id']}/score", moves=line_for(sent))
        golfer.open(f"challenge/{sent['id']}")
        golfer.open("#/play/easy").type("d")
        golfer.open("#/").type(CLEAR[:5])
        server.stop()
        golfer.reload()
        golfer.type(CLEAR[5:])
        expect(golfer.banner).to_contain_text("will be sent when it returns")
        expect(golfer.open("#/help").title).to_have_text("How to play")
        golfer.open("#/modes").link("Resume: Easy").click()
        expect(golfer.stock).to_contain_text("Stock 15")
        expect(golfer.open(f"challenge/{sent['id']}").title).to_have_text("Challenge")
        golfer.button("New deal").click()
        expect(golfer.message).to_contain_text("You are offline")
        golfer.type("ddd")
        golfer.reload()
        expect(golfer.stock).to_contain_text("Stock 13")

        golfer.page.goto("about:blank")
        server.start()
        golfer.open("#/play/practice")
        golfer.saved("DDD", "practice")
        expect(golfer.stock).to_contain_text("Stock 13")
        assert golfer.api.latest()["result"]["score"] == 0
        assert len(golfer.api.get("/me/games")["results"]) == 4
        golfer.page.goto("about:blank")


def test_signing_out_leaves_nothing_of_the_player_on_the_device(device, course):
    member = Member(course, unique_name())
    golfer = install(device, member)
    golfer.type(CLEAR)
    expect(golfer.figure("Rank")).to_be_visible()
    golfer.open("#/account").button("Sign out").click()
    expect(golfer.button("Sign in")).to_be_visible()
    kept = golfer.page.evaluate(KEPT_URLS)
    assert [url for url in kept if "/static/" not in url] == [f"{course.url}/"]
    stored = golfer.page.evaluate("JSON.stringify(localStorage)")
    for private in member.token, member.name, member.session["player"]["id"]:
        assert private not in stored


def test_an_upgrade_never_mixes_old_scripts_with_new(device, tmp_path):
    with open_course(tmp_path) as server:
        installed, plain = install(device, server=server), device(server=server).open()
        installed.tolerate("ERR_CONNECTION")
        plain.tolerate("ERR_CONNECTION", "404", "Refused to apply style")
        upgrade = shutil.copytree(Path(web.__file__).parent, tmp_path / "upgrade" / "web")
        help_page = upgrade / "static/web/js/help/page.js"
        help_page.write_text(help_page.read_text().replace("How to play", "New help"))
        server.stop()
        paths = [str(upgrade.parent), server.environment.get("PYTHONPATH", "")]
        server.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        server.start()

        # An open tab goes on with its own release if the worker has it, and otherwise reloads.
        installed.link("Help").click()
        expect(installed.title).to_have_text("How to play")
        plain.link("Help").click()
        expect(plain.title).to_have_text("New help")
        installed.reload()
        expect(installed.title).to_have_text("New help")
        for golfer in installed, plain:
            golfer.page.goto("about:blank")
