"""A function that asks its unranked arguments only for their shapes, as one that takes those."""

from collections.abc import Iterator

from attrs import evolve

from mlir_prove.ir.attributes import Attribute, IntegerAttr, StringAttr, TypeAttr
from mlir_prove.ir.operation import Block, Operation, Region, Value
from mlir_prove.ir.plain_memrefs.retyping import UNSIGNED_LESS
from mlir_prove.ir.types import I1, INDEX, FunctionType, MemRefType, TensorType, Type

# Each gives a value of its operand's shape.
CASTS = ("bufferization.to_buffer", "memref.cast", "tensor.cast")

_SHAPE = TensorType((None,), INDEX)


class _NeedsElements(Exception):
    pass


def is_unranked(type: Type) -> bool:
    return isinstance(type, TensorType | MemRefType) and type.shape is None


def with_shapes_for_arguments(function: Operation) -> Operation | None:
    """Each becomes a tensor of its extents. That admits more inputs, such as negative extents."""
    shapes = {a: Value(a.name, _SHAPE) for a in function.body.arguments if is_unranked(a.type)}
    try:
        body = _region(function.regions[0], shapes)
    except _NeedsElements:
        return None
    old = function.attribute("function_type", TypeAttr).type
    assert isinstance(old, FunctionType)
    type = FunctionType(tuple([a.type for a in body.blocks[0].arguments]), old.results)
    attributes = {**function.attributes, "function_type": TypeAttr(type)}
    return evolve(function, attributes=attributes, regions=(body,))


def _region(region: Region, shapes: dict[Value, Value]) -> Region:
    def block(old: Block) -> Block:
        ops = tuple([new for op in old.operations for new in _rewritten(op, shapes)])
        return Block(tuple([shapes.get(a, a) for a in old.arguments]), ops)

    return Region(tuple(map(block, region.blocks)))


def _rewritten(op: Operation, shapes: dict[Value, Value]) -> Iterator[Operation]:
    def new(name: str, *operands: Value, type: Type | None = None, **given: Attribute) -> Operation:
        results = (Value("%shape", type),) if type else op.results
        return Operation(name, operands, results, given, position=op.position)

    if not any(is_unranked(value.type) for value in (*op.operands, *op.results)):
        yield evolve(op, regions=tuple([_region(region, shapes) for region in op.regions]))
        return
    shape = shapes.get(op.operands[0]) if op.operands else None
    if shape and op.name in CASTS and is_unranked(op.results[0].type):
        shapes[op.results[0]] = shape
        return
    if not shape or op.name not in ("memref.dim", "memref.rank", "tensor.dim", "tensor.rank"):
        raise _NeedsElements
    yield (zero := new("arith.constant", type=INDEX, value=IntegerAttr(0, INDEX)))
    if op.name.endswith(".rank"):
        yield new("tensor.dim", shape, *zero.results)
        return
    axis = op.operands[1]
    yield (rank := new("tensor.dim", shape, *zero.results, type=INDEX))
    yield (fits := new("arith.cmpi", axis, *rank.results, type=I1, predicate=UNSIGNED_LESS))
    failure = {"msg": StringAttr("there is no such axis")}
    yield Operation("cf.assert", fits.results, (), failure, position=op.position)
    yield new("tensor.extract", shape, axis)
