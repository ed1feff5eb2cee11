"""The custom forms of one dialect, and finding the form of an op."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax.clauses import Spelling
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.formats import Format

if TYPE_CHECKING:
    from mlir_prove.ir.syntax.printer import Printer
    from mlir_prove.ir.syntax.reader import Reader

# Both deal with what follows the op's name.
Read = Callable[["Reader", Draft], None]
Write = Callable[["Printer", Operation], str]

DIALECTS = (
    "affine",
    "arith",
    "bufferization",
    "builtin",
    "cf",
    "func",
    "index",
    "linalg",
    "math",
    "memref",
    "scf",
    "tensor",
    "ub",
    "vector",
)


class Dialect:
    """Each method takes op names without the dialect's prefix, separated by spaces."""

    def __init__(self) -> None:
        self.readers: dict[str, Read] = {}
        self.writers: dict[str, Write] = {}

    def declare(self, names: str, signature: str, template: str, **spellings: Spelling) -> None:
        """Gives ops a `Format`, for both reading and printing."""
        form = Format(signature, template, spellings)
        self.reads(names)(form.read)
        self.writes(names)(form.write)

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


def custom_reader(name: str) -> Read | None:
    prefix, _, short = name.partition(".")
    return load_dialect(prefix).readers.get(short) if prefix in DIALECTS else None


def custom_writer(name: str) -> Write | None:
    prefix, _, short = name.partition(".")
    return load_dialect(prefix).writers.get(short) if prefix in DIALECTS else None


@cache
def load_dialect(prefix: str) -> Dialect:
    """Loaded on first use, to keep start-up short."""
    dialect: Dialect = import_module(f"mlir_prove.ir.syntax.dialects.{prefix}").DIALECT
    return dialect
