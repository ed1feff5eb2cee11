from mlir_prove.ir.attributes import DialectAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax.attribute_printer import print_type
from mlir_prove.ir.syntax.clauses import NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Reader

DIALECT = Dialect()

DIALECT.declare("unreachable", "", "attrs")


@DIALECT.reads("poison")
def read_poison(reader: Reader, op: Draft) -> None:
    op.attributes |= reader.dictionary()
    if reader.accept("<"):
        op.attributes["value"] = reader.attribute()
        reader.expect(">")
    op.results = [reader.colon().type()]


@DIALECT.writes("poison")
def write_poison(printer: Printer, op: Operation) -> str:
    require_shape(op, operands=0, results=1)
    if op.attributes.get("value") not in (None, DialectAttr("ub.poison")):
        raise NoCustomForm
    return f"{printer.attributes(op, ['value'])} : {print_type(op.results[0].type)}"
