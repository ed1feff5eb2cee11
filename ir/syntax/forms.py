"""The custom form of each op: one written by hand, or else its schema's format."""

from functools import cache

from mlir_prove.ir.schema import schema_of
from mlir_prove.ir.syntax.dialect import hand_written
from mlir_prove.ir.syntax.formats import format_of
from mlir_prove.ir.syntax.old_spellings import RENAMED_OPS
from mlir_prove.ir.syntax.printer import Write
from mlir_prove.ir.syntax.reader import Read


@cache
def custom_reader(name: str) -> Read | None:
    if name in RENAMED_OPS and not schema_of(name):
        name = RENAMED_OPS[name]
    prefix, _, short = name.partition(".")
    if read := hand_written(prefix).reads.get(short):
        return read
    return form.read if (form := format_of(name)) else None


@cache
def custom_writer(name: str) -> Write | None:
    prefix, _, short = name.partition(".")
    if write := hand_written(prefix).writes.get(short):
        return write
    return form.write if (form := format_of(name)) else None
