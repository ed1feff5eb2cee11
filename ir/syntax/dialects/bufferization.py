from mlir_prove.ir.attributes import UnitAttr
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.types import TensorType

DIALECT = Dialect()

DIALECT.declare(
    "alloc_tensor",
    "sizes* copy?=result hint? -> result",
    "(%sizes)(? copy(%copy)?)(? size_hint=%hint?) attrs : type(result)",
)
DIALECT.declare("clone", "in -> out", "%in attrs : type(in) to type(out)")
DIALECT.declare("dealloc_tensor", "source", "%source attrs : type(source)")
DIALECT.declare(
    "dealloc",
    "buffers* conditions*=i1 retained* -> owned*=i1(retained)",
    "(? (%buffers : type(buffers)) if (%conditions)?)"
    "(? retain (%retained : type(retained))?) attrs",
)
DIALECT.declare(
    "materialize_in_destination",
    "source dest -> result?",
    "%source in flag(restrict) flag(writable) %dest attrs : signature",
)
DIALECT.declare(
    "copy_tensor", "source dest=source -> result=source", "%source, %dest attrs : type(source)"
)
DIALECT.declare(
    "to_tensor",
    "buffer -> result=tensor(buffer)",
    "%buffer flag(restrict) flag(writable) attrs : type(buffer)(? to type(result)?)",
)
DIALECT.declare(
    "to_buffer", "source -> buffer", "%source flag(read_only) attrs : type(source) to type(buffer)"
)


@DIALECT.reads("to_buffer to_memref")
def read_to_buffer(reader: Reader, op: Draft) -> None:
    """Up to release 19 only the memref's type is written."""
    source = reader.use()
    if reader.accept_word("read_only"):
        op.attributes["read_only"] = UnitAttr()
    op.attributes |= reader.dictionary()
    first = reader.colon().type()
    if reader.accept_word("to"):
        op.operands, op.results = [reader.value(source, first)], [reader.type()]
    else:
        buffer = op.shaped(first)
        op.operands = [reader.value(source, TensorType(buffer.shape, buffer.element))]
        op.results = [buffer]
