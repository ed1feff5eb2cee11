"""Reading and printing MLIR text."""

from mlir_prove.ir.syntax.attribute_printer import print_attribute, print_type
from mlir_prove.ir.syntax.printer import print_op
from mlir_prove.ir.syntax.reader import parse
from mlir_prove.ir.syntax.source import read_source
from mlir_prove.ir.syntax.unread import UNREAD, UNREAD_CAUSE

__all__ = [
    "UNREAD",
    "UNREAD_CAUSE",
    "parse",
    "print_attribute",
    "print_op",
    "print_type",
    "read_source",
]
