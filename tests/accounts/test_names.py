import pytest
from django.core.management import call_command

from accounts.models import Player
from accounts.names import guest_name, validate_name
from tests.factories import PlayerFactory
from tests.support.api import ok, problem


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Alice", "alice"),
        ("Alice", "ALICE"),
        ("Alice", "AIice"),
        ("Alice", "A1ice"),
        ("Alice", "Аlice"),
        ("Alice", "аlice"),
        ("Alice", "Ａｌｉｃｅ"),
        ("Bob", "Вob"),
        ("Bob", "B0b"),
        ("vera", "νera"),
        ("mary", "rnary"),
        ("Mary", "Мary"),
        ("Zoë", "Zoe\u0308"),
        ("Иван", "ИВАН"),
        ("Straße", "STRASSE"),
    ],
)
def test_a_name_that_passes_for_a_taken_one_is_refused(stranger, taken, wanted):
    PlayerFactory(username=taken)
    assert problem(stranger.post("/accounts", username=wanted)) == (409, "name_taken")


@pytest.mark.parametrize("name", ["Hancock", "Zoë", "山田太郎", "अर्जुन", "محمد", "a-b_9", "x" * 24])
def test_names_in_any_script_are_welcome(stranger, name):
    for other in ("Alice", "Zoe"):
        PlayerFactory(username=other)
    assert ok(stranger.post("/accounts", username=name))["player"]["username"] == name


@pytest.mark.parametrize(
    "name",
    [
        *("", "ab", "x" * 25, "a b c", "<b>x</b>", "ada\nada", "🙂🙂🙂", "a" + "\u0336" * 9),
        *(f"Al{unseen}ice" for unseen in "\u200b\u200d\u2060\ufe0f\u034f\u3164\u00ad\u202e"),
    ],
)
def test_a_name_outside_the_rules_is_invalid(stranger, name):
    response = stranger.post("/accounts", username=name)
    assert problem(response) == (400, "invalid")
    assert list(response.json()["errors"]) == ["username"]


def test_generated_names_keep_to_the_rules_and_vary():
    names = {guest_name() for _ in range(200)}
    for name in names:
        validate_name(name)
    assert len(names) > 190


def test_createsuperuser_makes_an_operator_and_keeps_to_the_name_rules(db):
    call_command("createsuperuser", username="Alice", interactive=False, verbosity=0)
    assert Player.objects.get().is_staff
    with pytest.raises(Exception, match="taken"):
        call_command("createsuperuser", username="AIice", interactive=False, verbosity=0)
