"""The custom forms of one dialect that are written by hand."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from mlir_prove.ir.schema import DIALECTS, AttributeSchema
from mlir_prove.ir.syntax.clauses import Spelling
from mlir_prove.ir.syntax.pieces import Piece
from mlir_prove.ir.syntax.printer import Write
from mlir_prove.ir.syntax.reader import Read

F = TypeVar("F")


class Forms(dict[str, F]):
    """By op name, without the dialect's prefix."""

    def __call__(self, names: str) -> Callable[[F], F]:
        """A decorator that takes such names, separated by spaces."""

        def register(form: F) -> F:
            self.update(dict.fromkeys(names.split(), form))
            return form

        return register


class Dialect:
    """`directives` are the `custom<...>` of its formats, and `spellings` go by attribute name."""

    def __init__(self) -> None:
        self.reads, self.writes = Forms[Read](), Forms[Write]()
        self.directives: dict[str, Callable[..., Piece]] = {}
        self.spellings: dict[str, Callable[[AttributeSchema], Spelling]] = {}


@cache
def hand_written(prefix: str) -> Dialect:
    """Loaded on first use, to keep start-up short."""
    module = f"mlir_prove.ir.syntax.dialects.{prefix}"
    return import_module(module).DIALECT if prefix in DIALECTS and find_spec(module) else Dialect()
