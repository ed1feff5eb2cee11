"""Reading and printing MLIR text."""

from collections.abc import Sequence

from mlir_prove.ir.errors import Source
from mlir_prove.ir.operation import UNREAD, Operation
from mlir_prove.ir.syntax.attribute_printer import print_attribute, print_type
from mlir_prove.ir.syntax.blobs import abridged, unabridged
from mlir_prove.ir.syntax.comments import require_plain_bodies
from mlir_prove.ir.syntax.forms import custom_reader, custom_writer
from mlir_prove.ir.syntax.printer import Printer
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.source import read_source
from mlir_prove.ir.syntax.unread import UNREAD_CAUSE

__all__ = [
    "UNREAD",
    "UNREAD_CAUSE",
    "parse",
    "print_attribute",
    "print_op",
    "print_type",
    "read_source",
]


def parse(
    text: str, name: str = "<input>", first_line: int = 1, atomic_kinds: Sequence[str] = ()
) -> Operation:
    """The top module of `text`, which starts at `first_line` of the file `name`.

    `atomic_kinds` names the kinds as the text's generic form numbers them, if not as release 22.
    """
    plain = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # Text that is only carried along must be the same whether it came abridged or not.
    source = Source(name, abridged("\n" * (first_line - 1) + plain))
    reader = Reader(source, custom_reader, atomic_kinds)
    require_plain_bodies(reader)
    return reader.file()


def print_op(op: Operation, *, generic: bool = False) -> str:
    printer = Printer(op, (lambda name: None) if generic else custom_writer)
    return unabridged(printer.operation(op))
