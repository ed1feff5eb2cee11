"""Unranked arguments of which a lowered function may need nothing but the two pointers."""

from collections.abc import Collection

from attrs import evolve

from mlir_prove.ir.attributes import DenseArray
from mlir_prove.ir.llvm.builder import Builder
from mlir_prove.ir.llvm.conversion import (
    ALIGNED,
    ALLOCATED,
    RANK,
    RANKED,
    descriptor,
    is_unranked_descriptor,
    pointer_into,
)
from mlir_prove.ir.llvm.flow import CAST
from mlir_prove.ir.operation import SEGMENTS, Block, Operation, Region, Value
from mlir_prove.ir.types import I32, I64, IntegerType, MemRefType, StructType


def with_only_pointers(function: Operation, positions: Collection[int]) -> Operation:
    """The descriptors of these arguments have a poison rank, and end after their pointers.

    If the function is still right, then it is at any rank.
    """
    arguments = {function.body.arguments[position] for position in positions}

    def rewritten(op: Operation) -> list[Operation]:
        is_cast = op.name == CAST and len(op.results) == 1 and len(op.operands) == 1
        if is_cast and op.operands[0] in arguments and is_unranked_descriptor(op.results[0].type):
            return _stub(op.operands[0], op)
        return [op]

    first, *rest = function.regions[0].blocks
    body = Block(first.arguments, tuple([new for op in first.operations for new in rewritten(op)]))
    return evolve(function, regions=(Region((body, *rest)),))


def _stub(memref: Value, cast: Operation) -> list[Operation]:
    type, struct, build = memref.type, cast.results[0].type, Builder(cast.position)
    assert isinstance(type, MemRefType) and isinstance(struct, StructType)
    pointer, index = pointer_into(type), struct.fields[RANK]
    if pointer is None or not isinstance(index, IntegerType):
        return [cast]
    layout = {f"static_{name}": DenseArray(I64, ()) for name in ("sizes", "strides")}
    layout |= {"static_offsets": DenseArray(I64, (0,)), SEGMENTS: DenseArray(I32, (1, 0, 0, 0))}
    (base,) = build.emit("memref.reinterpret_cast", [memref], [evolve(type, shape=())], **layout)
    ranked = build.cast(base, descriptor(pointer, 0, index.width))
    members = [((at,), build.extract(ranked, [at])) for at in (ALLOCATED, ALIGNED)]
    pointers = build.aggregate(StructType((pointer, pointer)), members)
    build.store(pointers, room := build.alloca(pointers.type))
    build.aggregate(struct, [((RANKED,), room)])
    *ops, last = build.operations
    return [*ops, evolve(last, results=cast.results)]
