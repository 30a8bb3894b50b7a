"""Reading the browser's scripts: the messages that they mark, and the words that they do not."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import tree_sitter_javascript
from babel.messages import Message
from tree_sitter import Language, Node, Parser

PARSER = Parser(Language(tree_sitter_javascript.language()))
MARKERS = {"t": 1, "rich": 1, "inContext": 2, "plural": 2, "richPlural": 2}
"""The functions of language.js, and how many of their first arguments are literals."""
FOR_TRANSLATORS = "// Translators:"
EXCUSE = "// Not translated:"

PROSE = re.compile(r"\b[A-Z][a-z]+\b|(?<![\w./#-])[a-z]{2,}[,.]? | [a-z]{2,}(?![\w/=-])")
WORD = re.compile(r"[a-z]{2,}")
TAKES_CODE = re.compile(
    r"Error|console\.\w+|find|matchMedia|.*\.(querySelector|querySelectorAll|closest|matches)"
    r"|.*[hH]eaders\.get"
)


def messages(path: Path) -> Iterator[Message]:
    lines = path.read_text().splitlines()
    for node in _walk(path):
        if (name := _callee(node)) not in MARKERS:
            continue
        texts = [_literal(argument, path) for argument in _arguments(node)[: MARKERS[name]]]
        above = lines[node.start_point.row - 1].strip()
        notes = [above.removeprefix("// ")] if above.startswith(FOR_TRANSLATORS) else []
        context = texts.pop(0) if name == "inContext" else None
        yield Message(tuple(texts) if texts[1:] else texts[0], context=context, auto_comments=notes)


def unmarked(path: Path) -> Iterator[tuple[int, str]]:
    """The line and the text of each literal that reads like words for a player."""
    lines = path.read_text().splitlines()
    for node in _walk(path):
        if node.type not in ("string", "template_string") or _is_marked_or_code(node):
            continue
        row = node.start_point.row
        pieces = [part for part in node.named_children if part.type != "template_substitution"]
        text = "0".join(map(_text, pieces))
        if EXCUSE not in lines[row - 1] and (WORD if _is_shown(node) else PROSE).search(text):
            yield row + 1, _text(node)


def _is_marked_or_code(node: Node) -> bool:
    parent = node.parent
    assert parent
    if parent.type == "binary_expression":
        operator = _text(parent.child_by_field_name("operator"))
        return _is_marked_or_code(parent) if operator == "+" else operator in ("===", "!==", "in")
    if parent.type == "arguments" and (call := parent.parent):
        name, place = _callee(call), _arguments(call).index(node)
        is_selector = name in ("h", "svg") and place == 0
        return is_selector or place < MARKERS.get(name, 0) or bool(TAKES_CODE.fullmatch(name))
    key = parent.child_by_field_name("key")
    return (
        key == node
        or _text(key) == "Authorization"
        or parent.type in ("import_statement", "switch_case")
    )


def _is_shown(node: Node) -> bool:
    """Whether it goes straight onto the page, so that even one small word counts."""
    parent = node.parent
    assert parent
    if parent.type == "pair":
        key = _text(parent.child_by_field_name("key")).strip('"')
        return key in ("aria-label", "ariaLabel", "alt", "placeholder", "title")
    return parent.type == "arguments" and _callee(parent.parent) in ("h", "fill")


def _literal(node: Node, path: Path) -> str:
    if node.type == "binary_expression":
        return "".join(_literal(part, path) for part in node.named_children)
    if node.type != "string":
        raise ValueError(f"{path}:{node.start_point.row + 1}: a message must be a plain literal.")
    return str(ast.literal_eval(_text(node)))


def _walk(path: Path) -> Iterator[Node]:
    waiting = [PARSER.parse(path.read_bytes()).root_node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)


def _callee(node: Node | None) -> str:
    if node is None or node.type not in ("call_expression", "new_expression"):
        return ""
    return _text(node.named_children[0])


def _arguments(call: Node) -> list[Node]:
    return [node for node in call.named_children[-1].named_children if node.type != "comment"]


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""
