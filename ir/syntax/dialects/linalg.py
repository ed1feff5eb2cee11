from attrs import evolve

from mlir_prove.ir.attributes import ArrayAttr, Attribute, DialectAttr, DictionaryAttr, StringAttr
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.linalg.named import NAMED_OPS
from mlir_prove.ir.operation import SEGMENTS, Block, Operation, Region, Value
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.syntax.attribute_printer import print_dictionary, print_result_types
from mlir_prove.ir.syntax.clauses import Integers, NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.normal_form import completed, normalise
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.scanner import WORD
from mlir_prove.ir.types import I64, TensorType

DIALECT = Dialect()

_NAMED = " ".join(name.removeprefix("linalg.") for name in NAMED_OPS)
_TRAITS = ("indexing_maps", "iterator_types", "doc", "library_call")


def _read_operands(reader: Reader, op: Draft) -> tuple[list[Value], list[Value]]:
    """Attributes, `ins(...)` and `outs(...)`, each of them optional."""
    reader.properties(op)
    reader.attributes(op)
    inputs = reader.typed_values() if reader.accept_word("ins") else []
    return inputs, reader.typed_values() if reader.accept_word("outs") else []


def _write_operands(printer: Printer, op: Operation) -> str:
    groups = op.operand_groups()
    if len(groups) != 2 or not groups[1]:
        raise NoCustomForm
    inputs = f" ins({printer.typed_values(groups[0])})" if groups[0] else ""
    return f"{inputs} outs({printer.typed_values(groups[1])})"


def _write_results(op: Operation) -> str:
    return f" -> {print_result_types([value.type for value in op.results])}" if op.results else ""


@DIALECT.reads("generic")
def read_generic(reader: Reader, op: Draft) -> None:
    op.attributes |= dict(reader.attribute_of(DictionaryAttr, "a dictionary of traits").entries)
    op.set_segments(*_read_operands(reader, op))
    if reader.accept_word("attrs"):
        reader.expect("=")
        reader.attributes(op)
    op.regions = [reader.region()]
    op.results = reader.arrow_types()


@DIALECT.writes("generic")
def write_generic(printer: Printer, op: Operation) -> str:
    require_shape(op, regions=1)
    traits = {name: op.attributes[name] for name in _TRAITS if name in op.attributes}
    kinds = op.array("iterator_types", DialectAttr)
    if any(
        kind.name != "linalg.iterator_type" or kind.body not in ("parallel", "reduction")
        for kind in kinds
    ):
        raise NoCustomForm
    traits["iterator_types"] = ArrayAttr(tuple(StringAttr(kind.body or "") for kind in kinds))
    head = f" {print_dictionary(traits)}{_write_operands(printer, op)}"
    attributes = printer.attributes(op, (*_TRAITS, SEGMENTS), "attrs = ")
    return f"{head}{attributes} {printer.region(op.regions[0])}{_write_results(op)}"


@DIALECT.reads(_NAMED)
def read_named(reader: Reader, op: Draft) -> None:
    _read_clause(reader, op, "kind")
    _read_clause(reader, op, "indexing_maps")
    op.set_segments(*_read_operands(reader, op))
    reader.attributes(op)
    op.results = reader.arrow_types()
    _read_clause(reader, op, "indexing_maps")  # Where release 20 prints them.


def _read_clause(reader: Reader, op: Draft, name: str) -> None:
    if reader.accept_word(name):
        reader.expect("=")
        op.attributes[name] = reader.attribute_of(Attribute, "an attribute")


@DIALECT.writes(_NAMED)
def write_named(printer: Printer, op: Operation) -> str:
    """The custom form hides the region, so it fits only the region that the name implies."""
    require_shape(op, regions=1)
    if op.name in ("linalg.contract", "linalg.elementwise"):
        raise NoCustomForm
    written = {name: value for name, value in op.attributes.items() if name != "indexing_maps"}
    if not same_ir(op, completed(evolve(op, attributes=written, regions=(), properties=()))):
        raise NoCustomForm
    attributes = printer.attributes(op, (SEGMENTS, "indexing_maps"))
    return attributes + _write_operands(printer, op) + _write_results(op)


def _read_destination_style(reader: Reader, op: Draft, listed: str | None) -> None:
    """The results are not written: there is one for each tensor among the outputs."""
    inputs, outputs = _read_operands(reader, op)
    if not outputs:
        raise reader.expected("'outs'")
    op.operands = inputs + outputs
    op.results = [value.type for value in outputs if isinstance(value.type, TensorType)]
    if listed:
        reader.expect_word(listed)
        reader.expect("=")
        op.attributes[listed] = Integers(I64).read(reader)
    reader.attributes(op)


def _block_arguments(op: Draft) -> tuple[Value, ...]:
    names = [f"%in{number or ''}" for number in range(len(op.operands) - 1)] + ["%init"]
    return tuple(map(Value, names, (scalar_of(value.type) for value in op.operands)))


def _yielding(op: Draft, arguments: tuple[Value, ...], value: Value, *steps: Operation) -> Region:
    end = Operation("linalg.yield", (value,), position=op.position)
    return Region((Block(arguments, (*steps, end)),))


@DIALECT.reads("transpose broadcast")
def read_rearrangement(reader: Reader, op: Draft) -> None:
    _read_destination_style(
        reader, op, "permutation" if op.name == "linalg.transpose" else "dimensions"
    )
    arguments = _block_arguments(op)
    op.regions = [_yielding(op, arguments, arguments[0])]


@DIALECT.reads("map reduce")
def read_map_or_reduce(reader: Reader, op: Draft) -> None:
    is_reduce = op.name == "linalg.reduce"
    payload = None
    if reader.accept("{"):
        position = reader.position(reader.offset)
        payload = Draft(reader.take(WORD, "the name of an operation")[0], position)
        reader.attributes(payload)
        reader.expect("}")
    _read_destination_style(reader, op, "dimensions" if is_reduce else None)
    if payload is None:
        op.regions = [reader.region(reader.enclosed("(", reader.argument))]
        return
    *inputs, init = arguments = _block_arguments(op)
    payload.operands = [init, *inputs] if is_reduce else inputs
    payload.results = [init.type]
    normalise(payload)
    result = Value("%combined", init.type)
    op.regions = [_yielding(op, arguments, result, payload.finish([result]))]
