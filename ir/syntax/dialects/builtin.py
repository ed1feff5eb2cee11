from mlir_prove.ir.attributes import StringAttr
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax.attribute_printer import print_symbol
from mlir_prove.ir.syntax.clauses import NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Reader

DIALECT = Dialect()

DIALECT.declare(
    "unrealized_conversion_cast",
    "inputs* -> outputs*",
    "(? %inputs : type(inputs)?) to type(outputs) attrs",
)


@DIALECT.reads("module")
def read_module(reader: Reader, op: Draft) -> None:
    if reader.at("@"):
        op.attributes["sym_name"] = StringAttr(reader.symbol())
    if reader.accept_word("attributes"):
        op.attributes |= reader.dictionary()
    op.regions = [Region(reader.region().blocks or (Block((), ()),))]


@DIALECT.writes("module")
def write_module(printer: Printer, op: Operation) -> str:
    require_shape(op, operands=0, results=0, regions=1)
    if len(op.regions[0].blocks) != 1 or op.body.arguments:
        raise NoCustomForm
    name = f" {print_symbol(op.string('sym_name'))}" if "sym_name" in op.attributes else ""
    attributes = printer.attributes(op, ["sym_name"], "attributes ")
    return f"{name}{attributes} {printer.region(op.regions[0], declared=True)}"
