"""Reading the server's Python for words that a player may meet, and that are not marked."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

PROSE = re.compile(r"\b[A-Z][a-z]* [a-z0]+\b|\b[a-z]{2,} [a-z]{2,}\b|^[A-Z][a-z]+\.$")
EXCUSE = "# Not translated:"
MARKERS = re.compile(r"_|say|n?p?gettext(_lazy|_noop)?")
NOT_FOR_PLAYERS = re.compile(
    r"logger\.\w+|re(gex)?\.\w+|extend_schema\w*|OpenApi\w+|(\w+\.)*(Statement|RawSQL|execute)"
    r"|Counter|outbox\.drop|salted_hmac|(Value|Type|Runtime|Lookup|Command)Error|ImproperlyConfigured"
)
NAMES_NOT_FOR_PLAYERS = re.compile(
    r"help_text|description|\w+_HELP|CONTENT_SECURITY_POLICY|TITLES|\w+_WORDS"
)


def unmarked(path: Path) -> Iterator[tuple[int, str]]:
    lines = path.read_text().splitlines()
    for node in _literals(ast.parse(path.read_text())):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(p.value) if isinstance(p, ast.Constant) else "0" for p in parts)
        if PROSE.search(text) and EXCUSE not in lines[node.lineno - 2]:
            yield node.lineno, ast.unparse(node)


def _literals(node: ast.AST) -> Iterator[ast.Constant | ast.JoinedStr]:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert():
            return
        case ast.FunctionDef(name="__str__") | ast.ClassDef(name="Meta"):
            return
        case ast.keyword(arg=name) | ast.Assign(targets=[ast.Name(id=name)]) if (
            NAMES_NOT_FOR_PLAYERS.fullmatch(name or "")
        ):
            return
        case ast.Call(func=function) if NOT_FOR_PLAYERS.fullmatch(ast.unparse(function)):
            return
        case ast.Call(func=ast.Name(id=name)) if MARKERS.fullmatch(name):
            return
        case ast.Constant(value=str()) | ast.JoinedStr():
            yield node
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _literals(child)
