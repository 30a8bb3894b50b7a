"""Usernames: which are allowed, and which count as the same."""

import secrets
import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.utils import load
from django.core.exceptions import ValidationError

MIN_LENGTH, MAX_LENGTH = 3, 24

# Many scripts write vowels and accents as marks on a letter; a tall stack of them is graffiti.
ALLOWED = regex.compile(r"(?:\p{L}\p{M}{0,3}|[\p{Nd}_-])+")
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")

ADJECTIVES = "Bold Brave Brisk Calm Deft Eager Fair Glad Jolly Keen Lucky Merry Neat Spry Sunny Wry"
BIRDS = (
    "Condor Crane Dove Eagle Egret Finch Heron Kite Lark Owl Plover Puffin Robin Swift Tern Wren"
)


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def validate_name(name: str) -> None:
    if INVISIBLE.search(name):
        raise ValidationError("A name cannot hold invisible characters.")
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(f"A name has {MIN_LENGTH} to {MAX_LENGTH} characters.")
    if not ALLOWED.fullmatch(name):
        raise ValidationError("A name has only letters, digits, _ and -.")


def name_key(name: str) -> str:
    """Equal for names that differ only in case. Sign-in looks a player up by it."""
    return tidy_name(tidy_name(name).casefold())


def name_shape(name: str) -> str:
    """Equal for names that look alike: the skeleton of Unicode's UTS #39, in any case."""
    shape = _skeleton(_skeleton(tidy_name(name)).casefold()).casefold()
    # A capital I looks like l and is also an i, so the three must be one letter.
    return shape.replace("i", "l")


def guest_name() -> str:
    adjective, bird = secrets.choice(ADJECTIVES.split()), secrets.choice(BIRDS.split())
    return f"{adjective}{bird}{secrets.randbelow(1_000_000)}"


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
