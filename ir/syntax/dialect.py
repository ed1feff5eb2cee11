"""The custom forms of one dialect that are written by hand."""

from collections.abc import Callable

from mlir_prove.ir.syntax.printer import Write
from mlir_prove.ir.syntax.reader import Read


class Dialect:
    """Each method takes op names without the dialect's prefix, separated by spaces."""

    def __init__(self) -> None:
        self.readers: dict[str, Read] = {}
        self.writers: dict[str, Write] = {}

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
