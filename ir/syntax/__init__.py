"""Reading and printing MLIR text."""

from ir.syntax.attribute_printer import print_attribute, print_type
from ir.syntax.printer import print_op
from ir.syntax.reader import parse
from ir.syntax.source import read_source
from ir.syntax.unread import UNREAD, UNREAD_CAUSE

__all__ = [
    "UNREAD",
    "UNREAD_CAUSE",
    "parse",
    "print_attribute",
    "print_op",
    "print_type",
    "read_source",
]
