from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.types import TensorType

DIALECT = Dialect()


@DIALECT.reads("to_buffer to_tensor")
def read_conversion(reader: Reader, op: Draft) -> None:
    """Up to release 19 only the memref's type is written."""
    source, makes_tensor = reader.use(), op.name == "bufferization.to_tensor"
    for word in ("restrict", "writable") if makes_tensor else ("read_only",):
        reader.flag(op, word)
    reader.attributes(op)
    given = reader.colon().type()
    if reader.accept_word("to"):
        made = reader.type()
    else:
        tensor = TensorType(op.shaped(given).shape, op.shaped(given).element)
        given, made = (given, tensor) if makes_tensor else (tensor, given)
    op.operands, op.results = [reader.value(source, given)], [made]
