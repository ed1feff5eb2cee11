"""Comments inside a type or an attribute, and what else may hide where one ends."""

import re

from mlir_prove.ir.syntax.scanner import COMMENT, NAME, STRING, Scanner, is_balanced

_COMMENTS = re.compile(rf"{STRING}|({COMMENT})")
_BODY_START = re.compile(rf"{STRING}|{COMMENT}|([#!]{NAME}<)")
_IN_BODY = re.compile(rf"{STRING}|{COMMENT}|->|<=|[<>]")


def without_comments(text: str) -> str:
    """Blanks take their place, so that offsets stay."""
    if "//" not in text:
        return text
    return _COMMENTS.sub(lambda found: " " * len(found[0]) if found[1] else found[0], text)


def require_plain_bodies(scanner: Scanner) -> None:
    """MLIR finds a dialect's closing bracket by raw characters, even in a comment or `<=`."""
    text, end = scanner.text if "//" in scanner.text or "<=" in scanner.text else "", 0
    while start := _BODY_START.search(text, end):
        end, depth = start.end(), int(bool(start[1]))
        while depth and (token := _IN_BODY.search(text, end)):
            end, depth = token.end(), depth + (token[0] == "<") - (token[0] == ">")
            if token[0] == "<=":
                raise scanner.error("a dialect's attribute or type holds '<='", token.start())
            if token[0].startswith("//") and ('"' in token[0] or not is_balanced(token[0])):
                message = "a comment in a dialect's attribute or type has a quote or a lone bracket"
                raise scanner.error(message, token.start())
