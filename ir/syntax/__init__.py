"""Reading and printing MLIR text."""

from ir.syntax.attribute_printer import print_attribute, print_type
from ir.syntax.printer import print_op
from ir.syntax.reader import parse
from ir.syntax.source import read_source
from ir.syntax.unread import UNREAD

__all__ = ["UNREAD", "parse", "print_attribute", "print_op", "print_type", "read_source"]
