"""The custom forms of one dialect that are written by hand."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from mlir_prove.ir.schema import DIALECTS
from mlir_prove.ir.syntax.pieces import Piece
from mlir_prove.ir.syntax.printer import Write
from mlir_prove.ir.syntax.reader import Read


class Dialect:
    """Each method takes op names without the dialect's prefix, separated by spaces."""

    def __init__(self) -> None:
        self.readers: dict[str, Read] = {}
        self.writers: dict[str, Write] = {}
        # The `custom<...>` directives of its formats. Each takes the names that it is given.
        self.directives: dict[str, Callable[..., Piece]] = {}

    def reads(self, names: str) -> Callable[[Read], Read]:
        def register(read: Read) -> Read:
            self.readers.update(dict.fromkeys(names.split(), read))
            return read

        return register

    def writes(self, names: str) -> Callable[[Write], Write]:
        def register(write: Write) -> Write:
            self.writers.update(dict.fromkeys(names.split(), write))
            return write

        return register


@cache
def hand_written(prefix: str) -> Dialect:
    """Loaded on first use, to keep start-up short."""
    module = f"mlir_prove.ir.syntax.dialects.{prefix}"
    return import_module(module).DIALECT if prefix in DIALECTS and find_spec(module) else Dialect()
