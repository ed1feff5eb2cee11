import math

from mlir_prove.ir.affine import AffineMap, Constant, Dim
from mlir_prove.ir.attributes import DictionaryAttr
from mlir_prove.ir.limits import MAX_RESULTS
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.syntax.clauses import FASTMATH, STRING, Flags, Integer, Integers
from mlir_prove.ir.syntax.dialect import Dialect
from mlir_prove.ir.syntax.draft import Draft, element_or_self
from mlir_prove.ir.syntax.reader import Reader
from mlir_prove.ir.syntax.scopes import Use
from mlir_prove.ir.types import I1, TensorType, Type, VectorType

DIALECT = Dialect()

_KIND = Flags("vector.kind")
_PUNCTUATION = Flags("vector.punctuation")

DIALECT.declare(
    "bitcast broadcast shape_cast extract_strided_slice type_cast",
    "in -> out",
    "%in attrs : type(in) to type(out)",
)
DIALECT.declare("splat", "scalar=element(result) -> result", "%scalar attrs : type(result)")
DIALECT.declare(
    "from_elements", "elements*=element(result) -> result", "%elements attrs : type(result)"
)
DIALECT.declare("step", "-> result", "attrs : type(result)")
DIALECT.declare("vscale", "-> result", "attrs")
DIALECT.declare("yield", "values*", "attrs(? %values : type(values)?)")
DIALECT.declare("fma", "x y=x z=x -> result=x", "%x, %y, %z attrs : type(x)")
DIALECT.declare("create_mask", "sizes* -> result", "%sizes attrs : type(result)")
DIALECT.declare(
    "constant_mask", "-> result", "$mask_dim_sizes attrs : type(result)", mask_dim_sizes=Integers()
)
DIALECT.declare(
    "transpose",
    "in -> out",
    "%in, $permutation attrs : type(in) to type(out)",
    permutation=Integers(),
)
DIALECT.declare(
    "interleave", "lhs rhs=lhs -> result", "%lhs, %rhs attrs : type(lhs) -> type(result)"
)
DIALECT.declare("deinterleave", "in -> even odd=even", "%in attrs : type(in) -> type(even)")
DIALECT.declare(
    "insert",
    "value dest position* -> result=dest",
    "%value, %dest[#position] attrs : type(value) into type(dest)",
)
DIALECT.declare(
    "insert_strided_slice",
    "value dest -> result=dest",
    "%value, %dest attrs : type(value) into type(dest)",
)
DIALECT.declare(
    "extractelement",
    "source at? -> result=element(source)",
    "%source[(?%at : type(at)?)] attrs : type(source)",
)
DIALECT.declare(
    "insertelement",
    "value=element(dest) dest at? -> result=dest",
    "%value, %dest[(?%at : type(at)?)] attrs : type(dest)",
)
DIALECT.declare(
    "scalable.extract", "in -> out", "%in[$pos] attrs : type(out) from type(in)", pos=Integer()
)
DIALECT.declare(
    "scalable.insert",
    "value dest -> result=dest",
    "%value, %dest[$pos] attrs : type(value) into type(dest)",
    pos=Integer(),
)
DIALECT.declare(
    "load", "base indices* -> result", "%base[%indices] attrs : type(base), type(result)"
)
DIALECT.declare(
    "store", "value base indices*", "%value, %base[%indices] attrs : type(base), type(value)"
)
DIALECT.declare(
    "maskedload expandload",
    "base indices* mask other -> result",
    "%base[%indices], %mask, %other attrs : type(base), type(mask), type(other) into type(result)",
)
DIALECT.declare(
    "maskedstore compressstore",
    "base indices* mask value",
    "%base[%indices], %mask, %value attrs : type(base), type(mask), type(value)",
)
_LANES = (
    "%base[%offsets] [%lanes], %mask, %value"
    " attrs : type(base), type(lanes), type(mask), type(value)"
)
DIALECT.declare("gather", "base offsets* lanes mask value -> result", f"{_LANES} into type(result)")
DIALECT.declare(
    "scatter", "base offsets* lanes mask value -> result?", f"{_LANES}(? -> type(result)?)"
)
DIALECT.declare(
    "reduction",
    "in acc?=out -> out",
    "$kind, %in(?, %acc?)(? fastmath$fastmath?) attrs : type(in) into type(out)",
    kind=_KIND,
    fastmath=FASTMATH,
)
DIALECT.declare(
    "multi_reduction",
    "in acc=out -> out",
    "$kind, %in, %acc attrs $reduction_dims : type(in) to type(out)",
    kind=_KIND,
    reduction_dims=Integers(),
)
DIALECT.declare(
    "scan",
    "in initial -> out=in last=initial",
    "$kind, %in, %initial attrs : type(in), type(initial)",
    kind=_KIND,
)
DIALECT.declare("extract", "in position* -> out", "%in[#position] attrs : type(out) from type(in)")


def _axes(vector: VectorType) -> list[tuple[int, bool]]:
    """Each extent, and whether it is scalable."""
    return [(extent, axis in vector.scalable_axes) for axis, extent in enumerate(vector.shape)]


def _vector(axes: list[tuple[int, bool]], element: Type) -> VectorType:
    scalable = tuple(axis for axis, (_, is_scalable) in enumerate(axes) if is_scalable)
    return VectorType(tuple(extent for extent, _ in axes), element, scalable)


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
    op.attributes |= reader.dictionary()
    result = type = reader.colon().type()
    if reader.accept_word("from"):
        type = reader.type()
    else:
        vector = op.vector(type)
        axes = _axes(vector)[len(position.values) :]
        result = _vector(axes, vector.element) if axes else vector.element
    op.operands, op.results = [reader.value(source, type), *dynamic], [result]


@DIALECT.reads("to_elements")
def read_to_elements(reader: Reader, op: Draft) -> None:
    source = reader.use()
    op.attributes |= reader.dictionary()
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
    mask = Integers().read(reader)
    op.attributes["mask"] = mask
    op.attributes |= reader.dictionary()
    op.operands = reader.values(uses, _type_pair(reader))
    first = op.vector(op.operands[0].type)
    op.results = [VectorType((len(mask.values), *first.shape[1:]), first.element)]


@DIALECT.reads("outerproduct")
def read_outerproduct(reader: Reader, op: Draft) -> None:
    uses = reader.uses()
    op.attributes |= reader.dictionary()
    lhs, rhs = _type_pair(reader)
    axes = _axes(op.vector(lhs))[:1] + (_axes(rhs)[:1] if isinstance(rhs, VectorType) else [])
    op.results = [_vector(axes, element_or_self(lhs))]
    op.operands = reader.values(uses, [lhs, rhs] if len(uses) <= 2 else [lhs, rhs, *op.results])


@DIALECT.reads("contract")
def read_contract(reader: Reader, op: Draft) -> None:
    op.attributes |= dict(reader.attribute_of(DictionaryAttr, "a dictionary of traits").entries)
    uses = reader.uses()
    op.attributes |= reader.dictionary()
    types = _type_pair(reader)
    reader.expect_word("into")
    op.results = [reader.type()]
    op.operands = reader.values(uses, [*types, *op.results])


@DIALECT.reads("print")
def read_print(reader: Reader, op: Draft) -> None:
    op.operands = reader.typed_values()
    while (word := reader.next_word()) in ("str", "punctuation"):
        reader.accept(word)
        if word == "str":
            op.attributes["stringLiteral"] = STRING.read(reader)
        else:
            op.attributes["punctuation"] = _PUNCTUATION.read(reader)
    op.attributes |= reader.dictionary()


@DIALECT.reads("mask")
def read_mask(reader: Reader, op: Draft) -> None:
    uses = reader.uses()
    region = reader.region()
    op.attributes |= reader.dictionary()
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
    op.attributes |= reader.dictionary()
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
    op.attributes |= reader.dictionary()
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
    # The mask follows the order of the base's axes, and leaves out those that are broadcast.
    placed = zip(permutation.results, _axes(vector), strict=True)
    ordered = sorted((expr.position, axis) for expr, axis in placed if isinstance(expr, Dim))
    return [reader.value(mask, _vector([axis for _, axis in ordered] or [(1, False)], I1))]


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
