from mlir_prove.ir.affine import AffineMap, Constant, IntegerSet, Symbol
from mlir_prove.ir.attributes import ArrayAttr, Attribute, IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.syntax.affine_builder import AppliedMap
from mlir_prove.ir.syntax.attribute_printer import print_attribute
from mlir_prove.ir.syntax.clauses import ATOMIC_KIND, NoCustomForm
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.dialects.memref import read_dma_types, read_prefetch_hints
from mlir_prove.ir.syntax.dialects.scf import read_branches, read_carried
from mlir_prove.ir.syntax.draft import Draft, integer_list
from mlir_prove.ir.syntax.elements import integer_constant
from mlir_prove.ir.syntax.printer import Printer, require_shape
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.scopes import Use
from mlir_prove.ir.types import I32, I64, INDEX, TensorType

DIALECT = Dialect()


@DIALECT.reads("apply min max")
def read_apply(reader: Reader, op: Draft) -> None:
    op.attributes["map"] = map = reader.attribute_of(AffineMap, "an affine map")
    op.operands = _operands_of(reader, op, map)
    reader.attributes(op)
    op.results = [INDEX]


@DIALECT.writes("apply min max")
def write_apply(printer: Printer, op: Operation) -> str:
    map = op.attribute("map", AffineMap)
    require_shape(op, operands=map.dims + map.symbols, results=1)
    if any(value.type != INDEX for value in (*op.operands, *op.results)):
        raise NoCustomForm
    symbols = f"[{printer.values(op.operands[map.dims :])}]" if map.symbols else ""
    operands = f"({printer.values(op.operands[: map.dims])}){symbols}"
    return f" {print_attribute(map)}{operands}{printer.attributes(op, ['map'])}"


def _operands_of(reader: Reader, op: Draft, applied: AffineMap | IntegerSet) -> list[Value]:
    dims = reader.indices("(")
    symbols = reader.indices("[") if reader.at("[") else []
    # For these two, MLIR checks only the total.
    if len(dims) != applied.dims and op.name not in ("affine.min", "affine.max"):
        raise op.invalid(f"needs {applied.dims} dimension operands, not {len(dims)}")
    return dims + symbols


@DIALECT.reads("if")
def read_if(reader: Reader, op: Draft) -> None:
    op.attributes["condition"] = condition = reader.attribute_of(IntegerSet, "an integer set")
    op.operands = _operands_of(reader, op, condition)
    read_branches(reader, op, "affine.yield")


@DIALECT.reads("for")
def read_for(reader: Reader, op: Draft) -> None:
    counter = reader.definition()
    reader.expect("=")
    op.attributes["lowerBoundMap"], lower = _loop_bound(reader, op, "max")
    reader.expect_word("to")
    op.attributes["upperBoundMap"], upper = _loop_bound(reader, op, "min")
    op.attributes["step"] = IntegerAttr(
        reader.integer() if reader.accept_word("step") else 1, INDEX
    )
    carried, initial = read_carried(reader, op, "iter_args")
    op.set_segments(lower, upper, initial)
    op.regions = [reader.terminated_region("affine.yield", [(counter, INDEX), *carried])]
    reader.attributes(op)


def _loop_bound(reader: Reader, op: Draft, combiner: str) -> tuple[AffineMap, list[Value]]:
    combined = reader.accept_word(combiner)
    if reader.at("%"):
        return AffineMap(0, 1, (Symbol(0),)), [reader.index()]
    start = reader.offset
    bound = reader.attribute_of(Attribute, "a loop bound")
    if isinstance(bound, IntegerAttr):
        if bound.type not in (INDEX, I64):
            raise reader.error("expected a loop bound of 64 bits", start)
        return AffineMap(0, 0, (Constant(bound.value),)), []
    if not isinstance(bound, AffineMap):
        raise reader.error("expected a loop bound", start)
    if len(bound.results) > 1 and not combined:
        raise reader.error(f"expected '{combiner}' before a bound with several results", start)
    return bound, _operands_of(reader, op, bound)


@DIALECT.reads("parallel")
def read_parallel(reader: Reader, op: Draft) -> None:
    counters = [(name, INDEX) for name in reader.enclosed("(", reader.definition)]
    reader.expect("=")
    _parallel_bounds(reader, op, "lower", "max")
    reader.expect_word("to")
    _parallel_bounds(reader, op, "upper", "min")
    steps = (
        reader.enclosed("(", reader.integer) if reader.accept_word("step") else [1] * len(counters)
    )
    op.attributes["steps"] = integer_list(steps)
    kinds = (
        reader.enclosed("(", lambda: ATOMIC_KIND.read(reader))
        if reader.accept_word("reduce")
        else []
    )
    op.attributes["reductions"] = ArrayAttr(tuple(kinds))
    op.results = reader.arrow_types()
    op.regions = [reader.terminated_region("affine.yield", counters)]
    reader.attributes(op)


def _parallel_bounds(reader: Reader, op: Draft, side: str, combiner: str) -> None:
    start = reader.offset
    bounds, operands = _applied(reader, "bounds", "(")
    if any(word not in ("", combiner) for word, _ in bounds.groups):
        raise reader.error(f"expected '{combiner}' to combine the {side} bounds", start)
    sizes = [size for _, size in bounds.groups]
    op.attributes[f"{side}BoundsMap"] = bounds.map
    op.attributes[f"{side}BoundsGroups"] = integer_constant(sizes, TensorType((len(sizes),), I32))
    op.operands += operands


def _applied(reader: Reader, rule: str, opener: str) -> tuple[AppliedMap, list[Value]]:
    start = reader.offset
    if not reader.at(opener):
        raise reader.expected(f"'{opener}'")
    applied = reader.applied_map(rule)
    uses = (Use(name, reader.text.find(name, start)) for name in applied.operands)
    return applied, [reader.value(use, INDEX) for use in uses]


@DIALECT.reads("load store vector_load vector_store prefetch")
def read_access(reader: Reader, op: Draft) -> None:
    stored = reader.use() if op.name.endswith("store") else None
    if stored:
        reader.expect(",")
    buffer = reader.use()
    subscripts, indices = _applied(reader, "subscripts", "[")
    op.attributes["map"] = subscripts.map
    if op.name == "affine.prefetch":
        read_prefetch_hints(reader, op)
    reader.attributes(op)
    type = op.shaped(reader.colon().type())
    op.operands = [reader.value(buffer, type), *indices]
    moved = type.element
    if op.name.startswith("affine.vector_"):
        reader.expect(",")
        moved = reader.type()
    if stored:
        op.operands.insert(0, reader.value(stored, moved))
    elif op.name.endswith("load"):
        op.results = [moved]


@DIALECT.reads("dma_start dma_wait")
def read_dma(reader: Reader, op: Draft) -> None:
    buffers, groups = [], []
    for name in ("src", "dst", "tag") if op.name == "affine.dma_start" else ("tag",):
        buffers.append(reader.use())
        subscripts, indices = _applied(reader, "subscripts", "[")
        op.attributes[f"{name}_map"] = subscripts.map
        groups.append(indices)
        reader.expect(",")
    groups[-1] += reader.as_indices(reader.uses())
    read_dma_types(reader, op, buffers, groups)
