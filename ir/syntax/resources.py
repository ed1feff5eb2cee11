"""What the `{-# ... #-}` sections of a file give to the names of resources."""

import re
from contextlib import suppress
from typing import NamedTuple

from mlir_prove.ir.syntax.literals import BadLiteral, name_value
from mlir_prove.ir.syntax.scanner import COMMENT, STRING

_SECTION = rf"{STRING}|{COMMENT}|(\{{-#)"
_TOKEN = rf"{COMMENT}|({STRING}|#-\}}|[\w$.-]+|[{{}}:])"
_NAME = rf"{STRING}|[\w$.-]+"


class Resource(NamedTuple):
    dialect: str
    value: str


class Resources:
    """`starts` has the offset of each section. Only the reader can tell which are in brackets."""

    def __init__(self, text: str) -> None:
        self.starts: list[int] = []
        self._given: dict[str, list[Resource]] = {}
        for section in re.finditer(_SECTION, text) if "{-#" in text else ():
            if section[1]:
                self.starts.append(section.start())
                self._read(text, section.end())

    def _read(self, text: str, start: int) -> None:
        path: list[str] = []
        key = previous = ""
        for token in filter(None, (found[1] for found in re.compile(_TOKEN).finditer(text, start))):
            if token == "#-}":
                break
            if token == "{":
                path.append(key)
            elif token == "}":
                path = path[:-1]
            elif token == ":":
                key = name_value(previous)
            elif previous == ":" and len(path) == 2 and path[0] == "dialect_resources":
                self._given.setdefault(key, []).append(Resource(path[1], token))
            previous = token

    def __bool__(self) -> bool:
        return bool(self._given)

    def blob(self, name: str) -> str | None:
        """What `dense_resource` takes for `name`. One that is given two blobs has none."""
        blobs = {value for dialect, value in self._given.get(name, ()) if dialect == "builtin"}
        return blobs.pop() if len(blobs) == 1 and min(blobs).startswith('"0x') else None

    def named_in(self, text: str) -> tuple[str, ...]:
        """The values of every word of `text` that is a resource's name, whatever it means there."""
        found: list[Resource] = []
        for word in re.findall(_NAME, text) if self else ():
            with suppress(BadLiteral):
                found += self._given.get(name_value(word), ())
        return tuple([resource.value for resource in found])
