"""Usernames: which are allowed, and which count as the same."""

import secrets
import unicodedata
from functools import cache

import precis_i18n
import regex
from confusable_homoglyphs.utils import load
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH, MAX_LENGTH = 2, 24

# RFC 8266. Among other things it knows where a script needs a joiner, which is invisible elsewhere.
NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")
JOINERS = "\u200c\u200d"
# Chinese and Japanese write these between the parts of a name from another language.
MIDDLE_DOTS = "\u00b7\u30fb"
# The Armenian hyphen, the Hebrew hyphen, geresh and gershayim, the Tibetan syllable mark, the
# Ethiopic word space and the Japanese double hyphen.
SCRIPTS_PUNCTUATION = "\u058a\u05be\u05f3\u05f4\u0f0b\u1361\u30a0"
# The ideographic zero is written in Chinese and Japanese names, but Unicode counts it as a number.
LETTER = r"[\p{L}\u3007]"
# Many scripts write vowels and accents as marks on a letter; a tall stack of them is graffiti.
ALLOWED = regex.compile(
    rf"(?:{LETTER}[\p{{M}}{JOINERS}]{{0,4}}|[\p{{Nd}}_ .'{MIDDLE_DOTS}{SCRIPTS_PUNCTUATION}-])+"
)
WORD_BREAK = regex.compile(rf"[ ._'{MIDDLE_DOTS}{SCRIPTS_PUNCTUATION}-]+")
SUBSTANCE = regex.compile(r"[\p{L}\p{Nd}_-]")
INVISIBLE = regex.compile(rf"(?![{JOINERS}])\p{{Default_Ignorable_Code_Point}}")
SPACES = regex.compile(r"\p{Zs}+")
WITHOUT_SPACING = str.maketrans("", "", f" {JOINERS}")
# Phones curl an apostrophe as it is typed, word processors change a hyphen, and keyboards offer
# bullets and other points for the middle dot.
STRAIGHTENED = str.maketrans("\u2018\u2019\u2010\u2013\u2022\u2027\u2219\u22c5", "''--····")
# Japanese keyboards give an equals sign for the double hyphen.
TYPED_DOUBLE_HYPHEN = regex.compile(r"(?<=[\p{Katakana}\u30fc])=(?=\p{Katakana})")
# These choose how a Chinese or Mongolian character is drawn, and leave it the same character.
GLYPH_CHOICE = regex.compile(r"(?<=[\p{Han}\p{Mongolian}])\p{Variation_Selector}")

# A name is reserved if any of its words is a title, or if it is made of the site's words alone.
TITLES = "admin admins administrator administrators moderator moderators"
SITE_WORDS = f"{TITLES} dailygolf mod mods official operator root staff support system"
FILLER_WORDS = "golf site team the"

ADJECTIVES = "Bold Brave Brisk Calm Deft Eager Fair Glad Jolly Keen Lucky Merry Neat Spry Sunny Wry"
BIRDS = (
    "Condor Crane Dove Eagle Egret Finch Heron Kite Lark Owl Plover Puffin Robin Swift Tern Wren"
)


def tidy_name(name: str) -> str:
    """The form in which a name is stored, however it was typed."""
    name = GLYPH_CHOICE.sub("", unicodedata.normalize("NFKC", name))
    name = TYPED_DOUBLE_HYPHEN.sub("\u30a0", name)
    return SPACES.sub(" ", name).translate(STRAIGHTENED).strip()


def validate_name(name: str) -> None:
    if INVISIBLE.search(name):
        raise ValidationError(_("A name cannot hold invisible characters."))
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            _("A name has {least} to {most} characters.").format(least=MIN_LENGTH, most=MAX_LENGTH)
        )
    if not ALLOWED.fullmatch(name):
        raise ValidationError(
            _(
                "A name has only letters, digits, spaces, hyphens, underscores, "
                "dots and apostrophes."
            )
        )
    if not SUBSTANCE.search(name):
        raise ValidationError(_("A name needs a letter or a digit."))
    try:
        # The RFC allows one middle dot only in Catalan, and the other only beside Japanese.
        NICKNAME.enforce(regex.sub(f"[{MIDDLE_DOTS}]", ".", name))
    except UnicodeEncodeError as error:
        character = unicodedata.name(error.object[error.start], _("that character")).lower()
        raise ValidationError(
            _("A name cannot hold a {character} there.").format(character=character)
        ) from None


def is_reserved(name: str) -> bool:
    words = [name_shape(word) for word in WORD_BREAK.split(regex.sub(r"\d+$", "", name))]
    site, filler = _any_of(SITE_WORDS), _any_of(FILLER_WORDS)
    has_title = any(regex.fullmatch(_any_of(TITLES), word) for word in words)
    is_site_words = regex.fullmatch(f"{filler}*{site}(?:{site}|{filler})*", "".join(words))
    return has_title or is_site_words is not None


def name_key(name: str) -> str:
    """Equal for names that differ only in case and spacing. Sign-in looks a player up by it."""
    return tidy_name(tidy_name(name).casefold()).translate(WITHOUT_SPACING)


def name_shape(name: str) -> str:
    """Equal for names that look alike: the skeleton of Unicode's UTS #39, in any case."""
    unspaced = tidy_name(name).translate(WITHOUT_SPACING)
    shape = _skeleton(_skeleton(unspaced).casefold()).casefold()
    # A capital I looks like l and is also an i, so the three must be one letter.
    return shape.replace("i", "l")


def guest_name() -> str:
    adjective, bird = secrets.choice(ADJECTIVES.split()), secrets.choice(BIRDS.split())
    return f"{adjective}{bird}{secrets.randbelow(1_000_000)}"


@cache
def _any_of(words: str) -> str:
    return f"(?:{'|'.join(map(name_shape, words.split()))})"


def _skeleton(text: str) -> str:
    mapped = unicodedata.normalize("NFD", text).translate(_prototypes())
    return unicodedata.normalize("NFD", mapped)


@cache
def _prototypes() -> dict[int, str]:
    """Maps each character to the one that stands for its group of look-alikes.

    The library lists every pair in both directions, so a group's prototype is the member that
    lists the most others. It pads right-to-left characters with direction marks.
    """
    table = load("confusables.json")
    prototypes = {}
    for text, look_alikes in table.items():
        group = [text, *(look_alike["c"] for look_alike in look_alikes)]
        prototype = min(group, key=lambda member: (-len(table[member]), -len(member), member))
        if len(character := text.strip("\u200e")) == 1:
            prototypes[ord(character)] = prototype.strip("\u200e")
    return prototypes
