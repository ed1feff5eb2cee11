from attrs import evolve

from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import known_schema
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft, boolean
from mlir_prove.ir.syntax.formats import Format
from mlir_prove.ir.syntax.printer import Printer
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.scopes import Use
from mlir_prove.ir.types import I32

DIALECT = Dialect()

_ASSUME_ALIGNMENT = Format(known_schema("memref.assume_alignment"))


@DIALECT.reads("assume_alignment")
def read_assume_alignment(reader: Reader, op: Draft) -> None:
    """It has a result from release 21 on."""
    _ASSUME_ALIGNMENT.read(reader, op)
    if not op.names_results:
        op.results = []


@DIALECT.writes("assume_alignment")
def write_assume_alignment(printer: Printer, op: Operation) -> str:
    return _ASSUME_ALIGNMENT.write(printer, evolve(op, results=op.results or op.operands[:1]))


@DIALECT.reads("alloca_scope")
def read_alloca_scope(reader: Reader, op: Draft) -> None:
    op.results = reader.arrow_types()
    op.regions = [reader.terminated_region("memref.alloca_scope.return")]
    reader.attributes(op)


@DIALECT.reads("transpose")
def read_transpose(reader: Reader, op: Draft) -> None:
    source = reader.use()
    op.attributes["permutation"] = reader.bare_affine_map()
    reader.attributes(op)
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
    reader.attributes(op)


@DIALECT.reads("dma_start")
def read_dma_start(reader: Reader, op: Draft) -> None:
    buffers, groups = [], []
    for _ in range(2):
        buffers.append(reader.use())
        groups.append(reader.indices("["))
        reader.expect(",")
    groups[-1].append(reader.index())
    reader.expect(",")
    buffers.append(reader.use())
    groups.append(reader.indices("["))
    while reader.accept(","):
        groups[-1].append(reader.index())
    reader.attributes(op)
    read_dma_types(reader, op, buffers, groups)


def read_dma_types(
    reader: Reader, op: Draft, buffers: list[Use], groups: list[list[Value]]
) -> None:
    """Each buffer is followed by its group among the operands."""
    for buffer, group in zip(reader.values(buffers, reader.colon().types()), groups, strict=True):
        op.operands += [buffer, *group]
