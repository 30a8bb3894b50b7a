"""What the game's keys type under other keyboard layouts. A terminal reports only the character."""

GAME_LETTERS = "DUHNTLQ"
# In the order of GAME_LETTERS. A row is short where the last key types punctuation.
_LETTER_KEYS = {
    "Russian and Ukrainian": "вгртедй",
    "Greek": "δθηντλ",
    "Hebrew": "גוימאך",
    "Arabic": "يعاىفمض",
    "Persian": "یعادفمض",
    "Georgian": "დუჰნტლქ",
    "Thai": "\u0e01\u0e35\u0e49\u0e37\u0e30\u0e2a\u0e46",
}
# The keys 1 to 7, on layouts that need Shift for a digit.
_NUMBER_KEYS = {
    "French": "&é\"'(-è",
    "Belgian": "&é\"'(§è",
    "Czech": "+ěščřžý",
    "Slovak": "+ľščťžý",
}

LETTERS = {
    typed: key
    for row in _LETTER_KEYS.values()
    for typed, key in zip(row, GAME_LETTERS, strict=False)
}
NUMBERS = {typed: str(key) for row in _NUMBER_KEYS.values() for key, typed in enumerate(row, 1)}
