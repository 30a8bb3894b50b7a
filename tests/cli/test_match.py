"""Live matches at two terminals."""

import re

import pytest

# Enough sweeps over the columns to play whatever run the last card starts.
PLAY_OUT = "1234567" * 35


def invite_code(terminal):
    terminal.expect("--join", "Q quit")
    return re.search(r"--join\s+(\w+)", terminal.screen)[1]


def test_two_players_meet_in_the_lobby_and_see_each_card_turn_together(device, other_device):
    with device.play("--seconds", 120) as host:
        with other_device.play("--join", invite_code(host)) as guest:
            guest.expect("Waiting for the host")
            host.expect(other_device.api("/me")["username"])
            host.type("n")
            guest.expect("hole 1 of 1", "[16 ]", "D ready")
            guest.type("d")
            guest.expect("You are ready")
            host.expect("35 ready", "[16 ]")
            host.type("d")
            for terminal in (host, guest):
                terminal.expect("[15 ]", "D ready")
            guest.type("q")
            assert guest.wait() == 0

        with other_device.play("--mode", "match") as guest:
            guest.expect("[15 ]", "D ready")
            guest.type("l")
            guest.expect("Press L again")
            guest.type("l")
            host.expect("You win!", "N rematch")
            guest.expect("place 2 of 2")
            host.type("n")
            guest.expect("A rematch is waiting")
            guest.type("n")
            guest.expect("Waiting for the host")


def test_a_match_against_a_bot_is_played_to_its_scorecard(device):
    with device.play("--seconds", 120) as terminal:
        terminal.expect("1 novice bot")
        terminal.type("1n")
        for cards in range(16, 0, -1):
            terminal.expect(f"[{cards:^3}]", "D ready", "Novice (bot)")
            terminal.type("d")
        terminal.type(PLAY_OUT + "d")
        terminal.expect("Place", "N rematch")
        [match] = device.api("/me/matches")["results"]
        own, bot = match["players"]
        assert re.search(
            rf"{own['place']}  {own['player']['username']} +{own['total']} ", terminal.screen
        )
        assert re.search(rf"{bot['place']}  Novice \(bot\) +{bot['total']} ", terminal.screen)


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (("--holes", 2), 1, "holes"),
        (("--join", "NOPE"), 1, "invite code"),
        (("--quick", "--bot", "pro"), 2, "only one of"),
    ],
)
def test_a_match_that_cannot_be_had_is_explained(device, options, status, words):
    done = device.pipe(*options)
    assert (done.returncode, words in done.stderr) == (status, True), done.stderr
