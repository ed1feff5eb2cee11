from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax.attribute_printer import print_type
from mlir_prove.ir.syntax.clauses import NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.types import I1

DIALECT = Dialect()


@DIALECT.reads("select")
def read_select(reader: Reader, op: Draft) -> None:
    """A shaped condition has its type written first."""
    uses = reader.uses()
    reader.attributes(op)
    first = reader.colon().type()
    condition, result = (first, reader.type()) if reader.accept(",") else (I1, first)
    op.operands = reader.values(uses, [condition, result, result])
    op.results = [result]


@DIALECT.writes("select")
def write_select(printer: Printer, op: Operation) -> str:
    require_shape(op, results=1)
    type = op.results[0].type
    if [value.type for value in op.operands] != [I1, type, type]:
        raise NoCustomForm
    return f" {printer.values(op.operands)}{printer.attributes(op)} : {print_type(type)}"
