"""One view of all structured linalg ops, as `linalg.generic` would spell them."""

from typing import NamedTuple

from mlir_prove.ir.affine import AffineMap, Dim
from mlir_prove.ir.attributes import Attribute, DialectAttr, StringAttr
from mlir_prove.ir.linalg import named
from mlir_prove.ir.operation import Block, Operation, Value
from mlir_prove.ir.shapes import rank_of


class Structured(NamedTuple):
    """`maps` has one map for each input and output, and `reductions` one entry for each loop."""

    inputs: tuple[Value, ...]
    outputs: tuple[Value, ...]
    maps: tuple[AffineMap, ...]
    reductions: tuple[bool, ...]
    body: Block


def structured(op: Operation) -> Structured:
    if len(op.regions) != 1 or len(op.regions[0].blocks) != 1:
        raise op.invalid("needs one region of one block")
    return _VIEWS.get(op.name, _named)(op)


def _named(op: Operation) -> Structured:
    inputs, output = named.named_operands(op)
    maps = named.indexing_maps(op)
    if len(maps) != len(op.operands):
        raise op.invalid(f"needs {len(op.operands)} indexing maps, but has {len(maps)}")
    return Structured(inputs, (output,), maps, named.reductions(op, maps), op.body)


def _generic(op: Operation) -> Structured:
    groups = op.operand_groups()
    if len(groups) != 2:
        raise op.invalid("needs two groups of operands: inputs and outputs")
    iterators = op.array("iterator_types", Attribute)
    reductions = tuple(_is_reduction(op, iterator) for iterator in iterators)
    maps = op.array("indexing_maps", AffineMap)
    return Structured(groups[0], groups[1], maps, reductions, op.body)


def _is_reduction(op: Operation, iterator: Attribute) -> bool:
    match iterator:
        case DialectAttr(body=word) | StringAttr(value=word) if word in ("parallel", "reduction"):
            return word == "reduction"
    raise op.invalid("needs each iterator type to be parallel or reduction")


def _map(op: Operation) -> Structured:
    if not op.operands:
        raise op.invalid("needs an init")
    inputs, init = op.operands[:-1], op.operands[-1]
    rank = rank_of(init.type)
    maps = (AffineMap.identity(rank),) * len(op.operands)
    return Structured(inputs, (init,), maps, (False,) * rank, op.body)


def _reduce(op: Operation) -> Structured:
    count, odd = divmod(len(op.operands), 2)
    if odd or not count:
        raise op.invalid("needs at least one input, and as many inits as inputs")
    rank = rank_of(op.operands[0].type)
    axes = _axes(op, rank)
    maps = (AffineMap.identity(rank),) * count + (_without(axes, rank),) * count
    reductions = tuple(axis in axes for axis in range(rank))
    return Structured(op.operands[:count], op.operands[count:], maps, reductions, op.body)


def _transpose(op: Operation) -> Structured:
    rank = _init_rank(op)
    order = op.integers("permutation")
    if sorted(order) != list(range(rank)):
        raise op.invalid(f"needs a permutation of its {rank} axes, but has {list(order)}")
    return _rearranged(op, AffineMap(rank, 0, tuple(Dim(order.index(i)) for i in range(rank))))


def _broadcast(op: Operation) -> Structured:
    rank = _init_rank(op)
    return _rearranged(op, _without(_axes(op, rank), rank))


def _init_rank(op: Operation) -> int:
    if len(op.operands) != 2:
        raise op.invalid("needs one input and one init")
    return rank_of(op.operands[1].type)


def _rearranged(op: Operation, read: AffineMap) -> Structured:
    maps = (read, AffineMap.identity(read.dims))
    return Structured(op.operands[:1], op.operands[1:], maps, (False,) * read.dims, op.body)


def _axes(op: Operation, rank: int) -> tuple[int, ...]:
    axes = op.integers("dimensions")
    if len(set(axes)) != len(axes) or not all(0 <= axis < rank for axis in axes):
        raise op.invalid(f"needs distinct dimensions below {rank}, but has {list(axes)}")
    return axes


def _without(axes: tuple[int, ...], rank: int) -> AffineMap:
    return AffineMap(rank, 0, tuple(Dim(axis) for axis in range(rank) if axis not in axes))


_VIEWS = {
    "linalg.generic": _generic,
    "linalg.map": _map,
    "linalg.reduce": _reduce,
    "linalg.transpose": _transpose,
    "linalg.broadcast": _broadcast,
}

STRUCTURED_OPS = named.NAMED_OPS | frozenset(_VIEWS)
