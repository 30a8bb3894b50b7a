import re
import stat

import pytest
import requests

from tests.cli.conftest import PASSWORD


def test_the_token_is_remembered_where_only_the_user_can_read_it(device):
    device.pipe()
    name = device.api("/me")["username"]
    assert name in device.pipe().stdout
    (token,) = device.token_files
    assert stat.S_IMODE(token.stat().st_mode) == 0o600


def test_a_token_is_not_sent_to_another_server_address(device):
    device.pipe()
    name = device.api("/me")["username"]
    device.url = device.url.replace("127.0.0.1", "localhost")
    assert "(guest)" in (screen := device.pipe().stdout)
    assert name not in screen


def test_a_guest_registers_and_resumes_on_another_device(device, other_device, fill_in, username):
    device.pipe(keys="ddd")
    with device.play("--register") as terminal:
        fill_in(terminal, password="short")
        terminal.expect("too short")
        fill_in(terminal)
        terminal.expect(username, "[13 ]")
    with other_device.play("--sign-in") as terminal:
        fill_in(terminal, password="not the password", twice=False)
        terminal.expect("Error: ")
        fill_in(terminal, twice=False)
        terminal.expect(username, "[13 ]")

    assert other_device.pipe("--sign-out").returncode == 0
    assert other_device.token_files == []
    assert username in device.pipe().stdout


def test_a_guest_is_asked_before_giving_up_a_record(device):
    device.pipe()
    assert device.pipe("--sign-out", keys="n\n").returncode == 1
    assert device.api("/me")["guest"]


def test_an_ended_sign_in_does_not_quietly_become_a_guest(device):
    device.pipe()
    device.api("/tokens/current", "DELETE")
    done = device.pipe()
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "--sign-in" in done.stderr
    device.pipe("--sign-out")
    assert "(guest)" in device.pipe().stdout


@pytest.mark.exhaustive
def test_a_banned_player_is_told_so_and_the_device_can_still_change_hands(
    server, device, other_device, fill_in, username
):
    with other_device.play("--register") as terminal:
        fill_in(terminal)
        terminal.expect(username, "[16 ]")

    def play_and_be_banned():
        device.pipe()
        server.shell(f"Player.objects.filter(pk='{device.api('/me')['id']}').update(banned=True)")
        assert "banned" in device.pipe().stderr

    play_and_be_banned()
    assert device.pipe("--sign-out").returncode == 0
    assert device.token_files == []
    play_and_be_banned()
    with device.play("--sign-in") as terminal:
        fill_in(terminal, twice=False)
        terminal.expect(username, "[16 ]")


def test_pairing_signs_in_with_no_password(device, other_device):
    other_device.pipe(keys="ddd")
    with device.play("--pair") as terminal:
        terminal.expect(f"{device.url}/pair", "Waiting")
        code = re.search(r"[A-Z]{4}-[A-Z]{4}", terminal.screen)[0]
        assert other_device.api("/pairings", "POST", user_code=code)["scope"] == "play"
        terminal.expect(other_device.api("/me")["username"], "[13 ]")
        terminal.type("d")
        terminal.expect("[12 ]")
    assert device.pipe("--sign-out", keys="y\n").returncode == 0
    assert len(other_device.api("/tokens")["results"]) == 1


def test_a_guest_with_a_club_is_asked_before_signing_in_and_brings_it_along(
    device, fill_in, username
):
    requests.post(
        f"{device.url}/api/v1/accounts", json={"username": username, "password": PASSWORD}
    )
    device.pipe()
    club = device.api("/clubs", "POST", name="Office")
    with device.play("--sign-in") as terminal:
        terminal.answer("[y/N]: ", "y")
        fill_in(terminal, twice=False)
        terminal.expect(username, "Q quit")
    assert device.api(f"/clubs/{club['id']}")["owner"]["username"] == username
