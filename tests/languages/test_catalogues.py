"""Nothing that a player reads is outside the catalogues, and each catalogue is whole."""

import pytest
from babel.messages import Catalog

from tools.messages import FOLDER, TEMPLATE, checking, extracting, files, python, scripts, templates
from tools.messages.unmarked import everywhere


def test_no_words_for_players_are_unmarked():
    assert list(everywhere(extracting.source_files())) == []


def test_the_template_has_every_message(template):
    def contents(catalogue):
        return {(message.context, message.id) for message in catalogue}

    assert contents(files.read(TEMPLATE)) == contents(template), "Run `make messages`."


def test_every_catalogue_is_whole(template):
    faults = [
        f"{path.name}: {fault}"
        for path in FOLDER.glob("*.po")
        for fault in checking.faults(files.read(path), template)
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        (("Eine Karte für {name}", "{n} Karten für {name}"), None),
        (("{n} Karte für {name}", ""), "has no translation"),
        (("{n} Karte", "{n} Karten für {name}"), "differs from the English in {name}"),
        (("{n} Karte für {name}", "Karten für {name}"), "differs from the English in {n}"),
        (("{n} Karte für {name}", "{n} Karten für <b>{name}</b>"), "in </b>, <b>"),
        (None, "is new or has changed"),
    ],
)
def test_the_check_finds_what_is_wrong_with_a_translation(translation, fault):
    english = ("{n} card for {name}", "{n} cards for {name}")
    template, german = Catalog(), Catalog("de")
    template.add(english)
    if translation:
        german.add(english, translation)
    found = list(checking.faults(german, template))
    assert [fault in each for each in found] == ([True] if fault else [])


@pytest.mark.parametrize(
    ("reader", "marked", "unmarked"),
    [
        (scripts, 'h("p.quiet", t("Join us"));', 'h("p.quiet", "Join us");'),
        (scripts, "h('b', `${a} · ${b}`);", "const text = `${n} cards left`;"),
        (scripts, 'h("b", { role: "timer" });', 'h("b", { "aria-label": "timer" });'),
        (python, 'raise NotFound(_("No such club."))', 'raise NotFound(f"No such {kind}.")'),
        (python, 'logger.info("It is late.")', '_("At {time}.").format(time="half past two")'),
        (templates, '<p>{% translate "Sign in" %}</p>', "<p>Sign in</p>"),
        (templates, '<img alt="" src="a.png">', '<img alt="A bird" src="a.png">'),
    ],
)
def test_the_check_tells_marked_words_from_unmarked(reader, marked, unmarked, tmp_path):
    (path := tmp_path / "source").write_text(f"{marked}\n{unmarked}\n")
    assert [line for line, _ in reader.unmarked(path)] == [2]
