"""The blobs that `dense_resource` names, from the `{-# ... #-}` sections of a file."""

import re

from mlir_prove.ir.syntax.literals import name_value
from mlir_prove.ir.syntax.scanner import COMMENT, STRING

_SECTION = re.compile(rf"{STRING}|{COMMENT}|(\{{-#)")
_TOKEN = re.compile(rf"{COMMENT}|({STRING}|#-\}}|[\w$.-]+|[{{}}])")
_HOME = ["dialect_resources", "builtin"]


def resources_in(text: str) -> dict[str, str]:
    """A name that is given two different blobs has none."""
    blobs: dict[str, set[str]] = {}
    for section in _SECTION.finditer(text):
        if not section[1]:
            continue
        path: list[str] = []
        key = ""
        for found in _TOKEN.finditer(text, section.end()):
            token = found[1]
            if token == "#-}":
                break
            if token == "{":
                path.append(key)
            elif token == "}":
                path = path[:-1]
            elif token and token.startswith('"0x') and path == _HOME:
                blobs.setdefault(key, set()).add(token)
            elif token:
                key = name_value(token)
    return {name: given.pop() for name, given in blobs.items() if len(given) == 1}
