"""What a block of bytes is meant to hold, judging by the code around its allocation.

This chooses how a run keeps the block, and so which standing assumptions apply to its extents.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_prove.ir.llvm.conversion import ALIGNED, RANKED, SIZES, is_unranked_descriptor
from mlir_prove.ir.llvm.flow import ROUNDING, Flow, element_type
from mlir_prove.ir.llvm.layout import has_plain_lanes, is_llvm_type, lies_as_array
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import (
    ArrayType,
    ComplexType,
    FloatType,
    IntegerType,
    StructType,
    Type,
    VectorType,
)

_BYTE = IntegerType(8)


class Contents(NamedTuple):
    """Scalars of type `cell`, or if that is `None` pointers and other fields of any type.

    The code rounds the block's address up to `alignment`, and puts an array of `shape` there. If
    `packed_as` is given, the scalars are the lanes of such vectors, and do not lie as in an array.
    """

    cell: Type | None
    shape: tuple[int | Value, ...] | None = None
    alignment: int = 1
    packed_as: VectorType | None = None


def contents_of(flow: Flow, op: Operation) -> Contents:
    """`op` is an `alloca`, or a call whose last operand is the size."""
    names = list(_names(flow, op.results[0]))
    alignment = max([_rounding(flow, name)[0] for name in names])
    inserts = [u for name in names for u in flow.users[name] if u.name == "llvm.insertvalue"]
    if any(_holds_ranked_descriptor(insert) for insert in inserts):
        return Contents(None)
    aligned = [insert for insert in inserts if insert.integers("position") == (ALIGNED,)]
    sizes = _sizes_after(flow, aligned[0], op) if aligned else None
    is_stack = op.name == "llvm.alloca"
    type = element_type(op) if is_stack else _measured_in(flow, op.operands[-1])
    if is_stack and sizes is None:
        sizes = (_number(flow, op.operands[0]),)
    inner, cell = _flattened(type or _accessed_type(flow, op.results[0]))
    if is_complex(cell) and aligned:
        assert isinstance(cell, StructType)
        cell = ComplexType(cell.fields[0])
    if is_llvm_type(cell):
        return Contents(None)
    packed_as = None
    if isinstance(cell, VectorType):
        packed_as = None if lies_as_array(cell) else cell
        inner, cell = (*inner, *cell.shape), cell.element
    return Contents(cell, None if sizes is None else (*sizes, *inner), alignment, packed_as)


def is_complex(type: Type) -> bool:
    """Whether it is the lowering of a complex number."""
    fields = type.fields if isinstance(type, StructType) else ()
    return len(fields) == 2 and fields[0] == fields[1] and isinstance(fields[0], FloatType)


def factors_of(flow: Flow, size: Value) -> list[Value]:
    """The extents that a number of bytes is the product of, without the size of an element."""
    if product := flow.maker(size, "llvm.mul"):
        return [factor for side in product.operands for factor in factors_of(flow, side)]
    is_extent = not flow.measured(size) and flow.constant(size) != 1
    return [size] if is_extent else []


def _names(flow: Flow, pointer: Value) -> Iterator[Value]:
    """The pointer, in each address space and once it is rounded."""
    yield pointer
    casts = [user for user in flow.users[pointer] if user.name == "llvm.addrspacecast"]
    for later in (*[cast.results[0] for cast in casts], *_rounding(flow, pointer)[1]):
        yield from _names(flow, later)


def _rounding(flow: Flow, pointer: Value) -> tuple[int, list[Value]]:
    """The alignment that a pointer is rounded up to, and the results."""
    addresses = [user.results[0] for user in flow.users[pointer] if user.name == "llvm.ptrtoint"]
    ops = [u for first in addresses for v in flow.computed_from(first) for u in flow.users[v]]
    divisors = [flow.constant(op.operands[1]) or 1 for op in ops if op.name == "llvm.urem"]
    return max([1, *divisors]), [op.results[0] for op in ops if op.name == "llvm.inttoptr"]


def _holds_ranked_descriptor(insert: Operation) -> bool:
    is_unranked = is_unranked_descriptor(insert.results[0].type)
    return is_unranked and insert.integers("position") == (RANKED,)


def _sizes_after(flow: Flow, insert: Operation, maker: Operation) -> tuple[int | Value, ...] | None:
    """Those that the descriptor is given, once it has its aligned pointer.

    They bring assumptions with them, so they count only if they are given whenever `maker` runs.
    """
    type, sizes = insert.results[0].type, dict[int, int | Value]()
    fields = type.fields if isinstance(type, StructType) else ()
    array = fields[SIZES] if len(fields) > SIZES else None
    rank = array.length if isinstance(array, ArrayType) else 0
    while len(sizes) < rank:
        users = [u for u in flow.users[insert.results[0]] if u.name == "llvm.insertvalue"]
        if not users or not flow.are_in_one_block(users[0], maker):
            return None
        insert = users[0]
        if (position := insert.integers("position"))[0] == SIZES and len(position) == 2:
            sizes[position[1]] = _number(flow, insert.operands[1])
    return tuple([sizes[axis] for axis in sorted(sizes)])


def _number(flow: Flow, value: Value) -> int | Value:
    return value if (known := flow.constant(value)) is None else known


def _measured_in(flow: Flow, size: Value) -> Type | None:
    op = flow.makers.get(size)
    if op and op.name in (*ROUNDING, "llvm.mul"):
        return _measured_in(flow, op.operands[0]) or flow.measured(op.operands[1])
    return flow.measured(size)


def accesses(flow: Flow) -> Iterator[tuple[Value, Type]]:
    """Each pointer that is read or written through, with the type of what it points at."""
    for op in flow.operations:
        values = [value for value in (*op.operands, *op.results) if not is_llvm_type(value.type)]
        if op.name in ("llvm.load", "llvm.store"):
            yield op.operands[-1], (*op.results, *op.operands)[0].type
        elif op.name.startswith(("llvm.intr.masked.", "llvm.atomicrmw", "llvm.cmpxchg")):
            pointer = next(value for value in op.operands if value not in values)
            yield pointer, values[-1 if op.results else 0].type


def _accessed_type(flow: Flow, pointer: Value) -> Type:
    types = {type for used, type in accesses(flow) if (pointer, ()) in flow.roots(used)}
    aggregate = next(filter(is_llvm_type, types), None)
    return aggregate or common_scalar(types)


def common_scalar(types: set[Type]) -> Type:
    """The one scalar that all of `types` are made of, or else a byte."""
    scalars = set()
    for _, type in map(_flattened, types):
        is_plain = isinstance(type, VectorType) and has_plain_lanes(type)
        scalars.add(type.element if isinstance(type, VectorType) and is_plain else type)
    scalar = scalars.pop() if len(scalars) == 1 else _BYTE
    return scalar if isinstance(scalar, IntegerType | FloatType | ComplexType) else _BYTE


def _flattened(type: Type) -> tuple[tuple[int, ...], Type]:
    if not isinstance(type, ArrayType):
        return (), type
    shape, cell = _flattened(type.element)
    return (type.length, *shape), cell
