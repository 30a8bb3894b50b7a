import pytest
from django.core.management import call_command

from accounts.models import Player
from accounts.names import guest_name, validate_name
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, ok, problem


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
        ("约翰·史密斯", "约翰・史密斯"),
        ("Straße", "STRASSE"),
        ("Ana Silva", "AnaSilva"),
        ("AnaSilva", "ana  s ilva"),
        ("Sean O'Neil", "Sean O\u2019Neil"),
        ("Sean O'Neil", "Sean O\u02bcNeil"),
        ("علیرضا", "علی\u200cرضا"),
    ],
)
def test_a_name_that_passes_for_a_taken_one_is_refused(stranger, taken, wanted):
    PlayerFactory(username=taken)
    assert problem(stranger.post("/accounts", username=wanted)) == (409, "name_taken")


@pytest.mark.parametrize(
    "name",
    [
        *("Hancock", "Zoë", "山田太郎", "अर्जुन", "محمد", "a-b_9", "x" * 24, "王芳", "Li"),
        *("Ana Silva", "Sean O'Neil", "j.smith", "علی\u200cرضا", "ශ්\u200dරී", "ジョン・スミス"),
        *("Gal·la", "ג׳ורג׳", "Badminton", "Joe Root", "Stafford", "Golf Team", "Modesty"),
        *("约翰·史密斯", "迪丽热巴·迪力木拉提", "乔治·W·布什", "존·스미스", "John・Smith", "王〇"),
        *("ジャン゠ポール", "አበበ፡ቢቂላ", "Տեր֊Պետրոսյան", "佐々木", "Kaʻiulani"),
    ],
)
def test_names_in_any_script_are_welcome(stranger, name):
    for other in ("Alice", "Zoe"):
        PlayerFactory(username=other)
    assert ok(stranger.post("/accounts", username=name))["player"]["username"] == name


@pytest.mark.parametrize(
    "name",
    [
        *(
            "",
            "a",
            "x" * 25,
            ". .",
            "a\tb",
            "@all",
            "<b>x</b>",
            "ada\nada",
            "🙂🙂🙂",
            "a" + "\u0336" * 9,
        ),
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


@pytest.mark.parametrize("typed", [" Sean  O'Neil ", "Sean\u00a0O\u2019Neil", "Ｓean\u3000O'Neil"])
def test_a_name_is_stored_and_signed_in_to_however_it_is_typed(stranger, typed):
    player = ok(stranger.post("/accounts", username=typed, password=PASSWORD))["player"]
    assert player["username"] == "Sean O'Neil"
    for name in (typed, "sean o'neil"):
        assert ok(stranger.post("/tokens", username=name, password=PASSWORD))["player"] == player


@pytest.mark.parametrize(
    "name",
    [
        *("admin", "Moderator", "ADM1N", "\u0430dmin", "a.d.m.i.n", "admin_2", "Admin Ana"),
        *("Daily Golf", "DailyGolfTeam", "golf-support", "The Staff", "system", "The Moderators"),
        *("Admin·Ana", "golf・support"),
    ],
)
def test_a_name_that_passes_for_staff_or_the_site_is_reserved(api, stranger, name):
    for refused in (stranger.post("/accounts", username=name), api.patch("/me", username=name)):
        assert problem(refused) == (400, "invalid")
        assert "reserved" in refused.json()["errors"]["username"][0]


def test_an_operator_may_take_a_reserved_name(db):
    call_command("createsuperuser", username="admin", interactive=False, verbosity=0)
    assert Player.objects.get().username == "admin"


@pytest.mark.parametrize("name", ["admin", "محـمد"])
def test_an_account_keeps_a_name_that_could_not_be_taken_today(stranger, name):
    guest = Api(PlayerFactory(username=name, as_guest=True))
    assert problem(stranger.post("/accounts", username=name)) == (400, "invalid")
    ok(guest.patch("/me", username=name, password=PASSWORD))
    ok(stranger.post("/tokens", username=name, password=PASSWORD))


def test_names_that_the_first_release_told_apart_are_still_different(stranger):
    for name in ("ana_silva", "ana-silva", "anasilva"):
        ok(stranger.post("/accounts", username=name, password=PASSWORD))
        session = ok(stranger.post("/tokens", username=name, password=PASSWORD))
        assert session["player"]["username"] == name


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        *((f"约翰{dot}史密斯", "约翰·史密斯") for dot in "•‧∙⋅"),
        ("ジョン･スミス", "ジョン・スミス"),
        ("マリー＝ルイーズ", "マリー゠ルイーズ"),
        ("葛\U000e0100城", "葛城"),
        ("Anne–Marie", "Anne-Marie"),
    ],
)
def test_what_a_keyboard_gives_is_the_same_name_as_the_proper_form(stranger, typed, stored):
    player = ok(stranger.post("/accounts", username=typed, password=PASSWORD))["player"]
    assert player["username"] == stored
    assert ok(stranger.post("/tokens", username=typed, password=PASSWORD))["player"] == player
