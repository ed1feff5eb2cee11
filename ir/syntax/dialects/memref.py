from mlir_prove.ir.attributes import DenseElements, IntegerAttr, StringAttr, TypeAttr, UnitAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.syntax.attribute_printer import (
    print_attribute,
    print_string,
    print_symbol,
    print_type,
)
from mlir_prove.ir.syntax.clauses import ATOMIC_KIND, SYMBOL, Integer, NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.dialects.tensor import WINDOW, WINDOW_TEMPLATE, declare_shape_ops
from mlir_prove.ir.syntax.draft import Draft, boolean
from mlir_prove.ir.syntax.formats import Format
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.types import I32, MemRefType, TensorType

DIALECT = Dialect()

_CAST = " attrs : type(source) to type(result)"

declare_shape_ops(DIALECT)
DIALECT.declare(
    "alloc alloca", "sizes* symbols* -> result", "(%sizes)(?[%symbols]?) attrs : type(result)"
)
DIALECT.declare("realloc", "source size? -> result", f"%source(?(%size)?){_CAST}")
DIALECT.declare("dealloc", "source", "%source attrs : type(source)")
DIALECT.declare("copy", "source target", "%source, %target attrs : type(source) to type(target)")
DIALECT.declare(
    "load", "source indices* -> result=element(source)", "%source[%indices] attrs : type(source)"
)
DIALECT.declare(
    "store", "value=element(dest) dest indices*", "%value, %dest[%indices] attrs : type(dest)"
)
DIALECT.declare("tensor_store", "value=tensor(dest) dest", "%value, %dest attrs : type(dest)")
DIALECT.declare("memory_space_cast", "source -> result", f"%source{_CAST}")
DIALECT.declare("subview", f"source {WINDOW} -> result", f"%source{WINDOW_TEMPLATE}{_CAST}")
DIALECT.declare("view", "source shift sizes* -> result", f"%source[%shift][%sizes]{_CAST}")
DIALECT.declare(
    "reinterpret_cast",
    f"source {WINDOW} -> result",
    f"%source to offset: [#offsets], sizes: [#sizes], strides: [#strides]{_CAST}",
)
DIALECT.declare(
    "construct_strided_metadata construct_from_strided_metadata",
    f"source {WINDOW} -> result",
    "base: %source, offset: [#offsets], sizes: [#sizes], strides: [#strides]"
    " attrs : type(source) -> type(result)",
)
DIALECT.declare(
    "extract_strided_metadata extract_aligned_pointer_as_index",
    "source -> results*",
    "%source : type(source) -> type(results) attrs",
)
DIALECT.declare("get_global", "-> result", "$name : type(result) attrs", name=SYMBOL)
DIALECT.declare("distinct_objects", "inputs* -> results*=inputs", "%inputs attrs : type(inputs)")
DIALECT.declare(
    "atomic_rmw",
    "value dest indices* -> result",
    "$kind %value, %dest[%indices] attrs : (type(value), type(dest)) -> type(result)",
    kind=ATOMIC_KIND,
)
DIALECT.declare(
    "generic_atomic_rmw",
    "dest indices* -> result=element(dest)",
    "%dest[%indices] : type(dest) region attrs",
)
DIALECT.declare("atomic_yield", "value", "%value attrs : type(value)")
DIALECT.declare("alloca_scope.return", "values*", "attrs(? %values : type(values)?)")

# The op has a result from release 21 on. The key says whether it does.
_ASSUME_ALIGNMENT = {
    has_result: Format(
        signature, "%source, $alignment attrs : type(source)", {"alignment": Integer(I32)}
    )
    for has_result, signature in ((True, "source -> result=source"), (False, "source"))
}


@DIALECT.reads("assume_alignment")
def read_assume_alignment(reader: Reader, op: Draft) -> None:
    _ASSUME_ALIGNMENT[op.names_results].read(reader, op)


@DIALECT.writes("assume_alignment")
def write_assume_alignment(printer: Printer, op: Operation) -> str:
    return _ASSUME_ALIGNMENT[bool(op.results)].write(printer, op)


@DIALECT.reads("alloca_scope")
def read_alloca_scope(reader: Reader, op: Draft) -> None:
    op.results = reader.arrow_types()
    op.regions = [reader.terminated_region("memref.alloca_scope.return")]
    op.attributes |= reader.dictionary()


@DIALECT.reads("transpose")
def read_transpose(reader: Reader, op: Draft) -> None:
    source = reader.use()
    op.attributes["permutation"] = reader.bare_affine_map()
    op.attributes |= reader.dictionary()
    op.operands = [reader.value(source, reader.colon().type())]
    reader.expect_word("to")
    op.results = [reader.type()]


@DIALECT.reads("prefetch")
def read_prefetch(reader: Reader, op: Draft) -> None:
    source, indices = reader.use(), reader.indices("[")
    read_prefetch_hints(reader, op)
    op.operands = [reader.value(source, reader.colon().type()), *indices]


def read_prefetch_hints(reader: Reader, op: Draft) -> None:
    reader.expect(",")
    op.attributes["isWrite"] = boolean(reader.expect_word("read", "write") == "write")
    reader.expect(",")
    reader.expect_word("locality")
    reader.expect("<")
    op.attributes["localityHint"] = IntegerAttr(reader.integer(32), I32)
    reader.expect(">")
    reader.expect(",")
    op.attributes["isDataCache"] = boolean(reader.expect_word("data", "instr") == "data")
    op.attributes |= reader.dictionary()


@DIALECT.reads("global")
def read_global(reader: Reader, op: Draft) -> None:
    if reader.at('"'):
        op.attributes["sym_visibility"] = StringAttr(reader.string())
    if reader.accept_word("constant"):
        op.attributes["constant"] = UnitAttr()
    op.attributes["sym_name"] = StringAttr(reader.symbol())
    type = op.shaped(reader.colon().type())
    op.attributes["type"] = TypeAttr(type)
    if reader.accept("="):
        if reader.accept_word("uninitialized"):
            op.attributes["initial_value"] = UnitAttr()
        else:
            op.attributes["initial_value"] = reader.elements_of(
                TensorType(type.shape, type.element)
            )
    op.attributes |= reader.dictionary()


@DIALECT.writes("global")
def write_global(printer: Printer, op: Operation) -> str:
    require_shape(op, operands=0, results=0)
    type = op.attribute("type", TypeAttr).type
    if not isinstance(type, MemRefType) or op.attributes.get("constant") not in (None, UnitAttr()):
        raise NoCustomForm
    text = (
        f" {print_string(op.string('sym_visibility'))}" if "sym_visibility" in op.attributes else ""
    )
    text += " constant" if "constant" in op.attributes else ""
    text += f" {print_symbol(op.string('sym_name'))} : {print_type(type)}"
    match initial := op.attributes.get("initial_value"):
        case UnitAttr():
            text += " = uninitialized"
        case DenseElements(held) if held == TensorType(type.shape, type.element):
            text += f" = {print_attribute(initial).removesuffix(f' : {print_type(held)}')}"
        case _ if initial is not None:
            raise NoCustomForm
    return text + printer.attributes(
        op, ("sym_visibility", "constant", "sym_name", "type", "initial_value")
    )
