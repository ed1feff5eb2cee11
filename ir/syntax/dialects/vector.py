import math

from mlir_prove.ir.affine import AffineMap, Constant, Dim
from mlir_prove.ir.attributes import DenseArray, DictionaryAttr
from mlir_prove.ir.limits import MAX_RESULTS
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.shapes import scalar_of, transfer_mask, vector_part
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.scopes import Use
from mlir_prove.ir.types import I64, TensorType, Type, VectorType

DIALECT = Dialect()


def _type_pair(reader: Reader) -> tuple[Type, Type]:
    first = reader.colon().type()
    reader.expect(",")
    return first, reader.type()


@DIALECT.reads("extract")
def read_extract(reader: Reader, op: Draft) -> None:
    """Release 17 writes only the source's type."""
    source = reader.use()
    dynamic, position = reader.mixed("[")
    op.attributes["static_position"] = position
    reader.attributes(op)
    result = type = reader.colon().type()
    if reader.accept_word("from"):
        type = reader.type()
    else:
        vector = op.vector(type)
        axes = range(len(position.values), len(vector.shape))
        result = vector_part(vector, axes) if axes else vector.element
    op.operands, op.results = [reader.value(source, type), *reader.as_indices(dynamic)], [result]


@DIALECT.reads("to_elements")
def read_to_elements(reader: Reader, op: Draft) -> None:
    source = reader.use()
    reader.attributes(op)
    vector = op.vector(reader.colon().type())
    if math.prod(vector.shape) > MAX_RESULTS:
        raise reader.error(
            f"the op has more results than the limit of {MAX_RESULTS}", source.offset
        )
    op.operands = [reader.value(source, vector)]
    op.results = [vector.element] * math.prod(vector.shape)


@DIALECT.reads("shuffle")
def read_shuffle(reader: Reader, op: Draft) -> None:
    uses = reader.uses()
    op.attributes["mask"] = mask = DenseArray(I64, tuple(reader.enclosed("[", reader.integer)))
    reader.attributes(op)
    op.operands = reader.values(uses, _type_pair(reader))
    first = op.vector(op.operands[0].type)
    op.results = [VectorType((len(mask.values), *first.shape[1:]), first.element)]


@DIALECT.reads("outerproduct")
def read_outerproduct(reader: Reader, op: Draft) -> None:
    uses = reader.uses()
    reader.attributes(op)
    lhs, rhs = _type_pair(reader)
    lines = [t for t in (op.vector(lhs), rhs) if isinstance(t, VectorType) and t.shape]
    scalable = tuple(axis for axis, line in enumerate(lines) if 0 in line.scalable_axes)
    op.results = [VectorType(tuple(line.shape[0] for line in lines), scalar_of(lhs), scalable)]
    op.operands = reader.values(uses, [lhs, rhs] if len(uses) <= 2 else [lhs, rhs, *op.results])


@DIALECT.reads("contract")
def read_contract(reader: Reader, op: Draft) -> None:
    op.attributes |= dict(reader.attribute_of(DictionaryAttr, "a dictionary of traits").entries)
    uses = reader.uses()
    reader.attributes(op)
    types = _type_pair(reader)
    reader.expect_word("into")
    op.results = [reader.type()]
    op.operands = reader.values(uses, [*types, *op.results])


@DIALECT.reads("mask")
def read_mask(reader: Reader, op: Draft) -> None:
    uses = reader.uses()
    region = reader.region()
    reader.attributes(op)
    mask = reader.colon().type()
    op.results = reader.arrow_types()
    op.operands = reader.values(uses, [mask, *op.results[: len(uses) > 1]])
    match region.blocks or (Block((), ()),):
        case (block,) if all(inner.name != "vector.yield" for inner in block.operations):
            masked = block.operations[0].results if len(block.operations) == 1 else ()
            end = Operation("vector.yield", masked, position=op.position)
            region = Region((Block(block.arguments, (*block.operations, end)),))
    op.regions = [region]


@DIALECT.reads("transfer_read")
def read_transfer_read(reader: Reader, op: Draft) -> None:
    base, indices = reader.use(), reader.indices("[")
    reader.expect(",")
    padding = reader.use()
    mask = reader.use() if reader.accept(",") else None
    reader.attributes(op)
    shaped, vector = _type_pair(reader)
    op.set_segments(
        [reader.value(base, shaped)],
        indices,
        [reader.value(padding, op.shaped(shaped).element)],
        _transfer_mask(reader, op, mask, shaped, op.vector(vector)),
    )
    op.results = [vector]


@DIALECT.reads("transfer_write")
def read_transfer_write(reader: Reader, op: Draft) -> None:
    value = reader.use()
    reader.expect(",")
    base, indices = reader.use(), reader.indices("[")
    mask = reader.use() if reader.accept(",") else None
    reader.attributes(op)
    vector, shaped = _type_pair(reader)
    op.set_segments(
        [reader.value(value, vector)],
        [reader.value(base, shaped)],
        indices,
        _transfer_mask(reader, op, mask, shaped, op.vector(vector)),
    )
    op.results = [shaped] if isinstance(shaped, TensorType) else []


def _transfer_mask(
    reader: Reader, op: Draft, mask: Use | None, base: Type, vector: VectorType
) -> list[Value]:
    """Also supplies the default permutation, on which the mask's type depends."""
    if "permutation_map" not in op.attributes:
        op.attributes["permutation_map"] = _minor_identity(op, base, vector)
    if mask is None:
        return []
    permutation = op.attributes["permutation_map"]
    if not isinstance(permutation, AffineMap) or len(permutation.results) != len(vector.shape):
        raise op.invalid("needs a permutation map with a result for each axis of its vector")
    return [reader.value(mask, transfer_mask(vector, permutation))]


def _minor_identity(op: Draft, base: Type, vector: VectorType) -> AffineMap:
    shaped = op.shaped(base)
    if shaped.shape is None:
        raise op.invalid("needs a ranked tensor or memref")
    rank = len(shaped.shape)
    if rank == 0 and vector.shape == (1,):
        return AffineMap(0, 0, (Constant(0),))
    moved = len(vector.shape) - (
        len(shaped.element.shape) if isinstance(shaped.element, VectorType) else 0
    )
    if not 0 <= moved <= rank:
        raise op.invalid("needs a permutation map for these ranks")
    return AffineMap(rank, 0, tuple(map(Dim, range(rank - moved, rank))))
